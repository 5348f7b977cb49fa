// Dates, always in UTC, over the whole range of a timestamp.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace regionlab::shell {

inline constexpr std::string_view kRubyTimeFormat = "%Y-%m-%d %H:%M:%S %z";

struct CivilTime {
  std::int64_t year = 1970;
  std::int64_t month = 1, day = 1, hour = 0, minute = 0, second = 0, millisecond = 0;
};

CivilTime civil_time(std::int64_t millis);
// Throws ScriptError if a field is out of range.
std::int64_t millis_of(const CivilTime& time);

// Ruby's strftime.
std::string format_time(std::int64_t millis, std::string_view format);

// With the pattern of a Java SimpleDateFormat, whose numeric fields are known. parse_java_time throws ScriptError.
std::string format_java_time(std::int64_t millis, std::string_view pattern);
std::int64_t parse_java_time(std::string_view written, std::string_view pattern);

// As HBase's shell prints a cell's timestamp, which leaves out seconds and milliseconds that are zero.
std::string format_timestamp(std::int64_t millis);

}  // namespace regionlab::shell
