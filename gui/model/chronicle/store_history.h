// An index of what a branch's journal says about stores: each region's flushes, compactions and splits, and which event
// wrote each file. Like the chronicle it may reach beyond the playhead, so questions say up to which event they ask.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "lab/journal/catalog.h"
#include "lab/journal/journal.h"

namespace regionlab::gui {

// The size of the store files that a table's regions have written.
struct BytesWritten {
  std::int64_t flushed = 0, compacted = 0;
};

class StoreHistory {
 public:
  // Every event, in order.
  void take(const Event& event);
  void forget_after(EventId last);

  // Null unless an event has named the region.
  const RegionInfo* region(RegionId id) const;
  // All events that name the region, details too, oldest first.
  std::span<const EventId> events_of(RegionId region, const Journal& until) const;
  // The latest of those that is of one of these kinds, or null.
  const Event* latest(RegionId region, std::initializer_list<std::string_view> kinds, const Journal& until) const;
  // Of user tables: each start of a flush, compaction, replay or split.
  std::span<const EventId> upheavals(const Journal& until) const;
  // Of user tables: each `split_started`.
  std::span<const EventId> splits(const Journal& until) const;
  // Every region of the table that holds or ever held the row.
  std::vector<RegionId> regions_with(const TableName& table, BytesView row) const;

  // The `flush_written` or `compaction_finished` that made a file, or null.
  const Event* maker_of(const std::string& file, const Journal& until) const;
  BytesWritten bytes_written(const TableName& table, const Journal& until) const;

 private:
  struct Known {
    RegionInfo info;
    std::vector<EventId> events;
    std::vector<const EventKind*> kinds;  // of those, so that a search need not visit them
  };
  struct Total {
    EventId after = 0;
    BytesWritten bytes;
  };

  // A table's keys, cut wherever a region ever began or ended. By its first key, each piece has the regions over it.
  using Pieces = std::map<Bytes, std::vector<RegionId>, std::less<>>;

  void add_to_pieces(const RegionInfo& region);

  std::map<RegionId, Known> regions_;
  std::map<TableName, Pieces> pieces_;
  std::vector<EventId> upheavals_, splits_;
  std::unordered_map<std::string, EventId> makers_;
  std::map<TableName, std::vector<Total>> totals_;
};

// The names or sizes that an event lists in one field.
std::vector<std::string_view> listed_in(const Event& event, std::string_view field);

}  // namespace regionlab::gui
