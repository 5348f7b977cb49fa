// The records that a workload has written, as one query sees them: the source of the values that it asks with, and of
// the answers that it should get. It keeps fingerprints of the cells, only grows, and is shared by its copies.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/append_log.h"
#include "base/shared_bytes.h"
#include "engine/model/mutation.h"
#include "lab/query/query_spec.h"

namespace regionlab {

// Stands for the given values. Records with the same ones belong to the same answer.
using Group = std::uint64_t;
Group group_of(std::span<const Bytes> given);

struct CellPrint {
  std::uint64_t row = 0;
  std::uint32_t column = 0;
  std::uint32_t value = 0;

  static CellPrint of(std::uint64_t row, const Cell& cell);
  auto operator<=>(const CellPrint&) const = default;
};

// The text of each.
std::vector<Bytes> values_of(std::span<const Expression> expressions, Record& record);

class RecordBook {
 public:
  using Index = std::uint32_t;

  // A record whose puts are under way.
  struct Draft {
    struct Put {
      std::shared_ptr<const Mutation> mutation;
      std::vector<Bytes> given;
    };
    std::vector<Put> steps;
    std::int64_t rank = 0;
  };
  struct Entry {
    Group group = 0;
    std::int64_t rank = 0;  // the value of `by`
    Time began, settled;    // its puts were sent, and answered, between these
    Timestamp stamp = 0;    // no cell of it is older

    Index earlier = 0;              // in its chain, plus one; 0: none
    std::int64_t highest_rank = 0;  // from here down that chain
  };
  // An entry's row in the table of one step.
  struct Placement {
    BytesView row;
    std::uint64_t row_print = 0;
    Index first_cell = 0, cells = 0;
    Index first_given = 0, givens = 0;
    Index earlier = 0;  // in its chain, plus one
  };
  struct WrittenCell {
    CellPrint print;
    std::uint32_t family = 0;  // see family()
  };
  struct Candidate {
    Index entry = 0;
    std::int64_t place = 0;  // how many of its group are as new or newer, itself included
  };

  explicit RecordBook(std::shared_ptr<const QuerySpec> query) : query_(std::move(query)) {}

  Draft draft(Record& record, std::span<const std::shared_ptr<const Mutation>> puts) const;
  void add(const Draft& draft, Time began, Time settled, Timestamp stamp);

  std::size_t size() const { return entries_.size(); }
  const Entry& entry(Index index) const { return entries_[index]; }
  const Placement& placement(Index entry, std::size_t step) const { return placements_[entry * steps() + step]; }
  std::vector<Bytes> given(Index entry, std::size_t step) const;
  const WrittenCell& cell(Index index) const { return cells_[index]; }
  const Bytes& family(const WrittenCell& cell) const { return (*families_)[cell.family]; }
  std::int64_t memory() const;

  // What `last` counts back from.
  Timestamp present(Timestamp clock) const { return query_->has_own_clock ? highest_rank_ : clock; }
  // The group's records that `last` lets in, newest first: all, or `newest` of them with those that tie for the last
  // place. It looks at no more than `most` records of the group, from the last that was added.
  std::vector<Candidate> select(Group group, Timestamp now, std::int64_t newest, std::size_t most = SIZE_MAX) const;
  std::optional<Index> last_of(Group group) const;
  // Whether a record of the group went to the row. In doubt, it did.
  bool holds(std::size_t step, std::uint64_t row_print, Group group) const;
  // The record that last wrote this very cell.
  std::optional<Index> author_of(std::size_t step, const CellPrint& print) const;

 private:
  static constexpr std::size_t kChains = 1 << 14;
  static constexpr std::size_t kEntriesPerChain = 4;  // of groups, on average, at most
  static constexpr int kLongestWalk = 500;

  std::size_t steps() const { return query_->steps.size(); }
  Index last_in_chain(Group group) const { return (*group_chains_)[group % group_chains_->size()]; }
  void add_entry(Entry entry);
  void shorten_group_chains();
  void add_placement(std::size_t step, const Draft::Put& put);
  // Calls `is_it(entry, placement)` for the records of a row, from the last, until that holds. Nothing: it gave up.
  std::optional<bool> search_row(std::size_t step, std::uint64_t row_print, auto&& is_it) const;

  std::shared_ptr<const QuerySpec> query_;
  AppendLog<Entry, 1024> entries_;
  AppendLog<Placement, 1024> placements_;
  AppendLog<WrittenCell, 1024> cells_;
  AppendLog<BytesView, 1024> given_;
  SharedBytes bytes_;
  std::int64_t highest_rank_ = 0;
  Cow<std::vector<Bytes>> families_;
  // A map would be slow to copy. Instead each entry links to the last whose group, or row, hashed alike.
  Cow<std::vector<Index>> group_chains_{std::vector<Index>(kChains)};
  Cow<std::vector<Index>> row_chains_{std::vector<Index>(kChains)};
};

}  // namespace regionlab
