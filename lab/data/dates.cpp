#include "lab/data/dates.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <span>

#include "base/characters.h"
#include "base/errors.h"
#include "base/strings.h"

namespace regionlab {
namespace {

using Millis = std::optional<std::int64_t>;

constexpr std::string_view kDigits = "0123456789";
constexpr std::array kOrders{DateOrder::dmy, DateOrder::mdy, DateOrder::ymd};
constexpr std::string_view kMonths[] = {"january", "february", "march",     "april",   "may",      "june",
                                        "july",    "august",   "september", "october", "november", "december"};
constexpr std::string_view kWeekdays[] = {"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"};
constexpr std::string_view kIdleWords[] = {"t", "z", "utc", "gmt", "at", "of", "st", "nd", "rd", "th"};
// Spreadsheets put no-break spaces before AM and PM.
constexpr std::string_view kIdleMarks[] = {"月", "日", "号", "\u00A0", "\u202F", "\u3000"};
constexpr std::int64_t kFirstShortYear = 1969;  // as in POSIX, 69 is 1969 and 68 is 2068

std::int64_t number_of(std::string_view digits) {
  std::int64_t number = 0;
  for (const char digit : digits) number = number * 10 + (digit - '0');
  return number;
}

// Of the digits after a decimal point.
std::int64_t thousandths(std::string_view digits) {
  constexpr std::array kScale{0, 100, 10, 1};
  digits = digits.substr(0, 3);
  return number_of(digits) * kScale[digits.size()];
}

// From 1. Three letters are enough.
std::int64_t position_among(std::string_view word, std::span<const std::string_view> names) {
  const auto found = std::ranges::find_if(names, [&](std::string_view name) { return name.starts_with(word); });
  return word.size() < 3 || found == names.end() ? 0 : found - names.begin() + 1;
}

Millis midnight_of(std::string_view year_digits, std::int64_t month, std::string_view day_digits) {
  if ((year_digits.size() != 2 && year_digits.size() != 4) || day_digits.size() > 2 || month > 12) return std::nullopt;
  std::int64_t year = number_of(year_digits);
  if (year_digits.size() == 2) year += year + 1900 < kFirstShortYear ? 2000 : 1900;
  const auto date =
      std::chrono::year(static_cast<int>(year)) / static_cast<int>(month) / static_cast<int>(number_of(day_digits));
  if (!date.ok()) return std::nullopt;
  return std::chrono::milliseconds(std::chrono::sys_days(date).time_since_epoch()).count();
}

// Gathers a date's numbers and its clock time from words in any order.
class Reader {
 public:
  explicit Reader(std::string_view written) : rest_(written) {
    while (sound_ && !rest_.empty()) read_piece();
  }

  Millis millis(DateOrder order) const {
    if (!sound_ || hour_ > (afternoon_ == false ? 12 : 24) || minute_ > 59 || second_ > 60) return std::nullopt;
    const std::int64_t hour = afternoon_ && hour_ <= 12 ? hour_ % 12 + (*afternoon_ ? 12 : 0) : hour_;
    return midnight(order).transform([&](std::int64_t start) {
      return start + ((hour * 60 + minute_ - zone_minutes_) * 60 + second_) * 1000 + millisecond_;
    });
  }
  bool depends_on_order() const { return month_ == 0 && !year_is_first() && !dotted_; }

 private:
  bool year_is_first() const { return numbers_[0].size() == 4 || year_marked_; }
  bool has_date() const { return count_ == (month_ > 0 ? 2 : 3); }

  Millis midnight(DateOrder order) const {
    if (!has_date()) return std::nullopt;
    const auto& [first, second, third] = numbers_;
    if (month_ > 0) return year_is_first() ? midnight_of(first, month_, second) : midnight_of(second, month_, first);
    if (!depends_on_order()) order = year_is_first() ? DateOrder::ymd : DateOrder::dmy;
    if (order == DateOrder::ymd) return midnight_of(first, number_of(second), third);
    return order == DateOrder::dmy ? midnight_of(third, number_of(second), first)
                                   : midnight_of(third, number_of(first), second);
  }

  void read_piece() {
    const char next = rest_.front();
    if (is_digit(next)) return read_number();
    if (is_lower(next) || is_upper(next)) return read_word();
    if (has_clock_ && (next == '+' || next == '-')) return read_zone();
    if (!std::string_view(" ,./-:_[]()").contains(next)) return read_mark();
    dotted_ = dotted_ || (next == '.' && count_ == 1);
    rest_.remove_prefix(1);
  }

  void read_number() {
    const std::string_view digits = take_digits();
    const bool starts_clock = digits.size() <= 2 && (rest_.starts_with(':') || rest_.starts_with("："));
    if (count_ == 0 && month_ == 0 && digits.size() >= 8) {
      numbers_ = {digits.substr(0, 4), digits.substr(4, 2), digits.substr(6, 2)};
      count_ = 3;
      if (digits.size() > 8) read_clock(digits.substr(8));
    } else if (starts_clock || has_date()) {
      read_clock(digits);
    } else if (digits.size() <= 4 && count_ < numbers_.size()) {
      numbers_[count_++] = digits;
    } else {
      sound_ = false;
    }
  }

  // 3:04:05.678, 3时4分5秒, or 030405678, after its first digits.
  void read_clock(std::string_view digits) {
    const std::size_t size = digits.size();
    sound_ = !std::exchange(has_clock_, true) && (size <= 2 || size == 4 || size == 6 || size == 9);
    if (!sound_) return;
    const auto piece = [&](std::size_t at) { return digits.substr(std::min(at, size)); };
    hour_ = number_of(digits.substr(0, 2));
    minute_ = number_of(piece(2).substr(0, 2));
    second_ = number_of(piece(4).substr(0, 2));
    millisecond_ = number_of(piece(6));
    if (size <= 2 && take_any({":", "：", "时", "点", "."})) minute_ = take_small_number();
    if (size <= 2 && take_any({":", "：", "分", "."})) second_ = take_small_number();
    if (rest_.size() > 1 && is_digit(rest_[1]) && take_any({".", ","})) millisecond_ = thousandths(take_digits());
    take_any({"秒"});
  }

  // +08:00, +0800 or +8.
  void read_zone() {
    const std::int64_t sign = rest_.front() == '-' ? -1 : 1;
    rest_.remove_prefix(1);
    const std::string_view digits = take_digits();
    sound_ = !std::exchange(has_offset_, true) && !digits.empty() && digits.size() != 3 && digits.size() <= 4;
    if (!sound_) return;
    const std::int64_t hours = number_of(digits.substr(0, 2));
    const std::int64_t minutes = take_any({":"})      ? take_small_number()
                                 : digits.size() == 4 ? number_of(digits) % 100
                                                      : 0;
    sound_ = sound_ && hours <= 18 && minutes <= 59;
    zone_minutes_ = sign * (hours * 60 + minutes);
  }

  void read_word() {
    const auto end = std::ranges::find_if_not(rest_, [](char c) { return is_lower(c) || is_upper(c); });
    const std::string word = to_lower({rest_.begin(), end});
    rest_.remove_prefix(word.size());
    if (std::ranges::contains(kIdleWords, word)) return;
    if (word == "am" || word == "pm") {
      afternoon_ = word == "pm";
    } else if (const std::int64_t month = position_among(word, kMonths); month > 0 && month_ == 0) {
      month_ = month;
    } else {
      // A zone's name is only a remark after its offset. Alone it is refused, since CST is both China and Chicago.
      sound_ = position_among(word, kWeekdays) > 0 || has_offset_;
    }
  }

  void read_mark() {
    if (take_any({"年"})) {
      year_marked_ = count_ == 1;
    } else if (take_any({"上午"})) {
      afternoon_ = false;
    } else if (take_any({"下午"})) {
      afternoon_ = true;
    } else if (take_any({"星期", "周"})) {
      rest_.remove_prefix(first_character(rest_).size());
    } else {
      sound_ = std::ranges::any_of(kIdleMarks, [&](std::string_view mark) { return take_any({mark}); });
    }
  }

  std::string_view take_digits() {
    const std::string_view digits(rest_.begin(), std::ranges::find_if_not(rest_, is_digit));
    rest_.remove_prefix(digits.size());
    return digits;
  }
  std::int64_t take_small_number() {
    const std::string_view digits = take_digits();
    sound_ = sound_ && digits.size() <= 2;
    return sound_ ? number_of(digits) : 0;
  }
  bool take_any(std::initializer_list<std::string_view> marks) {
    const auto* found = std::ranges::find_if(marks, [&](std::string_view mark) { return rest_.starts_with(mark); });
    if (found != marks.end()) rest_.remove_prefix(found->size());
    return found != marks.end();
  }

  std::string_view rest_;
  bool sound_ = true;

  std::array<std::string_view, 3> numbers_;  // of the date, as they stand
  std::size_t count_ = 0;
  std::int64_t month_ = 0;  // if it was named
  bool year_marked_ = false;
  bool dotted_ = false;  // which is always day first

  bool has_clock_ = false;
  bool has_offset_ = false;
  std::optional<bool> afternoon_;
  std::int64_t hour_ = 0, minute_ = 0, second_ = 0, millisecond_ = 0, zone_minutes_ = 0;
};

// Nothing for a number whose length and first digits are those of yyyyMMdd, with or without a clock time.
Millis millis_since_1970(std::string_view written) {
  const std::string_view whole = written.substr(0, written.find_first_not_of(kDigits));
  const std::string_view fraction = written.substr(std::min(whole.size() + 1, written.size()));
  const std::size_t size = whole.size();
  if (size == 0 || (size < written.size() && written[size] != '.') ||
      fraction.find_first_not_of(kDigits) != std::string_view::npos) {
    return std::nullopt;
  }
  const bool starts_with_year = whole.starts_with("19") || whole.starts_with("20");
  if (size == 8 || size == 14 || size == 17 || size > 19 || (size == 12 && starts_with_year)) return std::nullopt;
  if (size <= 11) return number_of(whole) * 1000 + thousandths(fraction);
  return number_of(whole.substr(0, size <= 13 ? size : size <= 16 ? size - 3 : size - 6));
}

}  // namespace

DateOrder parse_date_order(std::string_view written) {
  const std::vector<std::string> names{"dmy", "mdy", "ymd"};
  const auto found = std::ranges::find(names, to_lower(trim(written)));
  if (found != names.end()) return static_cast<DateOrder>(found - names.begin());
  throw InputError(text("'{:.40}' is no order of a date. Choose from: dmy, mdy, ymd.",
                        "'{:.40}' 不是有效的日期顺序。可选：dmy、mdy、ymd。", written));
}

WrittenTime::WrittenTime(std::string_view written) {
  written = trim(written);
  if (const Millis since = millis_since_1970(written)) {
    std::ranges::fill(readings_, since);
    return;
  }
  const Reader reader(written);
  for (const DateOrder order : kOrders) {
    const bool is_known = order != kOrders.front() && !reader.depends_on_order();
    readings_[static_cast<std::size_t>(order)] = is_known ? readings_[0] : reader.millis(order);
  }
}

std::optional<std::int64_t> WrittenTime::certain_millis() const {
  Millis certain;
  for (const Millis& reading : readings_) {
    if (reading && certain && reading != certain) return std::nullopt;
    if (reading) certain = reading;
  }
  return certain;
}

bool is_time(std::string_view written) {
  const WrittenTime time(written);
  return std::ranges::any_of(kOrders, [&](DateOrder order) { return time.millis(order).has_value(); });
}

}  // namespace regionlab
