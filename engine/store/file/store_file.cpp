#include "engine/store/file/store_file.h"

#include <algorithm>

#include "base/hash.h"
#include "engine/store/file/file_cursor.h"
#include "engine/store/key_value.h"

namespace regionlab::store {

std::expected<StoreFile, Failure> StoreFile::open(std::string name, SharedBytes bytes, std::uint64_t origin) {
  auto hfile = HFile::open(std::move(bytes));
  if (!hfile) {
    return std::unexpected(
        Failure{Exception::corrupt_hfile, "Problem reading the trailer, file info or index of " + name});
  }
  const std::uint64_t cache_id = origin != 0 ? origin : hash_bytes(name);
  return StoreFile({.hfile = std::move(hfile), .name = std::move(name), .origin = origin, .cache_id = cache_id});
}

StoreFile StoreFile::as_reference(std::string name, Half half, Bytes split_row) const {
  View view = *view_;
  view.name = std::move(name);
  view.reference = true;
  view.link = false;
  if (half == Half::top) {
    view.from_row = std::max(view.from_row, split_row);
  } else if (view.until_row.empty() || split_row < view.until_row) {
    view.until_row = std::move(split_row);
  }
  return StoreFile(std::move(view));
}

StoreFile StoreFile::as_link(std::string name) const {
  View view = *view_;
  view.name = std::move(name);
  view.link = true;
  return StoreFile(std::move(view));
}

StoreFile StoreFile::as_bulk_loaded(SequenceId sequence_id) const {
  View view = *view_;
  view.loaded_at = sequence_id;
  return StoreFile(std::move(view));
}

const FileInfo& StoreFile::info() const { return hfile().info(); }

const SharedBytes& StoreFile::bytes() const { return hfile().bytes(); }

std::optional<Bytes> StoreFile::mid_row() const {
  const SortedCells& index = hfile().index(IndexKind::data);
  if (is_reference() || index.size() == 0) return std::nullopt;
  const BytesView row = row_of(index[index.size() / 2]);
  if (row == info().first_row || row == info().last_row) return std::nullopt;
  return Bytes(row);
}

std::expected<std::vector<CellView>, Failure> read_all_cells(const StoreFile& file) {
  ReadContext context;
  FileCursor cursor(file);
  std::vector<CellView> cells;
  for (const char* cell = cursor.seek(first_on_row({}), context); cell != nullptr; cell = cursor.next(context)) {
    CellView& view = cells.emplace_back(read_key_value(cell));
    view.sequence_id = file.loaded_at().value_or(view.sequence_id);
  }
  if (context.damage) return std::unexpected(*context.damage);
  return cells;
}

}  // namespace regionlab::store
