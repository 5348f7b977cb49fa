// Reads one store: picks the files worth reading, merges them with the memstores, and puts each cell to the matcher.
#pragma once

#include <string_view>
#include <vector>

#include "engine/store/read/key_value_heap.h"
#include "engine/store/read/query_matcher.h"
#include "engine/store/store.h"

namespace regionlab::store {

class StoreScanner {
 public:
  // The scan must outlive it and its copies. The qualifiers are as for QueryMatcher.
  StoreScanner(Store store, const Scan& scan, std::vector<BytesView> qualifiers, ReadContext& context);

  // The next cell to be examined, or null. It may be a key that a Bloom filter stood in for a cell.
  const CellView* peek() const { return heap_.top() != nullptr ? &heap_.top()->cell() : nullptr; }
  bool is_on_row(BytesView row) const { return peek() != nullptr && peek()->row == row; }

  void start_row() { matcher_.start_row(); }
  // Examines the cell at peek() and moves on. If the read wants it, it is added to `found`, unless that is null.
  void examine(Filter& filter, std::vector<Cell>* found, ReadContext& context);
  void leave_row(BytesView row, ReadContext& context);
  // Moves forward, unless it is already at or past the row.
  void skip_to_row(BytesView row, ReadContext& context);

  bool pins(std::string_view file_name) const;
  void list_visits(BytesView region_start, std::vector<FileVisit>& visits) const;

 private:
  FileUse use_of(const StoreFile& file, CacheUse cache_use, ReadContext& context) const;
  bool overlaps_rows(const StoreFile& file) const;
  void seek_to_start(Source& source, ReadContext& context) const;
  void follow_hint(const CellView& cell, Filter& filter, ReadContext& context);

  Store store_;
  const Scan* scan_;
  QueryMatcher matcher_;
  KeyValueHeap heap_;
  std::vector<FileUse> uses_;  // of each of the store's files, if the scan is to be explained
};

}  // namespace regionlab::store
