// What is open, the tabs of the views, and the look.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gui/frame/preferences.h"
#include "gui/views/view.h"

namespace regionlab::gui {

class TopBar {
 public:
  void draw(Ui& ui, Workspace& workspace, Preferences& preferences, std::span<const ViewTab> views, Rect area);
  // Asks first if that would discard what the user has done.
  void open(Ui& ui, Workspace& workspace, const Choice& choice);

 private:
  void pick_scenario(Ui& ui, Workspace& workspace, Rect& row, float widest);
  void pick_variant(Ui& ui, Workspace& workspace, Rect& row);
  void pick_seed(Ui& ui, Workspace& workspace, Rect& row);
  void confirm(Ui& ui, Workspace& workspace);

  std::vector<MenuItem> shipped_;  // read when the menu first opens
  std::string seed_;
  std::optional<std::uint64_t> shown_seed_;
  Choice awaiting_consent_;
};

}  // namespace regionlab::gui
