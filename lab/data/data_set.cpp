#include "lab/data/data_set.h"

#include <algorithm>
#include <numeric>

#include "base/calendar.h"
#include "base/characters.h"
#include "lab/data/time_column.h"

namespace regionlab {

DataSet::DataSet(CsvTable table, std::optional<std::size_t> time_column, std::optional<DateOrder> order)
    : table_(std::move(table)), time_column_(time_column) {
  if (!time_column_ || size() == 0) return;
  const TimeColumn times(table_, *time_column_, order);
  moments_.reserve(table_.rows());
  for (std::uint32_t row = 0; row < table_.rows(); ++row) moments_.push_back({times.millis(row), row});
  if (!std::ranges::is_sorted(moments_, {}, &Moment::millis)) std::ranges::stable_sort(moments_, {}, &Moment::millis);
  spread_ties();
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

std::string DataSet::time_format() const {
  const std::string_view first = value(0, *time_column_);
  const auto is_alike = [](char one, char other) { return is_digit(one) ? is_digit(other) : one == other; };
  for (std::size_t row = 0; row < table_.rows(); ++row) {
    const std::string_view written = table_.value(row, *time_column_);
    // 24:00 and a leap second would not come back as they were written.
    if (!std::ranges::equal(first, written, is_alike) || written.contains(":60") || written.contains("24:00:00"))
      return {};
  }
  const auto spells_both_ends = [&](auto&& spell) {
    return spell(millis(0)) == first && spell(millis(size() - 1)) == value(size() - 1, *time_column_);
  };
  if (spells_both_ends([](std::int64_t time) { return std::to_string(time); })) return std::string(kMillis);
  if (spells_both_ends([](std::int64_t time) { return std::to_string(time / 1000); })) return std::string(kSeconds);

  std::string format(first);
  std::string_view letters = "yyyyMMddHHmmssSSS";
  for (char& c : format) {
    if (is_lower(c) || (is_upper(c) && c != 'T' && c != 'Z')) return {};
    if (!is_digit(c)) continue;
    if (letters.empty()) return {};
    c = letters.front();
    letters.remove_prefix(1);
  }
  return spells_both_ends([&](std::int64_t time) { return format_java_time(time, format); }) ? format : "";
}

double DataSet::seconds(std::int64_t record) const {
  const Moment& moment = moments_[index_of(record)];
  const double within_step = static_cast<double>(step_millis_) * moment.share_of_step;
  return (static_cast<double>(moment.millis - moments_.front().millis) + within_step) / 1000;
}

}  // namespace regionlab
