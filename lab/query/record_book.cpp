#include "lab/query/record_book.h"

#include <algorithm>
#include <queue>

#include "base/hash.h"
#include "base/strings.h"

namespace regionlab {
namespace {

// A text such as 2027-01-01 08:00 sorts as its digits do.
std::int64_t rank_of(const Question& question, Record& record) {
  if (question.by.type != Expression::Type::text || question.last > 0_s) return record.integer(question.by);
  Bytes digits = record.text(question.by);
  if (const auto number = parse_integer(digits)) return *number;
  std::erase_if(digits, [](char letter) { return letter < '0' || letter > '9'; });
  return digits.empty() ? record.integer(question.by) : *parse_integer(digits.substr(0, 18));
}

bool is_selected(const Cell& cell, const Scan& options) {
  return options.columns.empty() || std::ranges::any_of(options.columns, [&](const Column& column) {
           return column.family == cell.family && column.qualifier.value_or(cell.qualifier) == cell.qualifier;
         });
}

}  // namespace

Group group_of(std::span<const Bytes> given) {
  Group group = 0;
  for (const Bytes& value : given) group = hash_bytes(value, group);
  return group;
}

CellPrint CellPrint::of(std::uint64_t row, const Cell& cell) {
  return {row, static_cast<std::uint32_t>(hash_bytes(cell.qualifier, hash_bytes(cell.family))),
          static_cast<std::uint32_t>(hash_bytes(cell.value))};
}

std::vector<Bytes> values_of(std::span<const Expression> expressions, Record& record) {
  std::vector<Bytes> values;
  values.reserve(expressions.size());
  for (const Expression& expression : expressions) values.push_back(record.text(expression));
  return values;
}

RecordBook::Draft RecordBook::draft(Record& record, std::span<const std::shared_ptr<const Mutation>> puts) const {
  Draft draft{.rank = rank_of(query_->question, record)};
  for (const QueryStep& step : query_->steps) draft.steps.push_back({puts[step.put], values_of(step.given, record)});
  return draft;
}

void RecordBook::add(const Draft& draft, Time began, Time settled, Timestamp stamp) {
  if (size() == kEntriesPerChain * group_chains_->size()) shorten_group_chains();
  highest_rank_ = std::max(highest_rank_, draft.rank);
  add_entry({group_of(draft.steps.front().given), draft.rank, began, settled, stamp});
  for (std::size_t step = 0; step < steps(); ++step) add_placement(step, draft.steps[step]);
}

void RecordBook::add_entry(Entry entry) {
  std::vector<Index>& chains = group_chains_.edit();
  entry.earlier = std::exchange(chains[entry.group % chains.size()], static_cast<Index>(size() + 1));
  entry.highest_rank = entry.earlier == 0 ? entry.rank : std::max(entry.rank, entries_[entry.earlier - 1].highest_rank);
  entries_.push_back(entry);
}

// Otherwise a query would pass ever more records of other groups on the way to its own.
void RecordBook::shorten_group_chains() {
  group_chains_ = Cow(std::vector<Index>(size()));
  for (const Entry& entry : std::exchange(entries_, {})) add_entry(entry);
}

void RecordBook::add_placement(std::size_t step, const Draft::Put& put) {
  Placement placement{.row = bytes_.append(put.mutation->row),
                      .row_print = hash_bytes(put.mutation->row),
                      .first_cell = static_cast<Index>(cells_.size()),
                      .first_given = static_cast<Index>(given_.size()),
                      .givens = static_cast<Index>(put.given.size())};
  for (const Cell& cell : put.mutation->cells) {
    if (query_->is_last(step) && !is_selected(cell, query_->options)) continue;
    const auto family = static_cast<std::uint32_t>(std::ranges::find(*families_, cell.family) - families_->begin());
    if (family == families_->size()) families_.edit().push_back(cell.family);
    cells_.push_back({CellPrint::of(placement.row_print, cell), family});
    ++placement.cells;
  }
  for (const Bytes& value : put.given) given_.push_back(bytes_.append(value));
  placement.earlier =
      std::exchange(row_chains_.edit()[placement.row_print % kChains], static_cast<Index>(placements_.size() + 1));
  placements_.push_back(placement);
}

std::vector<Bytes> RecordBook::given(Index entry, std::size_t step) const {
  const Placement& where = placement(entry, step);
  std::vector<Bytes> values;
  values.reserve(where.givens);
  for (Index nth = 0; nth < where.givens; ++nth) values.emplace_back(given_[where.first_given + nth]);
  return values;
}

std::int64_t RecordBook::memory() const {
  return bytes_.size() +
         static_cast<std::int64_t>(entries_.size() * sizeof(Entry) + placements_.size() * sizeof(Placement) +
                                   cells_.size() * sizeof(WrittenCell) + given_.size() * sizeof(BytesView));
}

std::vector<RecordBook::Candidate> RecordBook::select(Group group, Timestamp now, std::int64_t newest,
                                                      std::size_t most) const {
  std::int64_t least = query_->question.last > 0_s ? now - query_->question.last.millis() : INT64_MIN;
  std::priority_queue<std::int64_t, std::vector<std::int64_t>, std::greater<>> best;
  std::vector<Candidate> found;
  for (Index link = last_in_chain(group); link != 0 && most > 0; link = entries_[link - 1].earlier) {
    const Entry& one = entries_[link - 1];
    if (one.highest_rank < least) break;
    if (one.group != group) continue;
    --most;
    if (one.rank < least) continue;
    found.push_back({link - 1});
    if (newest == 0) continue;
    best.push(one.rank);
    if (std::ssize(best) > newest) best.pop();
    if (std::ssize(best) == newest) least = best.top();
  }
  const auto rank = [&](const Candidate& candidate) { return entries_[candidate.entry].rank; };
  std::erase_if(found, [&](const Candidate& candidate) { return rank(candidate) < least; });
  std::ranges::stable_sort(found, std::greater(), rank);
  for (std::size_t nth = found.size(); nth-- > 0;) {
    const bool ties = nth + 1 < found.size() && rank(found[nth]) == rank(found[nth + 1]);
    found[nth].place = ties ? found[nth + 1].place : static_cast<std::int64_t>(nth + 1);
  }
  return found;
}

std::optional<RecordBook::Index> RecordBook::last_of(Group group) const {
  for (Index link = last_in_chain(group); link != 0; link = entries_[link - 1].earlier) {
    if (entries_[link - 1].group == group) return link - 1;
  }
  return std::nullopt;
}

std::optional<bool> RecordBook::search_row(std::size_t step, std::uint64_t row_print, auto&& is_it) const {
  int hops = 0;
  for (Index link = (*row_chains_)[row_print % kChains]; link != 0; link = placements_[link - 1].earlier) {
    if (++hops > kLongestWalk) return std::nullopt;
    const Placement& one = placements_[link - 1];
    if (one.row_print != row_print || (link - 1) % steps() != step) continue;
    if (is_it(static_cast<Index>((link - 1) / steps()), one)) return true;
  }
  return false;
}

bool RecordBook::holds(std::size_t step, std::uint64_t row_print, Group group) const {
  const auto belongs = [&](Index index, const Placement&) { return entries_[index].group == group; };
  return search_row(step, row_print, belongs).value_or(true);
}

std::optional<RecordBook::Index> RecordBook::author_of(std::size_t step, const CellPrint& print) const {
  std::optional<Index> author;
  search_row(step, print.row, [&](Index index, const Placement& one) {
    for (Index nth = 0; nth < one.cells; ++nth) {
      if (cells_[one.first_cell + nth].print == print) author = index;
    }
    return author.has_value();
  });
  return author;
}

}  // namespace regionlab
