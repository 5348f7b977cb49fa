// One sorted run of cells, a memstore or a store file, as a reader sees it: HBase's KeyValueScanner.
// Cells written after the read point are passed over. A view of a cell lasts as long as the memstore or file.
#pragma once

#include <cstdint>
#include <variant>

#include "engine/store/file/file_cursor.h"
#include "engine/store/memstore.h"

namespace regionlab::store {

class Source {
 public:
  enum class Position : std::uint8_t {
    nowhere,
    on_cell,
    // Lazy seek: cell() is a stand-in, the first key that the file could have there. No block has been read.
    deferred,
    // A Bloom filter says that the file has nothing in this column, so cell() is the column's last key.
    past_column,
  };

  // The memstore must outlive it, unchanged.
  Source(const MemStore& memstore, SequenceId read_point);
  Source(StoreFile file, CacheUse use, SequenceId read_point);

  Position position() const { return position_; }
  const CellView& cell() const { return cell_; }

  void next(ReadContext& context);
  void seek(const CellView& key, ReadContext& context);
  // To a key that lies ahead, and is often near.
  void reseek(const CellView& key, ReadContext& context);
  void seek_past_row(BytesView row, ReadContext& context);
  // To the first cell of the last row before this one; of the very last row, if it is empty.
  void seek_to_previous_row(BytesView row, ReadContext& context);

  // Seeks without reading a data block if it can. The key's bytes must outlive the position.
  void seek_lazily(const CellView& key, ReadContext& context);
  // Skips the empty qualifier of a row, where family markers lie, if a Bloom filter says that nothing is there.
  // Markers are all that is wanted there, unless `reads_empty_qualifier`.
  void start_row_lazily(BytesView row, bool reads_empty_qualifier, ReadContext& context);

  const FileCursor* file_cursor() const { return std::get_if<FileCursor>(&cursor_); }
  void count_cell_read() { ++cells_read_; }
  std::int64_t cells_read() const { return cells_read_; }

 private:
  const char* find(const CellView& key, ReadContext& context);
  const char* find_before(BytesView row, ReadContext& context);
  const char* step(ReadContext& context);
  bool take(const char* key_value);
  void arrive(const char* key_value, ReadContext& context);
  void pass_column(const CellView& key);

  CellView cell_;
  Position position_ = Position::nowhere;
  SequenceId read_point_;
  std::int64_t cells_read_ = 0;
  std::variant<MemStore::Cursor, FileCursor> cursor_;
};

// A ROWCOL filter has a row's family markers under the empty qualifier, so it must be asked about that as well.
bool general_bloom_may_contain(const StoreFile& file, BloomKey key, CacheUse use, ReadContext& context);

}  // namespace regionlab::store
