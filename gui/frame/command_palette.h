// Finds any command, view, action, lesson or scenario by a few of its letters, in either language.
#pragma once

#include <string>
#include <vector>

#include "gui/frame/desk.h"
#include "gui/frame/parts.h"
#include "lab/lesson/progress.h"

namespace regionlab::gui {

class CommandPalette final : FieldKeys {
 public:
  void draw(Ui& ui, Desk& desk, const lesson::Progress& progress);

 private:
  void complete(std::string&) override { move_cursor(false); }
  void recall(std::string&, bool older) override { move_cursor(older); }
  void move_cursor(bool up);
  void search();
  const Offer* draw_matches(Ui& ui, const Rect& area);

  std::vector<Offer> offers_;  // made as it opens
  std::string words_, searched_;
  std::vector<const Offer*> matches_;
  std::size_t cursor_ = 0;
  bool cursor_moved_ = false;
};

}  // namespace regionlab::gui
