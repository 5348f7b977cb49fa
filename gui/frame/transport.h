// Play, pause, step, the clock, the speed and "run until", beside the scrubber.
#pragma once

#include "gui/frame/desk.h"

namespace regionlab::gui {

// It grows with the number of branches.
float transport_height(const Workspace& workspace);
void draw_transport(Ui& ui, Desk& desk, Rect area);

}  // namespace regionlab::gui
