// The numbers: charts over time, the load of each server and region, and the settings.
#pragma once

#include "gui/views/metrics/chart_grid.h"
#include "gui/views/metrics/load_panel.h"
#include "gui/views/metrics/settings_panel.h"
#include "gui/views/view.h"

namespace regionlab::gui {

class MetricsView final : public View {
 public:
  void draw(Ui& ui, Workspace& workspace, Rect area) override;

 private:
  enum class Page : std::uint8_t { charts, load, settings };

  Page page_ = Page::charts;
  std::string highlight_;
  ChartGrid charts_;
  LoadPanel load_;
  SettingsPanel settings_;
};

}  // namespace regionlab::gui
