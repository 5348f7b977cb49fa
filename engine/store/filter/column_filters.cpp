#include "engine/store/filter/column_filters.h"

#include <algorithm>
#include <utility>

namespace regionlab::store {
namespace {

using enum ReturnCode;

SeekHint column_beside(const CellView& cell, BytesView qualifier) {
  return {.row = Bytes(cell.row), .family = Bytes(cell.family), .qualifier = Bytes(qualifier)};
}

// Takes one prefix or several, sorted.
class ColumnPrefixFilter final : public Cloneable<ColumnPrefixFilter> {
 public:
  explicit ColumnPrefixFilter(std::vector<Bytes> prefixes) : prefixes_(std::move(prefixes)) {}

  // As in HBase only the nearest prefix is tried, so with 'a' and 'aa' the column 'ab' is lost.
  ReturnCode filter_cell(const CellView& cell) override {
    if (prefixes_.empty()) return include;
    const auto above = std::upper_bound(prefixes_.begin(), prefixes_.end(), cell.qualifier);
    if (above != prefixes_.begin() && cell.qualifier.starts_with(above[-1])) return include;
    if (above == prefixes_.end()) return next_row;
    wanted_ = static_cast<std::size_t>(above - prefixes_.begin());
    return seek_next_using_hint;
  }
  std::optional<SeekHint> next_cell_hint(const CellView& cell) override {
    return column_beside(cell, prefixes_[wanted_]);
  }
  bool gives_hints() const override { return true; }

 private:
  std::vector<Bytes> prefixes_;
  std::size_t wanted_ = 0;
};

class ColumnRangeFilter final : public Cloneable<ColumnRangeFilter> {
 public:
  ColumnRangeFilter(Bytes min, bool min_inclusive, Bytes max, bool max_inclusive)
      : min_(std::move(min)), max_(std::move(max)), min_inclusive_(min_inclusive), max_inclusive_(max_inclusive) {}

  ReturnCode filter_cell(const CellView& cell) override {
    if (cell.qualifier < min_) return seek_next_using_hint;
    if (!min_.empty() && !min_inclusive_ && cell.qualifier == min_) return next_col;
    return max_.empty() || cell.qualifier < max_ || (max_inclusive_ && cell.qualifier == max_) ? include : next_row;
  }
  std::optional<SeekHint> next_cell_hint(const CellView& cell) override { return column_beside(cell, min_); }
  bool gives_hints() const override { return true; }

 private:
  Bytes min_;
  Bytes max_;
  bool min_inclusive_;
  bool max_inclusive_;
};

class FirstKeyOnlyFilter final : public Cloneable<FirstKeyOnlyFilter> {
 public:
  void reset() override { found_ = false; }
  ReturnCode filter_cell(const CellView&) override { return std::exchange(found_, true) ? next_row : include; }

 private:
  bool found_ = false;
};

class ColumnCountGetFilter final : public Cloneable<ColumnCountGetFilter> {
 public:
  explicit ColumnCountGetFilter(std::int64_t limit) : limit_(limit) {}

  void reset() override { count_ = 0; }
  bool filter_all_remaining() const override { return count_ > limit_; }
  ReturnCode filter_cell(const CellView&) override { return ++count_ > limit_ ? next_col : include_and_next_col; }

 private:
  std::int64_t limit_;
  std::int64_t count_ = 0;
};

// A page begins after `offset` columns, or at a qualifier.
class ColumnPaginationFilter final : public Cloneable<ColumnPaginationFilter> {
 public:
  ColumnPaginationFilter(std::int64_t limit, std::int64_t offset, Bytes first_qualifier)
      : limit_(limit), offset_(offset), first_qualifier_(std::move(first_qualifier)) {}

  void reset() override { count_ = 0; }
  ReturnCode filter_cell(const CellView& cell) override {
    if (count_ >= offset_ + limit_) return next_row;
    if (count_ == 0 && cell.qualifier < first_qualifier_) return seek_next_using_hint;
    return count_++ < offset_ ? next_col : include_and_next_col;
  }
  std::optional<SeekHint> next_cell_hint(const CellView& cell) override {
    return column_beside(cell, first_qualifier_);
  }

 private:
  std::int64_t limit_;
  std::int64_t offset_;
  Bytes first_qualifier_;
  std::int64_t count_ = 0;
};

// Takes the timestamps sorted.
class TimestampsFilter final : public Cloneable<TimestampsFilter> {
 public:
  TimestampsFilter(std::vector<Timestamp> timestamps, bool can_hint)
      : timestamps_(std::move(timestamps)), can_hint_(can_hint) {}

  ReturnCode filter_cell(const CellView& cell) override {
    const auto wanted = newest_up_to(cell.timestamp);
    if (!wanted) return next_col;
    if (*wanted == cell.timestamp) return include;
    return can_hint_ ? seek_next_using_hint : skip;
  }
  std::optional<SeekHint> next_cell_hint(const CellView& cell) override {
    SeekHint hint = column_beside(cell, cell.qualifier);
    hint.timestamp = newest_up_to(cell.timestamp).value_or(kOldestTimestamp);
    return hint;
  }
  bool gives_hints() const override { return true; }

 private:
  std::optional<Timestamp> newest_up_to(Timestamp timestamp) const {
    const auto above = std::ranges::upper_bound(timestamps_, timestamp);
    return above == timestamps_.begin() ? std::nullopt : std::optional(above[-1]);
  }

  std::vector<Timestamp> timestamps_;
  bool can_hint_;
};

}  // namespace

Filter column_prefix_filter(Bytes prefix) { return Filter(ColumnPrefixFilter({std::move(prefix)})); }

std::expected<Filter, Text> multiple_column_prefix_filter(std::vector<Bytes> prefixes) {
  std::ranges::sort(prefixes);
  if (const auto twice = std::ranges::adjacent_find(prefixes); twice != prefixes.end()) {
    return std::unexpected(text("The prefix '{}' is given twice. Remove one.", "前缀 '{}' 重复了，请删去一个。",
                                to_string_binary(*twice)));
  }
  return Filter(ColumnPrefixFilter(std::move(prefixes)));
}

Filter column_range_filter(Bytes min, bool min_inclusive, Bytes max, bool max_inclusive) {
  return Filter(ColumnRangeFilter(std::move(min), min_inclusive, std::move(max), max_inclusive));
}

Filter first_key_only_filter() { return Filter(FirstKeyOnlyFilter()); }
Filter column_count_get_filter(std::int32_t limit) { return Filter(ColumnCountGetFilter(limit)); }

Filter column_pagination_filter(std::int32_t limit, std::int32_t offset) {
  return Filter(ColumnPaginationFilter(limit, offset, {}));
}

Filter column_pagination_filter_from(std::int32_t limit, Bytes first_qualifier) {
  return Filter(ColumnPaginationFilter(limit, 0, std::move(first_qualifier)));
}

std::expected<Filter, Text> timestamps_filter(std::vector<Timestamp> timestamps, std::optional<bool> can_hint) {
  std::ranges::sort(timestamps);
  if (!timestamps.empty() && timestamps.front() < 0) {
    return std::unexpected(Text{"A timestamp cannot be negative.", "时间戳不能为负。"});
  }
  return Filter(TimestampsFilter(std::move(timestamps), can_hint.value_or(false)));
}

}  // namespace regionlab::store
