// One region with a clock, sequence ids and a block cache: as much of a region server as the store's tests need.
#pragma once

#include <string>
#include <vector>

#include "engine/store/block_cache.h"
#include "engine/store/mutate.h"
#include "engine/store/read/region_scanner.h"
#include "engine/store/rewrite.h"

namespace regionlab::store {

// "a/f:q@5=value", or for a marker "a/f:q@5 DeleteColumn".
std::string show(BytesView row, const Cell& cell);
// The cells, with a space between them and " | " between results.
std::string show(const std::vector<Row>& results);

// "row0000042"
Bytes numbered_row(std::int64_t number);

struct TestRegion {
  explicit TestRegion(std::vector<FamilyDescriptor> families = {{.name = "f"}}, Properties table_values = {});

  // The column is written "family:qualifier".
  static Cell cell(BytesView column, Timestamp timestamp, Bytes value = {}, CellType type = CellType::put);
  static Scan get_of(const Bytes& row, const std::vector<BytesView>& columns = {});

  std::expected<PreparedMutation, Failure> mutate(const Mutation& mutation);
  void write(const Bytes& row, std::vector<Cell> cells);
  void put(const Bytes& row, BytesView column, Timestamp timestamp, Bytes value);
  void mark(const Bytes& row, BytesView column, Timestamp timestamp, CellType type);

  // Each says what it dropped.
  DroppedCells flush();
  DroppedCells compact(std::size_t first, std::size_t count, std::size_t store_index = 0);
  DroppedCells major_compact(std::size_t store_index = 0);
  std::vector<StoreFile> run(Rewrite& rewrite);

  // Starts a new account of reads.
  ReadContext& fresh_context();
  std::vector<Row> results(const Scan& scan = {});
  std::string read(const Scan& scan = {}) { return show(results(scan)); }
  std::string read_raw() { return read({.versions = 100, .raw = true}); }

  Store& store(std::size_t index = 0) { return region.stores()[index]; }
  RewriteOptions options() const { return {now, smallest_read_point}; }

  RegionStores region;
  BlockCache cache{64 * kMegabyte};
  ReadContext context;
  Timestamp now = 1'000'000;
  SequenceId sequence_id = 0;
  SequenceId smallest_read_point = kLatestSequenceId;
  std::uint64_t files_made = 0;
};

}  // namespace regionlab::store
