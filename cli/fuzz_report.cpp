#include "cli/fuzz_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "lab/fuzz/situations.h"

namespace regionlab::cli {
namespace {

std::string tell_situations(const FuzzSummary& summary, const Style& style) {
  std::string reached;
  std::string missed;
  for (std::size_t index = 0; index < fuzz::situations().size(); ++index) {
    const fuzz::Situation& situation = fuzz::situations()[index];
    const std::int64_t count = summary.tally.situations[index];
    (count > 0 ? reached : missed) += fmt::format("  {:>9}  {:<28} {}\n", format_count(count), situation.name,
                                                  style(Ink::dim, Text::of(situation.meaning)));
  }
  if (!reached.empty()) reached = style(Ink::bold, {"Hard situations", "困难情形"}) + '\n' + reached + '\n';
  if (!missed.empty()) missed = style(Ink::yellow, {"Never reached", "从未出现"}) + '\n' + missed + '\n';
  return reached + missed;
}

std::string tell_shortest(const FuzzSummary& summary, const Style& style) {
  if (summary.failures.empty()) return {};
  const FuzzFailure& shortest = *std::ranges::min_element(summary.failures, {}, [](const FuzzFailure& failure) {
    return std::pair(failure.finding.faults, failure.finding.scenario.size());
  });
  std::string story = style(Ink::bold, text("The shortest story: {}", "最短的故事：{}", shortest.path)) + '\n';
  for (const std::string_view line : split(trim(shortest.finding.scenario), '\n')) {
    story += "  " + style.palette(Ink::plain, line) + '\n';
  }
  story += '\n';
  const fuzz::Breach& breach = shortest.finding.breach;
  for (const auto& [time, words] : breach.proof) {
    story += fmt::format("{:>8.3f} s  {}\n", time.seconds(), style(Ink::plain, words));
  }
  story += "  " + style(Ink::red, breach.detail) + '\n';
  const std::string path = shell_path(shortest.path);
  return story + '\n' +
         style(Ink::plain, text("Run it again:  regionlab run {0}\nWatch it:      regionlab-gui {0} --at {1}\n\n",
                                "再次运行：regionlab run {0}\n在窗口中查看：regionlab-gui {0} --at {1}\n\n", path,
                                fuzz::kFailureMark));
}

}  // namespace

std::string failure_report(const FuzzFailure& failure, const Style& style) {
  const fuzz::Finding& finding = failure.finding;
  return fmt::format(
      "{} {}  {}\n    {}\n", style.palette(Ink::red, "✗ " + finding.breach.check),
      style(Ink::plain, text("seed {}, faults left: {}", "种子 {}，剩余故障数：{}", failure.seed, finding.faults)),
      style.palette(Ink::dim, failure.path), style(Ink::plain, finding.breach.detail));
}

std::string summary_report(const FuzzSummary& summary, const Style& style) {
  const bool passed = summary.failures.empty();
  const Text totals = text("{} of {} seeds passed, with {} operations and {} faults",
                           "共 {1} 个种子，通过 {0} 个；{2} 次操作，{3} 次故障",
                           format_count(summary.seeds - std::ssize(summary.failures)), format_count(summary.seeds),
                           format_count(summary.tally.operations), format_count(summary.tally.faults));
  return fmt::format("{}{}{}{}  {}\n", passed ? "" : "\n", tell_situations(summary, style),
                     tell_shortest(summary, style), verdict_word(passed, style), style(Ink::plain, totals));
}

}  // namespace regionlab::cli
