// The live checks, and what the diagnosis has found. A click on either goes to the evidence.
#pragma once

#include <optional>
#include <vector>

#include "gui/model/panels/check_rows.h"
#include "gui/toolkit/ui.h"

namespace regionlab::gui {

class ChecksPanel {
 public:
  // Cuts what it needs off the bottom of the inspector's column.
  void draw(Ui& ui, Workspace& workspace, Rect& column);

 private:
  enum class Tab : std::uint8_t { checks, findings, neither };

  void draw_tabs(Ui& ui, const Workspace& workspace, const Status& summary, Tab open, Rect row);

  std::optional<Tab> chosen_;  // nothing: whichever has news
  float content_height_ = 0;   // in the latest frame
};

}  // namespace regionlab::gui
