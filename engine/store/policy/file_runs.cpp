#include "engine/store/policy/file_runs.h"

#include <algorithm>

namespace regionlab::store {
namespace {

// HBase reads the ratio as a float. 1.2 then becomes a little more, which lets an exact tie pass.
bool within_ratio(std::int64_t file, std::int64_t others, const RegionSettings& settings) {
  return static_cast<double>(file) <= static_cast<double>(others) * static_cast<float>(settings.compaction_ratio);
}

struct SizedRun {
  Files files;
  std::int64_t size = 0;

  double files_per_byte() const { return static_cast<double>(files.size()) / static_cast<double>(size); }
};

// A store that is about to block wants to lose files cheaply; any other wants to lose many.
bool is_better(const SizedRun& run, const SizedRun& best, bool maybe_stuck) {
  constexpr double kWorthReplacing = 1.05;
  if (maybe_stuck && best.size > 0 && run.size > 0)
    return run.files_per_byte() > best.files_per_byte() * kWorthReplacing;
  return run.files.size() == best.files.size() ? run.size < best.size : run.files.size() > best.files.size();
}

}  // namespace

std::int64_t total_size(Files files) {
  std::int64_t size = 0;
  for (const FileFacts& file : files) size += file.size;
  return size;
}

std::int64_t fewest_files(const RegionSettings& settings) {
  return std::max<std::int64_t>(settings.compaction_min_files, 2);
}

std::optional<std::int64_t> file_ttl(const StoreFacts& store) {
  if (store.ttl_seconds == kForever || store.min_versions > 0) return {};
  return std::int64_t{store.ttl_seconds} * 1000;
}

Run explore(Files candidates, std::int64_t fewest, bool maybe_stuck, const RegionSettings& settings) {
  if (std::ssize(candidates) < fewest) return {SelectionReason::too_few_files};
  SizedRun best;
  SizedRun smallest;
  for (Files rest = candidates; !rest.empty(); rest = rest.subspan(1)) {
    SizedRun run;
    std::int64_t largest = 0;
    while (std::ssize(run.files) < std::min<std::int64_t>(std::ssize(rest), settings.compaction_max_files)) {
      run.files = rest.first(run.files.size() + 1);
      run.size += run.files.back().size;
      largest = std::max(largest, run.files.back().size);
      if (std::ssize(run.files) < fewest) continue;
      if (smallest.files.empty() || run.size < smallest.size) smallest = run;
      const bool passes =
          run.size < settings.compaction_min_size || within_ratio(largest, run.size - largest, settings);
      if (passes && run.size <= settings.compaction_max_size && is_better(run, best, maybe_stuck)) best = run;
    }
  }
  if (!best.files.empty()) {
    const bool tested = best.size >= settings.compaction_min_size;
    return {tested ? SelectionReason::in_ratio : SelectionReason::under_min_size, best.files};
  }
  if (maybe_stuck && !smallest.files.empty()) return {SelectionReason::stuck, smallest.files};
  return {SelectionReason::none_in_ratio};
}

Run first_in_ratio(Files candidates, const RegionSettings& settings) {
  if (std::ssize(candidates) < fewest_files(settings)) return {SelectionReason::too_few_files};
  for (Files rest = candidates; std::ssize(rest) >= fewest_files(settings); rest = rest.subspan(1)) {
    const std::int64_t oldest = rest.front().size;
    const Files run = rest.first(std::min(rest.size(), static_cast<std::size_t>(settings.compaction_max_files)));
    if (within_ratio(oldest, total_size(run) - oldest, settings)) return {SelectionReason::in_ratio, rest};
    if (oldest <= settings.compaction_min_size) return {SelectionReason::under_min_size, rest};
  }
  return {SelectionReason::none_in_ratio};
}

}  // namespace regionlab::store
