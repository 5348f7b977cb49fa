// The `?` sheet: every key, and what the mouse can do.
#pragma once

#include "gui/toolkit/ui.h"

namespace regionlab::gui {

void draw_help_sheet(Ui& ui);

}  // namespace regionlab::gui
