// Runs side by side: a row for each metric, a column for each run, and how each differs from the first.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lab/scenario/event_fields.h"
#include "lab/scenario/scenario.h"

namespace regionlab {

class Comparison {
 public:
  enum class Trend : std::uint8_t { same, better, worse, other };  // `other`: it differs, and neither way is better

  struct Cell {
    std::optional<double> value;  // nothing: there are no samples
    std::string shown;            // "4.2 ms", or "–"
    std::string
        change;  // against the first column: "+12%", "×8.5", "÷30", or from zero "↑"; empty if there is little or none
    Trend trend = Trend::same;
  };
  struct Row {
    std::string metric;  // as an expectation would name it, such as "p99(get)"
    Text meaning;        // may be empty
    std::vector<Cell> cells;
    bool is_expected = false;  // an expectation names it, so it is what the scenario is about
    bool differs = false;
  };
  using Column = std::vector<std::optional<Amount>>;

  // Takes what these scenarios' expectations name, then the usual metrics.
  explicit Comparison(const std::vector<const Scenario*>& scenarios);

  // Of a run as it stands: {run, run.checks_so_far()}. It reads every frame many times, so a window should not ask in
  // each of its own.
  Column measure(const Observed& observed) const;
  // Rows that are zero or without samples throughout are left out, unless an expectation names them.
  std::vector<Row> rows(std::span<const Column> columns) const;

 private:
  void add(Term term);

  std::vector<Term> terms_;
  std::size_t expected_ = 0;  // how many of them come from expectations
};

}  // namespace regionlab
