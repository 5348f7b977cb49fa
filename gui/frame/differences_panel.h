// The table under two runs that stand side by side.
#pragma once

#include "gui/model/side_by_side.h"
#include "gui/toolkit/ui.h"

namespace regionlab::gui {

void draw_differences(Ui& ui, const SideBySide& side_by_side, Rect area);

}  // namespace regionlab::gui
