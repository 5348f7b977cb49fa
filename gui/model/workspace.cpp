#include "gui/model/workspace.h"

#include "base/files.h"
#include "gui/model/opening.h"
#include "gui/model/throttle.h"
#include "gui/model/trouble.h"
#include "lab/lesson/operator_view.h"
#include "lab/scenario/saving.h"

namespace regionlab::gui {
namespace {

constexpr double kSlowMotion = 0.08;
constexpr Duration kLongestSlowMotion = 300_ms;

std::string_view path_of(std::string_view assignment) { return assignment.substr(0, assignment.find('=')); }

bool begins_with(const std::vector<Input>& whole, const std::vector<Input>& start) {
  const auto is_same = [](const Input& left, const Input& right) {
    return left.moment.time == right.moment.time && left.text == right.text;
  };
  return std::ranges::mismatch(start, whole, is_same).in1 == start.end();
}

}  // namespace

struct Workspace::Background {
  std::optional<Job<Opened>> opening;
  Choice awaited;           // by that job
  bool keeps_work = false;  // when it arrives

  bool is_edited = false;
  std::size_t times_saved = 0;
  std::vector<std::vector<Input>> saved;  // the inputs that are safe in some file

  std::optional<Job<Verdict>> judging;
  std::optional<Verdict> judged;                    // kept, since the playhead often comes back to the end
  std::pair<std::uint64_t, std::size_t> judged_at;  // history and inputs

  Deadline deadline;  // of the present frame
  Throttle looking{0};
  Throttle diagnosis{0.5};
  std::optional<Run> patient;  // a copy, of which that job reads only the journal and the settings
  std::optional<Job<std::vector<diagnosis::Finding>>> diagnosing;
  std::pair<std::uint64_t, std::size_t> diagnosed_at;  // history and frames
};

Workspace::Workspace(const Choice& choice) : Workspace(open_choice(choice)) {}
Workspace::Workspace(Timeline timeline) : Workspace(Opened{choice_of(timeline.run()), std::move(timeline)}) {}

Workspace::Workspace(Opened opened)
    : choice_(std::move(opened.choice)),
      player_(std::move(opened.timeline)),
      background_(std::make_unique<Background>()) {
  if (choice_.at) player_.seek(*choice_.at);
  if (!run().scenario().view.empty()) view = run().scenario().view;
  mark_saved();
  refresh();
}

Workspace::~Workspace() = default;

void Workspace::open(const Choice& choice) {
  player_.pause();
  start_opening(choice, false);
}

void Workspace::show(Timeline timeline) {
  background_->opening.reset();
  background_->keeps_work = false;
  const Selection selected = selection;
  const std::size_t speed = player_.speed_index();
  take({choice_of(timeline.run()), std::move(timeline)});
  player_.set_speed(speed);
  if (!std::holds_alternative<EventId>(selected)) selection = selected;
}

void Workspace::edit(const std::string& assignment) {
  Choice edited = is_opening() ? background_->awaited : choice_;
  std::erase_if(edited.overrides, [&](const std::string& old) { return path_of(old) == path_of(assignment); });
  edited.overrides.push_back(assignment);
  start_opening(edited, true);
}

void Workspace::reload() { start_opening(choice_, true); }

void Workspace::start_opening(const Choice& choice, bool keeps_work) {
  background_->awaited = choice;
  background_->keeps_work = keeps_work;
  background_->opening.emplace([choice](JobState& job) { return open_choice(choice, job); });
}

bool Workspace::is_opening() const { return background_->opening.has_value(); }

void Workspace::take_opened() {
  try {
    Opened opened = background_->opening->take();
    const std::string& preferred = opened.timeline.run().scenario().view;
    if (opened.choice.source != choice_.source) view = preferred.empty() ? "cluster" : preferred;
    take(std::move(opened));
  } catch (const OutdatedRecording& outdated) {
    outdated_recording = {background_->awaited.source, outdated.message()};
  }
}

void Workspace::take(Opened opened) {
  if (background_->keeps_work) {
    background_->is_edited = background_->is_edited || opened.choice.overrides != choice_.overrides;
    player_.retrace(opened.timeline.run());
    if (std::holds_alternative<EventId>(selection)) selection = {};
  } else {
    player_ = Player(std::move(opened.timeline));
    if (opened.choice.at) player_.seek(*opened.choice.at);
    if (opened.choice.plays) player_.play();
    selection = {};
    mark_saved();
  }
  choice_ = std::move(opened.choice);
  notice.reset();
  finding.reset();
  verdict_.reset();
  findings_.clear();
  chronicles_.clear();
  ++history_;
  refresh();
}

bool Workspace::has_unsaved_work() const {
  const auto is_saved = [&](const Branch& branch) {
    return std::ranges::any_of(background_->saved,
                               [&](const auto& saved) { return begins_with(saved, branch.inputs); });
  };
  return background_->is_edited || !std::ranges::all_of(player_.timeline().branches(), is_saved);
}

void Workspace::mark_saved() {
  background_->is_edited = false;
  background_->saved.clear();
  for (const Branch& branch : player_.timeline().branches()) background_->saved.push_back(branch.inputs);
}

Text Workspace::save(const std::string& path) {
  const Timeline& timeline = player_.timeline();
  const std::vector<Input>& inputs = timeline.branches()[timeline.current_branch()].inputs;
  Text report = save_run(furthest(), inputs, path);
  background_->is_edited = false;
  background_->saved.push_back(inputs);
  ++background_->times_saved;
  // If the file that is open now holds the inputs, reading it again would type each of them twice.
  if (is_same_file(path, choice_.source)) choice_ = choice_of(run());
  return report;
}

std::size_t Workspace::times_saved() const { return background_->times_saved; }

void Workspace::update(double real_seconds, Deadline deadline) {
  background_->deadline = deadline;
  if (is_opening() && (deadline.is_never() || background_->opening->is_done())) {
    if (auto trouble = trouble_in([&] { take_opened(); })) notice = std::move(trouble);
    background_->opening.reset();
  }
  if (auto trouble = trouble_in([&] { advance(real_seconds, deadline); })) {
    notice = std::move(trouble);
    chronicles_.clear();  // the run has fallen back to a checkpoint
    ++history_;
  }
  refresh();
  if (auto trouble = trouble_in([&] { judge(deadline); })) {
    notice = std::move(trouble);
    background_->judging.reset();
  }
  diagnose(deadline);
}

bool Workspace::is_busy() const {
  return player_.is_moving() || is_opening() || background_->judging || background_->diagnosing;
}

std::optional<Progress> Workspace::progress() const {
  if (is_opening() && is_recording(background_->awaited))
    return Progress{{"Replaying the recording", "正在重放录制文件"}, background_->opening->share()};
  if (is_opening()) return Progress{{"Setting up the cluster", "正在准备集群"}};
  if (player_.is_seeking()) return Progress{{"Simulating", "正在模拟"}, player_.share_sought()};
  if (background_->judging) return Progress{{"Auditing the run", "正在核对结果"}, background_->judging->share()};
  return std::nullopt;
}

void Workspace::cancel() {
  background_->opening.reset();
  background_->judging.reset();
  player_.stop();
}

void Workspace::advance(double real_seconds, Deadline deadline) {
  player_.heed_checks(!operator_only);
  const Arrival arrival = player_.advance(real_seconds * (is_in_slow_motion() ? kSlowMotion : 1), deadline);
  if (arrival.event != 0) selection = arrival.event;
  if (arrival.missed != nullptr) {
    notice = {text("{}: there was none before the end.", "直到结束都没有发生{}。", arrival.missed->name),
              Tone::warning};
  }
}

void Workspace::judge(Deadline deadline) {
  Background& state = *background_;
  const std::pair wanted{history_, run().inputs().size()};
  if (player_.is_moving() || run().now() != run().scenario().duration || operator_only) {
    if (state.judging) state.judged_at = {};
    state.judging.reset();
    return verdict_.reset();
  }
  if (std::exchange(state.judged_at, wanted) != wanted) {
    verdict_ = state.judged = std::nullopt;
    state.judging.reset();
    if (deadline.is_never()) {
      state.judged = run().verdict();
    } else {
      state.judging.emplace([source = run().scenario().source, seed = run().world().seed(), inputs = run().inputs()](
                                JobState& job) { return judge_afresh(source, seed, inputs, job); });
    }
  }
  if (state.judging && (deadline.is_never() || state.judging->is_done())) {
    state.judged = state.judging->take();
    state.judging.reset();
  }
  if (!verdict_) verdict_ = state.judged;
}

void Workspace::diagnose(Deadline deadline) {
  Background& state = *background_;
  const std::pair wanted{history_, furthest().journal().metrics().frames().size()};
  if (state.diagnosed_at != wanted && !state.diagnosing && !player_.is_seeking()) {
    state.diagnosis.run_if_rested(player_.is_moving() ? deadline : Deadline{}, [&] {
      state.diagnosed_at = wanted;
      state.diagnosing.emplace(
          [&run = state.patient.emplace(furthest())](JobState&) { return diagnosis::diagnose(run); });
    });
  }
  if (!state.diagnosing || !(deadline.is_never() || state.diagnosing->is_done())) return;
  std::vector<diagnosis::Finding> found = state.diagnosing->take();
  state.diagnosing.reset();
  state.patient.reset();
  if (state.diagnosed_at.first == history_) findings_ = std::move(found);
  if (state.diagnosed_at != wanted && !player_.is_moving()) diagnose(deadline);
}

bool Workspace::is_in_slow_motion() const {
  const auto has_just_begun_replay = [](const RecoveryProgress& recovery) {
    return !recovery.finished && recovery.phase == Phase::replay && recovery.phases.back().took < kLongestSlowMotion;
  };
  return player_.is_playing() && player_.speed() == 1 && !operator_only &&
         std::ranges::any_of(cluster_.recoveries, has_just_begun_replay);
}

void Workspace::refresh() {
  const Timeline& timeline = player_.timeline();
  chronicles_.resize(timeline.branches().size());
  for (std::size_t branch = 0; branch < chronicles_.size(); ++branch)
    chronicles_[branch].follow(timeline.furthest(branch));

  if (std::exchange(shown_branch_, timeline.current_branch()) != timeline.current_branch()) {
    ++history_;
    if (std::holds_alternative<EventId>(selection)) selection = {};
  }
  if (shown_history_ == history_ && shown_moment_ == run().moment()) return;
  // While time only moves on, a large cluster may be shown a few frames late.
  const bool may_lag = player_.is_moving() && shown_history_ == history_ && shown_moment_ < run().moment();
  background_->looking.run_if_rested(may_lag ? background_->deadline : Deadline{}, [&] {
    shown_history_ = history_;
    shown_moment_ = run().moment();
    cluster_ = look_at_cluster(timeline, chronicle());
  });
}

void Workspace::show_event(EventId event) {
  selection = event;
  player_.pause();
  player_.seek(run().since_zero(furthest().journal().event(event).time));
}

void Workspace::show_finding(const diagnosis::Finding& shown) {
  finding = shown;
  if (!shown.view.empty()) view = shown.view;
  player_.pause();
  player_.seek(std::min(shown.when.to, furthest().now()));
  if (shown.region) {
    selection = *shown.region;
  } else if (shown.node) {
    selection = shown.node;
  } else if (shown.event != 0) {
    selection = shown.event;
  }
}

bool Workspace::withholds(const Event& event) const { return operator_only && !is_seen_by_operator(event); }

Duration Workspace::time_of(const std::string& time_or_mark) const {
  if (const auto time = parse_duration(time_or_mark, 1_s)) return *time;
  // A mark that waits for an event has no time until then.
  for (Timeline ahead = player_.timeline();; ahead.work()) {
    std::vector<std::string> names;
    for (const Mark& mark : ahead.run().marks()) {
      if (mark.name == time_or_mark) return mark.time;
      names.push_back(mark.name);
    }
    if (ahead.run().finished()) {
      throw InputError(text("--at: '{}' is neither a time, such as 26.4s, nor a mark that this run reaches.",
                            "--at：“{}”既不是时间（如 26.4s），也不是本次运行会到达的标记。", time_or_mark) +
                       did_you_mean(time_or_mark, names));
    }
    ahead.seek(ahead.run().now() + run().scenario().duration / 20 + 1_ms);
  }
}

}  // namespace regionlab::gui
