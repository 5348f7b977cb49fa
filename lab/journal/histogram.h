// Latencies, counted in buckets that are about 3% wide. Only buckets in use take room, so every frame can have several.
#pragma once

#include <cstdint>
#include <vector>

#include "base/units.h"

namespace regionlab {

class Histogram {
 public:
  void add(Duration latency);
  Histogram& operator+=(const Histogram& more);

  std::int64_t count() const { return count_; }
  Duration worst() const { return worst_; }
  // The latency that this share of the samples, from 0 to 1, does not exceed. Zero if there are none.
  Duration percentile(double share) const;
  std::int64_t memory() const { return static_cast<std::int64_t>(buckets_.capacity() * sizeof(Bucket)); }

 private:
  struct Bucket {
    std::uint32_t index = 0;
    std::uint32_t count = 0;
  };

  void add_to(std::uint32_t index, std::uint32_t count);

  std::vector<Bucket> buckets_;  // by index
  std::int64_t count_ = 0;
  Duration worst_;
};

}  // namespace regionlab
