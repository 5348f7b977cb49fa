#include "engine/store/read/store_scanner.h"

#include <algorithm>

#include "engine/store/key_value.h"

namespace regionlab::store {
namespace {

bool is_read(FileUse use) { return use == FileUse::read || use == FileUse::read_after_bloom_maybe; }

// What the file's general Bloom filter can be asked about this read, if anything.
std::optional<BloomKey> bloom_key_for(const Scan& scan, const std::vector<BytesView>& qualifiers,
                                      const FileInfo& file) {
  const BytesView row = scan.start_row;
  if (file.bloom == BloomType::row && scan.is_get()) return BloomKey{row};
  if (file.bloom == BloomType::row_column && scan.is_get() && qualifiers.size() == 1) {
    return BloomKey{row, qualifiers.front()};
  }
  if (file.bloom == BloomType::row_prefix && file.bloom_prefix_length > 0 &&
      (scan.is_get() || common_prefix_size(row, scan.stop_row) >= file.bloom_prefix_length)) {
    return BloomKey{row.substr(0, file.bloom_prefix_length)};
  }
  return std::nullopt;
}

}  // namespace

StoreScanner::StoreScanner(Store store, const Scan& scan, std::vector<BytesView> qualifiers, ReadContext& context)
    : store_(std::move(store)), scan_(&scan), matcher_(scan, store_.family(), std::move(qualifiers), context.now) {
  const CacheUse cache_use{scan.cache_blocks && store_.family().block_cache, store_.family().in_memory};
  std::vector<Source> sources;
  sources.reserve(std::min<std::size_t>(store_.files().size(), 2) + 1);
  for (const StoreFile& file : store_.files()) {
    const FileUse use = use_of(file, cache_use, context);
    if (is_read(use)) sources.emplace_back(file, cache_use, context.read_point);
    if (scan.explain) uses_.push_back(use);
  }
  for (const MemStore* memstore : {&store_.frozen(), &store_.active()}) {
    if (!memstore->empty()) sources.emplace_back(*memstore, context.read_point);
  }
  for (Source& source : sources) seek_to_start(source, context);
  heap_ = KeyValueHeap(std::move(sources), scan.reversed, context);
}

FileUse StoreScanner::use_of(const StoreFile& file, CacheUse cache_use, ReadContext& context) const {
  const FileInfo& info = file.info();
  if (info.cell_count == 0) return FileUse::skipped_by_key_range;
  if (info.min_timestamp >= scan_->time_range.max || info.max_timestamp < scan_->time_range.min) {
    return FileUse::skipped_by_time_range;
  }
  if (matcher_.expiry().is_gone(info.max_timestamp)) return FileUse::skipped_as_expired;
  if (!overlaps_rows(file)) return FileUse::skipped_by_key_range;
  const auto key = bloom_key_for(*scan_, matcher_.qualifiers(), info);
  if (!key) return FileUse::read;
  return general_bloom_may_contain(file, *key, cache_use, context) ? FileUse::read_after_bloom_maybe
                                                                   : FileUse::skipped_by_bloom;
}

// As in HBase, both of the scan's bounds count as included here.
bool StoreScanner::overlaps_rows(const StoreFile& file) const {
  const BytesView lowest = scan_->reversed ? scan_->stop_row : scan_->start_row;
  const BytesView highest = scan_->reversed ? scan_->start_row : scan_->stop_row;
  if (file.info().last_row < lowest || (!file.until_row().empty() && file.until_row() <= lowest)) return false;
  return highest.empty() || (file.info().first_row <= highest && file.from_row() <= highest);
}

void StoreScanner::seek_to_start(Source& source, ReadContext& context) const {
  const BytesView row = scan_->start_row;
  const bool starts_on_row = scan_->include_start || row.empty();
  if (scan_->reversed) {
    source.seek_to_previous_row(starts_on_row && !row.empty() ? BytesView(key_after(row)) : row, context);
  } else if (!starts_on_row) {
    source.seek_past_row(row, context);
  } else if (matcher_.names_columns()) {
    source.start_row_lazily(row, matcher_.qualifiers().front().empty(), context);
  } else {
    source.seek(first_on_row(row), context);
  }
}

void StoreScanner::examine(Filter& filter, std::vector<Cell>* found, ReadContext& context) {
  if (filter && filter->filter_all_remaining()) return heap_.close();
  const CellView& cell = *peek();
  if (heap_.top()->position() == Source::Position::on_cell) {
    heap_.count_cell_read();
    ++context.report.cost.cells_read;
  }
  const Match match = matcher_.match(cell, filter);
  if (match.include && found != nullptr) {
    found->push_back(cell.to_cell());
    if (filter) filter->transform_cell(found->back());
  }
  switch (match.next) {
    case Match::Next::cell: heap_.next(context); break;
    case Match::Next::key: heap_.seek(just_after(cell), false, context); break;
    case Match::Next::column: heap_.seek(matcher_.key_for_next_column(cell), matcher_.names_columns(), context); break;
    case Match::Next::row: leave_row(cell.row, context); break;
    case Match::Next::hint: follow_hint(cell, filter, context); break;
  }
  if (filter && filter->filter_all_remaining()) heap_.close();
}

// After the last row it reads no further, which might cost a block.
void StoreScanner::leave_row(BytesView row, ReadContext& context) {
  if (!scan_->stop_row.empty() && row == scan_->stop_row) {
    heap_.close();
  } else {
    heap_.seek_past_row(row, context);
  }
}

void StoreScanner::skip_to_row(BytesView row, ReadContext& context) {
  if (peek() != nullptr && peek()->row < row) heap_.seek(first_on_row(row), false, context);
}

// As in HBase, a reversed scan follows only hints that lead to an earlier row.
void StoreScanner::follow_hint(const CellView& cell, Filter& filter, ReadContext& context) {
  const std::optional<SeekHint> hint = filter->next_cell_hint(cell);
  if (!hint) return heap_.next(context);
  CellView key = hint->view();
  // This store's place in the hinted row is its start if the hint names an earlier family, and its end if a later one.
  if (key.family < cell.family) key = first_on_row(key.row);
  const Bytes next_row = key.family > cell.family && !scan_->reversed ? key_after(key.row) : Bytes();
  if (!next_row.empty()) key = first_on_row(next_row);

  const bool lies_ahead = scan_->reversed ? !key.row.empty() && key.row < cell.row : compare_keys(key, cell) > 0;
  if (!lies_ahead) return heap_.next(context);
  heap_.seek(key, false, context);
}

bool StoreScanner::pins(std::string_view file_name) const {
  return std::ranges::any_of(heap_.sources(), [&](const Source& source) {
    return source.file_cursor() != nullptr && source.file_cursor()->file().name() == file_name;
  });
}

// The memstores come first, as one, and then the files from the newest to the oldest.
void StoreScanner::list_visits(BytesView region_start, std::vector<FileVisit>& visits) const {
  const FileVisit blank{Bytes(region_start), store_.family().name};
  auto source = heap_.sources().rbegin();
  visits.push_back(blank);
  for (; source != heap_.sources().rend() && source->file_cursor() == nullptr; ++source) {
    visits.back().cells_read += source->cells_read();
  }
  for (std::size_t index = uses_.size(); index-- > 0;) {
    FileVisit& visit = visits.emplace_back(blank);
    visit.file = store_.files()[index].name();
    visit.use = uses_[index];
    if (!is_read(visit.use)) continue;
    visit.data_blocks = source->file_cursor()->data_blocks();
    visit.cache_hits = source->file_cursor()->cache_hits();
    visit.cells_read = source->cells_read();
    if (visit.data_blocks == 0) visit.use = FileUse::spared_by_lazy_seek;
    ++source;
  }
}

}  // namespace regionlab::store
