#include "lab/journal/histogram.h"

#include <algorithm>
#include <bit>

namespace regionlab {
namespace {

// A bucket is a latency's leading one, the five bits after it, and how far they were shifted.
constexpr int kPrecision = 5;

std::uint32_t index_of(Duration latency) {
  const auto nanos = static_cast<std::uint64_t>(latency.nanos);
  const int shift = std::max(0, static_cast<int>(std::bit_width(nanos)) - kPrecision - 1);
  return static_cast<std::uint32_t>((static_cast<std::uint64_t>(shift) << kPrecision) + (nanos >> shift));
}

Duration middle_of(std::uint32_t index) {
  const std::uint32_t shift = std::max(index >> kPrecision, 1U) - 1;
  const std::int64_t width = std::int64_t{1} << shift;
  return {(index - (shift << kPrecision)) * width + width / 2};
}

}  // namespace

void Histogram::add(Duration latency) {
  add_to(index_of(latency), 1);
  worst_ = std::max(worst_, latency);
}

Histogram& Histogram::operator+=(const Histogram& more) {
  for (const Bucket& bucket : more.buckets_) add_to(bucket.index, bucket.count);
  worst_ = std::max(worst_, more.worst_);
  return *this;
}

void Histogram::add_to(std::uint32_t index, std::uint32_t count) {
  auto place = std::ranges::lower_bound(buckets_, index, {}, &Bucket::index);
  if (place == buckets_.end() || place->index != index) place = buckets_.insert(place, {.index = index});
  place->count += count;
  count_ += count;
}

Duration Histogram::percentile(double share) const {
  std::int64_t seen = 0;
  for (const Bucket& bucket : buckets_) {
    seen += bucket.count;
    if (seen == count_) break;
    if (static_cast<double>(seen) >= share * static_cast<double>(count_)) return middle_of(bucket.index);
  }
  return worst_;
}

}  // namespace regionlab
