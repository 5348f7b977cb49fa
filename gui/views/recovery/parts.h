// The things that the recovery view is made of.
#pragma once

#include "gui/model/recovery/recovery_study.h"
#include "gui/views/insides.h"

namespace regionlab::gui {

// Each as wide as it was long, as far as its words allow.
void draw_phases(Ui& ui, Workspace& workspace, const RecoveryProgress& recovery, Rect area);
// Before any server has died: what would be at stake, and a way to find out.
void draw_no_recovery(Ui& ui, Workspace& workspace, Rect area);

// Each fate has a shape as well as a colour.
Color color_of(const Palette& colors, Fate fate);
void write_fate(const Ui& ui, Rect& row, Fate fate, const Text& words);
// The whole log, with the edits of all its regions mixed.
void draw_log_strip(Ui& ui, Workspace& workspace, RecoveryStudy& study, NodeId dead, Rect area);

// With `reveals`, it scrolls to the one that is being studied.
void draw_dead_regions(Ui& ui, Workspace& workspace, const RecoveryStudy& study, bool reveals, Rect area);
void draw_beliefs(Ui& ui, const Workspace& workspace, const RegionInfo& region, Rect area);

}  // namespace regionlab::gui
