#include "gui/views/metrics/metrics_view.h"

#include "gui/toolkit/controls.h"
#include "gui/views/charts/chart_parts.h"

namespace regionlab::gui {

void MetricsView::draw(Ui& ui, Workspace& workspace, Rect area) {
  // What a lesson points at must be on show.
  if (std::exchange(highlight_, workspace.highlight) != workspace.highlight) {
    if (highlight_.starts_with("chart/")) page_ = Page::charts;
    if (highlight_.starts_with("load-")) page_ = Page::load;
    if (highlight_.starts_with("setting")) page_ = Page::settings;
  }
  area = begin_panel(ui, area);
  Rect header = area.cut_top(kHeaderHeight, 8);
  const Words pages[] = {Phrase{"Charts", "图表"}, Phrase{"Servers and regions", "服务器与 Region"},
                         Phrase{"Settings", "配置"}};
  const Rect place = header.cut_left(width_of_segments(ui, pages), 12);
  if (const auto index = segments(ui, "metrics-page", place, pages, static_cast<std::size_t>(page_)))
    page_ = static_cast<Page>(*index);
  switch (page_) {
    case Page::charts: return charts_.draw(ui, workspace, header, area);
    case Page::load: return load_.draw(ui, workspace, header, area);
    case Page::settings: return settings_.draw(ui, workspace, header, area);
  }
}

}  // namespace regionlab::gui
