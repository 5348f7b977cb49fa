// The keyboard's shortcuts, and the sheet that lists them. One table makes both.
#pragma once

#include <string_view>

#include "gui/frame/preferences.h"
#include "gui/views/view.h"

namespace regionlab::gui {

inline constexpr std::string_view kHelpSheet = "help-sheet";

// All that a shortcut can act on.
struct Controls {
  Ui& ui;
  Workspace& workspace;
  Preferences& preferences;
  std::span<const ViewTab> views;
};

void handle_shortcuts(const Controls& controls);
void draw_help_sheet(Ui& ui);

}  // namespace regionlab::gui
