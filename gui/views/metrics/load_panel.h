// A table like hbtop's, that sorts by any column and opens from a server down to its regions.
#pragma once

#include <map>

#include "gui/model/metrics/load_table.h"
#include "gui/model/workspace.h"
#include "gui/toolkit/ui.h"

namespace regionlab::gui {

class LoadPanel {
 public:
  void draw(Ui& ui, Workspace& workspace, Rect header, Rect area);

 private:
  using Columns = std::vector<std::pair<LoadColumn, Rect>>;

  void refresh(const Workspace& workspace);
  bool is_open(const Load& group) const;
  void draw_headings(Ui& ui, const Columns& columns);
  void draw_row(Ui& ui, Workspace& workspace, const Load& load, const Rect& area, const Columns& columns);
  void draw_name(const Ui& ui, const Workspace& workspace, const Load& load, Rect area) const;

  LoadOrder order_;
  std::map<std::string, bool> opened_;  // by the user

  LoadTable table_;
  std::tuple<std::uint64_t, Moment, LoadOrder> table_of_;
};

}  // namespace regionlab::gui
