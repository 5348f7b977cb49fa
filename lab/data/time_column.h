// Reads a column of times. Whether 1/2/2027 has the day or the month first is decided once, over the whole column.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "lab/data/csv_table.h"
#include "lab/data/dates.h"

namespace regionlab {

class TimeColumn {
 public:
  // Throws InputError if no order is given and the column leaves it open, or uses two.
  TimeColumn(const CsvTable& table, std::size_t column, std::optional<DateOrder> order);

  // Milliseconds since 1970. Throws InputError for a value that is no time.
  std::int64_t millis(std::size_t row) const;

 private:
  DateOrder deduce_order() const;

  const CsvTable& table_;
  std::size_t column_;
  DateOrder order_;
  bool counts_days_;
};

}  // namespace regionlab
