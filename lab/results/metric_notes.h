// What each metric means to a reader: its name in plain words, which way is better, and where to look.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/text.h"
#include "lab/scenario/expectation.h"

namespace regionlab {

struct MetricNote {
  enum class Better : std::uint8_t { neither, lower, higher };

  std::string_view name;
  Phrase meaning;
  Better better = Better::neither;
  std::string_view view = "metrics";  // of the window, as for --view
  std::string_view findings;          // the kinds that may account for a bad value, with spaces between them
  Phrase cause;                       // the usual one of a bad value, in a table's design
};

// A metric that has none gets a blank one.
const MetricNote& note_on(std::string_view metric);
// For any term that has a reading.
const MetricNote& note_on(const Term& term);

// Those of a run's metrics that belong in a summary, each with its value as people read it.
std::vector<std::pair<std::string_view, std::string>> main_metrics(std::span<const std::pair<std::string, double>> all);

}  // namespace regionlab
