#include "gui/model/workspace.h"

#include <future>

#include "base/errors.h"

namespace regionlab::gui {
namespace {

constexpr double kSlowMotion = 0.08;
constexpr Duration kLongestSlowMotion = 300_ms;

// Runs `work`, and turns whatever it throws into something to show.
std::optional<Status> trouble_in(const auto& work) {
  try {
    work();
    return std::nullopt;
  } catch (const InputError& error) {
    return Status{error.message(), Tone::danger};
  } catch (const std::exception& error) {
    return Status{text("This is a bug in regionlab: {}", "这是 regionlab 的缺陷：{}", error.what()), Tone::danger};
  }
}

}  // namespace

struct Workspace::Opening {
  std::future<Loaded> loaded;
};

Workspace::Loaded Workspace::load(const Choice& choice) {
  if (!choice.source.ends_with(".db")) {
    const auto scenario = load_scenario(choice.source, choice.variant);
    return {choice, Timeline(Run(scenario, choice.seed.value_or(scenario->seed)))};
  }
  Recording recording = read_recording(choice.source);
  ScenarioSource source = recording.source;
  if (!choice.variant.empty()) source.variant = choice.variant;
  const Run run(load_scenario(source), choice.seed.value_or(recording.seed));
  // Its inputs were given to one variant and seed, and mean nothing to another.
  if (source.variant != recording.source.variant || run.world().seed() != recording.seed)
    return {choice, Timeline(run)};
  return {choice, Timeline(run, recording.inputs), recording};
}

Workspace::Workspace(const Choice& choice) : Workspace(load(choice)) {}

Workspace::Workspace(Loaded loaded)
    : choice_(std::move(loaded.choice)), player_(std::move(loaded.timeline)), recording_(std::move(loaded.recording)) {
  refresh();
}

Workspace::~Workspace() = default;

void Workspace::open(const Choice& choice) {
  if (is_opening()) return;
  player_.pause();
  opening_ = std::make_unique<Opening>(std::async(std::launch::async, load, choice));
}

void Workspace::take_opened() {
  if (!is_opening() || opening_->loaded.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
  const auto opened = std::move(opening_);
  notice = trouble_in([&] {
    Loaded loaded = opened->loaded.get();
    choice_ = std::move(loaded.choice);
    player_ = Player(std::move(loaded.timeline));
    recording_ = std::move(loaded.recording);
    player_.play();
    selection = {};
    chronicles_.clear();
    ++history_;
  });
}

bool Workspace::has_inputs() const {
  return player_.timeline().branches().size() > 1 || !player_.timeline().branches().front().inputs.empty();
}

void Workspace::update(double real_seconds, Deadline deadline) {
  take_opened();
  if (auto trouble = trouble_in([&] { advance(real_seconds, deadline); })) {
    notice = std::move(trouble);
    chronicles_.clear();  // the run has fallen back to a checkpoint
    ++history_;
  }
  refresh();
}

void Workspace::advance(double real_seconds, Deadline deadline) {
  const bool was_moving = player_.is_moving();
  const Arrival arrival = player_.advance(real_seconds * (is_in_slow_motion() ? kSlowMotion : 1), deadline);
  if (arrival.event != 0) selection = arrival.event;
  if (arrival.missed != nullptr) {
    notice = {text("{}: there was none before the end.", "直到结束都没有发生{}。", arrival.missed->name),
              Tone::warning};
  }
  if (recording_ && player_.timeline().current_branch() == 0) compare_with_recording();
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
  if (run().inputs().size() > recording_->inputs.size()) return;
  const std::optional<Duration> divergence = first_divergence(*recording_, run());
  if (!divergence) return;
  notice = {text("From {} on, this replay differs from the recording, which regionlab {} made.",
                 "从 {} 起，本次重放与 regionlab {} 录制的内容不一致。", format_duration(*divergence),
                 recording_->program_version),
            Tone::warning};
  recording_.reset();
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
