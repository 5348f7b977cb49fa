// The report of `regionlab compare`.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "cli/compare_report.h"
#include "cli/html/plot.h"

namespace regionlab::cli::html {

// What the page needs of a run while the run is still there. Past the first few runs it is nothing, as more curves
// could not be told apart.
struct Pictures {
  std::vector<Curve::Point> throughput, p99;
  std::string heatmap;
  std::string section;
};

Pictures pictures_of(const Run& run, const Contender& contender, std::size_t index);
std::string comparison_page(const Contest& contest, std::span<const Pictures> pictures, Language language);

}  // namespace regionlab::cli::html
