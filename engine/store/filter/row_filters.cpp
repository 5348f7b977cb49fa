#include "engine/store/filter/row_filters.h"

#include <algorithm>
#include <span>
#include <utility>

#include "base/random.h"

namespace regionlab::store {
namespace {

using enum ReturnCode;

// Less means that a scan meets `left` first.
std::strong_ordering scan_order(BytesView left, BytesView right, bool reversed) {
  return reversed ? right <=> left : left <=> right;
}

// Where a scan meets the first row that starts with `prefix`.
SeekHint start_of_prefix(BytesView prefix, bool reversed) {
  return {.row = reversed ? key_after_prefix(prefix) : Bytes(prefix)};
}

class RowFilter final : public Cloneable<RowFilter> {
 public:
  explicit RowFilter(Comparison comparison) : comparison_(std::move(comparison)) {}

  void reset() override { dropped_ = false; }
  bool filter_row_key(BytesView row) override { return dropped_ = dropped_ || !comparison_.holds(row); }
  ReturnCode filter_cell(const CellView&) override { return dropped_ ? next_row : include; }
  bool filter_row() override { return dropped_; }

 private:
  Comparison comparison_;
  bool dropped_ = false;
};

class RandomRowFilter final : public Cloneable<RandomRowFilter> {
 public:
  explicit RandomRowFilter(double chance) : chance_(chance) {}

  void reset() override { dropped_ = false; }
  bool filter_row_key(BytesView row) override { return dropped_ = !Random(0, row).chance(chance_); }
  ReturnCode filter_cell(const CellView&) override { return dropped_ ? next_row : include; }
  bool has_filter_row() const override { return true; }
  bool filter_row() override { return dropped_; }

 private:
  double chance_;
  bool dropped_ = false;
};

class PrefixFilter final : public Cloneable<PrefixFilter> {
 public:
  explicit PrefixFilter(Bytes prefix) : prefix_(std::move(prefix)) {}

  void set_reversed() override { reversed_ = true; }
  void reset() override { matches_ = false; }

  // A row before the prefix is let through, so that its first cell can ask for a seek.
  bool filter_row_key(BytesView row) override {
    if (passed_) return true;
    const auto order = scan_order(row.substr(0, prefix_.size()), prefix_, reversed_);
    before_ = order < 0;
    matches_ = order == 0;
    return passed_ = order > 0;
  }
  bool filter_all_remaining() const override { return passed_; }

  ReturnCode filter_cell(const CellView&) override {
    if (before_) return seek_next_using_hint;
    return matches_ ? include : next_row;
  }
  std::optional<SeekHint> next_cell_hint(const CellView&) override { return start_of_prefix(prefix_, reversed_); }
  bool filter_row() override { return !matches_; }
  bool gives_hints() const override { return true; }

 private:
  Bytes prefix_;
  bool reversed_ = false;
  bool before_ = false;
  bool matches_ = false;
  bool passed_ = false;
};

class InclusiveStopFilter final : public Cloneable<InclusiveStopFilter> {
 public:
  explicit InclusiveStopFilter(Bytes stop_row) : stop_row_(std::move(stop_row)) {}

  void set_reversed() override { reversed_ = true; }
  bool filter_row_key(BytesView row) override { return passed_ = passed_ || scan_order(row, stop_row_, reversed_) > 0; }
  bool filter_all_remaining() const override { return passed_; }
  ReturnCode filter_cell(const CellView&) override { return passed_ ? next_row : include; }

 private:
  Bytes stop_row_;
  bool reversed_ = false;
  bool passed_ = false;
};

class PageFilter final : public Cloneable<PageFilter> {
 public:
  explicit PageFilter(std::int64_t rows) : rows_left_(rows) {}

  bool filter_all_remaining() const override { return rows_left_ <= 0; }
  bool has_filter_row() const override { return true; }
  bool filter_row() override { return --rows_left_ < 0; }

 private:
  std::int64_t rows_left_;
};

// The first fixed byte in which `row` differs from the key. A short row is judged by the bytes that it has.
std::optional<std::size_t> first_mismatch(const FuzzyKey& fuzzy, BytesView row) {
  for (std::size_t at = 0; at < std::min(row.size(), fuzzy.key.size()); ++at) {
    if (fuzzy.mask[at] == 0 && row[at] != fuzzy.key[at]) return at;
  }
  return {};
}

// The prefix of the next rows that match, after a row that does not. It turns the free bytes like an odometer.
std::optional<Bytes> next_match(const FuzzyKey& fuzzy, BytesView row, std::size_t mismatch, bool reversed) {
  const char first_byte = reversed ? '\xFF' : '\0';
  const char last_byte = reversed ? '\0' : '\xFF';
  Bytes next(row.substr(0, mismatch));
  if (scan_order(row.substr(mismatch, 1), BytesView(fuzzy.key).substr(mismatch, 1), reversed) > 0) {
    while (!next.empty() && (fuzzy.mask[next.size() - 1] == 0 || next.back() == last_byte)) next.pop_back();
    if (next.empty()) return {};
    next.back() = static_cast<char>(next.back() + (reversed ? -1 : 1));
  }
  const std::size_t last_fixed = fuzzy.mask.rfind('\0');
  for (std::size_t at = next.size(); at <= last_fixed; ++at) next += fuzzy.mask[at] == 0 ? fuzzy.key[at] : first_byte;
  return next;
}

class FuzzyRowFilter final : public Cloneable<FuzzyRowFilter> {
 public:
  explicit FuzzyRowFilter(std::vector<FuzzyKey> keys) : keys_(std::move(keys)) {}

  void set_reversed() override { reversed_ = true; }
  void reset() override { dropped_ = false; }
  bool filter_all_remaining() const override { return passed_; }

  ReturnCode filter_cell(const CellView& cell) override {
    dropped_ =
        std::ranges::all_of(keys_, [&](const FuzzyKey& key) { return first_mismatch(key, cell.row).has_value(); });
    return dropped_ ? seek_next_using_hint : include;
  }

  std::optional<SeekHint> next_cell_hint(const CellView& cell) override {
    std::optional<SeekHint> nearest;
    for (const FuzzyKey& key : keys_) {
      const auto mismatch = first_mismatch(key, cell.row);
      if (!mismatch) return {};
      const auto next = next_match(key, cell.row, *mismatch, reversed_);
      if (!next) continue;
      SeekHint hint = start_of_prefix(*next, reversed_);
      if (!nearest || scan_order(hint.row, nearest->row, reversed_) < 0) nearest = std::move(hint);
    }
    passed_ = !nearest;
    return nearest;
  }
  bool filter_row() override { return dropped_; }
  bool gives_hints() const override { return true; }

 private:
  std::vector<FuzzyKey> keys_;
  bool reversed_ = false;
  bool dropped_ = false;
  bool passed_ = false;
};

// Row ranges as a scan meets them: each start is the bound that it meets first, and both starts and stops are in order.
class RangesInScanOrder {
 public:
  RangesInScanOrder(std::vector<RowRange> ranges, bool reversed) : reversed_(reversed) {
    for (RowRange& range : ranges) {
      if (reversed) std::swap(range.start, range.stop);
    }
    const auto earlier = [&](const RowBound& left, const RowBound& right) { return is_wider(left, right, reversed); };
    std::ranges::stable_sort(ranges, earlier, &RowRange::start);
    // One that lies within an earlier one adds nothing.
    for (RowRange& range : ranges) {
      if (ranges_.empty() || is_wider(range.stop, ranges_.back().stop, !reversed)) ranges_.push_back(std::move(range));
    }
  }

  std::span<const RowRange> all() const { return ranges_; }

  bool is_past(BytesView row, const RowBound& stop) const {
    const auto order = scan_order(row, stop.row, reversed_);
    return !stop.row.empty() && (order > 0 || (order == 0 && !stop.inclusive));
  }

  ReturnCode code_at(BytesView row, const RowBound& start) const {
    const auto order = scan_order(row, start.row, reversed_);
    if (start.row.empty() || order > 0) return include;
    if (order < 0) return seek_next_using_hint;
    return start.inclusive ? include : next_row;
  }

 private:
  // Whether `bound` lets in rows that `other` does not, as lower bounds or as upper ones.
  static bool is_wider(const RowBound& bound, const RowBound& other, bool upper) {
    if (bound.row.empty() || other.row.empty()) return !other.row.empty();
    const auto order = scan_order(bound.row, other.row, upper);
    return order == 0 ? bound.inclusive && !other.inclusive : order < 0;
  }

  std::vector<RowRange> ranges_;
  bool reversed_;
};

// Every region's copy shares the ranges, of which there may be many thousands.
class MultiRowRangeFilter final : public Cloneable<MultiRowRangeFilter> {
 public:
  explicit MultiRowRangeFilter(const std::vector<RowRange>& ranges)
      : ranges_(std::make_shared<const RangesInScanOrder>(ranges, false)),
        backwards_(std::make_shared<const RangesInScanOrder>(ranges, true)),
        ahead_(ranges_->all()) {}

  void set_reversed() override {
    ranges_ = backwards_;
    ahead_ = ranges_->all();
  }

  bool filter_row_key(BytesView row) override {
    if (filter_all_remaining()) return true;
    const auto is_behind = [&](const RowRange& range) { return ranges_->is_past(row, range.stop); };
    if (is_behind(ahead_.front())) ahead_ = {std::ranges::partition_point(ahead_, is_behind), ahead_.end()};
    code_ = filter_all_remaining() ? next_row : ranges_->code_at(row, ahead_.front().start);
    return false;
  }
  bool filter_all_remaining() const override { return ahead_.empty(); }
  ReturnCode filter_cell(const CellView&) override { return code_; }
  std::optional<SeekHint> next_cell_hint(const CellView&) override {
    if (filter_all_remaining()) return {};
    return SeekHint{.row = ahead_.front().start.row};
  }
  bool gives_hints() const override { return true; }

 private:
  std::shared_ptr<const RangesInScanOrder> ranges_;
  std::shared_ptr<const RangesInScanOrder> backwards_;
  std::span<const RowRange> ahead_;  // those that the scan has not passed
  ReturnCode code_ = include;
};

}  // namespace

Filter row_filter(Comparison comparison) { return Filter(RowFilter(std::move(comparison))); }
Filter prefix_filter(Bytes prefix) { return Filter(PrefixFilter(std::move(prefix))); }
Filter inclusive_stop_filter(Bytes stop_row) { return Filter(InclusiveStopFilter(std::move(stop_row))); }
Filter random_row_filter(double chance) { return Filter(RandomRowFilter(chance)); }

std::expected<Filter, Text> page_filter(std::int64_t rows) {
  if (rows < 0) return std::unexpected(Text{"The size of a page cannot be negative.", "每页的行数不能为负。"});
  return Filter(PageFilter(rows));
}

std::expected<Filter, Text> fuzzy_row_filter(std::vector<FuzzyKey> keys) {
  if (keys.empty()) {
    return std::unexpected(Text{"FuzzyRowFilter needs at least one key.", "FuzzyRowFilter 至少需要一个行键模式。"});
  }
  for (const auto& [key, mask] : keys) {
    if (mask.size() == key.size() && mask.find_first_not_of(BytesView("\0\1", 2)) == Bytes::npos) continue;
    return std::unexpected(
        text("The mask of '{}' must be {} bytes long: \\x00 for each fixed byte and \\x01 for each free one.",
             "'{}' 的掩码应为 {} 个字节：固定的位置用 \\x00，任意的位置用 \\x01。", to_string_binary(key), key.size()));
  }
  return Filter(FuzzyRowFilter(std::move(keys)));
}

std::expected<Filter, Text> multi_row_range_filter(const std::vector<RowRange>& ranges) {
  if (ranges.empty()) {
    return std::unexpected(
        Text{"MultiRowRangeFilter needs at least one range.", "MultiRowRangeFilter 至少需要一个范围。"});
  }
  for (const auto& [start, stop] : ranges) {
    if (stop.row.empty() || start.row < stop.row || (start.row == stop.row && stop.inclusive)) continue;
    return std::unexpected(text("The range from '{}' to '{}' is empty. Its start must come before its stop.",
                                "从 '{}' 到 '{}' 的范围为空，起始行键必须小于结束行键。", to_string_binary(start.row),
                                to_string_binary(stop.row)));
  }
  return Filter(MultiRowRangeFilter(ranges));
}

}  // namespace regionlab::store
