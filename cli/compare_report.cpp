#include "cli/compare_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "cli/layout.h"

namespace regionlab::cli {
namespace {

// Longer labels give way to letters.
constexpr std::size_t kLongestHeading = 20;
// A table of more runs is cut into several, each of which starts with the first run.
constexpr std::size_t kMostBesideTheFirst = 4;

class Teller {
 public:
  Teller(const Contest& contest, const Style& style) : contest_(contest), style_(style) {}

  std::string legend() const {
    std::vector<TableRow> rows;
    for (std::size_t index = 0; index < count() && has_letters(); ++index) {
      rows.push_back({{letter_of(index), Ink::bold}, {contest_.contenders[index].label}});
    }
    return rows.empty() ? "" : "\n" + table_of(rows, style_.palette);
  }

  std::string tables() const {
    std::string told;
    for (std::size_t from = 1; from < count(); from += kMostBesideTheFirst) {
      std::vector<std::size_t> shown{0};
      for (std::size_t index = from; index < std::min(from + kMostBesideTheFirst, count()); ++index)
        shown.push_back(index);
      told += "\n" + table(shown);
    }
    return told;
  }

  std::string likenesses() const {
    std::string listed;
    for (const Comparison::Row& row : contest_.rows) {
      if (!row.differs && !row.is_expected)
        listed += fmt::format("{}{}={}", listed.empty() ? "" : ", ", row.metric, row.cells.front().shown);
    }
    if (listed.empty()) return {};
    return heading({"About the same in all", "各次运行相差不大的指标"}, style_) + "  " +
           style_.palette(Ink::dim, wrapped(listed, 2)) + '\n';
  }

  // A cure is told once, however many runs need it.
  std::string findings() const {
    std::string told;
    std::vector<Text> cures;
    for (std::size_t index = 0; index < count(); ++index) {
      const RunResult& result = contest_.contenders[index].result;
      told += "\n" + style_.palette(Ink::bold,
                                    (has_letters() ? letter_of(index) + "  " : "") + contest_.contenders[index].label);
      const bool is_healthy = result.findings.empty() && result.verdict.passed;
      told += (is_healthy ? style_(Ink::dim, {": no findings", "：未发现问题"}) : "") + '\n';
      for (diagnosis::Finding finding : result.findings) {
        if (std::ranges::contains(cures, finding.cure)) {
          finding.cure = {};
        } else {
          cures.push_back(finding.cure);
        }
        told += tell(finding, style_);
      }
      for (const Outcome* failure : result.failures()) told += tell(*failure, style_, result.expectation_of(*failure));
    }
    return told;
  }

 private:
  std::size_t count() const { return contest_.contenders.size(); }
  bool has_letters() const {
    return std::ranges::any_of(contest_.contenders,
                               [](const Contender& each) { return display_width(each.label) > kLongestHeading; });
  }

  // Each run has a column for its values, and one for their changes.
  std::string table(const std::vector<std::size_t>& shown) const {
    constexpr std::array kInks{Ink::dim, Ink::green, Ink::red, Ink::yellow};  // by Trend
    std::vector<TableRow> rows;
    const auto add_row = [&](const std::string& name, const Text& meaning, auto&& cells_of) {
      TableRow& row = rows.emplace_back(TableRow{{name}});
      for (const std::size_t index : shown) {
        auto [value, change] = cells_of(index);
        row.push_back({std::move(value.words), value.ink, true, 3});
        row.push_back({std::move(change.words), change.ink, false, index == 0 ? 0UZ : 1UZ});
      }
      row.push_back({meaning.in(style_.language), Ink::dim, false, 3});
    };
    using Pair = std::pair<TableCell, TableCell>;
    add_row("", {}, [&](std::size_t index) {
      return Pair{{has_letters() ? letter_of(index) : contest_.contenders[index].label, Ink::bold}, {}};
    });
    add_row(Text{"verdict", "结论"}.in(style_.language), {}, [&](std::size_t index) {
      const bool passed = contest_.contenders[index].result.verdict.passed;
      return Pair{{wording_of_verdict(passed).in(style_.language), passed ? Ink::green : Ink::red}, {}};
    });
    bool follows_expected = false;
    for (const Comparison::Row& row : contest_.rows) {
      if (!row.differs && !row.is_expected) continue;
      if (std::exchange(follows_expected, row.is_expected) && !row.is_expected) rows.emplace_back();
      add_row(row.metric, row.meaning, [&](std::size_t index) {
        const Comparison::Cell& cell = row.cells[index];
        return Pair{{cell.shown}, {cell.change, kInks[static_cast<std::size_t>(cell.trend)]}};
      });
    }
    return table_of(rows, style_.palette);
  }

  const Contest& contest_;
  const Style& style_;
};

}  // namespace

std::string letter_of(std::size_t contender) {
  constexpr std::size_t kLetters = 26;
  return (contender < kLetters ? "" : letter_of(contender / kLetters - 1)) +
         static_cast<char>('A' + contender % kLetters);
}

std::string text_report(const Contest& contest, const Style& style) {
  const Teller teller(contest, style);
  std::string report = style(Ink::bold, title_of(contest)) + '\n' + teller.legend() + teller.tables() +
                       teller.likenesses() + teller.findings();
  const auto failed =
      std::ranges::find(contest.contenders, false, [](const Contender& each) { return each.result.verdict.passed; });
  return failed == contest.contenders.end() ? report
                                            : report + '\n' + tell_command(window_command(failed->result), style);
}

Text title_of(const Contest& contest) {
  const Scenario& first = *contest.contenders.front().result.scenario;
  const bool is_one_scenario = std::ranges::all_of(contest.contenders, [&](const Contender& each) {
    return each.result.scenario->source.origin == first.source.origin;
  });
  const Text runs = text("{} runs side by side", "{} 次运行的对比", contest.contenders.size());
  return is_one_scenario ? text("{}: {}", "{}：{}", first.name, runs) : runs;
}

}  // namespace regionlab::cli
