#include "engine/server/compaction_events.h"

#include <array>

namespace regionlab::server {
namespace {

// In the order of SelectionReason.
constexpr std::array<std::string_view, 12> kCompactionReasons = {
    "select_too_few_files",   "select_none_in_ratio",  "select_no_full_window", "select_none_expired",
    "select_requested_major", "select_periodic_major", "select_references",     "select_under_min_size",
    "select_in_ratio",        "select_stuck",          "select_time_window",    "select_expired"};

EventId record(Context& context, std::string_view kind, const Region& region, const store::Store& store,
               std::vector<Field> fields) {
  fields.insert(fields.begin(), {{"region", region.info()},
                                 {"family", RowKey{store.family().name}},
                                 {"store_files", count_of(store.files().size())}});
  return context.record(kind, std::move(fields));
}

Reason kind_of(const store::Selection& selection) {
  if (selection.major) return {"major"};
  return {selection.all_files ? "minor_of_all_files" : "minor"};
}

std::vector<Field> explain(const store::Store& store, const store::Selection& selection) {
  return {{"kind", kind_of(selection)},
          {"why", Reason{kCompactionReasons.at(static_cast<std::size_t>(selection.reason))}},
          {"files", count_of(selection.files.size())},
          {"size", ByteSize{selection.size}},
          {"largest", ByteSize{selection.largest}},
          {"others", ByteSize{selection.size - selection.largest}},
          {"candidates", selection.candidates},
          {"min_files", store.settings().compaction_min_files},
          {"min_size", ByteSize{store.settings().compaction_min_size}},
          {"ratio", store.settings().compaction_ratio}};
}

}  // namespace

EventId record_compaction_requested(Context& context, const Region& region, const store::Store& store, Reason why) {
  return record(context, "compaction_requested", region, store,
                {{"why", why}, {"min_files", store.settings().compaction_min_files}});
}

void record_expired_files(Context& context, const Region& region, const store::Store& store,
                          std::span<const store::StoreFile> files) {
  std::int64_t size = 0;
  for (const store::StoreFile& file : files) size += file.size();
  record(context, "expired_files_removed", region, store,
         {{"files", count_of(files.size())}, {"size", ByteSize{size}}, {"ttl", 1_s * store.family().ttl_seconds}});
}

void record_compaction_skipped(Context& context, const Region& region, const store::Store& store,
                               const store::Selection& selection) {
  record(context, "compaction_skipped", region, store, explain(store, selection));
}

EventId record_compaction_started(Context& context, const Region& region, const store::Store& store,
                                  const store::Selection& selection) {
  return record(context, "compaction_started", region, store, explain(store, selection));
}

void record_compaction_finished(Context& context, const Region& region, const store::Store& store,
                                const store::Selection& selection, std::span<const store::StoreFile> inputs,
                                const Rewritten& written, Duration took) {
  std::string names;
  std::string sizes;
  for (const store::StoreFile& file : inputs) {
    names.append(names.empty() ? "" : " ").append(file.name());
    sizes.append(sizes.empty() ? "" : " ").append(std::to_string(file.size()));
  }
  record(context, "compaction_finished", region, store,
         {{"kind", kind_of(selection)},
          {"files", count_of(selection.files.size())},
          {"input_size", ByteSize{selection.size}},
          {"size", ByteSize{written.size}},
          {"cells", written.cells},
          {"expired", written.dropped.expired},
          {"surplus_versions", written.dropped.surplus_versions},
          {"deleted", written.dropped.deleted},
          {"markers", written.dropped.markers},
          {"took", took},
          {"inputs", names},
          {"input_sizes", sizes},
          {"output", written.names()}});
}

}  // namespace regionlab::server
