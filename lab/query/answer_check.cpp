#include "lab/query/answer_check.h"

#include <algorithm>

#include "base/hash.h"

namespace regionlab {
namespace {

using Candidate = RecordBook::Candidate;
using Entry = RecordBook::Entry;

class AnswerCheck {
 public:
  AnswerCheck(const Asking& asking, std::vector<CellPrint> seen) : asking_(asking), seen_(std::move(seen)) {
    std::ranges::sort(seen_);
  }

  // Whether any of its cells is there.
  bool look_for(const Candidate& candidate, std::vector<Gap>& gaps) {
    const RecordBook& book = asking_.book;
    const Entry& entry = book.entry(candidate.entry);
    const RecordBook::Placement& placement = book.placement(candidate.entry, asking_.step);
    bool found = false;
    for (RecordBook::Index nth = 0; nth < placement.cells; ++nth) {
      const RecordBook::WrittenCell& cell = book.cell(placement.first_cell + nth);
      const auto versions = std::ranges::equal_range(seen_, place_of(cell.print), {}, place_of);
      if (std::ranges::contains(versions, cell.print)) {
        found = true;
        continue;
      }
      const auto is_like_it = [&](const Gap& gap) {
        return gap.step == asking_.step && gap.family == book.family(cell);
      };
      if (!is_owed(candidate) || std::ranges::any_of(gaps, is_like_it)) continue;
      const auto may_replace_it = [&](const CellPrint& other) { return may_replace(entry, other); };
      if (versions.empty() ? is_crowded_out(candidate) : std::ranges::any_of(versions, may_replace_it)) continue;
      gaps.push_back(
          {asking_.step, Bytes(placement.row), book.family(cell), !versions.empty(), entry.stamp, entry.settled});
    }
    return found;
  }

 private:
  static std::pair<std::uint64_t, std::uint32_t> place_of(const CellPrint& cell) { return {cell.row, cell.column}; }

  // Of records that tie for the last place, any will do. One from the future is not of the last hour.
  bool is_owed(const Candidate& candidate) const {
    const Question& question = asking_.query.question;
    return candidate.entry < asking_.acknowledged && (question.newest == 0 || candidate.place <= question.newest) &&
           (question.last == 0_s || asking_.book.entry(candidate.entry).rank <= asking_.clock);
  }

  // A scan that stops early may have spent its limit on rows that the book does not know.
  bool is_crowded_out(const Candidate& candidate) {
    if (!asking_.query.steps[asking_.step].plan.stops_early) return false;
    if (!strangers_) {
      strangers_ = 0;
      for (std::size_t nth = 0; nth < seen_.size(); ++nth) {
        if (nth > 0 && seen_[nth].row == seen_[nth - 1].row) continue;
        *strangers_ += asking_.book.holds(asking_.step, seen_[nth].row, asking_.group) ? 0 : 1;
      }
    }
    return candidate.place + *strangers_ > asking_.query.question.newest;
  }

  bool may_replace(const Entry& entry, const CellPrint& cell) const {
    const auto index = asking_.book.author_of(asking_.step, cell);
    if (!index) return true;
    const Entry& author = asking_.book.entry(*index);
    const Question& question = asking_.query.question;
    if (author.group != entry.group) return false;
    // A query that does not ask for a history gets each row as it is now.
    if (question.newest == 0 && question.last == 0_s) return true;
    // Puts that race may land in either order.
    return question.newest == 1 && author.began <= entry.settled && entry.began <= author.settled;
  }

  const Asking& asking_;
  std::vector<CellPrint> seen_;
  std::optional<std::int64_t> strangers_;
};

}  // namespace

void Sighting::add(const Row& row) {
  if (row.cells.empty()) return;
  const std::uint64_t print = hash_bytes(row.key);
  if (cells.empty() || cells.back().row != print) ++rows;
  for (const Cell& cell : row.cells) cells.push_back(CellPrint::of(print, cell));
}

std::vector<Candidate> check_answer(const Asking& asking, std::span<const Candidate> wanted, Sighting seen,
                                    std::vector<Gap>& gaps) {
  AnswerCheck check(asking, std::move(seen.cells));
  std::vector<Candidate> found;
  for (const Candidate& candidate : wanted) {
    if (check.look_for(candidate, gaps)) found.push_back(candidate);
  }
  return found;
}

}  // namespace regionlab
