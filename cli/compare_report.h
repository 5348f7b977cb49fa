// Tells how the runs of `regionlab compare` differ.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "cli/report.h"
#include "lab/results/comparison.h"

namespace regionlab::cli {

struct Contender {
  std::string label;                                        // what sets it apart from the others
  std::vector<std::pair<std::string, std::string>> varied;  // the paths of --vary, and its values for them
  RunResult result;
};

struct Contest {
  std::vector<Contender> contenders;  // the others are measured against the first
  std::vector<Comparison::Row> rows;
};

// "A", "B", … "Z", "AA".
std::string letter_of(std::size_t contender);
Text title_of(const Contest& contest);

std::string text_report(const Contest& contest, const Style& style);
std::string json_report(const Contest& contest, Language language);

}  // namespace regionlab::cli
