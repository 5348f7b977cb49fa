#include "lab/scenario/story.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/strings.h"
#include "lab/journal/catalog.h"
#include "lab/scenario/event_fields.h"
#include "lab/workload/workload_spec.h"

namespace regionlab {
namespace {

// Past this many lines of one kind, all the rest are folded into the last. The steps of a recovery soon read alike.
constexpr std::int64_t kMostOfAKind = 6;
constexpr std::int64_t kMostOfAStep = 2;
// Too common to be headlines, yet the first of each, and how many followed, says what the servers were busy with.
constexpr std::array<std::string_view, 2> kRoutine{"flush_started", "compaction_finished"};
constexpr std::size_t kMostOutputLines = 8;

bool belongs_to_a_fault(Topic topic) {
  return topic == Topic::coordination || topic == Topic::recovery || topic == Topic::check;
}

Text words_of(const Event& event) { return {describe(event, Language::en), describe(event, Language::zh)}; }

// A workload that is there only for its preload starts and finishes with nothing to tell.
bool is_of_idle_workload(const Event& event, const Scenario& scenario) {
  const auto* name = event.find<std::string>("workload");
  const auto is_idle = [&](const auto& workload) { return workload->name == *name && workload->count == 0; };
  return name != nullptr && std::ranges::any_of(scenario.workloads, is_idle);
}

bool is_told(const Event& event, const EventKind& kind, const Run& run) {
  if (event.time < run.zero() || is_of_idle_workload(event, run.scenario())) return false;
  return kind.importance == Importance::headline ||
         (std::ranges::contains(kRoutine, event.kind) && is_in_scope(event, run, {}));
}

// The crash of a server is not another of a master's.
std::pair<std::string_view, std::optional<Role>> likeness_of(const Event& event) {
  return {event.kind, parse_node(name_in(event, "target")).transform(role_of)};
}

void add_events(const Run& run, std::vector<StoryLine>& story) {
  struct Told {
    std::size_t line = 0;
    std::int64_t times = 0;
    std::int64_t faults_before = 0;
  };
  std::map<std::pair<std::string_view, std::optional<Role>>, Told> told;
  std::int64_t faults = 0;
  for (const Event& event : run.journal().events()) {
    const EventKind& kind = *find_event_kind(event.kind);
    if (!is_told(event, kind, run)) continue;
    const Duration time = run.since_zero(event.time);
    const bool is_fault = kind.topic == Topic::fault;
    faults += is_fault ? 1 : 0;
    // Each fault starts the tale of its recovery afresh. Routine work is told once.
    Told& before = told[likeness_of(event)];
    const bool is_news = event.kind == "check_failed" || event.kind.starts_with("workload_") ||
                         event.kind == "query_planned" ||
                         ((is_fault || belongs_to_a_fault(kind.topic)) && before.faults_before != faults);
    const bool is_alarm = event.kind == "check_failed" || event.kind == "writes_lost";
    const bool is_step = belongs_to_a_fault(kind.topic) && !is_alarm && event.kind != "recovery_finished";
    if (before.times == 0 || (is_news && before.times < (is_step ? kMostOfAStep : kMostOfAKind))) {
      const StoryLine line{time,
                           is_fault   ? StoryLine::Kind::fault
                           : is_alarm ? StoryLine::Kind::alarm
                                      : StoryLine::Kind::event,
                           words_of(event)};
      // It is there already if a mark waited for it.
      const auto same = std::ranges::find_if(
          story, [&](const StoryLine& other) { return other.time == time && other.words == line.words; });
      before = {static_cast<std::size_t>(same - story.begin()), before.times + 1, faults};
      if (same == story.end()) story.push_back(line);
    } else {
      ++story[before.line].repeats;
      story[before.line].last_repeat = time;
    }
  }
}

std::string abridged(std::string_view all) {
  const std::vector<std::string_view> lines = split(all.substr(0, all.find_last_not_of('\n') + 1), '\n');
  std::string shown;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    if (index + 2 < kMostOutputLines || index + 1 == lines.size() || lines.size() <= kMostOutputLines) {
      shown += fmt::format("{}{:.200}", shown.empty() ? "" : "\n", lines[index]);
    } else if (index + 2 == kMostOutputLines) {
      shown += "\n…";
    }
  }
  return shown;
}

// When each command of the timeline began that brought about a fault.
std::set<Time> starts_of_faults(const Journal& journal) {
  std::set<Time> starts;
  for (const Event& event : journal.events()) {
    if (event.cause == 0 || find_event_kind(event.kind)->topic != Topic::fault) continue;
    const Event& cause = journal.event(event.cause);
    if (cause.kind == "timeline_command") starts.insert(cause.time);
  }
  return starts;
}

// One that brings about a fault and prints nothing is told by the fault's event.
void add_commands(const Run& run, std::vector<StoryLine>& story) {
  const std::set<Time> faults = starts_of_faults(run.journal());
  std::map<std::size_t, std::size_t> line_of_entry;
  for (const Performance& performance : run.schedule().performances()) {
    if (performance.output.empty() && faults.contains(performance.began)) continue;
    const Duration time = run.since_zero(performance.began);
    const auto [first, is_first] = line_of_entry.try_emplace(performance.entry, story.size());
    if (is_first) {
      const std::string& command = run.scenario().timeline[performance.entry].command->text;
      story.push_back({time, StoryLine::Kind::command, Text::verbatim(abridged(command))});
      if (performance.output.empty()) continue;
      story.push_back(
          {time, StoryLine::Kind::output, {abridged(performance.output.en), abridged(performance.output.zh)}});
    } else {
      ++story[first->second].repeats;
      story[first->second].last_repeat = time;
    }
  }
}

// What a mark waited for is worth telling, however routine its kind is. Headlines are told anyway.
void add_awaited_event(const Run& run, const Mark& mark, std::vector<StoryLine>& story) {
  const TimelineEntry& entry = *std::ranges::find(run.scenario().timeline, mark.name, &TimelineEntry::mark);
  if (entry.when.empty() || find_event_kind(entry.when)->importance == Importance::headline) return;
  const Time time = run.zero() + mark.time - entry.delay;
  const auto& events = run.journal().events();
  std::size_t index = events.partition_point([&](const Event& event) { return event.time < time; });
  while (index < events.size() && events[index].time == time && events[index].kind != entry.when) ++index;
  if (index < events.size() && events[index].time == time)
    story.push_back({run.since_zero(time), StoryLine::Kind::event, words_of(events[index])});
}

}  // namespace

Text wording_of_repeats(const StoryLine& line) {
  return text(" (and {} more like it, until {:.1f} s)", "（此后类似的还有 {} 次，直到 {:.1f} s）",
              format_count(line.repeats), line.last_repeat.seconds());
}

std::vector<StoryLine> story_of(const Run& run) {
  std::vector<StoryLine> story;
  for (const Mark& mark : run.marks()) {
    if (mark.time > run.now()) continue;
    story.push_back({mark.time, StoryLine::Kind::mark, Text::verbatim(mark.name)});
    add_awaited_event(run, mark, story);
  }
  add_commands(run, story);
  add_events(run, story);
  std::ranges::stable_sort(story, {}, &StoryLine::time);
  return story;
}

}  // namespace regionlab
