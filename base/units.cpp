#include "base/units.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <span>

#include "base/strings.h"

namespace regionlab {
namespace {

struct Unit {
  std::string_view spellings;  // the first is the one printed
  double size;
};

constexpr std::array<Unit, 7> kTimeUnits{{{"ns", 1},
                                          {"µs|us|μs", 1e3},
                                          {"ms|msec|millis|millisecond|milliseconds|毫秒", 1e6},
                                          {"s|sec|secs|second|seconds|秒", 1e9},
                                          {"min|m|mins|minute|minutes|分|分钟", 60e9},
                                          {"h|hr|hrs|hour|hours|小时", 3600e9},
                                          {"d|day|days|天", 86400e9}}};

constexpr std::array<Unit, 5> kSizeUnits{
    {{"B|byte|bytes", 1}, {"KB|k|kib", 0x1p10}, {"MB|m|mib", 0x1p20}, {"GB|g|gib", 0x1p30}, {"TB|t|tib", 0x1p40}}};

std::optional<double> size_of_unit(std::string_view name, std::span<const Unit> units) {
  for (const Unit& unit : units) {
    for (const std::string_view spelling : split(unit.spellings, '|')) {
      if (to_lower(spelling) == to_lower(name)) return unit.size;
    }
  }
  return std::nullopt;
}

// Adds up terms such as "1h" and "30m". `bare` is the unit of a lone number.
std::optional<double> parse_quantity(std::string_view text, std::span<const Unit> units, std::optional<double> bare) {
  constexpr std::string_view kDigits = "0123456789.";
  std::optional<double> total;
  for (text = trim(text); !text.empty();) {
    double number = 0;
    const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || !kDigits.contains(text.front())) return std::nullopt;
    text.remove_prefix(static_cast<std::size_t>(rest - text.data()));
    const std::string_view name = text.substr(0, text.find_first_of(kDigits));
    text.remove_prefix(name.size());
    const bool alone = name.empty() && text.empty() && !total;
    if (alone && number == 0) return 0;
    const std::optional<double> unit = alone ? bare : size_of_unit(trim(name), units);
    if (!unit) return std::nullopt;
    total = total.value_or(0) + number * *unit;
  }
  return total;
}

// Three significant digits of the largest unit that fits.
std::string format_quantity(double quantity, std::span<const Unit> units) {
  const Unit* unit = &units.front();
  for (const Unit& larger : units) {
    if (std::abs(quantity) >= larger.size) unit = &larger;
  }
  const double number = quantity / unit->size;
  const std::string digits = std::abs(number) >= 99.95 ? fmt::format("{:.0f}", number) : fmt::format("{:.3g}", number);
  return digits + ' ' + std::string(split(unit->spellings, '|').front());
}

std::int64_t nearest(double positive) { return static_cast<std::int64_t>(positive * 2 + 1) / 2; }

}  // namespace

std::optional<Duration> parse_duration(std::string_view text, std::optional<Duration> bare_unit) {
  constexpr double kFiftyYears = 50 * 365 * 86400e9;
  const auto nanos =
      parse_quantity(text, kTimeUnits, bare_unit.transform([](Duration d) { return static_cast<double>(d.nanos); }));
  if (!nanos || *nanos > kFiftyYears) return std::nullopt;
  return Duration{nearest(*nanos)};
}

std::optional<std::int64_t> parse_size(std::string_view text) {
  // Java's Long.MAX_VALUE is how HBase's settings say "no limit"; a double cannot hold it.
  if (const auto whole = parse_integer(text)) return *whole >= 0 ? whole : std::nullopt;
  const auto bytes = parse_quantity(text, kSizeUnits, 1);
  if (!bytes || *bytes > 0x1p60) return std::nullopt;
  return nearest(*bytes);
}

std::string format_duration(Duration duration) {
  return duration.nanos == 0 ? "0 s" : format_quantity(static_cast<double>(duration.nanos), kTimeUnits);
}

std::string format_size(std::int64_t bytes) { return format_quantity(static_cast<double>(bytes), kSizeUnits); }

std::string format_count(std::int64_t count) { return fmt::format("{}", fmt::group_digits(count)); }

}  // namespace regionlab
