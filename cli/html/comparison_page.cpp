#include "cli/html/comparison_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "cli/html/figures.h"
#include "cli/html/heatmap_figure.h"
#include "cli/html/markup.h"
#include "cli/html/run_section.h"
#include "lab/diagnosis/heatmap.h"

namespace regionlab::cli::html {
namespace {

constexpr std::size_t kMostPictured = 12;

Text caption_of(const Contender& contender, std::size_t index) {
  return Text::verbatim(fmt::format("{} · {:.60}", letter_of(index), contender.label));
}

// Past six colours, they come again in dots.
std::string class_of(std::size_t index) { return color_class(index) + (index >= kMostPictured / 2 ? " dashed" : ""); }

std::string letter(std::size_t index) { return tag("span", "badge " + color_class(index), letter_of(index)); }

std::string row_of(const Comparison::Row& row) {
  constexpr std::array kClasses{"change muted", "change good", "change bad", "change warn"};  // by Trend
  const std::string metric = tag("code", "", escaped(row.metric));
  std::string cells =
      tag("td", "", row.meaning.empty() ? metric : both(row.meaning) + " " + tag("span", "muted", metric));
  for (const Comparison::Cell& cell : row.cells) {
    cells += tag("td", "number", cell.shown) + tag("td", kClasses[static_cast<std::size_t>(cell.trend)], cell.change);
  }
  return tag("tr", "", cells) + '\n';
}

std::string table_card(const Contest& contest, bool (*is_wanted)(const Comparison::Row&)) {
  std::string letters = tag("th", "", "");
  for (std::size_t index = 0; index < contest.contenders.size(); ++index) {
    const std::string label = escaped(fmt::format("{:.22}", contest.contenders[index].label));
    letters += tag("th", "number", letter(index) + tag("small", "", label)) + tag("th", "", "");
  }
  std::string rows;
  for (const Comparison::Row& row : contest.rows) rows += is_wanted(row) ? row_of(row) : "";
  return rows.empty() ? "" : tag("div", "card scrolls", tag("table", "compared", tag("tr", "", letters) + rows));
}

std::string plots(const Contest& contest, std::span<const Pictures> pictures) {
  TimeAxis axis;
  std::vector<Curve> rates, latencies;
  std::string heatmaps;
  for (std::size_t index = 0; index < std::min(pictures.size(), kMostPictured); ++index) {
    const Contender& contender = contest.contenders[index];
    axis.length = std::max(axis.length, contender.result.duration);
    rates.push_back({caption_of(contender, index), class_of(index), pictures[index].throughput});
    latencies.push_back({caption_of(contender, index), class_of(index), pictures[index].p99});
    heatmaps += pictures[index].heatmap;
  }
  return latency_plot({"99th percentile latency", "P99 延迟"}, latencies, axis) +
         rate_plot({"Throughput", "吞吐量"}, rates, axis) + heatmaps;
}

std::string entry_of(const Contender& contender, std::size_t index, const std::string& section) {
  const RunResult& result = contender.result;
  Text findings;
  for (const diagnosis::Finding& finding : result.findings)
    findings = findings + Text::verbatim(findings.empty() ? "▲ " : " · ") + finding.title;
  const std::string summary =
      letter(index) + tag("b", "", escaped(contender.label)) + verdict_badge(result.verdict.passed) +
      tag("span", "facts",
          findings.empty() ? both({"No findings", "未发现问题"}) : tag("span", "warn", both(findings)));
  return tag("details", "run",
             tag("summary", "", summary) +
                 tag("div", "", section.empty() ? failure_card(result) + finding_cards(result) : section)) +
         '\n';
}

}  // namespace

Pictures pictures_of(const Run& run, const Contender& contender, std::size_t index) {
  if (index >= kMostPictured) return {};
  Pictures pictures{
      .throughput = throughput_of(run), .p99 = latency_of(run, 0.99), .section = run_section(run, contender.result)};
  const Metrics& metrics = run.journal().metrics();
  if (const auto table = busiest_table(metrics); table && contender.result.verdict.operations > 0) {
    pictures.heatmap =
        heatmap_figure(metrics, *table, axis_of(run), caption_of(contender, index) + Text::verbatim(" · "));
  }
  return pictures;
}

std::string comparison_page(const Contest& contest, std::span<const Pictures> pictures, Language language) {
  const auto part = [](const Text& title, const std::string& content) {
    return content.empty() ? "" : tag("h2", "", both(title)) + content;
  };
  std::string entries;
  for (std::size_t index = 0; index < contest.contenders.size(); ++index)
    entries += entry_of(contest.contenders[index], index, pictures[index].section);
  const Text title = cli::title_of(contest);
  using Row = Comparison::Row;
  return document(title,
                  tag("h1", "", both(title)) + part({"Runs", "各次运行"}, entries) +
                      part({"What the expectations name, against A", "期望涉及的指标（与 A 相比）"},
                           table_card(contest, [](const Row& row) { return row.is_expected; })) +
                      part({"Load", "负载"}, plots(contest, pictures)) +
                      part({"Differences from A", "与 A 相比的差异"},
                           table_card(contest, [](const Row& row) { return !row.is_expected && row.differs; })) +
                      part({"About the same in all", "各次运行相差不大的指标"},
                           table_card(contest, [](const Row& row) { return !row.is_expected && !row.differs; })),
                  language);
}

}  // namespace regionlab::cli::html
