// How much time a chart shows. Two runs side by side show the same.
#pragma once

#include "gui/model/workspace.h"

namespace regionlab::gui {

// As far as the run has been played, and a margin, so that a chart is full from its first seconds on.
Window played_window(const Workspace& workspace);
// Holds played_window(), and changes only each time that has doubled, so that a summary of it lasts.
Window summary_window(const Workspace& workspace);

}  // namespace regionlab::gui
