#include "gui/model/opening.h"

#include <filesystem>

#include "base/strings.h"
#include "gui/model/geometry.h"
#include "lab/scenario/recording.h"

namespace regionlab::gui {
namespace {

constexpr std::string_view kSandboxText = R"(name: {en: Sandbox, zh: 沙盒}
description:
  en: An empty cluster. Add servers, a table and a workload, and then break something.
  zh: 一个空集群。添加服务器、表和负载，再注入故障试试。
duration: 2min
cluster: {servers: 1, masters: 2, coordinators: 3, profile: classroom}
)";

ScenarioSource source_of(const Choice& choice) {
  if (choice.text) return *choice.text;
  std::error_code none;
  if (choice.source == kSandbox && !std::filesystem::is_regular_file(choice.source, none))
    return {choice.source, std::string(kSandboxText)};
  return find_scenario(choice.source);
}

Run start(ScenarioSource source, const Choice& choice, std::optional<std::uint64_t> seed, JobState& job) {
  if (!choice.variant.empty()) source.variant = choice.variant;
  source.overrides.append_range(choice.overrides);
  source.disabled.append_range(choice.disabled);
  const auto scenario = load_scenario(std::move(source));
  return {scenario, choice.seed.value_or(seed.value_or(scenario->seed)), job.watchdog()};
}

Timeline replayed(const Recording& recording, const Choice& choice, JobState& job) {
  Timeline timeline(start(recording.source, choice, recording.seed, job), recording.inputs);
  timeline.seek(recording.end.time);
  for (bool arrived = false; !arrived;) {
    arrived = timeline.work(kStepsBetweenReports);
    job.share = share_of(timeline.run().now().nanos, recording.end.time.nanos);
    if (const std::optional<Duration> divergence = first_divergence(recording, timeline.run())) {
      throw InputError(text("From {} on, its replay differs from what was recorded.",
                            "从 {} 起，重放的结果与录制的内容不一致。", format_duration(*divergence)));
    }
  }
  timeline.seek({});
  return timeline;
}

Timeline open_recording(const Choice& choice, JobState& job) {
  const Recording recording = read_recording(choice.source);
  const bool is_changed = (!choice.variant.empty() && choice.variant != recording.source.variant) ||
                          choice.seed.value_or(recording.seed) != recording.seed || !choice.overrides.empty() ||
                          !choice.disabled.empty();
  if (is_changed || choice.afresh) {
    const Run origin = start(recording.source, choice, recording.seed, job);
    return Timeline(origin, recording.inputs).retraced_from(origin);
  }
  try {
    return replayed(recording, choice, job);
  } catch (const InputError& error) {
    throw OutdatedRecording(error.message());
  }
}

}  // namespace

bool is_recording(const Choice& choice) { return !choice.text && to_lower(choice.source).ends_with(".db"); }

Opened open_choice(const Choice& choice, JobState& job) {
  Opened opened{choice, is_recording(choice) ? open_recording(choice, job)
                                             : Timeline(start(source_of(choice), choice, std::nullopt, job))};
  opened.chronicle.follow(opened.timeline.furthest(opened.timeline.current_branch()));
  return opened;
}

Opened open_choice(const Choice& choice) { return open_choice(choice, *std::make_shared<JobState>()); }

Choice choice_of(const Run& run) {
  const ScenarioSource& source = run.scenario().source;
  return {.source = source.origin, .seed = run.world().seed(), .text = source, .plays = false};
}

}  // namespace regionlab::gui
