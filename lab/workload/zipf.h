// Draws ranks with probability proportional to 1 / rank^s, in constant time and memory, by rejection-inversion
// (Hörmann and Derflinger, 1996).
#pragma once

#include <cstdint>

#include "base/random.h"

namespace regionlab {

class Zipf {
 public:
  // `ranks` is positive and `exponent` is not negative.
  Zipf(std::int64_t ranks, double exponent);

  // From 1, the most likely, to `ranks`.
  std::int64_t draw(Random& random) const;

 private:
  double weight(double rank) const;
  double area_up_to(double rank) const;
  double rank_at(double area) const;

  double ranks_;
  double exponent_;
  double least_area_;
  double most_area_;
  double sure_distance_;  // a draw this near to its rank needs no test
};

}  // namespace regionlab
