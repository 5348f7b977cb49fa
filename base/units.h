// Virtual time and sizes. Both are integers, so that every machine computes the same run.
#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

namespace regionlab {

struct Duration {
  std::int64_t nanos = 0;

  static constexpr Duration from_millis(std::int64_t millis) { return {millis * 1'000'000}; }
  // Far enough away to never come, and near enough that adding two does not overflow.
  static constexpr Duration forever() { return {std::numeric_limits<std::int64_t>::max() / 4}; }

  constexpr std::int64_t millis() const { return nanos / 1'000'000; }
  constexpr double seconds() const { return static_cast<double>(nanos) / 1e9; }
  constexpr Duration scaled(double factor) const {
    return {static_cast<std::int64_t>(static_cast<double>(nanos) * factor)};
  }

  constexpr auto operator<=>(const Duration&) const = default;
  constexpr Duration operator+(Duration other) const { return {nanos + other.nanos}; }
  constexpr Duration operator-(Duration other) const { return {nanos - other.nanos}; }
  constexpr Duration operator*(std::int64_t factor) const { return {nanos * factor}; }
  constexpr Duration operator/(std::int64_t divisor) const { return {nanos / divisor}; }
  constexpr std::int64_t operator/(Duration divisor) const { return nanos / divisor.nanos; }
  constexpr Duration& operator+=(Duration other) { return *this = *this + other; }

  void serialize(auto& archive) { archive(nanos); }
};

// A moment, as the time since the simulation began.
using Time = Duration;

constexpr Duration operator""_ns(unsigned long long count) { return {static_cast<std::int64_t>(count)}; }
constexpr Duration operator""_us(unsigned long long count) { return operator""_ns(count) * 1000; }
constexpr Duration operator""_ms(unsigned long long count) { return operator""_us(count) * 1000; }
constexpr Duration operator""_s(unsigned long long count) { return operator""_ms(count) * 1000; }
constexpr Duration operator""_min(unsigned long long count) { return operator""_s(count) * 60; }

// As in HBase, a KB is 1,024 bytes.
inline constexpr std::int64_t kKilobyte = 1024;
inline constexpr std::int64_t kMegabyte = 1024 * kKilobyte;
inline constexpr std::int64_t kGigabyte = 1024 * kMegabyte;

// How long `bytes` take at a rate.
constexpr Duration transfer_time(std::int64_t bytes, std::int64_t bytes_per_second) {
  return (1_s).scaled(static_cast<double>(bytes) / static_cast<double>(bytes_per_second));
}

// Reads "250ms", "1.5 s", "2min", "1h30m" or "7d" in any letter case. A bare number counts `bare_unit`, and is refused
// without one, unless it is zero. Negative durations and those over 50 years are refused.
std::optional<Duration> parse_duration(std::string_view text, std::optional<Duration> bare_unit = {});

// Reads "1048576", "64k" or "1.5 MB" in any letter case.
std::optional<std::int64_t> parse_size(std::string_view text);

// For people: "850 µs", "6.2 s", "1.01 MB", "3,412".
std::string format_duration(Duration duration);
std::string format_size(std::int64_t bytes);
std::string format_count(std::int64_t count);

}  // namespace regionlab
