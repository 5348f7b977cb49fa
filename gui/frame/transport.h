// Play, pause, step, the clock, the speed and "run until", beside the scrubber.
#pragma once

#include <string_view>

#include "gui/frame/preferences.h"
#include "gui/model/workspace.h"
#include "gui/toolkit/ui.h"

namespace regionlab::gui {

inline constexpr std::string_view kUntilMenu = "until";

// It grows with the number of branches.
float transport_height(const Workspace& workspace);
void draw_transport(Ui& ui, Workspace& workspace, const Preferences& preferences, Rect area);

}  // namespace regionlab::gui
