#include "tests/store/test_region.h"

#include "base/strings.h"
#include "engine/config/configure.h"

namespace regionlab::store {
namespace {

std::string_view marker_name(CellType type) {
  if (type == CellType::delete_version) return "Delete";
  if (type == CellType::delete_column) return "DeleteColumn";
  return type == CellType::delete_family ? "DeleteFamily" : "DeleteFamilyVersion";
}

RegionStores make_region(std::vector<FamilyDescriptor> families, Properties values) {
  static const Settings settings = settings_of(Profile::production);
  return RegionStores::make(RegionInfo::make("t", "", "", 1), {"t", std::move(families), std::move(values)}, settings)
      .value();
}

}  // namespace

std::string show(BytesView row, const Cell& cell) {
  return to_string_binary(row) + "/" + cell.family + ":" + to_string_binary(cell.qualifier) + "@" +
         std::to_string(cell.timestamp) +
         (cell.type == CellType::put ? "=" + to_string_binary(cell.value) : " " + std::string(marker_name(cell.type)));
}

std::string show(const std::vector<Row>& results) {
  std::string text;
  for (const Row& result : results) {
    if (!text.empty()) text += " |";
    for (const Cell& cell : result.cells) text += (text.empty() ? "" : " ") + show(result.key, cell);
  }
  return text;
}

Bytes numbered_row(std::int64_t number) { return "row" + std::to_string(10'000'000 + number).substr(1); }

TestRegion::TestRegion(std::vector<FamilyDescriptor> families, Properties table_values)
    : region(make_region(std::move(families), std::move(table_values))) {}

Cell TestRegion::cell(BytesView column, Timestamp timestamp, Bytes value, CellType type) {
  const auto parts = split(column, ':');
  return {Bytes(parts.front()), Bytes(parts.back()), timestamp, type, std::move(value)};
}

Scan TestRegion::get_of(const Bytes& row, const std::vector<BytesView>& columns) {
  Scan scan = Scan::of_row(row);
  for (const BytesView column : columns) {
    const Cell named = cell(column, 0);
    scan.columns.push_back({named.family, named.qualifier});
  }
  return scan;
}

std::expected<PreparedMutation, Failure> TestRegion::mutate(const Mutation& mutation) {
  auto prepared = prepare_mutation(region, mutation, fresh_context());
  if (prepared) region.apply(prepared->edit.row, prepared->edit.cells, ++sequence_id, now);
  return prepared;
}

void TestRegion::write(const Bytes& row, std::vector<Cell> cells) {
  std::ignore = mutate({MutationKind::row_mutations, row, std::move(cells)}).value();
}

void TestRegion::put(const Bytes& row, BytesView column, Timestamp timestamp, Bytes value) {
  write(row, {cell(column, timestamp, std::move(value))});
}

void TestRegion::mark(const Bytes& row, BytesView column, Timestamp timestamp, CellType type) {
  write(row, {cell(column, timestamp, {}, type)});
}

std::vector<StoreFile> TestRegion::run(Rewrite& rewrite) {
  while (!rewrite.done()) std::ignore = rewrite.step().value();
  std::vector<StoreFile> files;
  for (const SharedBytes& bytes : rewrite.outputs()) {
    ++files_made;
    files.push_back(StoreFile::open("file" + std::to_string(files_made), bytes, files_made).value());
  }
  return files;
}

DroppedCells TestRegion::flush() {
  DroppedCells dropped;
  ++sequence_id;
  for (Store& each : region.stores()) {
    if (each.active().empty()) continue;
    each.freeze();
    Rewrite rewrite = Rewrite::flush(each, sequence_id, options());
    each.commit_flush(run(rewrite).front());
    dropped = rewrite.dropped();
  }
  return dropped;
}

DroppedCells TestRegion::compact(std::size_t first, std::size_t count, std::size_t store_index) {
  Store& compacted = store(store_index);
  const auto inputs = std::span(compacted.files()).subspan(first, count);
  Rewrite rewrite =
      Rewrite::compaction(compacted, {{inputs.begin(), inputs.end()}, count == compacted.files().size()}, options());
  compacted.commit_compaction(inputs, run(rewrite));
  return rewrite.dropped();
}

DroppedCells TestRegion::major_compact(std::size_t store_index) {
  return compact(0, store(store_index).files().size(), store_index);
}

ReadContext& TestRegion::fresh_context() { return context = {now, sequence_id, &cache}; }

std::vector<Row> TestRegion::results(const Scan& scan) {
  if (scan.is_get() && scan.batch == 0) {
    Row row = get(region, scan, fresh_context()).value();
    return row.cells.empty() ? std::vector<Row>{} : std::vector{std::move(row)};
  }
  RegionScanner scanner = RegionScanner::open(region, scan, fresh_context()).value();
  ScanPage page = scanner.next({}, context).value();
  context.report.visits = scanner.visits();
  return std::move(page.results);
}

}  // namespace regionlab::store
