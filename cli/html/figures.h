// A run's measurements and events, made into figures.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cli/html/plot.h"
#include "lab/results/result.h"

namespace regionlab::cli::html {

TimeAxis axis_of(const Run& run);

// Operations that succeeded, each second; and the latency, in seconds, that this share of all of them stayed within.
std::vector<Curve::Point> throughput_of(const Run& run, const Scope& scope = {});
std::vector<Curve::Point> latency_of(const Run& run, double share, const Scope& scope = {});

// Each is empty if there is nothing to show.
std::string heatmap_figures(const Run& run, const RunResult& result, const TimeAxis& axis);
std::string service_figures(const Run& run, const TimeAxis& axis);
std::string timeline_figure(const Run& run, const RunResult& result, const TimeAxis& axis);

}  // namespace regionlab::cli::html
