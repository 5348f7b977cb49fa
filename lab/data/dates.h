// Dates and times as people and programs write them. One without a zone is UTC.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace regionlab {

// What 1/2/27 means. Most spellings leave no doubt, and read the same under each.
enum class DateOrder : std::uint8_t { dmy, mdy, ymd };

// "dmy", "mdy" or "ymd". Throws InputError.
DateOrder parse_date_order(std::string_view written);

class WrittenTime {
 public:
  // Takes ISO 8601, 2027/1/2 3:04, 2027年1月2日 下午3:04, 20270102, 02.01.2027, 1/2/2027, Jan 2, 2027 3:04 PM and the
  // like, and the time since 1970: a number's size tells whether it counts seconds, or milli-, micro- or nanoseconds.
  explicit WrittenTime(std::string_view written);

  // Milliseconds since 1970. Nothing if it is no time, or none in that order.
  std::optional<std::int64_t> millis(DateOrder order) const { return readings_[static_cast<std::size_t>(order)]; }
  // Nothing as well if the orders disagree.
  std::optional<std::int64_t> certain_millis() const;

 private:
  std::optional<std::int64_t> readings_[3];
};

// In any order.
bool is_time(std::string_view written);

}  // namespace regionlab
