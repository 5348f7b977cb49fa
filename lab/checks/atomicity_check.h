// A row changes atomically. If every write to a column has also written another, then a reader who sees the first at
// some timestamp must see the second at that timestamp or a later one, whether or not the write was ever acknowledged.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/text.h"
#include "engine/model/mutation.h"

namespace regionlab {

// For one table.
class AtomicityCheck {
 public:
  void hear(const Mutation& mutation);
  // For a table whose cells may part for a good reason, such as SKIP_WAL with one family flushed.
  void give_up() { given_up_ = true; }

  bool has_anything_to_check() const { return !given_up_ && has_companions_; }
  // What is amiss in a whole row, if anything.
  std::optional<Text> judge(std::span<const Cell> cells) const;

 private:
  struct KnownColumn {
    Bytes family, qualifier;
    std::uint64_t companions = ~std::uint64_t{0};  // a bit for each known column

    bool is_of(const Cell& cell) const { return cell.qualifier == qualifier && cell.family == family; }
  };

  std::optional<std::size_t> position_of(const Cell& cell) const;

  std::vector<KnownColumn> columns_;  // the first 64
  bool has_companions_ = false;
  bool given_up_ = false;
};

}  // namespace regionlab
