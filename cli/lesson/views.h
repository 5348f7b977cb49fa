// What a terminal has in place of the window's views. Each returns whole lines.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "cli/report.h"
#include "lab/scenario/run.h"

namespace regionlab::cli {

struct Viewer {
  const Run& run;
  const Style& style;
  bool is_operator = false;  // in a drill: only what logs and metrics would show

  // The shells' lines from that time on, and the main events from that index on. Repeats are counted.
  std::string news(Duration since, std::size_t first_event, bool with_input) const;
  // The latest events whose line holds the words.
  std::string log(std::string_view words) const;
  std::string regions() const;
  // Over time, for the clients and for each server.
  std::string metrics() const;
  // Of the busiest table, unless one is named.
  std::string heatmap(std::string_view table) const;
};

}  // namespace regionlab::cli
