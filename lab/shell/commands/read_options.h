// The options of get, scan and count, and how cells are printed.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>

#include "lab/shell/arguments.h"

namespace regionlab::shell {

struct CellFormat {
  bool of_meta = false;
  std::string converter;                                     // for keys and all values; empty: toStringBinary
  std::map<std::pair<Bytes, Bytes>, std::string> by_column;  // for one column's values
  std::optional<std::size_t> max_length;

  std::string key(Heap& heap, BytesView row) const;
  // "family:qualifier"
  std::string column(Heap& heap, const Cell& cell) const;
  // "timestamp=..., value=..."
  std::string contents(Heap& heap, const Cell& cell) const;
};

struct Read {
  Scan scan;
  CellFormat format;
};

// From the arguments after the table's name.
Read read_get(Command& command);
// Takes the options that it knows.
Read read_scan(Command& command, Options& options);

}  // namespace regionlab::shell
