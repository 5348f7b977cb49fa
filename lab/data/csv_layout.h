// Works out how a CSV file is laid out from its first rows: which separator it uses, and which row is its header, since
// a title or a few remarks may stand above that.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace regionlab {

struct CsvLayout {
  std::string_view body;  // without a byte order mark and Excel's "sep=" line
  char separator = ',';
  std::size_t rows_above_header = 0;     // not counting empty ones
  bool has_words_above_figures = false;  // as a header usually is
};

// Without a separator, it is the one of tab, semicolon, comma and bar that makes the most rows fit their header.
CsvLayout find_layout(std::string_view text, std::optional<char> separator);

}  // namespace regionlab
