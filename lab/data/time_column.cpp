#include "lab/data/time_column.h"

#include <algorithm>
#include <ranges>

#include "base/calendar.h"
#include "base/errors.h"
#include "base/strings.h"
#include "lab/shell/ruby/script_error.h"

namespace regionlab {
namespace {

std::string day_of(std::int64_t millis) { return format_time(millis, "%F"); }

// A spreadsheet keeps a date as a count of days, such as 46389.5, which would pass for seconds.
bool counts_days(const CsvTable& table, std::size_t column) {
  return std::ranges::all_of(std::views::iota(std::size_t{0}, table.rows()), [&](std::size_t row) {
    const double number = parse_number(table.value(row, column)).value_or(0);
    return number > 25'000 && number < 75'000;
  });
}

}  // namespace

TimeColumn::TimeColumn(const CsvTable& table, std::size_t column, std::optional<DateOrder> order)
    : table_(table),
      column_(column),
      order_(order ? *order : deduce_order()),
      counts_days_(counts_days(table, column)) {}

DateOrder TimeColumn::deduce_order() const {
  std::vector<DateOrder> orders{DateOrder::dmy, DateOrder::mdy, DateOrder::ymd};
  for (std::size_t row = 0; row < table_.rows() && orders.size() > 1; ++row) {
    const WrittenTime time(table_.value(row, column_));
    const auto fails = [&](DateOrder order) { return !time.millis(order); };
    if (!std::ranges::all_of(orders, fails)) std::erase_if(orders, fails);
  }
  if (orders.size() == 1) return orders.front();
  for (std::size_t row = 0; row < table_.rows(); ++row) {
    const std::string_view written = table_.value(row, column_);
    const WrittenTime time(written);
    const auto first = time.millis(orders.front());
    const auto other = std::ranges::find_if(orders, [&](DateOrder order) { return time.millis(order) != first; });
    if (other == orders.end()) continue;
    throw InputError(table_.blame(
        row, column_,
        text("'{}' could be {} or {}, and no other row settles it. Say which of dmy, mdy and ymd the dates follow: "
             "--date-order dmy for `regionlab keys`, `date_order: dmy` under `data`, or DATE_ORDER => 'dmy' for "
             "import_csv.",
             "'{}' 既可能是 {}，也可能是 {}，其他行也无法确定。请指明日期顺序是 dmy（日月年）、mdy（月日年）还是 "
             "ymd（年月日）：`regionlab keys` 用 --date-order dmy，`data` 下写 `date_order: dmy`，import_csv 用 "
             "DATE_ORDER => 'dmy'。",
             shell::excerpt(written), day_of(*first), day_of(*time.millis(*other)))));
  }
  return orders.front();
}

std::int64_t TimeColumn::millis(std::size_t row) const {
  const std::string_view written = table_.value(row, column_);
  if (const auto millis = WrittenTime(written).millis(order_); millis && !counts_days_) return *millis;
  Text why = text("'{}' is not a time. Write it like 2027-01-02 03:04:05, with +08:00 for a zone.",
                  "'{}' 不是有效的时间。请写成 2027-01-02 03:04:05 的形式，时区写作 +08:00。", shell::excerpt(written));
  if (written.empty())
    why = {"the time is missing. Fill it in, or delete the line.", "缺少时间。请补上，或删除这一行。"};
  if (counts_days_) {
    why = text("{} looks like a spreadsheet's count of days. Format the column as dates, and save the file again.",
               "{} 像是电子表格内部的日期序号。请把这一列设为日期格式，再重新保存。", written);
  } else if (is_time(written)) {
    why = text("'{}' does not have day and month in the order of the other rows. Write all dates alike.",
               "'{}' 的日、月顺序与其他行不一致。请统一日期的写法。", shell::excerpt(written));
  }
  throw InputError(table_.blame(row, column_, why));
}

}  // namespace regionlab
