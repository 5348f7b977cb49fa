// Small charts with one time axis, of the cluster or of the selected server.
#pragma once

#include "gui/model/charts/renewed.h"
#include "gui/model/metrics/charts.h"
#include "gui/views/charts/chart_parts.h"

namespace regionlab::gui {

class ChartGrid {
 public:
  void draw(Ui& ui, Workspace& workspace, Rect header, const Rect& area);

 private:
  struct Feed {
    std::uint64_t history = 0;
    Renewed<Trends> trends;

    bool follow(const Workspace& workspace, Window window, NodeId server);
  };

  NodeId draw_scope(Ui& ui, Workspace& workspace, Rect& header);
  void draw_chart(Ui& ui, Workspace& workspace, const Chart& chart, Rect area);

  Feed own_, beside_;  // the other run's is only for the scale
  Zoom zoom_{1_s};
  std::optional<Duration> pointed_, next_pointed_;  // the time under the mouse, which every chart reads out
};

}  // namespace regionlab::gui
