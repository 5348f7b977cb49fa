// What is open, the tabs of the views, and the tools.
#pragma once

#include <string>

#include "gui/frame/desk.h"

namespace regionlab::gui {

class TopBar {
 public:
  void draw(Ui& ui, Desk& desk, Rect area);

 private:
  void draw_what_is_open(Ui& ui, Desk& desk, Rect row);
  void ask_for_seed(Ui& ui, Desk& desk);

  std::string seed_;
};

}  // namespace regionlab::gui
