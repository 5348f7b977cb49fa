#include "cli/report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "lab/scenario/story.h"

namespace regionlab::cli {
namespace {

// Shown if they have samples; those of the second list only if they are not zero.
constexpr std::array<std::string_view, 7> kMainMetrics{"operations", "throughput",  "p50",        "p99",
                                                       "regions",    "store_files", "lost_writes"};
constexpr std::array<std::string_view, 10> kMetricsOfNote{"failed_operations",    "unavailable_seconds",
                                                          "lost_buffered_writes", "stale_reads",
                                                          "hottest_server_share", "flushes",
                                                          "compactions",          "splits",
                                                          "disk_bytes",           "wal_edits_replayed"};

std::string indented(std::string_view lines, std::size_t columns) {
  return fmt::to_string(fmt::join(split(lines, '\n'), "\n" + std::string(columns, ' ')));
}

std::string heading(const Style& style, const Text& title) { return "\n" + style(Ink::bold, title) + "\n"; }

std::string tell(const StoryLine& line, const Style& style) {
  constexpr std::array kInks{Ink::plain, Ink::yellow, Ink::red, Ink::bold, Ink::bold, Ink::dim};
  constexpr std::array kPrefixes{"", "", "", "▸ ", "> ", ""};
  const auto kind = static_cast<std::size_t>(line.kind);
  const std::string time = line.kind == StoryLine::Kind::output ? "" : fmt::format("{:.3f} s", line.time.seconds());
  std::string words = style(kInks[kind], Text::verbatim(kPrefixes[kind]) + line.words);
  if (line.repeats > 0) {
    words += style(Ink::dim, text(" (and {} more, until {})", "（此后还有 {} 次，直到 {}）", format_count(line.repeats),
                                  fmt::format("{:.1f} s", line.last_repeat.seconds())));
  }
  return fmt::format("{}  {}\n", style.palette(Ink::dim, fmt::format("{:>10}", time)), indented(words, 12));
}

std::string tell(const Outcome& outcome, const Style& style) {
  std::string sign = style.palette(Ink::green, "✓");
  if (outcome.status == Outcome::Status::untested) sign = style.palette(Ink::dim, "-");
  if (outcome.failed()) sign = outcome.expected ? style.palette(Ink::yellow, "!") : style.palette(Ink::red, "✗");
  const Text excuse = outcome.expected ? Text{"failed, as expected: ", "按预期失败："} : Text{};
  std::string told = fmt::format("  {} {}  {}\n", sign, style.palette(Ink::plain, fmt::format("{:<13}", outcome.name)),
                                 indented(style(outcome.failed() ? Ink::plain : Ink::dim, excuse + outcome.detail), 6));
  for (const Outcome::Clue& clue : outcome.proof)
    told += "    " + tell(StoryLine{.time = clue.time, .words = clue.words}, style);
  return told;
}

std::string tell_metrics(const Verdict& verdict) {
  constexpr std::size_t kColumns = 3;
  std::string table;
  std::size_t cells = 0;
  for (const auto& [name, value] : verdict.metrics) {
    if (!std::ranges::contains(kMainMetrics, name) && (value == 0 || !std::ranges::contains(kMetricsOfNote, name)))
      continue;
    const Unit unit = std::ranges::find(measures(), name, &Measure::name)->unit;
    table += fmt::format("  {:<20} {:>9}{}", name, format_measure(value, unit), ++cells % kColumns == 0 ? "\n" : "  ");
  }
  return table.ends_with('\n') ? table : table.substr(0, table.size() - 2) + '\n';
}

std::string last_line(const Run& run, const Verdict& verdict, const Style& style) {
  const ScenarioSource& source = run.scenario().source;
  const std::string variant = source.variant.empty() ? "" : " +" + source.variant;
  return fmt::format(
      "{}  {}  {}\n", verdict.passed ? style(Ink::green, {"PASS", "通过"}) : style(Ink::red, {"FAIL", "失败"}),
      style(Ink::plain, text("{}{}, seed {}", "{}{}，种子 {}", source.origin, variant, run.world().seed())),
      style(Ink::dim, text("digest {}", "摘要 {}", run.digest())));
}

}  // namespace

std::string full_report(const Run& run, const Verdict& verdict, const Style& style) {
  const Scenario& scenario = run.scenario();
  std::string report = style(Ink::bold, scenario.name) + "\n";
  if (!scenario.description.empty()) report += style(Ink::dim, scenario.description) + "\n";
  const std::vector<StoryLine> story = story_of(run);
  if (!story.empty()) report += "\n";
  for (const StoryLine& line : story) report += tell(line, style);

  report += heading(style, {"Checks", "检查"});
  for (const Outcome& check : verdict.checks) report += tell(check, style);
  if (!verdict.expectations.empty()) report += heading(style, {"Expectations", "期望"});
  for (const Outcome& expectation : verdict.expectations) report += tell(expectation, style);
  report +=
      heading(style, text("Metrics over {}", "指标（共 {}）", format_duration(run.now()))) + tell_metrics(verdict);
  if (!verdict.notes.empty()) report += heading(style, {"Notes", "说明"});
  for (const Text& note : verdict.notes) report += "  " + style(Ink::yellow, note) + "\n";
  return report + "\n" + last_line(run, verdict, style);
}

std::string brief_report(const Run& run, const Verdict& verdict, const Style& style) {
  std::string report = last_line(run, verdict, style);
  for (const auto* outcomes : {&verdict.checks, &verdict.expectations}) {
    for (const Outcome& outcome : *outcomes) {
      if (outcome.failed() && !outcome.expected) report += tell(outcome, style);
    }
  }
  return report;
}

}  // namespace regionlab::cli
