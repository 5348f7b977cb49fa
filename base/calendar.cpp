#include "base/calendar.h"

#include <fmt/compile.h>
#include <fmt/format.h>

#include <chrono>

#include "base/strings.h"

namespace regionlab {
namespace {

constexpr std::int64_t kMillisPerDay = 86'400'000;
// The calendar repeats every 400 years, which lets years beyond std::chrono's be folded into its range.
constexpr std::int64_t kDaysPerEra = 146'097;

constexpr std::string_view kMonths[] = {"January", "February", "March",     "April",   "May",      "June",
                                        "July",    "August",   "September", "October", "November", "December"};
constexpr std::string_view kDaysFromThursday[] = {"Thursday", "Friday",  "Saturday", "Sunday",
                                                  "Monday",   "Tuesday", "Wednesday"};

std::int64_t days_of(std::int64_t millis) { return millis / kMillisPerDay - (millis % kMillisPerDay < 0 ? 1 : 0); }

std::int64_t day_of_year(const CivilTime& time) {
  const std::chrono::year year(static_cast<int>(time.year % 400));
  const std::chrono::sys_days day{year / static_cast<int>(time.month) / static_cast<int>(time.day)};
  return (day - std::chrono::sys_days{year / 1 / 1}).count() + 1;
}

std::string format_field(std::int64_t millis, const CivilTime& time, char letter) {
  const std::string_view weekday = kDaysFromThursday[(days_of(millis) % 7 + 7) % 7];
  switch (letter) {
    case 'Y': return fmt::format("{:04}", time.year);
    case 'y': return fmt::format("{:02}", time.year % 100);
    case 'm': return fmt::format("{:02}", time.month);
    case 'd': return fmt::format("{:02}", time.day);
    case 'j': return fmt::format("{:03}", day_of_year(time));
    case 'H': return fmt::format("{:02}", time.hour);
    case 'I': return fmt::format("{:02}", (time.hour + 11) % 12 + 1);
    case 'M': return fmt::format("{:02}", time.minute);
    case 'S': return fmt::format("{:02}", time.second);
    case 'L': return fmt::format("{:03}", time.millisecond);
    case 's': return std::to_string(millis / 1000);
    case 'p': return time.hour < 12 ? "AM" : "PM";
    case 'B': return std::string(kMonths[time.month - 1]);
    case 'b': return std::string(kMonths[time.month - 1].substr(0, 3));
    case 'A': return std::string(weekday);
    case 'a': return std::string(weekday.substr(0, 3));
    case 'F': return format_time(millis, "%Y-%m-%d");
    case 'T': return format_time(millis, "%H:%M:%S");
    case 'z': return "+0000";
    case 'Z': return "UTC";
    case '%': return "%";
    default: return {'%', letter};
  }
}

// Null if the letter stands for itself.
std::int64_t* java_field(CivilTime& time, char letter) {
  switch (letter) {
    case 'y': return &time.year;
    case 'M': return &time.month;
    case 'd': return &time.day;
    case 'H': return &time.hour;
    case 'm': return &time.minute;
    case 's': return &time.second;
    case 'S': return &time.millisecond;
    default: return nullptr;
  }
}

// "yyyy" from "yyyy-MM". The quotes around a literal, as in 'T', give nothing.
std::string_view take_run(std::string_view& pattern) {
  const std::string_view run = pattern.substr(0, pattern.find_first_not_of(pattern[0]));
  pattern.remove_prefix(run.size());
  return run == "'" ? "" : run;
}

}  // namespace

CivilTime civil_time(std::int64_t millis) {
  const std::int64_t days = days_of(millis);
  const std::int64_t of_day = (millis % kMillisPerDay + kMillisPerDay) % kMillisPerDay;
  const std::chrono::year_month_day date{std::chrono::sys_days{std::chrono::days{days % kDaysPerEra}}};
  return {.year = static_cast<int>(date.year()) + days / kDaysPerEra * 400,
          .month = static_cast<unsigned>(date.month()),
          .day = static_cast<unsigned>(date.day()),
          .hour = of_day / 3'600'000,
          .minute = of_day / 60'000 % 60,
          .second = of_day / 1000 % 60,
          .millisecond = of_day % 1000};
}

std::optional<std::int64_t> millis_of(const CivilTime& time) {
  const auto within = [](std::int64_t field, std::int64_t low, std::int64_t high) {
    return field >= low && field <= high;
  };
  if (!within(time.year, 1, 9999) || !within(time.month, 1, 12) || !within(time.day, 1, 31) ||
      !within(time.hour, 0, 24) || !within(time.minute, 0, 59) || !within(time.second, 0, 60) ||
      !within(time.millisecond, 0, 999)) {
    return std::nullopt;
  }
  const std::chrono::sys_days day{std::chrono::year(static_cast<int>(time.year)) / static_cast<int>(time.month) /
                                  static_cast<int>(time.day)};
  return day.time_since_epoch().count() * kMillisPerDay + ((time.hour * 60 + time.minute) * 60 + time.second) * 1000 +
         time.millisecond;
}

std::string format_time(std::int64_t millis, std::string_view format) {
  const CivilTime time = civil_time(millis);
  std::string out;
  for (std::size_t at = 0; at < format.size(); ++at) {
    if (format[at] == '%' && at + 1 < format.size()) {
      out += format_field(millis, time, format[++at]);
    } else {
      out += format[at];
    }
  }
  return out;
}

std::string format_java_time(std::int64_t millis, std::string_view pattern) {
  CivilTime time = civil_time(millis);
  std::string out;
  while (!pattern.empty()) {
    const std::string_view run = take_run(pattern);
    const std::int64_t* field = run.empty() ? nullptr : java_field(time, run[0]);
    out += field == nullptr ? run : fmt::format("{:0{}}", run == "yy" ? *field % 100 : *field, run.size());
  }
  return out;
}

std::optional<CivilTime> parse_java_time(std::string_view written, std::string_view pattern) {
  CivilTime time;
  for (std::string_view rest = written; !pattern.empty();) {
    const std::string_view run = take_run(pattern);
    std::int64_t* field = run.empty() ? nullptr : java_field(time, run[0]);
    // A field that another follows directly has as many digits as letters.
    const bool abuts = !pattern.empty() && java_field(time, pattern[0]) != nullptr;
    const std::string_view part =
        rest.substr(0, field == nullptr || abuts ? run.size() : rest.find_first_not_of("0123456789"));
    if (field == nullptr ? part != run : !parse_integer(part)) return std::nullopt;
    if (field != nullptr) *field = *parse_integer(part) + (run == "yy" && part.size() == 2 ? 2000 : 0);
    rest.remove_prefix(part.size());
  }
  return time;
}

std::string format_timestamp(std::int64_t millis) {
  const CivilTime time = civil_time(millis);
  std::string out = fmt::format(FMT_COMPILE("{}{:04}-{:02}-{:02}T{:02}:{:02}"), time.year > 9999 ? "+" : "", time.year,
                                time.month, time.day, time.hour, time.minute);
  if (time.second != 0 || time.millisecond != 0) out += fmt::format(FMT_COMPILE(":{:02}"), time.second);
  if (time.millisecond != 0) out += fmt::format(FMT_COMPILE(".{:03}"), time.millisecond);
  return out;
}

}  // namespace regionlab
