// The timeline as a picture: a lane for each branch with its faults, under a strip of the worst latency.
#pragma once

#include "gui/model/workspace.h"
#include "gui/toolkit/ui.h"

namespace regionlab::gui {

float scrubber_height(const Workspace& workspace);
// Its lanes are the controls "lane/0" and so on, by branch.
void draw_scrubber(Ui& ui, Workspace& workspace, Rect area);

}  // namespace regionlab::gui
