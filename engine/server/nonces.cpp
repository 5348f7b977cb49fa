#include "engine/server/nonces.h"

#include <algorithm>
#include <iterator>
#include <utility>

namespace regionlab::server {
namespace {

constexpr std::size_t kUnsortedLimit = 64;

}  // namespace

void Nonces::remember(Nonce nonce, SequenceId edit, Time now, Duration grace_period) {
  newest_.push_back({nonce, edit, now + grace_period});
  if (newest_.size() < kUnsortedLimit) return;
  Run run = std::exchange(newest_, {});
  std::ranges::stable_sort(run, {}, &Entry::nonce);
  while (!sorted_runs_.empty() && sorted_runs_.back()->size() < 4 * run.size()) {
    Run merged;
    merged.reserve(run.size() + sorted_runs_.back()->size());
    std::ranges::merge(run, *sorted_runs_.back(), std::back_inserter(merged), {}, &Entry::nonce, &Entry::nonce);
    std::erase_if(merged, [&](const Entry& entry) { return entry.expires < now; });
    run = std::move(merged);
    sorted_runs_.pop_back();
  }
  sorted_runs_.push_back(std::make_shared<const Run>(std::move(run)));
}

std::optional<SequenceId> Nonces::find(Nonce nonce, Time now) const {
  const auto is_match = [&](const Entry& entry) { return entry.nonce == nonce && entry.expires >= now; };
  if (const auto found = std::ranges::find_if(newest_, is_match); found != newest_.end()) return found->edit;
  for (const auto& run : sorted_runs_) {
    const auto found = std::ranges::lower_bound(*run, nonce, {}, &Entry::nonce);
    if (found != run->end() && is_match(*found)) return found->edit;
  }
  return std::nullopt;
}

}  // namespace regionlab::server
