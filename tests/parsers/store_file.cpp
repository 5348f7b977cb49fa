// Store files. The first byte says what the rest is, so that most inputs get past the checksums to the decoders.
#include <crc32c/crc32c.h>

#include <algorithm>
#include <array>

#include "engine/store/file/block_encoding.h"
#include "engine/store/file/file_cursor.h"
#include "engine/store/file/store_file_writer.h"
#include "engine/store/key_value.h"
#include "tests/parsers/target.h"

namespace regionlab::test {
namespace {

using namespace store;

// The first byte is a BlockEncoding, before the payload of a file's only data block, or else one of these.
constexpr char kUnsealedFile = 3;  // with neither the trailer's padding nor sound checksums
constexpr char kWholeFile = 4;

constexpr std::size_t kTrailerSize = 4096;
constexpr std::size_t kChecksumSize = 4;
constexpr std::array<BytesView, 5> kMagics = {"DATABLK*", "BLMFBLK2", "IDXROOT2", "FILEINF2", "TRABLK\"$"};

std::size_t next_block(BytesView file, std::size_t from) {
  std::size_t start = file.size();
  for (const BytesView magic : kMagics) start = std::min(start, file.find(magic, from));
  return start;
}

SharedBytes sealed(Bytes file) {
  if (const std::size_t trailer = file.rfind(kMagics.back()); trailer != Bytes::npos) {
    file.resize(trailer + kTrailerSize);
  }
  for (std::size_t start = next_block(file, 0); start < file.size();) {
    const std::size_t end = next_block(file, start + kMagics.front().size());
    store_big_endian(&file[end - kChecksumSize], crc32c::Crc32c(&file[start], end - kChecksumSize - start));
    start = end;
  }
  return SharedBytes(file);
}

SharedBytes file_around(BytesView payload, BlockEncoding encoding) {
  SharedBytes file;
  const Bytes index = index_entry(first_on_row({}), append_block(file, BlockType::data, payload, Compression::none));
  append_file_end(file, {.encoding = encoding}, {index});
  return file;
}

SharedBytes file_of(char form, BytesView rest) {
  if (form == kUnsealedFile) return sealed(Bytes(rest));
  if (form < 0 || form >= kWholeFile) return SharedBytes(rest);
  return file_around(rest, static_cast<BlockEncoding>(form));
}

void read_every_way(const StoreFile& file) {
  for (const CellView& cell : read_all_cells(file).value_or(std::vector{first_on_row("row")})) {
    ReadContext context;
    FileCursor cursor(file);
    for (const char* found : {cursor.seek(cell, context), cursor.seek_before(cell.row, context)}) {
      if (found != nullptr) std::ignore = read_key_value(found).to_cell();
    }
    bloom_may_contain(file, IndexKind::general_bloom, {cell.row, cell.qualifier}, {}, context);
    bloom_may_contain(file, IndexKind::family_marker_bloom, {cell.row}, {}, context);
  }
}

}  // namespace

std::vector<Bytes> seed_inputs() {
  const std::vector<Cell> cells = {{"f", "", 4, CellType::delete_family}, {"f", "q", 5, CellType::put, "v", 60'000}};
  std::vector<Bytes> inputs;
  for (const BlockEncoding encoding : {BlockEncoding::none, BlockEncoding::prefix, BlockEncoding::fast_diff}) {
    for (const Compression compression : {Compression::none, Compression::snappy, Compression::gz}) {
      StoreFileWriter writer({.name = "f", .compression = compression, .encoding = encoding, .block_size = 60},
                             {.bloom_error_rate = 0.01, .bloom_block_size = 128});
      Bytes block;
      for (const char* row : {"r", "row", "rox"}) {
        for (const Cell& cell : cells) {
          writer.append(CellView::of(row, cell));
          append_key_value(block, CellView::of(row, cell));
        }
      }
      const Bytes file = writer.finish({}).to_bytes();
      inputs.push_back(kUnsealedFile + file.substr(0, file.size() - kTrailerSize + kBlockFrameSize));
      if (compression != Compression::none) continue;
      inputs.push_back(kWholeFile + file);
      inputs.push_back(static_cast<char>(encoding) +
                       (encoding == BlockEncoding::none ? block : encode_block(block, encoding)));
    }
  }
  return inputs;
}

void parse(BytesView input) {
  if (input.empty()) return;
  const auto file = StoreFile::open("file", file_of(input.front(), input.substr(1)));
  if (!file) return;
  read_every_way(*file);
  if (const auto row = file->mid_row()) {
    for (const Half half : {Half::bottom, Half::top}) read_every_way(file->as_reference("half", half, *row));
  }
}

}  // namespace regionlab::test
