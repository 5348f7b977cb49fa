#include "lab/scenario/read/timeline.h"

#include <re2/re2.h>

#include <algorithm>
#include <filesystem>

#include "lab/data/csv_table.h"
#include "lab/scenario/event_fields.h"
#include "lab/scenario/named_files.h"
#include "lab/shell/imported_files.h"
#include "lab/shell/ruby/reader.h"

namespace regionlab {
namespace {

constexpr std::size_t kMaxTimelineEntries = 1000;
constexpr std::size_t kMaxTypedEntries = 10'000;
constexpr std::size_t kMaxLinesInList = 1000;
constexpr std::int64_t kMaxTurns = 100'000'000;

void read_trigger(const Node& node, TimelineEntry& entry) {
  const Node* at = node.find("at");
  const Node* when = node.find("when");
  const Node* after = node.find("after");
  const Node* every = node.find("every");
  if ((at != nullptr && when != nullptr) || (at == nullptr && when == nullptr && every == nullptr)) {
    node.fail(
        {"A timeline entry takes either `at`, `when` or `every`.", "时间线条目需要 `at`、`when` 或 `every` 之一。"});
  }
  for (const Node* detail : {after, node.find("nth"), node.find("where")}) {
    if (detail != nullptr && when == nullptr) {
      detail->fail(text("`{}` goes with `when`.", "`{}` 只能与 `when` 一起使用。", detail->key));
    }
  }
  if (every != nullptr) {
    entry.every = every->as_duration();
    if (entry.every < 1_ms) every->fail({"`every` takes 1ms or more.", "`every` 不能小于 1ms。"});
  }
  if (when != nullptr) {
    entry.when = when->as_word();
    when->blame([&] { require_event_kind(entry.when); });
    if (after != nullptr) entry.delay = after->as_duration();
    if (const Node* nth = node.find("nth")) entry.nth = nth->as_integer(1, INT32_MAX);
    if (const Node* where = node.find("where")) {
      for (const Node& field : where->as_map()) {
        const std::string& value = entry.where[field.key] = field.as_string();
        field.blame([&] { require_well_spelt(field.key, value); });
      }
    }
  } else {
    entry.delay = at != nullptr ? at->as_duration() : *entry.every;
  }
}

TimelineEntry read_entry(const Node& node, ScenarioSource& source) {
  node.allow_only({"at", "when", "where", "nth", "after", "every", "mark", "do", "shows", "may_fail", "hidden"});
  TimelineEntry entry{.place = node.place()};
  read_trigger(node, entry);
  if (const Node* mark = node.find("mark")) entry.mark = mark->as_string();
  if (const Node* command = node.find("do")) entry.command = read_script(*command, source);
  if (const Node* may_fail = node.find("may_fail")) entry.may_fail = may_fail->as_flag();
  if (const Node* hidden = node.find("hidden")) entry.hidden = hidden->as_flag();
  const Node* shows = node.find("shows");
  if (!entry.command && (entry.mark.empty() || shows != nullptr)) {
    node.fail({"This timeline entry needs a `do`.", "这个时间线条目缺少 `do`。"});
  }
  if (shows != nullptr) {
    entry.shows = shows->as_string();
    if (const RE2 pattern(*entry.shows, RE2::Quiet); !pattern.ok()) {
      shows->fail(
          text("`shows` takes a regular expression ({}). Put a backslash before any ( or [ that is meant as it is.",
               "`shows` 应为正则表达式（{}）。要匹配 ( 或 [ 本身，请在前面加反斜杠。", pattern.error()));
    }
  }
  return entry;
}

// Its text is kept exactly, slips and all, since those too were part of the run.
TypedEntry read_typed_entry(const Node& node, ScenarioSource& source) {
  node.allow_only({"at", "do", "go_on", "interrupt"});
  const Node* at = node.find("at");
  const Node* command = node.find("do");
  if (at == nullptr || (command == nullptr) == (node.find("interrupt") == nullptr)) {
    node.fail({"An entry of `typed` takes `at`, and either `do` or `interrupt: true`.",
               "`typed` 的条目需要 `at`，以及 `do` 或 `interrupt: true` 之一。"});
  }
  TypedEntry entry{.at = at->as_duration()};
  if (command != nullptr) entry.command = {command->as_string(), node.place()};
  for (const std::string& name : shell::imported_files(command != nullptr ? command->scalar : "")) {
    std::error_code mistyped;
    if (source.sealed || !std::filesystem::is_regular_file(path_of_named_file(source, name), mistyped)) continue;
    node.blame([&] { read_named_file(source, name, kMaxDataFileSize); });
  }
  if (const Node* go_on = node.find("go_on")) entry.goes_on = go_on->as_flag();
  return entry;
}

}  // namespace

Script read_script(const Node& node, ScenarioSource& source) {
  Script script{.place = node.place(), .first_line = std::max<std::size_t>(node.line, 1)};
  for (const Node& part : node.as_list(kMaxLinesInList)) script.text += part.as_string() + '\n';
  if (node.kind == Node::Kind::list && !node.items.empty())
    script.first_line = std::max<std::size_t>(node.items[0].line, 1);
  if (node.line > 0 && node.scalar.contains('\n')) ++script.first_line;  // it starts below its |
  if (const auto sound = shell::check_syntax(std::string(script.first_line - 1, '\n') + script.text); !sound) {
    node.fail(sound.error());
  }
  for (const std::string& name : shell::imported_files(script.text)) {
    node.blame([&] { read_named_file(source, name, kMaxDataFileSize); });
  }
  return script;
}

void read_timeline(const Node& timeline, Scenario& scenario) {
  for (const Node& entry : timeline.as_list(kMaxTimelineEntries)) {
    const std::optional<Duration> every = scenario.timeline.emplace_back(read_entry(entry, scenario.source)).every;
    if (every && scenario.duration / *every > kMaxTurns) {
      entry.fail(text("This would repeat more than {} times. Raise `every`, or lower `duration`.",
                      "该条目会重复超过 {} 次。请调大 `every`，或缩短 `duration`。", format_count(kMaxTurns)));
    }
  }
}

void read_typed(const Node& typed, Scenario& scenario) {
  for (const Node& entry : typed.as_list(kMaxTypedEntries)) {
    scenario.typed.push_back(read_typed_entry(entry, scenario.source));
  }
  std::ranges::stable_sort(scenario.typed, {}, &TypedEntry::at);
}

}  // namespace regionlab
