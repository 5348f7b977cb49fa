// A file made ready for import_csv, as HBase's ImportTsv maps it: each line is a row, and each of its values a cell.
// Every line is checked before the first is written, so a mistake in the file leaves the table as it was.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "engine/model/cell.h"
#include "engine/model/schema.h"
#include "lab/data/data_set.h"
#include "lab/data/key_list.h"

namespace regionlab::shell {

struct ImportOptions {
  CsvOptions format;
  // A target is "family:qualifier", one of ImportTsv's words such as HBASE_ROW_KEY, or empty to leave a column out.
  // With neither of these two, the first column is the key, and the others go to `family` under their headings.
  std::vector<std::string> targets;                             // one for each column of the file
  std::vector<std::pair<std::string, std::string>> by_heading;  // a heading and its target, either way round
  std::optional<Bytes> family;
  std::optional<std::string> key_pattern;
  std::optional<std::string> time_column;
  std::optional<DateOrder> date_order;
  Timestamp timestamp = 0;  // of cells whose line gives none
  bool skips_empty_values = false;
  bool bulk_load = false;
  std::uint64_t seed = 0;  // of what the key pattern draws
};

class CsvImport {
 public:
  // Throws InputError.
  CsvImport(std::string_view bytes, const std::string& file, const TableDescriptor& table, ImportOptions options);

  bool is_bulk_load() const { return options_.bulk_load; }
  std::int64_t rows() const { return std::ssize(order_); }
  // The rows of the batch that starts there, and where the next one does.
  std::vector<Row> batch_from(std::int64_t first) const;
  std::int64_t end_of_batch(std::int64_t first) const { return std::min(first + rows_per_batch_, rows()); }

  // Skipped lines, repeated keys, and what else the user may not expect.
  std::vector<Text> warnings() const;
  Text summary() const;

 private:
  struct Mapping {
    std::size_t column = 0;
    Bytes family, qualifier;
  };
  struct Line {
    std::size_t row = 0;  // of the file's table
    Timestamp timestamp = 0;
    std::int64_t ttl_millis = 0;
  };

  const CsvTable& file() const { return data_->table(); }
  void map_columns(const TableDescriptor& table);
  void map_column(std::size_t column, std::string_view target, const TableDescriptor& table);
  void read_lines();
  std::int64_t cells_of(std::size_t row) const;
  bool has_cell(std::size_t row, const Mapping& mapping) const;
  void plan_batches();

  ImportOptions options_;
  std::shared_ptr<const DataSet> data_;
  std::vector<Mapping> mappings_;
  std::optional<std::size_t> key_column_, timestamp_column_, ttl_column_;

  std::vector<Line> lines_;  // the good ones
  KeyList keys_;             // of those
  BadLines bad_lines_;
  std::int64_t cells_ = 0;
  std::int64_t repeated_keys_ = 0;
  std::vector<std::uint32_t> order_;  // in which they are sent
  std::int64_t rows_per_batch_ = 1;
};

}  // namespace regionlab::shell
