#include "cli/report.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "cli/layout.h"
#include "lab/results/metric_notes.h"
#include "lab/scenario/story.h"

namespace regionlab::cli {
namespace {

constexpr std::size_t kMostFailuresListed = 20;

std::string last_line(const RunResult& result, const Style& style) {
  return fmt::format("{}  {}  {}\n", verdict_word(result.verdict.passed, style), style(Ink::plain, result.label()),
                     style(Ink::dim, text("digest {}", "摘要 {}", result.digest)));
}

std::string tell_outcomes(const RunResult& result, const Style& style) {
  const Verdict& verdict = result.verdict;
  std::string told = heading({"Checks", "检查"}, style);
  for (const Outcome& check : verdict.checks) told += tell(check, style);
  if (!verdict.expectations.empty()) told += heading({"Expectations", "期望"}, style);
  for (const Outcome& outcome : verdict.expectations) told += tell(outcome, style, result.expectation_of(outcome));
  return told;
}

}  // namespace

std::string verdict_word(bool passed, const Style& style) {
  return style(passed ? Ink::green : Ink::red, wording_of_verdict(passed));
}

std::string tell(const StoryLine& line, const Style& style) {
  constexpr std::array kInks{Ink::plain, Ink::yellow, Ink::red, Ink::bold, Ink::bold, Ink::dim};
  constexpr std::array kPrefixes{"", "", "", "▸ ", "> ", ""};
  constexpr std::size_t kIndent = 12;
  const auto kind = static_cast<std::size_t>(line.kind);
  const bool is_output = line.kind == StoryLine::Kind::output;
  const std::string time = is_output ? "" : fmt::format("{:.3f} s", line.time.seconds());
  const std::string words = kPrefixes[kind] + line.words.in(style.language);
  return fmt::format("{}  {}{}\n", style.palette(Ink::dim, fmt::format("{:>10}", time)),
                     style.palette(kInks[kind], is_output ? indented(words, kIndent) : wrapped(words, kIndent)),
                     line.repeats > 0 ? style(Ink::dim, wording_of_repeats(line)) : "");
}

std::string tell(const Outcome& outcome, const Style& style, const Expectation* expectation) {
  std::string sign = style.palette(Ink::green, "✓");
  if (outcome.status == Outcome::Status::untested) sign = style.palette(Ink::dim, "-");
  if (outcome.failed()) sign = outcome.expected ? style.palette(Ink::yellow, "!") : style.palette(Ink::red, "✗");
  const Text title = expectation != nullptr ? caption_of(*expectation) : Text{};
  std::string told = fmt::format("  {} {}{}  {}\n", sign, title.empty() ? "" : style(Ink::plain, title) + "\n      ",
                                 style.palette(Ink::plain, fmt::format("{:<13}", outcome.name)),
                                 indented(style(outcome.failed() ? Ink::plain : Ink::dim, detail_of(outcome)), 6));
  for (const Outcome::Clue& clue : outcome.proof)
    told += "    " + tell(StoryLine{.time = clue.time, .words = clue.words}, style);
  return told;
}

std::string tell(const diagnosis::Finding& finding, const Style& style) {
  return "  " + style(Ink::yellow, Text::verbatim("▲ ") + finding.title) + '\n' +
         paragraph(finding.evidence, Ink::plain, 4, style) +
         (finding.cure.empty() ? "" : paragraph(Text::verbatim("→ ") + finding.cure, Ink::dim, 4, style));
}

std::string tell_metrics(std::span<const std::pair<std::string, double>> metrics, const Style& style) {
  constexpr std::size_t kCellsInARow = 6;
  std::vector<TableRow> rows;
  for (const auto& [name, shown] : main_metrics(metrics)) {
    if (rows.empty() || rows.back().size() == kCellsInARow) rows.emplace_back();
    rows.back().push_back({.words = std::string(name), .gap = rows.back().empty() ? 2UZ : 5UZ});
    rows.back().push_back({.words = shown, .to_the_right = true});
  }
  return table_of(rows, style.palette);
}

std::string tell_command(const std::string& command, const Style& style) {
  return style(Ink::dim, {"To see that moment:", "在窗口中查看出错的时刻："}) + '\n' +
         style.palette(Ink::plain, command) + '\n';
}

std::string full_report(const Run& run, const RunResult& result, const Style& style) {
  const Scenario& scenario = run.scenario();
  const std::string& variant = scenario.source.variant;
  std::string report = style(Ink::bold, scenario.name + Text::verbatim(variant.empty() ? "" : " +" + variant)) + "\n";
  if (!scenario.description.empty()) report += paragraph(scenario.description, Ink::dim, 0, style);
  const std::vector<StoryLine> story = story_of(run);
  if (!story.empty()) report += "\n";
  for (const StoryLine& line : story) report += tell(line, style);

  if (!result.findings.empty()) report += heading({"Findings", "诊断"}, style);
  for (const diagnosis::Finding& finding : result.findings) report += tell(finding, style);
  report += tell_outcomes(result, style);
  report += heading(text("Metrics over {}", "指标（共 {}）", format_duration(result.duration)), style) +
            tell_metrics(result.verdict.metrics, style);
  if (!result.verdict.notes.empty()) report += heading({"Notes", "说明"}, style);
  for (const Text& note : result.verdict.notes) report += paragraph(note, Ink::yellow, 2, style);
  report += "\n" + last_line(result, style);
  return result.verdict.passed ? report : report + tell_command(window_command(result), style);
}

std::string brief_report(const RunResult& result, const Style& style) {
  std::string report = last_line(result, style);
  for (const Outcome* failure : result.failures()) report += tell(*failure, style, result.expectation_of(*failure));
  return result.verdict.passed ? report : report + "  " + style.palette(Ink::dim, window_command(result)) + '\n';
}

void Tally::add(const RunResult& result) {
  ++runs;
  passed += result.verdict.passed ? 1 : 0;
  if (!result.verdict.passed && first_failures.size() < kMostFailuresListed) first_failures.push_back(result);
}

std::string tally_report(const Tally& tally, const Style& style) {
  const std::size_t unlisted = tally.runs - tally.passed - tally.first_failures.size();
  std::vector<TableRow> rows;
  rows.reserve(tally.first_failures.size());
  for (const RunResult& result : tally.first_failures) {
    rows.push_back({{"✗", Ink::red},
                    {.words = result.label().in(style.language), .gap = 1},
                    {result.failures().front()->name, Ink::dim}});
  }
  return "\n" +
         style(tally.passed == tally.runs ? Ink::green : Ink::red,
               text("{} of {} runs passed", "共 {1} 次运行，通过 {0} 次", tally.passed, tally.runs)) +
         '\n' + table_of(rows, style.palette) +
         (unlisted > 0 ? style(Ink::dim, text("    and {} more\n", "    另有 {} 次失败\n", unlisted)) : "") +
         (rows.empty() ? "" : tell_command(window_command(tally.first_failures.front()), style));
}

}  // namespace regionlab::cli
