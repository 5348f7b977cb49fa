#include "lab/data/data_set.h"

#include <algorithm>
#include <numeric>

#include "base/errors.h"
#include "base/strings.h"
#include "lab/data/time_column.h"

namespace regionlab {

DataSet::DataSet(CsvTable table, std::optional<std::size_t> time_column, std::optional<DateOrder> order)
    : table_(std::move(table)), time_column_(time_column) {
  if (!time_column_) return;
  const TimeColumn times(table_, *time_column_, order);
  moments_.reserve(table_.rows());
  for (std::uint32_t row = 0; row < table_.rows(); ++row) moments_.push_back({times.millis(row), row});
  if (!std::ranges::is_sorted(moments_, {}, &Moment::millis)) std::ranges::stable_sort(moments_, {}, &Moment::millis);
  refuse_day_numbers();
  spread_ties();
}

// A spreadsheet's date is a count of days, such as 46389.5, which would pass for seconds.
void DataSet::refuse_day_numbers() const {
  const auto is_day_number = [&](const Moment& moment) {
    const double number = parse_number(table_.value(moment.row, *time_column_)).value_or(0);
    return number > 25'000 && number < 75'000;
  };
  if (!is_day_number(moments_.front()) || !is_day_number(moments_.back())) return;
  const std::uint32_t row = moments_.front().row;
  throw InputError(table_.blame(
      row, *time_column_,
      text("{} looks like a spreadsheet's count of days. Format the column as dates, and save the file again.",
           "{} 像是电子表格内部的日期序号。请把这一列设为日期格式，再重新保存。", table_.value(row, *time_column_))));
}

void DataSet::spread_ties() {
  constexpr std::int64_t kDay = 86'400'000;
  step_millis_ = kDay;
  for (const Moment& moment : moments_) step_millis_ = std::gcd(step_millis_, moment.millis - moments_.front().millis);
  // Times that happen to be 20 s apart still count in seconds.
  for (const std::int64_t unit : std::initializer_list<std::int64_t>{kDay, 3'600'000, 60'000, 1000, 1}) {
    if (step_millis_ % unit != 0) continue;
    step_millis_ = unit;
    break;
  }
  for (auto first = moments_.begin(); first != moments_.end();) {
    const auto end = std::find_if(first, moments_.end(), [&](const Moment& one) { return one.millis > first->millis; });
    for (auto tied = first; tied != end; ++tied) {
      tied->share_of_step = static_cast<float>(tied - first) / static_cast<float>(end - first);
    }
    first = end;
  }
}

double DataSet::seconds(std::int64_t record) const {
  const Moment& moment = moments_[index_of(record)];
  const double within_step = static_cast<double>(step_millis_) * moment.share_of_step;
  return (static_cast<double>(moment.millis - moments_.front().millis) + within_step) / 1000;
}

}  // namespace regionlab
