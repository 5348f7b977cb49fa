#include "engine/store/policy/compaction_policy.h"

#include <algorithm>

#include "base/random.h"
#include "engine/store/policy/date_tiered.h"
#include "engine/store/policy/file_runs.h"

namespace regionlab::store {
namespace {

bool has_references(Files files) { return std::ranges::any_of(files, &FileFacts::reference); }
bool is_date_tiered(const RegionSettings& settings) { return settings.store_engine == "DateTieredStoreEngine"; }

// FIFO never merges, except to rid a daughter region of its references.
bool acts_as_fifo(const StoreFacts& store, const RegionSettings& settings) {
  return settings.compaction_policy == "FIFOCompactionPolicy" && !has_references(store.files);
}

FilePositions fifo_victims(const StoreFacts& store) {
  const auto ttl = file_ttl(store);
  FilePositions victims;
  for (std::size_t position = 0; position < store.files.size(); ++position) {
    const FileFacts& file = store.files[position];
    const bool expired = ttl && file.max_timestamp <= store.now - *ttl;
    if (!file.compacting && (file.cells == 0 || expired)) victims.push_back(position);
  }
  return victims;
}

// Rewriting a lone file gains nothing, unless it holds expired cells or lies on other hosts.
std::optional<MajorCause> gain_of_major(Files files, const StoreFacts& store, const RegionSettings& settings) {
  if (files.size() > 1) return MajorCause::age;
  const FileFacts& file = files.front();
  if (const auto ttl = file_ttl(store); ttl && file.min_timestamp < store.now - *ttl) return MajorCause::expired_cells;
  if (file.from_all_files && file.locality < settings.min_locality_to_skip_major) return MajorCause::low_locality;
  return {};
}

std::optional<MajorDue> major_due_for(Files files, const StoreFacts& store, const RegionSettings& settings) {
  if (files.empty() || settings.major_compaction_period == 0_s) return {};
  // Seeded by a file's name, so that a store keeps its jitter however often it is asked, and across restarts.
  const double draw = Random(0, files.front().name).fraction();
  const Duration period =
      settings.major_compaction_period.scaled(1 + settings.major_compaction_jitter * (1 - 2 * draw));
  const Duration age =
      Duration::from_millis(store.now - std::ranges::min_element(files, {}, &FileFacts::created)->created);
  if (age <= period) return {};
  const auto gain =
      is_date_tiered(settings) ? gain_of_tiered_major(files, store, settings) : gain_of_major(files, store, settings);
  return gain.transform([&](MajorCause cause) { return MajorDue{cause, age, period}; });
}

Files newer_than_compacting(Files files) {
  return {std::ranges::find_if(files.rbegin(), files.rend(), &FileFacts::compacting).base(), files.end()};
}

Files without_leading_large(Files files, const RegionSettings& settings) {
  const auto fits = [&](const FileFacts& file) { return file.reference || file.size <= settings.compaction_max_size; };
  return {std::ranges::find_if(files, fits), files.end()};
}

Run minor_run(Files candidates, Timestamp now, bool maybe_stuck, const RegionSettings& settings) {
  if (is_date_tiered(settings)) return run_in_window(candidates, now, maybe_stuck, settings);
  if (settings.compaction_policy == "RatioBasedCompactionPolicy") return first_in_ratio(candidates, settings);
  return explore(candidates, fewest_files(settings), maybe_stuck, settings);
}

Selection select_sorted(const StoreFacts& store, const RegionSettings& settings, CompactionRequest request) {
  const std::int64_t compacting = std::ranges::count_if(store.files, &FileFacts::compacting);
  const std::int64_t files_afterwards = std::ssize(store.files) - compacting + (compacting > 0 ? 1 : 0);
  const bool forced = request.force_major && compacting == 0 && !store.files.empty();
  const Files candidates =
      forced ? Files(store.files) : without_leading_large(newer_than_compacting(store.files), settings);
  Selection selection{.candidates = std::ssize(candidates),
                      .maybe_stuck = files_afterwards >= settings.blocking_store_files};

  // Only a user's major compaction may take more than hbase.hstore.compaction.max files.
  const bool unlimited = forced && request.by_user;
  const bool trying_major = unlimited || (selection.candidates < settings.compaction_max_files &&
                                          (forced || major_due_for(candidates, store, settings)));
  const bool takes_all = trying_major || has_references(candidates);
  Run run{SelectionReason::references, candidates};
  if (trying_major) run.reason = forced ? SelectionReason::requested_major : SelectionReason::periodic_major;
  if (!takes_all) run = minor_run(candidates, store.now, selection.maybe_stuck, settings);
  if (takes_all && is_date_tiered(settings)) selection.boundaries = window_boundaries(candidates, store.now, settings);

  selection.reason = run.reason;
  for (const FileFacts& file : run.files) {
    if (!unlimited && std::ssize(selection.files) == settings.compaction_max_files) break;
    selection.files.push_back(static_cast<std::size_t>(&file - store.files.data()));
  }
  selection.all_files = !store.files.empty() && selection.files.size() == store.files.size();
  selection.major = trying_major && selection.all_files;
  return selection;
}

Selection select_fifo(const StoreFacts& store) {
  Selection selection{.files = fifo_victims(store), .candidates = std::ssize(store.files)};
  selection.reason = selection.files.empty() ? SelectionReason::none_expired : SelectionReason::expired;
  return selection;
}

}  // namespace

bool needs_compaction(const StoreFacts& store, const RegionSettings& settings) {
  if (is_date_tiered(settings)) return !run_in_window(store.files, store.now, true, settings).files.empty();
  if (acts_as_fifo(store, settings)) return !fifo_victims(store).empty();
  return std::ranges::count(store.files, false, &FileFacts::compacting) >= fewest_files(settings);
}

FilePositions expired_files(const StoreFacts& store, const RegionSettings& settings) {
  const auto ttl = file_ttl(store);
  FilePositions expired;
  if (!ttl || !settings.delete_expired_files) return expired;
  // The newest file stays, because it records the store's highest sequence id.
  for (std::size_t position = 0; position + 1 < store.files.size(); ++position) {
    const FileFacts& file = store.files[position];
    if (!file.compacting && file.max_timestamp < store.now - *ttl) expired.push_back(position);
  }
  return expired;
}

std::optional<MajorDue> major_compaction_due(const StoreFacts& store, const RegionSettings& settings) {
  return acts_as_fifo(store, settings) ? std::nullopt : major_due_for(store.files, store, settings);
}

Selection select_compaction(const StoreFacts& store, const RegionSettings& settings, CompactionRequest request) {
  Selection selection = acts_as_fifo(store, settings) ? select_fifo(store) : select_sorted(store, settings, request);
  for (const std::size_t position : selection.files) {
    selection.size += store.files[position].size;
    selection.largest = std::max(selection.largest, store.files[position].size);
  }
  selection.large = selection.size > settings.large_compaction_size;
  return selection;
}

std::int64_t compaction_priority(std::int64_t files, const RegionSettings& settings) {
  const std::int64_t priority = settings.blocking_store_files - files;
  return priority == kUserPriority ? priority + 1 : priority;
}

double compaction_pressure(std::int64_t files, const RegionSettings& settings) {
  const std::int64_t backlog = std::max<std::int64_t>(files - fewest_files(settings), 0);
  const std::int64_t room = std::max<std::int64_t>(settings.blocking_store_files - fewest_files(settings), 1);
  return static_cast<double>(backlog) / static_cast<double>(room);
}

std::optional<std::int64_t> compaction_throughput(double pressure, const ServerSettings& settings) {
  if (pressure > 1) return {};
  const auto span = static_cast<double>(settings.compaction_throughput_higher - settings.compaction_throughput_lower);
  return settings.compaction_throughput_lower + static_cast<std::int64_t>(span * pressure);
}

}  // namespace regionlab::store
