// Lays out the panels around a run: the view in the middle, or two side by side.
#pragma once

#include <vector>

#include "gui/frame/checks_panel.h"
#include "gui/frame/console.h"
#include "gui/frame/desk.h"
#include "gui/frame/event_log.h"
#include "gui/frame/inspector.h"
#include "gui/frame/notice.h"
#include "gui/frame/sandbox/sandbox_pane.h"

namespace regionlab::gui {

class RunPage {
 public:
  // Returns the place for the lesson, if one is open.
  Rect draw(Ui& ui, Desk& desk, Notice& notice, Rect area);

 private:
  void draw_lower_panels(Ui& ui, Desk& desk, Rect& area);
  void draw_side_by_side(Ui& ui, Desk& desk, Rect area);

  std::vector<ViewTab> second_views_;
  std::size_t second_run_ = 0;  // for which they were made
  SandboxPane sandbox_;
  Inspector inspector_;
  ChecksPanel checks_;
  Console console_;
  EventLog event_log_;
  std::optional<float> lower_share_;  // of the height, for the console and the log; nothing: as needed
  bool is_in_use_ = false;
};

}  // namespace regionlab::gui
