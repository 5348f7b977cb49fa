// What a workload is to do, as its scenario says.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/config/settings.h"
#include "lab/journal/metrics.h"
#include "lab/workload/expression.h"

namespace regionlab {

struct QuerySpec;

struct ColumnSpec {
  Bytes family;  // empty: the table's first
  Expression qualifier;
  std::optional<Expression> value;  // nothing: `size` letters
  std::size_t size = 0;
};

struct PutSpec {
  TableName table;      // empty: the only table there is
  std::string pattern;  // of the key, as it was written
  Expression key;
  std::vector<ColumnSpec> columns;
  // Records that agree in these are about the same thing, and are meant to replace each other.
  std::optional<std::vector<Expression>> updates;
};

enum class WriteMode : std::uint8_t { direct, buffered, bulk_load };

struct WorkloadSpec {
  std::string name;
  std::string place;  // "file:line", for what goes wrong later

  // What
  std::array<double, 5> mix{1};  // shares of what is no query, by Operation
  std::vector<std::shared_ptr<const QuerySpec>> queries;
  std::vector<std::shared_ptr<const QuerySpec>> asked_about;  // the queries, anyone's, that ask for its records
  std::vector<Expression> fields;
  std::vector<PutSpec> puts;  // the record's own row, then each of `also`
  std::optional<Expression> timestamp;
  std::int64_t scan_rows = 10;
  // It writes no rows, and has no key that could name one, so it reads and deletes those that others have written.
  bool borrows_rows = false;
  std::shared_ptr<const DataSet> data;  // if its records come from a file
  bool reads_records = false;           // it writes nothing, and each of those names a row to read or delete

  // When
  Window during;
  std::int64_t count = INT64_MAX;
  std::int64_t preload = 0;
  double rate = 0;   // operations a second; 0: a closed loop
  double speed = 0;  // without a rate: records are sent when the file says, this many times faster

  // How
  std::int64_t clients = 10;
  std::int64_t batch = 1;
  WriteMode write_mode = WriteMode::direct;
  bool connection_per_request = false;
  std::optional<ClientSettings> settings;

  bool is_open_loop() const { return rate > 0 || speed > 0; }
  // At that speed, since the workload began.
  Duration time_of_record(std::int64_t record) const;
  double share_of(Operation operation) const { return mix[static_cast<std::size_t>(operation)]; }
  bool picks_rows() const {
    return share_of(Operation::get) + share_of(Operation::scan) + share_of(Operation::remove) > 0;
  }
};

}  // namespace regionlab
