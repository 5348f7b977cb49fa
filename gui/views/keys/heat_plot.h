// Draws a heatmap: its keys on the left, its regions' borders across it, and their servers on the right.
#pragma once

#include "gui/model/keys/key_map.h"
#include "gui/views/charts/chart_parts.h"

namespace regionlab::gui {

class HeatPlot {
 public:
  // For one frame. The area includes the labels and the time axis.
  HeatPlot(const Heatmap& heatmap, Window window, Rect area);

  const Rect& plot() const { return plot_; }
  const TimeScale& scale() const { return scale_; }
  std::size_t band_at(float y) const;
  // The region that held the keys at this point, then. Null where a band has several.
  const Heatmap::Tenure* tenure_at(Point point) const;

  void draw(Ui& ui, Workspace& workspace) const;
  // Outlines the cell under the mouse, and tells of it.
  void explain(Ui& ui, const Touch& touch, const Metrics& metrics) const;

 private:
  Rect rows(const Rect& strip, std::size_t first_band, std::size_t end_band) const;
  Rect area_of(Window time, std::size_t first_band, std::size_t end_band) const;
  void draw_heat(const Ui& ui) const;
  void draw_regions(Ui& ui, const Selection& selection) const;
  void draw_finding(const Ui& ui, const diagnosis::Finding& finding) const;
  void draw_keys(const Ui& ui, std::span<const KeyOwner> owners) const;
  void draw_owners(Ui& ui, Workspace& workspace, std::vector<KeyOwner> owners) const;

  const Heatmap& heatmap_;
  Rect keys_, plot_, owners_, axis_;
  TimeScale scale_;
};

// The colour scale, with its numbers. It cuts itself off the right of `row`.
void draw_heat_legend(Ui& ui, Rect& row);

}  // namespace regionlab::gui
