// The store against a model that keeps every cell in one list and answers each read by brute force.
#include <doctest/doctest.h>

#include <algorithm>
#include <tuple>

#include "base/random.h"
#include "tests/sanitized.h"
#include "tests/store/test_region.h"

namespace regionlab::store {
namespace {

struct Model {
  struct Entry {
    Bytes row;
    Cell cell;
  };

  void add(const Bytes& row, const Cell& cell) {
    const auto key = [](const Entry& of) {
      return std::tuple(of.row, of.cell.family, of.cell.qualifier, -of.cell.timestamp);
    };
    const Entry entry{row, cell};
    std::erase_if(puts, [&](const Entry& old) { return cell.type == CellType::put && key(old) == key(entry); });
    auto& list = cell.type == CellType::put ? puts : markers;
    list.insert(std::ranges::lower_bound(list, key(entry), {}, key), entry);
  }

  bool is_hidden(const Entry& put) const {
    return std::ranges::any_of(markers, [&](const Entry& marker) {
      const CellType type = marker.cell.type;
      const bool any_column = type == CellType::delete_family || type == CellType::delete_family_version;
      const bool older_too = type == CellType::delete_family || type == CellType::delete_column;
      return marker.row == put.row && marker.cell.family == put.cell.family &&
             (any_column || marker.cell.qualifier == put.cell.qualifier) &&
             (older_too ? put.cell.timestamp <= marker.cell.timestamp : put.cell.timestamp == marker.cell.timestamp);
    });
  }

  static bool wants(const Scan& scan, const Entry& put) {
    const auto before = [&](const Bytes& left, const Bytes& right) {
      return scan.reversed ? left > right : left < right;
    };
    const auto names_it = [&](const Column& column) {
      return column.family == put.cell.family && column.qualifier.value_or(put.cell.qualifier) == put.cell.qualifier;
    };
    return (scan.start_row.empty() || before(scan.start_row, put.row) ||
            (scan.include_start && put.row == scan.start_row)) &&
           (scan.stop_row.empty() || before(put.row, scan.stop_row) ||
            (scan.include_stop && put.row == scan.stop_row)) &&
           (scan.columns.empty() || std::ranges::any_of(scan.columns, names_it)) &&
           put.cell.timestamp >= scan.time_range.min && put.cell.timestamp < scan.time_range.max;
  }

  std::vector<Entry> visible(const Scan& scan) const {
    std::vector<Entry> found;
    for (const Entry& put : puts) {
      if (!wants(scan, put) || is_hidden(put)) continue;
      const auto newer = std::ranges::count_if(found, [&](const Entry& other) {
        return other.row == put.row && other.cell.family == put.cell.family &&
               other.cell.qualifier == put.cell.qualifier;
      });
      if (newer < std::min(scan.versions, versions)) found.push_back(put);
    }
    if (scan.reversed) std::ranges::stable_sort(found, std::greater{}, &Entry::row);
    return found;
  }

  std::string read(const Scan& scan) const {
    std::vector<Row> results;
    for (const auto& [row, cell] : visible(scan)) {
      if (results.empty() || results.back().key != row || std::ssize(results.back().cells) == scan.batch) {
        results.push_back({row});
      }
      results.back().cells.push_back(cell);
    }
    return show(results);
  }

  void major_compact() {
    puts = visible({.versions = versions});
    markers.clear();
  }

  std::int32_t versions = 1;
  std::vector<Entry> puts;
  std::vector<Entry> markers;
};

const std::vector<Bytes> kRows = {"a",
                                  "aa",
                                  "ab",
                                  "b",
                                  Bytes("b\0", 2),
                                  "c",
                                  "long row with a common prefix 1",
                                  "long row with a common prefix 2",
                                  "\xFF",
                                  "\xFF\xFF"};
const std::vector<Bytes> kQualifiers = {"", "p", "pq", "q", "\xFF"};
const std::vector<Bytes> kFamilies = {"f", "g"};

FamilyDescriptor random_family(Bytes name, std::int32_t versions, Random& random) {
  FamilyDescriptor family{.name = std::move(name), .versions = versions};
  family.bloom = static_cast<BloomType>(random.below(4));
  family.compression = static_cast<Compression>(random.below(3));
  family.encoding = static_cast<BlockEncoding>(random.below(3));
  family.block_size = random.pick(std::vector{1, 100, 400, 65536});
  family.configuration = {{"RowPrefixBloomFilter.prefix_length", "2"}, {"io.storefile.bloom.block.size", "128"}};
  return family;
}

Cell random_cell(Random& random) {
  Cell cell{.family = random.pick(kFamilies)};
  cell.timestamp = random.between(0, 12);
  if (random.chance(0.15)) {
    cell.type = random.pick(std::vector{CellType::delete_version, CellType::delete_version, CellType::delete_column,
                                        CellType::delete_family, CellType::delete_family_version});
  }
  if (!CellView::of("", cell).is_family_marker()) cell.qualifier = random.pick(kQualifiers);
  if (cell.type == CellType::put && random.chance(0.9)) cell.value = std::to_string(random.below(30));
  if (cell.type == CellType::put && random.chance(0.1)) cell.ttl_millis = 5'000'000;
  return cell;
}

Scan random_scan(Random& random) {
  Scan scan;
  if (random.chance(0.4)) {
    scan = Scan::of_row(random.pick(kRows));
  } else {
    if (random.chance(0.6)) scan.start_row = random.pick(kRows);
    if (random.chance(0.6)) scan.stop_row = random.pick(kRows);
    scan.include_start = random.chance(0.7);
    scan.include_stop = random.chance(0.3);
    scan.reversed = random.chance(0.4);
    if (random.chance(0.3)) scan.batch = random.between(1, 4);
  }
  const bool names_columns = random.chance(0.6);
  for (const Bytes& family : kFamilies) {
    for (auto count = names_columns ? random.below(4) : 0; count > 0; --count) {
      scan.columns.push_back({family, random.pick(kQualifiers)});
    }
  }
  if (random.chance(0.3)) scan.time_range.min = random.between(0, 8);
  if (random.chance(0.3)) scan.time_range.max = random.between(8, 12);
  scan.versions = random.pick(std::vector{1, 2, 100});
  return scan;
}

// A store and its model under the same random history.
struct Twins {
  Twins(std::uint64_t seed, std::int32_t versions)
      : random(seed, "store model"),
        model{.versions = versions},
        store({random_family("f", versions, random), random_family("g", versions, random)}) {}

  void write() {
    const Bytes& row = random.pick(kRows);
    std::vector<Cell> cells(random.below(3) + 1);
    for (Cell& cell : cells) model.add(row, cell = random_cell(random));
    store.write(row, cells);
  }

  void major_compact() {
    store.flush();
    for (std::size_t index = 0; index < kFamilies.size(); ++index) store.major_compact(index);
    model.major_compact();
  }

  // Where versions can be surplus, a flush or a minor compaction changes what a later delete uncovers. The model knows
  // nothing of files, so those happen only where every version is kept.
  void act() {
    const std::uint64_t roll = random.below(100);
    const std::size_t files = store.store().files().size();
    if (roll < 2) return major_compact();
    if (roll >= 14 || model.versions < 100) return write();
    if (roll < 10 || files < 3) {
      store.flush();
    } else {
      store.compact(random.below(2), files - 1);
    }
  }

  // Goes on with a copy of the scanner after each small call, while the store keeps changing.
  std::string scan_slowly(const Scan& scan) {
    RegionScanner scanner = RegionScanner::open(store.region, scan, store.fresh_context()).value();
    std::vector<Row> results;
    for (bool exhausted = false; !exhausted; act()) {
      RegionScanner copy = scanner;
      const ScanLimits limits{.results = 2, .heap_size = 300, .cells_read = random.between(1, 20)};
      const ScanPage page = copy.next(limits, store.fresh_context()).value();
      REQUIRE(scanner.next(limits, store.fresh_context())->results == page.results);
      scanner = copy;
      results.insert(results.end(), page.results.begin(), page.results.end());
      exhausted = page.exhausted;
    }
    return show(results);
  }

  Random random;
  Model model;
  TestRegion store;
};

}  // namespace

TEST_CASE("every read agrees with a trivial model, whatever the files look like") {
  for (std::uint64_t seed = 1; seed <= test::share(60, 15); ++seed) {
    CAPTURE(seed);
    Twins twins(seed, seed % 3 == 0 ? 2 : 100);
    for (int round = 0; round < 250; ++round) {
      twins.act();
      const Scan scan = random_scan(twins.random);
      const std::string expected = twins.model.read(scan);
      REQUIRE((round % 10 == 0 ? twins.scan_slowly(scan) : twins.store.read(scan)) == expected);
    }
  }
}

TEST_CASE("a read point hides every later write, in the memstore and in files") {
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    CAPTURE(seed);
    Twins twins(seed, 100);
    for (int round = 0; round < 60; ++round) twins.act();
    const Model then = twins.model;
    twins.store.smallest_read_point = twins.store.sequence_id;
    for (int round = 0; round < 100; ++round) {
      twins.act();
      const Scan scan = random_scan(twins.random);
      ReadContext context{twins.store.now, twins.store.smallest_read_point};
      RegionScanner scanner = RegionScanner::open(twins.store.region, scan, context).value();
      REQUIRE(show(scanner.next({}, context)->results) == then.read(scan));
    }
  }
}

TEST_CASE("copies of a large memstore go their own ways") {
  Random random(1, "memstore");
  std::vector<std::pair<TestRegion, std::vector<Bytes>>> worlds(1);
  for (int round = 0; round < 6000; ++round) {
    if (round % 1000 == 999) worlds.push_back(random.pick(worlds));
    auto& [region, rows] = worlds[random.below(worlds.size())];
    rows.push_back(numbered_row(random.between(0, 99'999) * 100 + round % 100));
    region.put(rows.back(), "f:q", round, "");
  }
  for (auto& [region, rows] : worlds) {
    std::ranges::sort(rows);
    rows.erase(std::ranges::unique(rows).begin(), rows.end());
    CHECK(std::ranges::equal(region.results(), rows, {}, &Row::key));
    std::ranges::reverse(rows);
    CHECK(std::ranges::equal(region.results({.reversed = true}), rows, {}, &Row::key));
  }
}

}  // namespace regionlab::store
