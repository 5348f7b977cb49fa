// Dates, always in UTC, over the whole range of a timestamp.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace regionlab {

inline constexpr std::string_view kRubyTimeFormat = "%Y-%m-%d %H:%M:%S %z";

struct CivilTime {
  std::int64_t year = 1970;
  std::int64_t month = 1, day = 1, hour = 0, minute = 0, second = 0, millisecond = 0;
};

CivilTime civil_time(std::int64_t millis);
// Nothing if a field is out of range.
std::optional<std::int64_t> millis_of(const CivilTime& time);

// Ruby's strftime.
std::string format_time(std::int64_t millis, std::string_view format);

// With the pattern of a Java SimpleDateFormat, whose numeric fields are known.
std::string format_java_time(std::int64_t millis, std::string_view pattern);
std::optional<CivilTime> parse_java_time(std::string_view written, std::string_view pattern);

// As HBase's shell prints a cell's timestamp, which leaves out seconds and milliseconds that are zero.
std::string format_timestamp(std::int64_t millis);

}  // namespace regionlab
