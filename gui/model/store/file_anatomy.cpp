#include "gui/model/store/file_anatomy.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/server/region_server.h"
#include "engine/store/file/file_cursor.h"
#include "engine/store/key_value.h"

namespace regionlab::gui {
namespace {

using store::IndexKind;

constexpr std::size_t kBytesSampled = 4096;

store::BlockHandle handle_in(const char* index_entry) {
  return *store::BlockHandle::from_bytes(store::read_key_value(index_entry).value);
}

std::int64_t size_of_blocks(const store::HFile& file, IndexKind kind) {
  std::int64_t size = 0;
  for (std::size_t place = 0; place < file.index(kind).size(); ++place) size += handle_in(file.index(kind)[place]).size;
  return size;
}

}  // namespace

const store::StoreFile* find_file(const RegionSight& sight, const SelectedFile& file) {
  const store::Store* store = sight.stores ? sight.stores->find(file.family) : nullptr;
  if (store == nullptr) return nullptr;
  const auto found = std::ranges::find(store->files(), file.name, &store::StoreFile::name);
  return found == store->files().end() ? nullptr : &*found;
}

FileAnatomy::FileAnatomy(store::StoreFile file)
    : file_(std::move(file)),
      data_size_(size_of_blocks(file_.hfile(), IndexKind::data)),
      bloom_size_(size_of_blocks(file_.hfile(), IndexKind::general_bloom) +
                  size_of_blocks(file_.hfile(), IndexKind::family_marker_bloom)) {}

std::int64_t FileAnatomy::size_of(FilePart part) const {
  if (part == FilePart::index) return file_.size() - data_size_ - bloom_size_;
  return part == FilePart::data ? data_size_ : bloom_size_;
}

BlockEntry FileAnatomy::block(std::size_t place) const {
  const char* entry = file_.hfile().index(IndexKind::data)[place];
  const BytesView row = store::row_of(entry);
  const bool is_past_half = !file_.until_row().empty() && row >= file_.until_row();
  return {Bytes(row), handle_in(entry), !is_past_half && place >= block_for(file_.from_row())};
}

std::size_t FileAnatomy::block_for(BytesView row) const {
  return file_.hfile().block_for(IndexKind::data, store::first_on_row(row)).value_or(0);
}

const store::SortedCells* FileAnatomy::cells_of(std::size_t place) const {
  const store::HFile::Block* block = file_.hfile().load(IndexKind::data, place);
  return block == nullptr ? nullptr : &block->cells;
}

std::vector<bool> FileAnatomy::cached(const RegionSight& sight, std::size_t first, std::size_t end) const {
  // Asking a cache counts as using the block, so a copy is asked.
  store::BlockCache cache = sight.host == nullptr ? store::BlockCache() : sight.host->state().block_cache;
  std::vector<bool> held;
  for (std::size_t place = first; place < end; ++place)
    held.push_back(cache.touch({file_.cache_id(), file_.hfile().block_number(IndexKind::data, place)}));
  return held;
}

BloomSight FileAnatomy::bloom(BytesView row, std::size_t most_bits) const {
  const store::HFile& hfile = file_.hfile();
  BloomSight sight{file_.info().bloom, hfile.index(IndexKind::general_bloom).size(), bloom_size_};
  if (sight.chunks == 0) return sight;
  const auto* chunk = hfile.load(IndexKind::general_bloom,
                                 hfile.block_for(IndexKind::general_bloom, store::first_on_row(row)).value_or(0));
  if (chunk == nullptr || chunk->payload.size() < 2) return sight;

  // A chunk is its bits, and then the number of probes.
  const BytesView bytes = chunk->payload.substr(0, chunk->payload.size() - 1);
  sight.probes = static_cast<unsigned char>(chunk->payload.back());
  sight.bit_count = std::ssize(bytes) * 8;
  const BytesView sample = bytes.substr(0, kBytesSampled);
  for (const char byte : sample) sight.share_set += std::popcount(static_cast<unsigned char>(byte));
  sight.share_set /= static_cast<double>(sample.size() * 8);
  sight.false_positive_rate = std::pow(sight.share_set, sight.probes);
  for (std::size_t bit = 0; bit < std::min(most_bits, bytes.size() * 8); ++bit)
    sight.bits.push_back((bytes[bit / 8] >> bit % 8 & 1) != 0);
  return sight;
}

Status FileAnatomy::try_row(BytesView row) const {
  const store::FileInfo& info = file_.info();
  const bool is_in_half = row >= file_.from_row() && (file_.until_row().empty() || row < file_.until_row());
  if (info.cell_count == 0 || row < info.first_row || row > info.last_row || !is_in_half)
    return {{"Outside the file's keys: skipped before the filter is asked.",
             "不在文件的行键范围内，无需询问过滤器即可跳过。"},
            Tone::muted};

  store::ReadContext context;
  const char* found = store::FileCursor(file_).seek(store::first_on_row(row), context);
  const bool holds = found != nullptr && store::row_of(found) == row;
  const std::size_t number = block_for(row) + 1;
  if (info.bloom != BloomType::row && info.bloom != BloomType::row_prefix) {
    return holds ? Status{text("Block {} is read, and has it.", "读取第 {} 个数据块，找到该行。", number), Tone::good}
                 : Status{text("No filter of whole rows, so block {} is read in vain.",
                               "没有整行的过滤器，只能白读第 {} 个数据块。", number),
                          Tone::warning};
  }
  const BytesView key = info.bloom == BloomType::row ? row : row.substr(0, info.bloom_prefix_length);
  if (!store::bloom_may_contain(file_, IndexKind::general_bloom, {key}, {}, context))
    return {{"\"Certainly not here\": no data block is read.", "“肯定不在”：不读取任何数据块。"}, Tone::good};
  return holds ? Status{text("\"Maybe\", and block {} has it.", "“可能在”，第 {} 个数据块中确有该行。", number),
                        Tone::good}
               : Status{text("\"Maybe\", but block {} lacks it: a false positive.",
                             "“可能在”，但第 {} 个数据块中没有：误判。", number),
                        Tone::warning};
}

}  // namespace regionlab::gui
