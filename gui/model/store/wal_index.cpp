#include "gui/model/store/wal_index.h"

#include <algorithm>
#include <bit>

#include "engine/server/region_server.h"
#include "gui/model/background/deadline.h"
#include "gui/model/data/cell_words.h"

namespace regionlab::gui {
namespace {

// Oldest first.
std::vector<const server::WalFile*> wal_files_of(const RegionSight& sight) {
  const server::Wal& wal = sight.info.is_meta() ? sight.host->state().meta_wal : sight.host->state().wal;
  std::vector<const server::WalFile*> files;
  for (const server::WalFile& file : wal.closed_files()) files.push_back(&file);
  if (wal.current_file().id != 0) files.push_back(&wal.current_file());
  return files;
}

}  // namespace

EditWords words_of(std::span<const store::RowEdit> rows) {
  if (rows.empty() || rows.front().cells.empty()) return {};
  const store::RowEdit& first = rows.front();
  EditWords words{legible(first.row), summary_of(store::CellView::of(first.row, first.cells.front()))};
  if (rows.size() > 1) {
    words.more = Text::verbatim("+") + counted(std::ssize(rows) - 1, "row", "rows", "行");
  } else if (first.cells.size() > 1) {
    words.more = Text::verbatim("+") + count_cells(std::ssize(first.cells) - 1);
  }
  return words;
}

bool WalIndex::work(const World& world, const RegionSight& sight, std::uint64_t history) {
  if (std::exchange(history_, history) != history) files_.clear();
  if (sight.host == nullptr) return true;
  const std::vector<const server::WalFile*> live = wal_files_of(sight);
  std::erase_if(files_,
                [&](const auto& file) { return !std::ranges::contains(live, file.first, &server::WalFile::id); });
  Bytes scratch;
  std::int64_t bytes = 0;
  for (const server::WalFile* wal : live) {
    const dfs::File* stored = world.files().find(wal->id);
    for (File& file = files_[wal->id]; stored != nullptr && file.read < std::min(wal->size, stored->bytes.size());) {
      if (bytes > kBytesPerSlice) return false;
      const store::WalRecord record = store::read_wal_record(stored->bytes, file.read, scratch);
      if (record.status != store::WalStatus::record) break;
      if (record.key.kind == store::WalEntryKind::edit) {
        file.regions[record.key.region].push_back({std::ssize(file.offsets), record.key.sequence_id});
        file.offsets.push_back(file.read);
      }
      file.read += std::ssize(record.bytes);
      bytes += std::ssize(record.bytes);
    }
  }
  return true;
}

WalTicks WalIndex::ticks(const World& world, const RegionSight& sight, std::size_t most_ticks) {
  // Of one file, as far as it had been written at the playhead.
  struct Part {
    dfs::FileId id = 0;
    File* file = nullptr;
    std::int64_t first = 0, edits = 0;
    std::span<const Place> own;
  };
  WalTicks strip;
  std::vector<Part> parts;
  for (const server::WalFile* wal : wal_files_of(sight)) {
    ++strip.files;
    strip.bytes += wal->size;
    const auto indexed = files_.find(wal->id);
    if (indexed == files_.end()) continue;
    File& file = indexed->second;
    Part& part = parts.emplace_back(wal->id, &file, strip.edits,
                                    std::ranges::lower_bound(file.offsets, wal->size) - file.offsets.begin());
    if (const auto own = file.regions.find(sight.info.id); own != file.regions.end())
      part.own = {own->second.begin(), std::ranges::lower_bound(own->second, part.edits, {}, &Place::index)};
    strip.edits += part.edits;
  }

  // A power of two, so that ticks keep their places while the log grows.
  const auto each = static_cast<std::int64_t>(
      std::bit_ceil(static_cast<std::size_t>(strip.edits) / std::max<std::size_t>(most_ticks, 1) + 1));
  for (std::int64_t first = 0; first < strip.edits; first += each)
    strip.ticks.push_back({std::min(each, strip.edits - first)});
  const SequenceId flushed = sight.region->flushed_sequence_id();
  for (const Part& part : parts) {
    if (part.edits > 0 && part.first > 0) strip.ticks[static_cast<std::size_t>(part.first / each)].starts_file = true;
    for (std::span<const Place> rest = part.own; !rest.empty();) {
      const std::int64_t tick = (part.first + rest.front().index) / each;
      const std::span<const Place> here{
          rest.begin(), std::ranges::lower_bound(rest, (tick + 1) * each - part.first, {}, &Place::index)};
      const std::int64_t safe = std::ranges::upper_bound(here, flushed, {}, &Place::sequence) - here.begin();
      strip.ticks[static_cast<std::size_t>(tick)].flushed += safe;
      strip.ticks[static_cast<std::size_t>(tick)].unflushed += std::ssize(here) - safe;
      strip.flushed += safe;
      strip.unflushed += std::ssize(here) - safe;
      rest = rest.subspan(here.size());
    }
  }
  if (std::cmp_greater(strip.flushed + strip.unflushed, kFewEdits)) return strip;

  Bytes scratch;
  for (const Part& part : parts) {
    for (const Place& place : part.own) {
      const std::int64_t offset = part.file->offsets[static_cast<std::size_t>(place.index)];
      const dfs::File* stored = world.files().find(part.id);
      if (stored == nullptr || offset >= stored->bytes.size()) continue;
      const auto [words, is_new] = part.file->words.try_emplace(offset);
      const auto rows = is_new ? store::read_wal_record(stored->bytes, offset, scratch).rows() : std::nullopt;
      if (rows) words->second = words_of(*rows);
      strip.few.push_back({place.sequence, place.sequence <= flushed, words->second});
    }
  }
  return strip;
}

}  // namespace regionlab::gui
