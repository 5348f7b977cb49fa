// The charts of the metrics view: which lines each has, what they mean, and how high each reaches.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gui/model/metrics/trends.h"

namespace regionlab::gui {

struct Chart {
  enum class Unit : std::uint8_t { number, seconds, bytes, share };
  struct Line {
    Curve curve = Curve::writes;
    Phrase name;
  };

  std::string_view name;  // for Ui::find()
  Phrase title, meaning;
  Phrase when_empty;
  Unit unit = Unit::number;
  std::vector<Line> lines;

  std::string format(double value) const;
};

const std::vector<Chart>& charts();

// The vertical axis. Times take a logarithmic one, since a stall is a thousand times a put.
struct ValueScale {
  double bottom = 0, top = 1;
  double peak = 0;  // of the lines; a brief burst may lie above the top

  bool is_logarithmic() const { return bottom > 0; }
  // From 0 at the bottom to 1 at the top.
  float height_of(double value) const;
  // The values to draw a line at, no more than `most`.
  std::vector<double> levels(std::size_t most) const;
};

// One that holds the chart's lines in all of these, within the window. Null ones are passed over.
ValueScale scale_for(const Chart& chart, std::span<const Trends* const> runs, Window window);

}  // namespace regionlab::gui
