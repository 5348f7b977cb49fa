#include "gui/model/chronicle/store_history.h"

#include <algorithm>

#include "base/strings.h"
#include "gui/model/chronicle/event_ids.h"

namespace regionlab::gui {
namespace {

constexpr std::string_view kUpheavals[] = {"flush_started", "compaction_started", "wal_replay_started",
                                           "split_started"};

}  // namespace

void StoreHistory::take(const Event& event) {
  for (const Field& field : event.fields) {
    const auto* named = std::get_if<RegionInfo>(&field.value);
    if (named == nullptr) continue;
    Known& known = regions_[named->id];
    if (known.events.empty()) add_to_pieces(known.info = *named);
    known.events.push_back(event.id);
    known.kinds.push_back(find_event_kind(event.kind));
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

void StoreHistory::add_to_pieces(const RegionInfo& region) {
  Pieces& pieces = pieces_[region.table];
  pieces.try_emplace({});
  const auto cut_at = [&](const Bytes& key) {
    return pieces.try_emplace(key, std::prev(pieces.upper_bound(key))->second).first;
  };
  const auto end = region.end_key.empty() ? pieces.end() : cut_at(region.end_key);
  for (auto piece = cut_at(region.start_key); piece != end; ++piece) piece->second.push_back(region.id);
}

void StoreHistory::forget_after(EventId last) {
  for (auto& [id, known] : regions_) {
    drop_after(last, known.events);
    known.kinds.resize(known.events.size());
  }
  if (std::erase_if(regions_, [](const auto& entry) { return entry.second.events.empty(); }) > 0) {
    pieces_.clear();
    for (const auto& [id, known] : regions_) add_to_pieces(known.info);
  }
  drop_after(last, upheavals_);
  drop_after(last, splits_);
  std::erase_if(makers_, [&](const auto& entry) { return entry.second > last; });
  for (auto& [table, totals] : totals_)
    totals.erase(std::ranges::upper_bound(totals, last, {}, &Total::after), totals.end());
}

const RegionInfo* StoreHistory::region(RegionId id) const {
  const auto found = regions_.find(id);
  return found == regions_.end() ? nullptr : &found->second.info;
}

std::span<const EventId> StoreHistory::events_of(RegionId region, const Journal& until) const {
  const auto found = regions_.find(region);
  return found == regions_.end() ? std::span<const EventId>{} : events_until(until, found->second.events);
}

const Event* StoreHistory::latest(RegionId region, std::initializer_list<std::string_view> kinds,
                                  const Journal& until) const {
  const std::span<const EventId> events = events_of(region, until);
  if (events.empty()) return nullptr;
  std::vector<const EventKind*> wanted;
  for (const std::string_view kind : kinds) wanted.push_back(find_event_kind(kind));
  const auto seen = std::span(regions_.at(region).kinds).first(events.size());
  const auto found = std::find_first_of(seen.rbegin(), seen.rend(), wanted.begin(), wanted.end());
  return found == seen.rend() ? nullptr : &until.event(*(events.rbegin() + (found - seen.rbegin())));
}

std::span<const EventId> StoreHistory::upheavals(const Journal& until) const { return events_until(until, upheavals_); }

std::span<const EventId> StoreHistory::splits(const Journal& until) const { return events_until(until, splits_); }

std::vector<RegionId> StoreHistory::regions_with(const TableName& table, BytesView row) const {
  const auto found = pieces_.find(table);
  return found == pieces_.end() ? std::vector<RegionId>{} : std::prev(found->second.upper_bound(row))->second;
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
