#include "engine/store/file/hfile.h"

#include "base/archive.h"
#include "engine/store/file/block_encoding.h"
#include "engine/store/key_value.h"

namespace regionlab::store {
namespace {

// As in HBase the trailer has a fixed size, mostly padding, so that a reader can find it from the file's length.
constexpr std::int64_t kTrailerSize = 4096;

// Entries of an index carry this, so that a key can be made to sort just before or just after an equal one.
constexpr SequenceId kIndexSequenceId = 1;

struct FileEnd {
  FileInfo info;
  std::vector<BlockHandle> indexes;

  void serialize(auto& archive) { archive(info, indexes); }
};

std::optional<FileEnd> read_file_end(const SharedBytes& file) {
  Bytes storage;
  const BlockHandle last{file.size() - kTrailerSize, kTrailerSize};
  return read_block(file, last, BlockType::trailer, Compression::none, storage)
      .and_then(BlockHandle::from_bytes)
      .and_then(
          [&](BlockHandle info) { return read_block(file, info, BlockType::file_info, Compression::none, storage); })
      .and_then(decode<FileEnd>);
}

}  // namespace

Bytes index_entry(const CellView& key, BlockHandle block) {
  const Bytes value = block.to_bytes();
  Bytes entry;
  append_key_value(entry, {key.row, {}, key.qualifier, key.timestamp, key.type, value, 0, kIndexSequenceId});
  return entry;
}

void append_file_end(SharedBytes& file, const FileInfo& info, const std::array<BytesView, kIndexKinds>& indexes) {
  FileEnd end{info};
  for (const BytesView index : indexes) {
    end.indexes.push_back(append_block(file, BlockType::index, index, info.compression));
  }
  Bytes trailer = append_block(file, BlockType::file_info, encode(end), Compression::none).to_bytes();
  trailer.resize(kTrailerSize - kBlockFrameSize);
  append_block(file, BlockType::trailer, trailer, Compression::none);
}

std::shared_ptr<const HFile> HFile::open(SharedBytes bytes) {
  auto file = std::make_shared<HFile>();
  file->bytes_ = std::move(bytes);
  return file->read_end() ? file : nullptr;
}

bool HFile::read_end() {
  auto end = read_file_end(bytes_);
  if (!end || end->indexes.size() != kIndexKinds) return false;
  info_ = std::move(end->info);
  for (std::size_t kind = 0; kind < kIndexKinds; ++kind) {
    auto& [index, first_number] = indexes_[kind];
    index.handle = end->indexes[kind];
    first_number = blocks_.size();
    if (!load_into(index, BlockType::index)) return false;
    for (std::size_t place = 0; place < index.cells.size(); ++place) {
      const auto handle = BlockHandle::from_bytes(read_key_value(index.cells[place]).value);
      if (!handle) return false;
      blocks_.push_back({*handle});
    }
  }
  return true;
}

// An entry that equals the key counts only if it is a made-up key, which no cell has. If it is a real cell's key, the
// block before may end in cells with that same key.
std::optional<std::size_t> HFile::block_for(IndexKind kind, const CellView& key) const {
  CellView probe = key;
  probe.sequence_id = key.type == kFirstType ? 0 : kIndexSequenceId;
  const std::size_t before = index(kind).count_before(probe);
  return before == 0 ? std::nullopt : std::optional(before - 1);
}

std::uint32_t HFile::block_number(IndexKind kind, std::size_t place) const {
  return static_cast<std::uint32_t>(indexes_[static_cast<std::size_t>(kind)].first_number + place);
}

const HFile::Block* HFile::load(IndexKind kind, std::size_t place) const {
  Block& block = blocks_[block_number(kind, place)];
  const BlockType type = kind == IndexKind::data ? BlockType::data : BlockType::bloom_chunk;
  return block.cached_size != 0 || load_into(block, type) ? &block : nullptr;
}

bool HFile::load_into(Block& block, BlockType type) const {
  const auto payload = read_block(bytes_, block.handle, type, info_.compression, block.storage);
  if (!payload) return false;
  block.payload = *payload;
  if (type == BlockType::data && info_.encoding != BlockEncoding::none) {
    auto decoded = decode_block(*payload, info_.encoding);
    if (!decoded) return false;
    block.payload = block.storage = std::move(*decoded);
  }
  if (type != BlockType::bloom_chunk) {
    auto cells = SortedCells::parse(block.payload);
    if (!cells || (type == BlockType::data && cells->size() == 0)) return false;
    block.cells = std::move(*cells);
  }
  block.cached_size = kBlockFrameSize + std::ssize(*payload);
  return true;
}

}  // namespace regionlab::store
