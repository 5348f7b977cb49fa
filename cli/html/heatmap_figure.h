// The heatmap of a table, as SVG.
#pragma once

#include <string>

#include "cli/html/plot.h"

namespace regionlab::cli::html {

// `subject` goes before the title, where a page has the heatmaps of several runs.
std::string heatmap_figure(const Metrics& metrics, TableIndex table, const TimeAxis& axis, const Text& subject = {});

}  // namespace regionlab::cli::html
