#include "cli/grade_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "base/strings.h"
#include "cli/layout.h"
#include "cli/terminal.h"

namespace regionlab::cli {
namespace {

using grading::Criterion;
using grading::Grade;

// Excel takes no more in a cell than 32,767 characters.
constexpr std::size_t kLongestRemarks = 8000;

std::string points_of(double points) { return fmt::format("{:.10g}", points); }

std::string tell(const Criterion& criterion, const Style& style) {
  constexpr std::size_t kIndent = 6;
  const Text worth =
      criterion.points
          ? Text::verbatim(points_of(criterion.met ? *criterion.points : 0) + "/" + points_of(*criterion.points))
      : criterion.met ? Text{"required", "必须满足"}
                      : Text{"required, so the score is zero", "必须满足，因此总分为零"};
  const std::string line =
      fmt::format("  {} {}  {}", style.palette(criterion.met ? Ink::green : Ink::red, criterion.met ? "✓" : "✗"),
                  style(Ink::plain, criterion.title), style(criterion.met ? Ink::green : Ink::red, worth));
  if (criterion.met) return line + "  " + style(Ink::dim, criterion.measured) + '\n';
  return line + '\n' + paragraph(criterion.shortfall, Ink::plain, kIndent, style) +
         (criterion.explanation.empty() ? "" : paragraph(criterion.explanation, Ink::dim, kIndent, style));
}

Text remarks_on(const Grade& grade) {
  if (grade.refusal) return *grade.refusal;
  Text remarks;
  for (const Criterion& criterion : grade.criteria) {
    if (criterion.met) continue;
    const Text cost =
        criterion.points ? text("{} lost", "扣 {} 分", points_of(*criterion.points)) : Text{"required", "必须满足"};
    remarks = remarks + text("{}{} ({}): {}. {}", "{}{}（{}）：{}。{}", remarks.empty() ? "" : " | ", criterion.title,
                             cost, criterion.shortfall, criterion.explanation);
  }
  return remarks;
}

// On one line, and never a formula.
std::string csv_text(std::string_view words) {
  std::string cell = fmt::format("{:.{}}", printable(trim(words)), kLongestRemarks);
  std::ranges::replace_if(cell, [](char letter) { return letter == '\n' || letter == '\t'; }, ' ');
  if (cell.find_first_of("=+-@") == 0) cell.insert(0, "'");
  // Where the list separator is a semicolon, Excel would cut an unquoted cell there.
  if (cell.find_first_of(",;\"") == std::string::npos) return cell;
  return fmt::format("\"{}\"", fmt::join(split(cell, '"'), "\"\""));
}

}  // namespace

std::string window_command(const Marked& marked, const Scenario& challenge) {
  const auto missed = std::ranges::find(marked.grade.criteria, false, &Criterion::met);
  if (missed == marked.grade.criteria.end()) return {};
  ScenarioSource source = challenge.source;
  source.answer = {marked.file.path};
  return window_command(source, marked.grade.seed, missed->spot);
}

std::string text_report(const Marked& marked, bool in_full, const Style& style) {
  const Grade& grade = marked.grade;
  const Ink ink = grade.is_perfect() ? Ink::green : grade.score > 0 ? Ink::yellow : Ink::red;
  std::string report = fmt::format("{}  {}", style.palette(Ink::bold, marked.file.path),
                                   style.palette(ink, points_of(grade.score) + "/" + points_of(grade.out_of)));
  if (grade.refusal) return report + '\n' + paragraph(*grade.refusal, Ink::red, 2, style);
  report +=
      (grade.is_perfect() ? "" : style(Ink::dim, text("  at its worst seed, {}", "  最差的种子：{}", grade.seed))) +
      '\n';
  for (const Criterion& criterion : grade.criteria) report += in_full || !criterion.met ? tell(criterion, style) : "";
  return report;
}

std::string class_report(std::span<const Marked> all, const Scenario& challenge, const Style& style) {
  std::string report;
  if (all.size() > 1) {
    double sum = 0;
    for (const Marked& marked : all) sum += marked.grade.score;
    const auto perfect = std::ranges::count_if(all, [](const Marked& each) { return each.grade.is_perfect(); });
    const auto refused = std::ranges::count_if(all, [](const Marked& each) { return each.grade.refusal.has_value(); });
    report = heading(text("{} answers: {} with full marks, {} that could not be run; mean score {:.1f} of {}",
                          "共 {} 份答案：满分 {} 份，无法运行 {} 份；平均分 {:.1f}（满分 {}）", all.size(), perfect,
                          refused, sum / static_cast<double>(all.size()), points_of(all.front().grade.out_of)),
                     style);
  }
  for (const Marked& marked : all) {
    if (const std::string command = window_command(marked, challenge); !command.empty())
      return report + '\n' + tell_command(command, style);
  }
  return report;
}

std::string csv_report(std::span<const Marked> all, const Scenario& challenge, Language language) {
  const auto cell = [&](const Text& words) { return csv_text(words.in(language)); };
  std::vector<std::size_t> marked_criteria;
  std::vector<std::string> row{cell({"name", "姓名"}), cell({"score", "得分"}), cell({"out_of", "满分"})};
  for (std::size_t index = 0; index < challenge.expectations.size(); ++index) {
    const Expectation& expectation = challenge.expectations[index];
    if (!expectation.points) continue;
    marked_criteria.push_back(index);
    row.push_back(cell(expectation.title.empty() ? Text::verbatim(expectation.claim.source) : expectation.title));
  }
  row.append_range(std::array{cell({"seed", "种子"}), cell({"answer", "答案文件"}), cell({"remarks", "评语"})});
  // Without the byte order mark, Excel would read it in the system's own encoding.
  std::string csv = fmt::format("\xEF\xBB\xBF{}\r\n", fmt::join(row, ","));
  for (const auto& [file, grade] : all) {
    row = {csv_text(file.name), points_of(grade.score), points_of(grade.out_of)};
    for (const std::size_t index : marked_criteria) {
      const bool is_earned = !grade.is_void() && index < grade.criteria.size() && grade.criteria[index].met;
      row.push_back(points_of(is_earned ? *challenge.expectations[index].points : 0));
    }
    row.append_range(
        std::array{grade.refusal ? "" : std::to_string(grade.seed), csv_text(file.path), cell(remarks_on(grade))});
    csv += fmt::format("{}\r\n", fmt::join(row, ","));
  }
  return csv;
}

}  // namespace regionlab::cli
