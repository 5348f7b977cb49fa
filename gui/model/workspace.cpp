#include "gui/model/workspace.h"

#include "base/errors.h"
#include "gui/model/job.h"
#include "gui/model/opening.h"
#include "gui/model/trouble.h"
#include "lab/lesson/operator_view.h"

namespace regionlab::gui {
namespace {

constexpr double kSlowMotion = 0.08;
constexpr Duration kLongestSlowMotion = 300_ms;

std::size_t count_inputs(const Timeline& timeline) {
  std::size_t count = 0;
  for (const Branch& branch : timeline.branches()) count += branch.inputs.size();
  return count;
}

std::string_view path_of(std::string_view assignment) { return assignment.substr(0, assignment.find('=')); }

}  // namespace

struct Workspace::Background {
  std::optional<Job<Opened>> opening;
  Choice awaited;                      // by that job
  bool keeps_work = false;             // when it arrives
  std::optional<Recording> recording;  // that the first branch replays
  bool diverged = false;
  bool is_edited = false;
  std::size_t saved_inputs = 0;
};

Workspace::Workspace(const Choice& choice) : Workspace(open_choice(choice)) {}
Workspace::Workspace(Timeline timeline) : Workspace(Opened{choice_of(timeline.run()), std::move(timeline)}) {}

Workspace::Workspace(Opened opened)
    : choice_(std::move(opened.choice)),
      player_(std::move(opened.timeline)),
      background_(std::make_unique<Background>()) {
  background_->recording = std::move(opened.recording);
  if (choice_.at) player_.seek(*choice_.at);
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
  background_->opening.emplace([choice](JobState&) { return open_choice(choice); });
}

bool Workspace::is_opening() const { return background_->opening.has_value(); }

void Workspace::take(Opened opened) {
  if (background_->keeps_work) {
    background_->is_edited = background_->is_edited || opened.choice.overrides != choice_.overrides;
    player_.retrace(opened.timeline.run());
    opened.recording.reset();
    if (std::holds_alternative<EventId>(selection)) selection = {};
  } else {
    player_ = Player(std::move(opened.timeline));
    if (opened.choice.at) player_.seek(*opened.choice.at);
    if (opened.choice.plays) player_.play();
    selection = {};
    mark_saved();
  }
  choice_ = std::move(opened.choice);
  background_->recording = std::move(opened.recording);
  background_->diverged = false;
  notice.reset();
  finding.reset();
  verdict_.reset();
  chronicles_.clear();
  ++history_;
  refresh();
}

bool Workspace::has_unsaved_work() const {
  return background_->is_edited || count_inputs(player_.timeline()) != background_->saved_inputs;
}

void Workspace::mark_saved() {
  background_->is_edited = false;
  background_->saved_inputs = count_inputs(player_.timeline());
}

void Workspace::update(double real_seconds, Deadline deadline) {
  std::optional<Job<Opened>>& opening = background_->opening;
  if (opening && (deadline.is_never() || opening->is_done())) {
    if (auto trouble = trouble_in([&] { take(opening->take()); })) notice = std::move(trouble);
    opening.reset();
  }
  if (auto trouble = trouble_in([&] { advance(real_seconds, deadline); })) {
    notice = std::move(trouble);
    chronicles_.clear();  // the run has fallen back to a checkpoint
    ++history_;
  }
  refresh();
}

bool Workspace::is_busy() const { return player_.is_moving() || is_opening(); }

bool Workspace::has_diverged() const { return background_->diverged; }

std::optional<Progress> Workspace::progress() const {
  if (is_opening()) return Progress{{"Setting up the cluster", "正在准备集群"}};
  return std::nullopt;
}

void Workspace::cancel() {
  background_->opening.reset();
  player_.stop();
}

void Workspace::advance(double real_seconds, Deadline deadline) {
  const bool was_moving = player_.is_moving();
  player_.heed_checks(!operator_only);
  const Arrival arrival = player_.advance(real_seconds * (is_in_slow_motion() ? kSlowMotion : 1), deadline);
  if (arrival.event != 0) selection = arrival.event;
  if (arrival.missed != nullptr) {
    notice = {text("{}: there was none before the end.", "直到结束都没有发生{}。", arrival.missed->name),
              Tone::warning};
  }
  compare_with_recording();
  if (was_moving) verdict_.reset();
  if (was_moving && !player_.is_moving() && run().now() == run().scenario().duration) verdict_ = run().verdict();
}

bool Workspace::is_in_slow_motion() const {
  const auto has_just_begun_replay = [](const RecoveryProgress& recovery) {
    return !recovery.finished && recovery.phase == Phase::replay && recovery.phases.back().took < kLongestSlowMotion;
  };
  return player_.is_playing() && player_.speed() == 1 &&
         std::ranges::any_of(cluster_.recoveries, has_just_begun_replay);
}

void Workspace::compare_with_recording() {
  const std::optional<Recording>& recording = background_->recording;
  if (!recording || background_->diverged || player_.timeline().current_branch() != 0) return;
  if (run().inputs().size() > recording->inputs.size()) return;
  const std::optional<Duration> divergence = first_divergence(*recording, run());
  if (!divergence) return;
  notice = {text("From {} on, this replay differs from the recording, which regionlab {} made.",
                 "从 {} 起，本次重放与 regionlab {} 录制的内容不一致。", format_duration(*divergence),
                 recording->program_version),
            Tone::warning};
  background_->diverged = true;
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
  shown_history_ = history_;
  shown_moment_ = run().moment();
  cluster_ = look_at_cluster(timeline, chronicle());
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
