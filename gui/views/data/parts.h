// The things that the data view is made of.
#pragma once

#include "gui/model/data/data_browser.h"
#include "gui/views/insides.h"

namespace regionlab::gui {

class CellTable {
 public:
  static std::size_t lines_in(const Rect& area);
  void draw(Ui& ui, Workspace& workspace, DataBrowser& browser, Rect area);

 private:
  void take_keys(Ui& ui, Workspace& workspace, DataBrowser& browser, const Rect& area);

  float wheel_ = 0;  // lines that have been turned, and not yet scrolled
};

void draw_read_trace(Ui& ui, Workspace& workspace, const std::optional<ReadTrace>& trace, Rect area);

// From left to right. `line` is the cell's own on the page, if it is there.
void draw_story_strip(Ui& ui, Workspace& workspace, const SelectedCell& cell, const CellLine* line,
                      std::span<const Chapter> chapters, Rect area);

}  // namespace regionlab::gui
