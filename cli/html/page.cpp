#include "cli/html/page.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/html/markup.h"
#include "cli/html/run_section.h"

namespace regionlab::cli::html {
namespace {

// Failures have as much to themselves, so that no number of passed runs crowds them out.
constexpr std::size_t kMostBytesOfSections = 6 * kMegabyte;
constexpr std::size_t kMostSeedsListed = 20;

std::string tile(std::size_t count, const Text& meaning, std::string_view css_class) {
  return tag("div", "",
             tag("b", "", tag("span", count > 0 ? css_class : "", format_count(static_cast<std::int64_t>(count)))) +
                 both(meaning));
}

}  // namespace

void RunsPage::add(const RunResult& result, std::string section) {
  const bool passed = result.verdict.passed;
  const bool is_first = entries_.empty() || entries_.back().shown.scenario != result.scenario;
  Entry& entry = is_first ? entries_.emplace_back(result) : entries_.back();
  if (is_first || (!passed && entry.failed == 0)) {
    std::size_t& bytes = bytes_[passed ? 1 : 0];
    entry.shown = result;
    entry.section = bytes < kMostBytesOfSections ? std::move(section) : "";
    bytes += entry.section.size();
  }
  ++entry.runs;
  if (!passed && ++entry.failed <= kMostSeedsListed) entry.first_failed_seeds.push_back(result.seed);
}

std::string RunsPage::html_of(const Entry& entry, bool is_open) {
  const RunResult& result = entry.shown;
  const Text facts = entry.runs == 1 ? result.label()
                                     : text("{}, {} of {} seeds passed", "{0}，{2} 个种子中通过 {1} 个",
                                            name_of(result.scenario->source), entry.runs - entry.failed, entry.runs);
  std::string summary = verdict_badge(entry.failed == 0) + tag("b", "", title_of(*result.scenario));
  if (!result.findings.empty()) summary += tag("span", "badge warn", fmt::format("▲ {}", result.findings.size()));
  std::string details;
  if (entry.runs > 1 && entry.failed > 0) {
    const std::string seeds =
        fmt::format("{}{}", fmt::join(entry.first_failed_seeds, ", "), entry.failed > kMostSeedsListed ? ", …" : "");
    details = tag("p", "bad",
                  both(text("Seeds that failed: {}. This is the first.", "失败的种子：{}。以下是其中第一个。", seeds)));
  }
  details += !entry.section.empty()
                 ? entry.section
                 : failure_card(result) +
                       tag("p", "muted",
                           both({"The rest is left out to keep this page small. Run it alone for its report.",
                                 "为控制页面大小，其余内容已省略。单独运行它即可得到完整报告。"}));
  return fmt::format("<details class=\"run\"{}><summary>{}{}</summary><div>{}</div></details>\n",
                     is_open ? " open" : "", summary, tag("span", "facts", both(facts)), details);
}

std::string RunsPage::html(Language language) const {
  const Entry& first = entries_.front();
  if (entries_.size() == 1 && first.runs == 1) {
    const Scenario& scenario = *first.shown.scenario;
    return document(scenario.name, tag("h1", "", title_of(scenario) + verdict_badge(first.failed == 0)) + first.section,
                    language);
  }
  std::size_t runs = 0, failed = 0, failed_entries = 0;
  for (const Entry& entry : entries_) {
    runs += entry.runs;
    failed += entry.failed;
    failed_entries += entry.failed > 0 ? 1 : 0;
  }
  std::string failures, others;
  for (const Entry& entry : entries_) {
    (entry.failed > 0 ? failures : others) +=
        html_of(entry, entries_.size() == 1 || (entry.failed > 0 && failed_entries == 1));
  }
  const Text title = text("{} of {} runs passed", "共 {1} 次运行，通过 {0} 次", runs - failed, runs);
  std::string body = tag("h1", "", both(title) + verdict_badge(failed == 0)) +
                     tag("div", "tiles",
                         tile(entries_.size(), {"Scenarios and variants", "场景与变体"}, "") +
                             tile(runs - failed, {"Runs passed", "通过的运行"}, "good") +
                             tile(failed, {"Runs failed", "失败的运行"}, "bad"));
  if (!failures.empty()) body += tag("h2", "", both({"Failed", "失败"})) + failures;
  if (!others.empty()) body += tag("h2", "", both({"Passed", "通过"})) + others;
  return document(title, body, language);
}

}  // namespace regionlab::cli::html
