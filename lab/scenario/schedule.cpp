#include "lab/scenario/schedule.h"

#include <re2/re2.h>

#include <algorithm>

#include "base/strings.h"
#include "lab/scenario/event_fields.h"
#include "lab/scenario/named_files.h"
#include "lab/shell/session.h"

namespace regionlab {
namespace {

using Status = Outcome::Status;

Text output_of(const Journal& journal, NodeId session, std::size_t first_line) {
  Text output;
  for (std::size_t index = first_line; index < journal.shell_lines().size(); ++index) {
    const ShellLine& line = journal.shell_lines()[index];
    if (line.session != session || line.kind == ShellLine::Kind::input) continue;
    output.en.append(line.text.en).push_back('\n');
    output.zh.append(line.text.zh).push_back('\n');
  }
  return output;
}

Text end_of(const Text& output) {
  const auto last_lines = [](std::string_view all) {
    constexpr std::size_t kLines = 4;
    const std::vector<std::string_view> lines = split(trim(all), '\n');
    const std::string_view from = lines[lines.size() - std::min(lines.size(), kLines)];
    return std::string(lines.size() > kLines ? "…\n" : "") + std::string(from.begin(), lines.back().end());
  };
  return output.empty() ? Text{"nothing", "（无输出）"}
                        : text("{:.600}", "{:.600}", Text{last_lines(output.en), last_lines(output.zh)});
}

bool is_awaited(const Event& event, const TimelineEntry& entry) {
  const auto matches = [&](const auto& field) { return name_in(event, field.first) == field.second; };
  if (entry.when != event.kind || !std::ranges::all_of(entry.where, matches)) return false;
  return entry.where.contains("table") || !is_system_table(name_in(event, "table"));
}

// Ruby that sets those of the event's variables that the script uses, without adding a line.
std::string variables_of(const Event& event, const Script& script) {
  std::string assignments;
  for (const std::string field : {"node", "server", "region"}) {
    if (script.text.contains("event_" + field))
      assignments += "event_" + field + " = '" + name_in(event, field) + "'; ";
  }
  return assignments;
}

}  // namespace

Schedule::Schedule(std::shared_ptr<const Scenario> scenario, const World& world, NodeId session)
    : scenario_(std::move(scenario)), zero_(world.now()), lanes_{{.session = session}} {
  for (const TimelineEntry& entry : scenario_->timeline) {
    progress_.push_back(entry.when.empty() ? Progress{.due = zero_ + entry.delay}
                                           : Progress{.awaited_events = entry.nth});
  }
}

Time Schedule::next_time() const {
  return progress_.empty() ? Time::forever() : std::ranges::min(progress_, {}, &Progress::due).due;
}

void Schedule::notice(const Event& event) {
  for (std::size_t index = 0; index < progress_.size(); ++index) {
    const TimelineEntry& entry = scenario_->timeline[index];
    if (progress_[index].awaited_events <= 0 || !is_awaited(event, entry)) continue;
    if (--progress_[index].awaited_events == 0) {
      progress_[index] = {.due = event.time + entry.delay, .cause = event.id};
    }
  }
}

void Schedule::start_due(World& world, Journal& journal) {
  std::vector<std::size_t> commands;
  for (std::size_t index = 0; index < progress_.size(); ++index) {
    const TimelineEntry& entry = scenario_->timeline[index];
    Progress& progress = progress_[index];
    if (progress.due > world.now()) continue;
    progress.first_due = progress.first_due.value_or(world.now());
    progress.due = entry.every ? world.now() + *entry.every : Time::forever();
    // A repeating command skips its turn while it is still running.
    if (entry.command && !std::exchange(progress.running, true)) commands.push_back(index);
  }
  if (commands.empty()) return;
  Lane& lane = idle_lane(world);
  lane.entries = std::move(commands);
  start_first(lane, world, journal);
}

Schedule::Lane& Schedule::idle_lane(World& world) {
  const auto idle = std::ranges::find_if(lanes_, [](const Lane& lane) { return lane.entries.empty(); });
  return idle != lanes_.end() ? *idle : lanes_.emplace_back(Lane{.session = shell::add_session(world)});
}

void Schedule::start_first(Lane& lane, World& world, Journal& journal) {
  const Script& script = *scenario_->timeline[lane.entries.front()].command;
  lane.inputs_done = world.process<shell::Session>(lane.session).inputs_done();
  lane.first_line = journal.shell_lines().size();
  lane.began = world.now();
  const EventId awaited = progress_[lane.entries.front()].cause;
  const std::string variables = awaited == 0 ? "" : variables_of(journal.event(awaited), script);
  world.kernel().act_as(lane.session, awaited);
  const EventId cause = world.record(journal, "timeline_command", {{"command", std::string(trim(script.text))}});
  world.post(
      lane.session,
      shell::ShellInput{
          .text = variables + script.text, .first_line = script.first_line, .files = attachments_of(script, scenario_)},
      cause);
}

void Schedule::collect(World& world, Journal& journal) {
  for (Lane& lane : lanes_) {
    const auto& session = world.process<shell::Session>(lane.session);
    if (lane.entries.empty() || session.inputs_done() == lane.inputs_done) continue;
    const std::size_t entry = lane.entries.front();
    performances_.push_back(
        {entry, lane.began, output_of(journal, lane.session, lane.first_line), session.last_error().has_value()});
    progress_[entry].running = false;
    lane.entries.erase(lane.entries.begin());
    if (!lane.entries.empty()) start_first(lane, world, journal);
  }
}

void Schedule::stop() {
  for (Progress& progress : progress_) {
    progress.due = Time::forever();
    progress.awaited_events = 0;
  }
}

bool Schedule::busy() const { return std::ranges::any_of(progress_, &Progress::running); }

std::vector<Mark> Schedule::marks() const {
  std::vector<Mark> marks;
  for (std::size_t index = 0; index < progress_.size(); ++index) {
    const std::string& name = scenario_->timeline[index].mark;
    const Time time = progress_[index].first_due.value_or(progress_[index].due);
    if (!name.empty() && time < Time::forever()) marks.push_back({name, time - zero_});
  }
  std::ranges::stable_sort(marks, {}, &Mark::time);
  return marks;
}

Outcome Schedule::commands_outcome() const {
  for (const Performance& performance : performances_) {
    const TimelineEntry& entry = scenario_->timeline[performance.entry];
    if (!performance.failed || entry.shows || entry.may_fail) continue;
    return {.name = "timeline",
            .status = Status::failed,
            .detail = text("{}: the command at {} failed; if it is meant to, say so with `shows` or `may_fail`:\n{}",
                           "{}：{} 时的命令失败了；如果这正是预期，请用 `shows` 或 `may_fail` 声明：\n{}", entry.place,
                           format_duration(performance.began - zero_), end_of(performance.output)),
            .at = performance.began - zero_};
  }
  if (performances_.empty()) return {"timeline", Status::untested, {"no command has run", "尚未执行任何命令"}};
  return {
      "timeline", Status::passed,
      text("commands run without an unexpected error: {}", "执行了 {} 条命令，没有意外的错误", performances_.size())};
}

std::vector<Outcome> Schedule::shows_outcomes() const {
  std::vector<Outcome> outcomes;
  for (std::size_t index = 0; index < progress_.size(); ++index) {
    const TimelineEntry& entry = scenario_->timeline[index];
    if (!entry.shows) continue;
    const RE2 pattern("(?m)" + *entry.shows, RE2::Quiet);
    Outcome& outcome =
        outcomes.emplace_back("shows " + *entry.shows, Status::failed,
                              text("{}: the command never ran to its end", "{}：命令未能执行完毕", entry.place));
    for (const Performance& performance : performances_) {
      if (performance.entry != index) continue;
      const std::string time = format_duration(performance.began - zero_);
      outcome.status = RE2::PartialMatch(performance.output.en, pattern) ? Status::passed : Status::failed;
      outcome.detail = text("seen at {}", "{} 时出现", time);
      if (!outcome.failed()) continue;
      outcome.at = performance.began - zero_;
      outcome.detail = text("{}: at {} the command printed:\n{}", "{}：{} 时命令的输出为：\n{}", entry.place, time,
                            end_of(performance.output));
      break;
    }
  }
  return outcomes;
}

std::vector<Text> Schedule::notes() const {
  std::vector<Text> notes;
  for (std::size_t index = 0; index < progress_.size(); ++index) {
    const TimelineEntry& entry = scenario_->timeline[index];
    if (progress_[index].first_due) continue;
    notes.push_back(progress_[index].awaited_events > 0 ? text("{}: there was no {}, so this entry never ran",
                                                               "{}：{} 没有发生，该条目未执行", entry.place, entry.when)
                                                        : text("{}: the run ended before this entry was due",
                                                               "{}：运行结束时该条目尚未到期", entry.place));
  }
  return notes;
}

}  // namespace regionlab
