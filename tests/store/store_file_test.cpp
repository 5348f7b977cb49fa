// Store files: their sizes against those measured on HBase 2.6.4, their halves, and their answer to damage.
#include <crc32c/crc32c.h>
#include <doctest/doctest.h>

#include <algorithm>

#include "base/random.h"
#include "engine/store/file/block.h"
#include "engine/store/file/block_encoding.h"
#include "engine/store/file/store_file_writer.h"
#include "engine/store/key_value.h"
#include "tests/store/test_region.h"

namespace regionlab::store {
namespace {

Bytes random_bytes(std::size_t size, Random& random) {
  Bytes bytes(size, '\0');
  for (char& byte : bytes) byte = static_cast<char>(random.next());
  return bytes;
}

// One batch of rows with 1,000 bytes each, flushed.
void flush_kilobyte_rows(TestRegion& region, std::int64_t first, std::int64_t count) {
  const std::vector cells{TestRegion::cell("f:q", region.now, Bytes(1000, 'v'))};
  ++region.sequence_id;
  for (std::int64_t row = first; row < first + count; ++row) {
    region.region.apply(numbered_row(row), cells, region.sequence_id, region.now);
  }
  region.flush();
}

// 10,000 rows of ten cells with 20-byte values, written a hundred rows to a batch.
double size_of_wide_file(BlockEncoding encoding, Compression compression, BytesView qualifier_stem,
                         bool random_values) {
  TestRegion region({{.name = "f", .compression = compression, .encoding = encoding}});
  StoreFileWriter writer(region.store().family(), region.store().settings());
  Random random(1, "values");
  for (std::int64_t number = 0; number < 100'000; ++number) {
    const Bytes digits = std::to_string(number);
    const Bytes value = random_values ? random_bytes(20, random) : Bytes(20 - digits.size(), '0') + digits;
    const Cell cell{"f", Bytes(qualifier_stem) + digits.back(), 1'700'000'000'000, CellType::put, value};
    writer.append(CellView::of(numbered_row(number / 10), cell, static_cast<SequenceId>(number / 1000)));
  }
  return static_cast<double>(writer.finish({}).size());
}

doctest::Approx within(int percent, double size) { return doctest::Approx(size).epsilon(percent / 100.0); }

std::string show_file(const StoreFile& file) {
  const auto cells = read_all_cells(file);
  if (!cells) return std::string(name_of(cells.error().exception));
  std::string text;
  for (const CellView& cell : *cells) text += show(cell.row, cell.to_cell()) + " ";
  return text;
}

}  // namespace

TEST_CASE("files are the size that HBase's are") {
  using enum BlockEncoding;
  const BytesView long_stem = "customer_attribute_";
  CHECK(size_of_wide_file(none, Compression::none, "c", true) == within(1, 5'428'771));
  CHECK(size_of_wide_file(fast_diff, Compression::none, "c", true) == within(1, 2'551'462));
  CHECK(size_of_wide_file(none, Compression::gz, "c", true) == within(5, 2'548'442));
  CHECK(size_of_wide_file(none, Compression::snappy, "c", true) == within(5, 2'730'774));
  CHECK(size_of_wide_file(none, Compression::gz, "c", false) == within(5, 549'376));
  CHECK(size_of_wide_file(none, Compression::snappy, "c", false) == within(5, 890'639));
  CHECK(size_of_wide_file(none, Compression::none, long_stem, false) == within(1, 7'233'090));
  CHECK(size_of_wide_file(fast_diff, Compression::none, long_stem, false) == within(1, 2'738'084));
  CHECK(size_of_wide_file(none, Compression::gz, long_stem, false) == within(5, 587'355));
}

TEST_CASE("a merged file is slightly smaller than its inputs together") {
  TestRegion region;
  for (std::int64_t flush = 0; flush < 3; ++flush) flush_kilobyte_rows(region, flush * 1000, 1000);
  CHECK(static_cast<double>(region.store().files().front().size()) == within(1, 1'041'336));
  const std::int64_t together = region.store().file_size();
  region.major_compact();
  CHECK(together - region.store().file_size() > 4000);
  CHECK(together - region.store().file_size() < 12'000);
}

TEST_CASE("the flush size counts heap, not data") {
  TestRegion region;
  std::int64_t rows = 0;
  while (region.region.heap_size() <= 4 * kMegabyte) region.put(numbered_row(rows++), "f:q1", 1, Bytes(100, 'v'));
  CHECK(rows == 20'165);
  CHECK(region.region.data_size() == rows * 133);
  CHECK(region.region.heap_size() == rows * 208);
}

TEST_CASE("a file splits at its middle block, on a key that need not be a row") {
  TestRegion region;
  flush_kilobyte_rows(region, 0, 1000);
  CHECK(region.store().files().back().mid_row() == "row0000512");

  TestRegion words({{.name = "f", .block_size = 1}});
  for (const char* row : {"a", "the quick", "the who", "z"}) words.put(row, "f:q", 1, "");
  words.flush();
  CHECK(words.store().files().back().mid_row() == "the r");

  for (const char* column : {"f:a", "f:b", "f:c"}) words.put("one row", column, 1, "");
  words.flush();
  CHECK(!words.store().files().back().mid_row());
}

TEST_CASE("the two halves of a file hold its rows between them, from either direction") {
  TestRegion parent({{.name = "f", .block_size = 60}});
  for (const char* row : {"a", "b", "c", "d", "e"}) parent.put(row, "f:q", 1, "");
  parent.flush();
  const auto daughter_of = [&](Half half) {
    TestRegion daughter;
    daughter.sequence_id = parent.sequence_id;
    daughter.store().add_file(parent.store().files().front().as_reference("half", half, "c"));
    return daughter;
  };
  TestRegion bottom = daughter_of(Half::bottom);
  TestRegion top = daughter_of(Half::top);
  CHECK(bottom.read() == "a/f:q@1= | b/f:q@1=");
  CHECK(bottom.read({.start_row = "z", .reversed = true}) == "b/f:q@1= | a/f:q@1=");
  CHECK(top.read({.stop_row = "e"}) == "c/f:q@1= | d/f:q@1=");
  CHECK(top.read({.reversed = true}) == "e/f:q@1= | d/f:q@1= | c/f:q@1=");
  CHECK(top.read(Scan::of_row("b")).empty());

  top.major_compact();
  CHECK(top.store().files().front().info().cell_count == 3);
  CHECK(top.store().has_references());
  top.store().forget_compacted_file("half");
  CHECK(!top.store().has_references());
}

TEST_CASE("a bulk-loaded file wins ties with older writes, and loses them to newer ones") {
  TestRegion region;
  region.put("a", "f:q", 5, "older");
  region.flush();
  StoreFileWriter writer(region.store().family(), region.store().settings());
  for (const char* row : {"a", "b"}) writer.append(CellView::of(row, TestRegion::cell("f:q", 5, "bulk")));
  region.store().add_file(StoreFile::open("bulk", writer.finish({}))->as_bulk_loaded(++region.sequence_id));
  region.put("b", "f:q", 5, "newer");
  CHECK(region.read() == "a/f:q@5=bulk | b/f:q@5=newer");
  region.major_compact();
  CHECK(region.read() == "a/f:q@5=bulk | b/f:q@5=newer");
}

TEST_CASE("an encoded block decodes to its cells, and a damaged one is refused or stays within its bytes") {
  Bytes plain;
  for (const char* row : {"r", "row", "rox"}) {
    for (const char* column : {"f:", "f:q", "f:q"})
      append_key_value(plain, CellView::of(row, TestRegion::cell(column, 5, row)));
    append_key_value(plain, CellView::of(row, {"f", "z", 300, CellType::delete_column, "", 60'000}, 200));
  }
  for (const BlockEncoding encoding : {BlockEncoding::prefix, BlockEncoding::fast_diff}) {
    const Bytes encoded = encode_block(plain, encoding);
    CHECK(encoded.size() < plain.size() * 2 / 3);
    CHECK(decode_block(encoded, encoding) == plain);
    for (std::size_t bit = 0; bit < encoded.size() * 8; ++bit) {
      Bytes damaged = encoded;
      damaged[bit / 8] = static_cast<char>(damaged[bit / 8] ^ 1 << bit % 8);
      REQUIRE(decode_block(damaged, encoding).value_or("").size() < encoded.size() * encoded.size());
      REQUIRE(plain.starts_with(decode_block(encoded.substr(0, bit / 8), encoding).value_or("")));
    }
  }
}

TEST_CASE("a block may shrink as far as its codec can, but one that claims 4 GB is refused") {
  const Bytes zeros(8 * kMegabyte, '\0');
  for (const Compression compression : {Compression::snappy, Compression::gz}) {
    SharedBytes file;
    const BlockHandle handle = append_block(file, BlockType::data, zeros, compression);
    Bytes storage;
    CHECK((read_block(file, handle, BlockType::data, compression, storage) == zeros));

    Bytes forged = file.to_bytes();
    const std::size_t checksum_at = forged.size() - 4;
    forged.replace(8, 4, 4, '\xFF');
    store_big_endian(&forged[checksum_at], crc32c::Crc32c(forged.data(), checksum_at));
    CHECK(!read_block(SharedBytes(forged), handle, BlockType::data, compression, storage));
  }
}

TEST_CASE("a damaged byte anywhere gives CorruptHFileException, never a wrong answer") {
  const FamilyDescriptor plain{.name = "f", .block_size = 100};
  const FamilyDescriptor packed{.name = "f", .compression = Compression::snappy, .encoding = BlockEncoding::fast_diff};
  for (const FamilyDescriptor& family : {plain, packed}) {
    TestRegion region({family});
    for (std::int64_t row = 0; row < 6; ++row) region.put(numbered_row(row), "f:q", 5, "value");
    region.mark(numbered_row(3), "f:", 4, CellType::delete_family);
    region.flush();
    const StoreFile sound = region.store().files().front();
    const TestRegion empty({family});

    for (std::size_t offset = 0; offset < static_cast<std::size_t>(sound.size()); ++offset) {
      CAPTURE(offset);
      Bytes bytes = sound.bytes().to_bytes();
      REQUIRE(!StoreFile::open("cut", SharedBytes(BytesView(bytes).substr(0, offset))));
      bytes[offset] = static_cast<char>(bytes[offset] ^ 1 << offset % 8);
      const auto file = StoreFile::open("damaged", SharedBytes(bytes));
      if (!file) {
        REQUIRE(file.error().exception == Exception::corrupt_hfile);
        continue;
      }
      RegionStores stores = empty.region;
      stores.stores().front().add_file(*file);
      int failures = 0;
      for (std::int64_t number = 0; number < 6; ++number) {
        const Scan scan = TestRegion::get_of(numbered_row(number), {"f:q"});
        ReadContext context;
        const auto row = get(stores, scan, context);
        failures += row ? 0 : 1;
        REQUIRE((row ? show({*row}) == region.read(scan) : row.error().exception == Exception::corrupt_hfile));
      }
      REQUIRE(failures > 0);
      const bool compacts = Rewrite::compaction(region.store(), {{*file}}, {}).step().has_value();
      REQUIRE(show_file(*file) == (compacts ? show_file(sound) : "CorruptHFileException"));
    }
  }
}

}  // namespace regionlab::store
