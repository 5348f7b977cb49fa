// The records of a CSV file, for expressions to draw on. With a column of times they are in the order in which they
// happened, however the file is sorted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "lab/data/csv_table.h"
#include "lab/data/dates.h"

namespace regionlab {

class DataSet {
 public:
  // Throws InputError for a value of that column that is no time.
  explicit DataSet(CsvTable table, std::optional<std::size_t> time_column = {}, std::optional<DateOrder> order = {});

  const CsvTable& table() const { return table_; }
  std::optional<std::size_t> time_column() const { return time_column_; }
  std::int64_t size() const { return static_cast<std::int64_t>(table_.rows()); }

  // Past the last record, these start over.
  std::string_view value(std::int64_t record, std::size_t column) const { return table_.value(row_of(record), column); }
  Text blame(std::int64_t record, const Text& why) const { return table_.blame(row_of(record), why); }

  // These three need a time column.
  std::int64_t millis(std::int64_t record) const { return moments_[index_of(record)].millis; }
  // Since the first record. Those of one time are spread over the step in which the column counts, so a file that gives
  // only the day does not send a day's records at once.
  double seconds(std::int64_t record) const;
  // How all of its values are written: one of these two, or a pattern such as "yyyy-MM-dd HH:mm", in UTC and with the
  // year first. Otherwise empty.
  static constexpr std::string_view kMillis = "millis", kSeconds = "seconds";
  std::string time_format() const;

 private:
  struct Moment {
    std::int64_t millis = 0;
    std::uint32_t row = 0;
    float share_of_step = 0;
  };

  std::size_t index_of(std::int64_t record) const { return static_cast<std::size_t>(record) % table_.rows(); }
  std::size_t row_of(std::int64_t record) const {
    return time_column_ ? moments_[index_of(record)].row : index_of(record);
  }
  void spread_ties();

  CsvTable table_;
  std::optional<std::size_t> time_column_;
  std::vector<Moment> moments_;  // by record
  std::int64_t step_millis_ = 0;
};

}  // namespace regionlab
