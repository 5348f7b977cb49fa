#include "engine/store/policy/date_tiered.h"

#include <algorithm>
#include <set>

namespace regionlab::store {
namespace {

// Windows that have stopped growing could otherwise reach back to 1970 in their millions.
constexpr std::size_t kMostWindows = 10'000;

// Walks from the window that holds `now` into the past.
class Window {
 public:
  Window(Timestamp now, const RegionSettings& settings)
      : width_(settings.date_tiered_base_window.millis()),
        start_(now / width_ * width_),
        per_tier_(std::max<std::int64_t>(settings.date_tiered_windows_per_tier, 2)) {
    if (settings.date_tiered_max_age > 0_s) cutoff_ = now - settings.date_tiered_max_age.millis();
  }

  Timestamp start() const { return start_; }
  bool is_too_old() const { return start_ + width_ <= cutoff_; }
  // Whether the timestamp belongs in an earlier window.
  bool is_after(Timestamp timestamp) const { return start_ > 0 && timestamp < start_; }

  void step_back() {
    const bool tier_ends = start_ / width_ % per_tier_ == 0;
    if (tier_ends && start_ - width_ * per_tier_ >= cutoff_) width_ *= per_tier_;
    start_ -= width_;
  }

 private:
  std::int64_t width_;
  Timestamp start_;
  std::int64_t per_tier_;
  Timestamp cutoff_ = 0;
};

}  // namespace

Run run_in_window(Files candidates, Timestamp now, bool maybe_stuck, const RegionSettings& settings) {
  std::int64_t fewest = settings.date_tiered_incoming_window_min;
  for (Window window(now, settings); !candidates.empty() && !window.is_too_old(); window.step_back()) {
    // A file of late data goes with the file before it, which keeps each window's files neighbours.
    const auto first =
        std::ranges::find_if(candidates, [&](const FileFacts& file) { return !window.is_after(file.max_timestamp); });
    const Files inside(first, candidates.end());
    candidates = Files(candidates.begin(), first);
    if (std::ssize(inside) >= fewest) {
      const Files run = maybe_stuck ? inside : explore(inside, fewest, false, settings).files;
      if (!run.empty()) return {SelectionReason::time_window, run};
    }
    fewest = fewest_files(settings);
  }
  return {SelectionReason::no_full_window};
}

std::vector<Timestamp> window_boundaries(Files files, Timestamp now, const RegionSettings& settings) {
  const Timestamp oldest = std::ranges::min_element(files, {}, &FileFacts::min_timestamp)->min_timestamp;
  std::vector<Timestamp> boundaries;
  for (Window window(now, settings); window.is_after(oldest) && boundaries.size() < kMostWindows; window.step_back()) {
    boundaries.push_back(window.start());
  }
  std::ranges::reverse(boundaries);
  return boundaries;
}

std::optional<MajorCause> gain_of_tiered_major(Files files, const StoreFacts& store, const RegionSettings& settings) {
  const auto ttl = file_ttl(store);
  const auto boundaries = window_boundaries(files, store.now, settings);
  const auto window_of = [&](Timestamp time) {
    return std::ranges::upper_bound(boundaries, time) - boundaries.begin();
  };
  std::set<std::ptrdiff_t> occupied;
  double local_size = 0;
  for (const FileFacts& file : files) {
    if (ttl && file.min_timestamp <= store.now - *ttl) return MajorCause::expired_cells;
    const std::ptrdiff_t window = window_of(file.max_timestamp);
    const bool alone_in_window = window == window_of(file.min_timestamp) && occupied.insert(window).second;
    if (!file.from_all_files || !alone_in_window) return MajorCause::age;
    local_size += file.locality * static_cast<double>(file.size);
  }
  const bool remote = local_size < settings.min_locality_to_skip_major * static_cast<double>(total_size(files));
  return remote ? std::optional(MajorCause::low_locality) : std::nullopt;
}

}  // namespace regionlab::store
