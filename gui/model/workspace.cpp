#include "gui/model/workspace.h"

#include <filesystem>

#include "base/files.h"
#include "gui/model/appraisal.h"
#include "gui/model/cluster/cluster_watch.h"
#include "gui/model/opening.h"
#include "gui/model/saved_work.h"
#include "gui/model/trouble.h"
#include "lab/lesson/operator_view.h"
#include "lab/scenario/saving.h"
#include "lab/shell/imported_files.h"
#include "lab/timeline/console.h"

namespace regionlab::gui {
namespace {

constexpr double kSlowMotion = 0.08;
constexpr Duration kLongestSlowMotion = 300_ms;

std::string_view path_of(std::string_view assignment) { return assignment.substr(0, assignment.find('=')); }

std::size_t events_before(Duration time, const Run& run) {
  return run.journal().events().partition_point([&](const Event& event) { return run.since_zero(event.time) < time; });
}

// An import checks its whole file in one step of the run, and no frame is drawn meanwhile.
bool is_importing_much(const Player& player) {
  constexpr std::uintmax_t kMuch = 4 * kMegabyte;
  for (const std::string& line : player.typed()) {
    for (const std::string& name : shell::imported_files(line)) {
      std::error_code missing;
      if (std::filesystem::file_size(name, missing) > kMuch && !missing) return true;
    }
  }
  const auto is_large = [](const Attachment& file) { return file.contents && file.contents->size() > kMuch; };
  const std::vector<Input>& inputs = player.run().inputs();
  return player.is_playing() && !inputs.empty() && is_console_busy(player.run()) &&
         std::ranges::any_of(inputs.back().files, is_large);
}

}  // namespace

struct Workspace::Background {
  Appraisal appraisal;
  ClusterWatch cluster;
  double seconds_owed = 0;  // to the run, which waits while the cluster is surveyed

  std::unique_ptr<Job<Opened>> opening;
  Choice awaited;           // by that job
  bool keeps_work = false;  // when it arrives

  SavedWork saved;

  explicit Background(Leftovers& leftovers) : appraisal(leftovers) {}
};

Workspace::Workspace(const Choice& choice) : Workspace(open_choice(choice), std::make_shared<Leftovers>()) {}
Workspace::Workspace(Timeline timeline)
    : Workspace(Opened{choice_of(timeline.run()), std::move(timeline)}, std::make_shared<Leftovers>()) {}

Workspace::Workspace(Opened opened, std::shared_ptr<Leftovers> leftovers)
    : choice_(std::move(opened.choice)),
      player_(std::move(opened.timeline)),
      leftovers_(std::move(leftovers)),
      background_(std::make_unique<Background>(*leftovers_)),
      followed_branch_(player_.timeline().current_branch()),
      chronicle_(std::move(opened.chronicle)) {
  if (choice_.at) player_.seek(*choice_.at);
  if (!run().scenario().view.empty()) view = run().scenario().view;
  mark_saved();
  refresh();
}

Workspace::~Workspace() {
  leftovers_->abandon(background_->opening);
  leftovers_->take_runs_of(player_.timeline());
}

std::unique_ptr<Workspace> Workspace::twin() const {
  const bool is_followed = followed_branch_ == player_.timeline().current_branch();
  return std::unique_ptr<Workspace>(
      new Workspace({choice_of(run()), player_.timeline(), is_followed ? chronicle_ : Chronicle()}, leftovers_));
}

void Workspace::open(const Choice& choice) {
  player_.pause();
  start_opening(choice, false);
}

void Workspace::show(Timeline timeline) {
  leftovers_->abandon(background_->opening);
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
  leftovers_->abandon(background_->opening);
  background_->opening = std::make_unique<Job<Opened>>([choice](JobState& job) { return open_choice(choice, job); });
}

bool Workspace::is_opening() const { return background_->opening != nullptr; }

void Workspace::take_opened() {
  try {
    Opened opened = std::exchange(background_->opening, nullptr)->take();
    const std::string& preferred = opened.timeline.run().scenario().view;
    if (opened.choice.source != choice_.source) view = preferred.empty() ? "cluster" : preferred;
    take(std::move(opened));
  } catch (const OutdatedRecording& outdated) {
    outdated_recording = {background_->awaited.source, outdated.message()};
  }
}

void Workspace::take(Opened opened) {
  leftovers_->take_runs_of(player_.timeline());
  if (background_->keeps_work) {
    if (opened.choice.overrides != choice_.overrides) background_->saved.note_edit();
    player_.retrace(opened.timeline.origin());
    opened.chronicle.forget_after(latest_event(run()), run().journal());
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
  background_->appraisal.forget();
  followed_branch_ = player_.timeline().current_branch();
  chronicle_ = std::move(opened.chronicle);
  branch_faults_.clear();
  ++history_;
  refresh();
}

bool Workspace::has_unsaved_work() const { return !background_->saved.covers(player_.timeline()); }
void Workspace::mark_saved() { background_->saved.mark_all(player_.timeline()); }

Text Workspace::save(const std::string& path) {
  Text report = save_run(furthest(), player_.timeline().inputs(), path);
  background_->saved.mark_current_branch(player_.timeline());
  // If the file that is open now holds the inputs, reading it again would type each of them twice.
  if (is_same_file(path, choice_.source)) choice_ = choice_of(run());
  return report;
}

std::size_t Workspace::times_saved() const { return background_->saved.times(); }

void Workspace::update(double real_seconds, Deadline deadline) {
  const auto attempt = [&](const auto& work) {
    std::optional<Status> trouble = trouble_in(work);
    if (trouble) notice = trouble;
    return !trouble;
  };
  if (is_opening() && (deadline.is_never() || background_->opening->is_done())) attempt([&] { take_opened(); });
  if (!attempt([&] { advance(real_seconds, deadline); })) {
    // The run has fallen back to a checkpoint.
    chronicle_ = {};
    branch_faults_.clear();
    leave_history();
    refresh();
  }
  Appraisal& appraisal = background_->appraisal;
  attempt([&] { operator_only ? appraisal.withhold_verdict() : appraisal.judge(player_, history_, deadline); });
  attempt([&] { appraisal.diagnose(player_, history_, deadline); });
  leftovers_->clear_away(deadline);
}

const ClusterModel& Workspace::cluster() const { return background_->cluster.model(); }
Moment Workspace::cluster_moment() const { return background_->cluster.moment(); }
const std::vector<diagnosis::Finding>& Workspace::findings() const { return background_->appraisal.findings(); }
const std::optional<Verdict>& Workspace::verdict() const { return background_->appraisal.verdict(); }

bool Workspace::is_busy() const {
  return player_.is_moving() || is_opening() || background_->appraisal.is_busy() ||
         background_->cluster.is_surveying() || leftovers_->has_runs();
}

std::optional<Progress> Workspace::progress() const {
  if (is_opening() && is_recording(background_->awaited))
    return Progress{{"Replaying the recording", "正在重放录制文件"}, background_->opening->share()};
  if (is_opening()) return Progress{{"Setting up the cluster", "正在准备集群"}};
  if (player_.is_seeking()) return Progress{{"Simulating", "正在模拟"}, player_.share_sought()};
  if (is_importing_much(player_)) return Progress{{"Importing a large file", "正在导入大文件"}, {}, true};
  if (const auto share = background_->appraisal.share_judged())
    return Progress{{"Auditing the run", "正在核对结果"}, share};
  return std::nullopt;
}

void Workspace::cancel() {
  leftovers_->abandon(background_->opening);
  background_->appraisal.give_up_judging();
  player_.stop();
}

void Workspace::advance(double real_seconds, Deadline deadline) {
  background_->seconds_owed += real_seconds;
  if (background_->cluster.is_surveying()) refresh(deadline);
  if (background_->cluster.is_surveying()) return;
  real_seconds = std::exchange(background_->seconds_owed, 0);

  player_.heed_checks(!operator_only);
  const Arrival arrival = player_.advance(real_seconds * (is_in_slow_motion() ? kSlowMotion : 1), deadline);
  if (arrival.event != 0) selection = arrival.event;
  if (arrival.missed != nullptr) {
    notice = {text("{}: there was none before the end.", "直到结束都没有发生{}。", arrival.missed->name),
              Tone::warning};
  }
  refresh(deadline);
}

bool Workspace::is_in_slow_motion() const {
  const auto has_just_begun_replay = [](const RecoveryProgress& recovery) {
    return !recovery.finished && recovery.phase == Phase::replay && recovery.phases.back().took < kLongestSlowMotion;
  };
  return player_.is_playing() && player_.speed() == 1 && !operator_only &&
         std::ranges::any_of(cluster().recoveries, has_just_begun_replay);
}

// What was found or chosen in the history that is left may not exist in the next.
void Workspace::leave_history() {
  ++history_;
  background_->appraisal.forget();
  finding.reset();
  if (std::holds_alternative<EventId>(selection)) selection = {};
}

void Workspace::follow_branches() {
  const Timeline& timeline = player_.timeline();
  if (const std::size_t left = std::exchange(followed_branch_, timeline.current_branch()); left != followed_branch_) {
    const std::size_t shared = events_before(timeline.parting_of(left, followed_branch_), furthest());
    chronicle_.forget_after(static_cast<EventId>(shared), furthest().journal());
    leave_history();
  }
  chronicle_.follow(furthest());

  branch_faults_.resize(timeline.branches().size());
  for (std::size_t branch = 0; branch < branch_faults_.size(); ++branch) {
    auto& [seen, faults] = branch_faults_[branch];
    const auto& events = timeline.furthest(branch).journal().events();
    if (seen == 0) seen = events_before(timeline.branches()[branch].fork, timeline.furthest(branch));
    for (; seen < events.size(); ++seen) {
      if (is_fault(events[seen])) faults.push_back(events[seen].id);
    }
  }
}

void Workspace::refresh(Deadline deadline) {
  follow_branches();
  background_->cluster.follow(player_, chronicle_, history_, deadline);
}

void Workspace::switch_to(std::size_t branch, Duration time) {
  player_.switch_to(branch, time);
  refresh();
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
