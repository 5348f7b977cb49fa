// The findings so far, as a row of chips that jump to their evidence.
#pragma once

#include "gui/model/workspace.h"
#include "gui/toolkit/ui.h"

namespace regionlab::gui {

// Those about this table's keys come first, and those that do not fit go into a menu.
void draw_warnings(Ui& ui, Workspace& workspace, TableIndex table, Rect row);

}  // namespace regionlab::gui
