#include "engine/store/read/region_scanner.h"

#include <algorithm>
#include <memory>
#include <span>
#include <utility>

#include "engine/store/read/store_scanner.h"

namespace regionlab::store {
namespace {

// Nothing if the scan leaves the family out, and an empty list if it wants all of it. As in HBase, of a whole family
// and some of its columns, whichever is named later holds.
std::optional<std::vector<BytesView>> qualifiers_in(const Scan& scan, BytesView family) {
  bool named = scan.columns.empty();
  std::vector<BytesView> qualifiers;
  for (const Column& column : scan.columns) {
    if (column.family != family) continue;
    named = true;
    if (column.qualifier) {
      qualifiers.push_back(*column.qualifier);
    } else {
      qualifiers.clear();
    }
  }
  if (!named) return std::nullopt;
  std::ranges::sort(qualifiers);
  qualifiers.erase(std::ranges::unique(qualifiers).begin(), qualifiers.end());
  return qualifiers;
}

bool is_essential(const Scan& scan, BytesView family) {
  return !scan.filter || scan.filter->root->is_family_essential(family);
}

std::optional<Failure> check(const RegionStores& region, const Scan& scan) {
  for (const Column& column : scan.columns) {
    if (region.find(column.family) == nullptr) return region.no_such_family(column.family);
  }
  const auto names_qualifier = [](const Column& column) { return column.qualifier.has_value(); };
  if (scan.raw && std::ranges::any_of(scan.columns, names_qualifier)) {
    return Failure{Exception::do_not_retry, "Cannot specify any column for a raw scan"};
  }
  const auto is_read_on_demand = [&](const Store& store) {
    return !is_essential(scan, store.family().name) && qualifiers_in(scan, store.family().name);
  };
  if (scan.reversed && std::ranges::any_of(region.stores(), is_read_on_demand)) {
    return Failure{Exception::do_not_retry, "Reverse scan with loading CFs on demand is not supported"};
  }
  return std::nullopt;
}

std::int64_t heap_size_of(const Row& row) {
  std::int64_t size = 0;
  for (const Cell& cell : row.cells) size += cell_heap_size(CellView::of(row.key, cell).data_size());
  return size;
}

// Goes through the rows of a region, a result at a time. It can stop between any two cells.
class RowReader {
 public:
  // The scan must outlive it and its copies.
  RowReader(const RegionStores& region, const Scan& scan, ReadContext& context)
      : scan_(&scan), filter_(start_filter(scan.filter, scan.reversed)) {
    stores_.reserve(region.stores().size());
    for (const bool essential : {true, false}) {
      for (const Store& store : region.stores()) {
        if (is_essential(scan, store.family().name) != essential) continue;
        if (auto qualifiers = qualifiers_in(scan, store.family().name)) {
          stores_.emplace_back(store, scan, std::move(*qualifiers), context);
        }
      }
      if (essential) essential_stores_ = stores_.size();
    }
  }

  // The cells of the next result. None if the scan is over, if `context` has counted `cell_limit` cells, or if
  // rows_returned() has reached `row_limit`.
  std::vector<Cell> next_result(std::int64_t cell_limit, std::int64_t row_limit, ReadContext& context) {
    while (context.report.cost.cells_read < cell_limit && rows_returned_ < row_limit && !context.damage) {
      if (!in_row_ && !start_row(context)) break;
      StoreScanner* store = store_on_row();
      if (store == nullptr) {
        if (!row_is_joined_ && filter_passes_row() && join_other_families(context)) continue;
        finish_row(context);
        if (!cells_.empty()) return std::exchange(cells_, {});
      } else if (scan_->batch > 0 && std::ssize(cells_) == scan_->batch) {
        row_has_results_ = true;
        return std::exchange(cells_, {});
      } else {
        row_has_cells_ |= store->peek()->type != kLastType;
        store->examine(filter_, row_is_dropped_ ? nullptr : &cells_, context);
      }
    }
    return {};
  }

  BytesView row() const { return row_; }
  std::int64_t rows_returned() const { return rows_returned_; }
  bool is_mid_row() const { return in_row_ && row_has_results_; }
  bool is_filter_done() const { return filter_ && filter_->filter_all_remaining(); }
  bool is_exhausted() const { return !in_row_ && (is_filter_done() || first_of_next_row() == nullptr); }
  const std::vector<StoreScanner>& stores() const { return stores_; }

 private:
  // Null past the end of the scan.
  const CellView* first_of_next_row() const {
    const CellView* first = nullptr;
    const auto precedes = [this](BytesView left, BytesView right) {
      return scan_->reversed ? left > right : left < right;
    };
    for (const StoreScanner& store : std::span(stores_).first(essential_stores_)) {
      const CellView* cell = store.peek();
      if (cell != nullptr && (first == nullptr || precedes(cell->row, first->row))) first = cell;
    }
    if (first == nullptr || scan_->stop_row.empty() || precedes(first->row, scan_->stop_row)) return first;
    return scan_->include_stop && first->row == scan_->stop_row ? first : nullptr;
  }

  bool start_row(ReadContext& context) {
    const CellView* first = first_of_next_row();
    if (first == nullptr || is_filter_done()) return false;
    row_ = first->row;
    row_is_dropped_ = filter_ && filter_->filter_row_key(row_);
    if (row_is_dropped_ && is_filter_done()) return false;
    in_row_ = true;
    row_has_cells_ = row_has_results_ = row_is_joined_ = false;
    store_ = 0;
    // Going forward, even the cells of a dropped row are put to the filter, which may answer with a seek hint.
    for (StoreScanner& store : stores_) {
      store.start_row();
      if (!row_is_dropped_ || !scan_->reversed || !store.is_on_row(row_)) continue;
      row_has_cells_ = true;
      ++context.report.cost.cells_read;
      store.leave_row(row_, context);
    }
    return true;
  }

  // Families take their turns in order.
  StoreScanner* store_on_row() {
    const std::size_t end = row_is_joined_ ? stores_.size() : essential_stores_;
    while (store_ < end && !stores_[store_].is_on_row(row_)) ++store_;
    return store_ < end ? &stores_[store_] : nullptr;
  }

  // As in HBase, a row whose cells the filter itself has all removed still passes.
  bool filter_passes_row() {
    if (!filter_ || cells_.empty()) return false;
    if (filter_->has_filter_row()) filter_->filter_row_cells(cells_);
    if (cells_.empty() || !filter_->filter_row()) return true;
    cells_.clear();
    return false;
  }

  // Brings the families that the filter did not need up to this row. False if there are none.
  bool join_other_families(ReadContext& context) {
    for (StoreScanner& store : std::span(stores_).subspan(essential_stores_)) store.skip_to_row(row_, context);
    return row_is_joined_ = essential_stores_ < stores_.size();
  }

  void finish_row(ReadContext& context) {
    in_row_ = false;
    if (filter_) filter_->reset();
    if (row_is_joined_) std::ranges::stable_sort(cells_, {}, &Cell::family);
    if (row_has_cells_) ++context.report.cost.rows_read;
    if (row_has_results_ || !cells_.empty()) ++rows_returned_;
  }

  const Scan* scan_;
  Filter filter_;
  std::vector<StoreScanner> stores_;  // first those of the families that the filter needs
  std::size_t essential_stores_ = 0;
  std::int64_t rows_returned_ = 0;

  bool in_row_ = false;
  BytesView row_;
  std::size_t store_ = 0;
  std::vector<Cell> cells_;       // found, and not yet returned
  bool row_is_dropped_ = false;   // by the filter, for its key
  bool row_has_cells_ = false;    // and not only keys that Bloom filters stood in
  bool row_is_joined_ = false;    // it has passed the filter, and its other families are being read
  bool row_has_results_ = false;  // earlier batches
};

}  // namespace

std::expected<Row, Failure> get(const RegionStores& region, const Scan& scan, ReadContext& context) {
  if (auto failure = check(region, scan)) return std::unexpected(std::move(*failure));
  RowReader reader(region, scan, context);
  Row row{scan.start_row, reader.next_result(ScanLimits::kNone, 1, context)};
  if (context.damage) return std::unexpected(*context.damage);
  if (scan.explain) {
    for (const StoreScanner& store : reader.stores()) store.list_visits(region.info().start_key, context.report.visits);
  }
  return row;
}

struct RegionScanner::State {
  std::shared_ptr<const Scan> scan;
  Bytes region_start;
  SequenceId read_point = 0;
  RowReader reader;
};

std::expected<RegionScanner, Failure> RegionScanner::open(const RegionStores& region, Scan scan, ReadContext& context) {
  if (auto failure = check(region, scan)) return std::unexpected(std::move(*failure));
  const auto shared = std::make_shared<const Scan>(std::move(scan));
  Cow<State> state({shared, region.info().start_key, context.read_point, RowReader(region, *shared, context)});
  if (context.damage) return std::unexpected(*context.damage);
  return RegionScanner(std::move(state));
}

std::expected<ScanPage, Failure> RegionScanner::next(const ScanLimits& limits, ReadContext& context) {
  RowReader& reader = state_.edit().reader;
  const auto after = [](std::int64_t count, std::int64_t more) {
    return count + std::min(more, ScanLimits::kNone - count);
  };
  const std::int64_t cell_limit = after(context.report.cost.cells_read, limits.cells_read);
  const std::int64_t rows_before = reader.rows_returned();
  ScanPage page;
  while (std::ssize(page.results) < limits.results && page.heap_size < limits.heap_size) {
    std::vector<Cell> cells = reader.next_result(cell_limit, after(rows_before, limits.rows), context);
    if (cells.empty()) break;
    page.heap_size += heap_size_of(page.results.emplace_back(Bytes(reader.row()), std::move(cells)));
  }
  if (context.damage) return std::unexpected(*context.damage);
  page.rows = reader.rows_returned() - rows_before;
  page.ends_mid_row = reader.is_mid_row();
  page.exhausted = reader.is_exhausted();
  page.filter_done = page.exhausted && reader.is_filter_done();
  return page;
}

const Scan& RegionScanner::scan() const { return *state_->scan; }

SequenceId RegionScanner::read_point() const { return state_->read_point; }

bool RegionScanner::pins(std::string_view file_name) const {
  return std::ranges::any_of(state_->reader.stores(), [&](const StoreScanner& store) { return store.pins(file_name); });
}

std::vector<FileVisit> RegionScanner::visits() const {
  std::vector<FileVisit> visits;
  if (!scan().explain) return visits;
  for (const StoreScanner& store : state_->reader.stores()) store.list_visits(state_->region_start, visits);
  return visits;
}

}  // namespace regionlab::store
