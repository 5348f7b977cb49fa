// A table as it is stored: every version and marker and where it lives, what a read does, and one cell's life story.
#pragma once

#include <string>

#include "gui/views/data/parts.h"

namespace regionlab::gui {

class DataView final : public View {
 public:
  void draw(Ui& ui, Workspace& workspace, Rect area) override;

 private:
  void draw_header(Ui& ui, Workspace& workspace, Rect header, bool is_wide);

  DataBrowser browser_;
  CellTable cells_;
  LifeStory story_;
  std::string typed_row_;
  std::string highlight_;    // as it was last seen
  bool shows_read_ = false;  // where there is no room for both
  bool was_explaining_ = false;
};

}  // namespace regionlab::gui
