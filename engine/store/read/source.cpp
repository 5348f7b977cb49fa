#include "engine/store/read/source.h"

#include "engine/store/key_value.h"

namespace regionlab::store {

bool general_bloom_may_contain(const StoreFile& file, BloomKey key, CacheUse use, ReadContext& context) {
  return bloom_may_contain(file, IndexKind::general_bloom, key, use, context) ||
         (!key.qualifier.empty() && bloom_may_contain(file, IndexKind::general_bloom, {key.row}, use, context));
}

Source::Source(const MemStore& memstore, SequenceId read_point)
    : read_point_(read_point), cursor_(std::in_place_type<MemStore::Cursor>, memstore) {}

Source::Source(StoreFile file, CacheUse use, SequenceId read_point)
    : read_point_(read_point), cursor_(std::in_place_type<FileCursor>, std::move(file), use) {}

const char* Source::find(const CellView& key, ReadContext& context) {
  auto* file = std::get_if<FileCursor>(&cursor_);
  return file != nullptr ? file->seek(key, context) : std::get<MemStore::Cursor>(cursor_).seek(key);
}

const char* Source::find_before(BytesView row, ReadContext& context) {
  auto* file = std::get_if<FileCursor>(&cursor_);
  return file != nullptr ? file->seek_before(row, context) : std::get<MemStore::Cursor>(cursor_).seek_before(row);
}

const char* Source::step(ReadContext& context) {
  auto* file = std::get_if<FileCursor>(&cursor_);
  return file != nullptr ? file->next(context) : std::get<MemStore::Cursor>(cursor_).next();
}

// Moves onto the cell, unless it was written after the read point.
bool Source::take(const char* key_value) {
  read_key_value(key_value, cell_);
  if (const FileCursor* file = file_cursor()) cell_.sequence_id = file->file().loaded_at().value_or(cell_.sequence_id);
  position_ = Position::on_cell;
  return cell_.sequence_id <= read_point_;
}

void Source::arrive(const char* key_value, ReadContext& context) {
  for (; key_value != nullptr; key_value = step(context)) {
    if (take(key_value)) return;
  }
  position_ = Position::nowhere;
}

void Source::next(ReadContext& context) {
  if (position_ == Position::on_cell) {
    arrive(step(context), context);
  } else {
    seek(cell_, context);
  }
}

void Source::seek(const CellView& key, ReadContext& context) { arrive(find(key, context), context); }

void Source::reseek(const CellView& key, ReadContext& context) {
  if (position_ == Position::on_cell) {
    next(context);
    if (position_ == Position::nowhere || compare_keys(cell_, key) >= 0) return;
  }
  seek(key, context);
}

void Source::seek_past_row(BytesView row, ReadContext& context) { reseek(first_on_row(key_after(row)), context); }

void Source::seek_to_previous_row(BytesView row, ReadContext& context) {
  // It takes another turn if the whole row was written after the read point.
  while (const char* last = find_before(row, context)) {
    row = row_of(last);
    const char* key_value = find(first_on_row(row), context);
    for (; key_value != nullptr && row_of(key_value) == row; key_value = step(context)) {
      if (take(key_value)) return;
    }
  }
  position_ = Position::nowhere;
}

void Source::seek_lazily(const CellView& key, ReadContext& context) {
  const FileCursor* cursor = file_cursor();
  if (cursor == nullptr || key.timestamp <= cursor->file().info().max_timestamp) return reseek(key, context);
  const StoreFile& file = cursor->file();
  if (file.info().bloom == BloomType::row_column &&
      !general_bloom_may_contain(file, {key.row, key.qualifier}, cursor->cache_use(), context)) {
    return pass_column(key);
  }
  cell_ = first_on_column(key.row, key.qualifier);
  cell_.timestamp = file.info().max_timestamp;
  position_ = Position::deferred;
}

void Source::start_row_lazily(BytesView row, bool reads_empty_qualifier, ReadContext& context) {
  const FileCursor* cursor = file_cursor();
  if (cursor != nullptr && !reads_empty_qualifier && cursor->file().info().bloom != BloomType::row_column &&
      !bloom_may_contain(cursor->file(), IndexKind::family_marker_bloom, {row}, cursor->cache_use(), context)) {
    return pass_column(first_on_row(row));
  }
  seek_lazily(first_on_row(row), context);
}

void Source::pass_column(const CellView& key) {
  cell_ = last_on_column(key.row, key.qualifier);
  cell_.family = file_cursor()->file().info().family;
  position_ = Position::past_column;
}

}  // namespace regionlab::store
