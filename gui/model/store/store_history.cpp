#include "gui/model/store/store_history.h"

#include <algorithm>

#include "base/strings.h"

namespace regionlab::gui {
namespace {

constexpr std::string_view kUpheavals[] = {"flush_started", "compaction_started", "wal_replay_started",
                                           "split_started"};

std::span<const EventId> part_of(const std::vector<EventId>& events, const Journal& until) {
  return {events.begin(), std::ranges::upper_bound(events, until.events().size())};
}

}  // namespace

void StoreHistory::take(const Event& event) {
  for (const Field& field : event.fields) {
    const auto* named = std::get_if<RegionInfo>(&field.value);
    if (named == nullptr) continue;
    Known& known = regions_[named->id];
    if (known.events.empty()) known.info = *named;
    known.events.push_back(event.id);
  }
  const auto* region = event.find<RegionInfo>("region");
  if (region == nullptr) return;
  if (!is_system_table(region->table)) {
    if (std::ranges::contains(kUpheavals, event.kind)) upheavals_.push_back(event.id);
    if (event.kind == "split_started") splits_.push_back(event.id);
  }

  const bool flushed = event.kind == "flush_written";
  if (!flushed && event.kind != "compaction_finished") return;
  for (const std::string_view file : listed_in(event, "output")) makers_[std::string(file)] = event.id;
  std::vector<Total>& totals = totals_[region->table];
  BytesWritten bytes = totals.empty() ? BytesWritten{} : totals.back().bytes;
  (flushed ? bytes.flushed : bytes.compacted) += event.find<ByteSize>("size")->bytes;
  totals.push_back({event.id, bytes});
}

const RegionInfo* StoreHistory::region(RegionId id) const {
  const auto found = regions_.find(id);
  return found == regions_.end() ? nullptr : &found->second.info;
}

std::span<const EventId> StoreHistory::events_of(RegionId region, const Journal& until) const {
  const auto found = regions_.find(region);
  return found == regions_.end() ? std::span<const EventId>{} : part_of(found->second.events, until);
}

const Event* StoreHistory::latest(RegionId region, std::initializer_list<std::string_view> kinds,
                                  const Journal& until) const {
  const std::span<const EventId> events = events_of(region, until);
  const auto found = std::find_if(events.rbegin(), events.rend(),
                                  [&](EventId id) { return std::ranges::contains(kinds, until.event(id).kind); });
  return found == events.rend() ? nullptr : &until.event(*found);
}

std::span<const EventId> StoreHistory::upheavals(const Journal& until) const { return part_of(upheavals_, until); }

std::span<const EventId> StoreHistory::splits(const Journal& until) const { return part_of(splits_, until); }

std::vector<RegionId> StoreHistory::regions_with(const TableName& table, BytesView row) const {
  std::vector<RegionId> holders;
  for (const auto& [id, known] : regions_) {
    if (known.info.table == table && known.info.contains(row)) holders.push_back(id);
  }
  return holders;
}

const Event* StoreHistory::maker_of(const std::string& file, const Journal& until) const {
  const auto found = makers_.find(file);
  return found == makers_.end() || found->second > until.events().size() ? nullptr : &until.event(found->second);
}

BytesWritten StoreHistory::bytes_written(const TableName& table, const Journal& until) const {
  const auto found = totals_.find(table);
  if (found == totals_.end()) return {};
  const auto end = std::ranges::upper_bound(found->second, until.events().size(), {}, &Total::after);
  return end == found->second.begin() ? BytesWritten{} : std::prev(end)->bytes;
}

std::vector<std::string_view> listed_in(const Event& event, std::string_view field) {
  const auto* list = event.find<std::string>(field);
  return list == nullptr || list->empty() ? std::vector<std::string_view>{} : split(*list, ' ');
}

}  // namespace regionlab::gui
