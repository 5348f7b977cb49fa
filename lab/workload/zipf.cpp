#include "lab/workload/zipf.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numbers>

namespace regionlab {
namespace {

// The C library's log and exp round differently from one system to the next. These use only + - * /, which IEEE 754
// fixes to the last bit.

constexpr int kMantissaBits = 52;
constexpr std::int64_t kExponentBias = 1023;

double polynomial(const std::array<double, 12>& highest_first, double x) {
  double sum = 0;
  for (const double coefficient : highest_first) sum = sum * x + coefficient;
  return sum;
}

double power_of_two(std::int64_t exponent) {
  return std::bit_cast<double>((exponent + kExponentBias) << kMantissaBits);
}

// ln x = k ln 2 + 2 artanh((m - 1) / (m + 1)), where x = m 2^k and m is near 1.
double logarithm(double x) {
  static constexpr std::array<double, 12> kSeries{1. / 23, 1. / 21, 1. / 19, 1. / 17, 1. / 15, 1. / 13,
                                                  1. / 11, 1. / 9,  1. / 7,  1. / 5,  1. / 3,  1};
  const std::int64_t twos = (std::bit_cast<std::int64_t>(x * std::numbers::sqrt2) >> kMantissaBits) - kExponentBias;
  const double mantissa = x * power_of_two(-twos);
  const double ratio = (mantissa - 1) / (mantissa + 1);
  return static_cast<double>(twos) * std::numbers::ln2 + 2 * ratio * polynomial(kSeries, ratio * ratio);
}

// e^x = 2^k e^r, where r is small enough for a few terms of Taylor's series.
double exponential(double x) {
  static constexpr std::array<double, 12> kSeries{1. / 39916800, 1. / 3628800, 1. / 362880, 1. / 40320,
                                                  1. / 5040,     1. / 720,     1. / 120,    1. / 24,
                                                  1. / 6,        1. / 2,       1,           1};
  x = std::clamp(x, -700.0, 700.0);
  const auto twos = static_cast<std::int64_t>(x * std::numbers::log2e + (x < 0 ? -0.5 : 0.5));
  return power_of_two(twos) * polynomial(kSeries, x - static_cast<double>(twos) * std::numbers::ln2);
}

// Near an exponent of 1 the area's formula divides zero by zero, and its limit is the logarithm.
bool is_harmonic(double exponent) { return exponent > 1 - 1e-6 && exponent < 1 + 1e-6; }

}  // namespace

Zipf::Zipf(std::int64_t ranks, double exponent)
    : ranks_(static_cast<double>(ranks)),
      exponent_(is_harmonic(exponent) ? 1 : exponent),
      least_area_(area_up_to(1.5) - 1),
      most_area_(area_up_to(ranks_ + 0.5)),
      sure_distance_(2 - rank_at(area_up_to(2.5) - weight(2))) {}

double Zipf::weight(double rank) const { return exponential(-exponent_ * logarithm(rank)); }

double Zipf::area_up_to(double rank) const {
  const double rise = 1 - exponent_;
  return rise == 0 ? logarithm(rank) : (exponential(rise * logarithm(rank)) - 1) / rise;
}

double Zipf::rank_at(double area) const {
  const double rise = 1 - exponent_;
  return exponential(rise == 0 ? area : logarithm(std::max(1 + rise * area, 1e-300)) / rise);
}

std::int64_t Zipf::draw(Random& random) const {
  while (true) {
    const double area = least_area_ + random.fraction() * (most_area_ - least_area_);
    const double point = rank_at(area);
    const auto rank = static_cast<std::int64_t>(std::clamp(point + 0.5, 1.0, ranks_));
    const auto middle = static_cast<double>(rank);
    if (middle - point <= sure_distance_ || area >= area_up_to(middle + 0.5) - weight(middle)) return rank;
  }
}

}  // namespace regionlab
