// What the three views of a region's insides (store, recovery and data) draw alike.
#pragma once

#include <functional>
#include <string_view>

#include "gui/model/data/life_story.h"
#include "gui/model/store/cutaway.h"
#include "gui/toolkit/controls.h"
#include "gui/views/view.h"

namespace regionlab::gui {

// Calls `work` until it returns true, or else until this frame has no more time, and then asks for another frame.
void work_in_slices(Ui& ui, const Workspace& workspace, const std::function<bool()>& work);

// Each cuts itself off the left of `row`.
void write_icon(const Ui& ui, Rect& row, Icon icon, Color color, float size = 13);
void write_status(const Ui& ui, Rect& row, const Status& status, Font font = kSmall);
// "MemStore", or a file's short name, with its icon.
void write_place(const Ui& ui, Rect& row, std::string_view file, float strength = 1);

enum class FileLook : std::uint8_t {
  own,
  borrowed,  // a reference or a link
  ghost,     // replaced, or no longer needed
};
void draw_file_shape(const Ui& ui, const Rect& area, FileLook look);
// One that is still being written.
void draw_growing_file(const Ui& ui, const Rect& area, float share);

// With a button "NAME-why" that selects the note's event.
float height_of_note(const Rect& view);
void draw_note(Ui& ui, Workspace& workspace, std::string_view name, const Note& note, Rect area);

Text title_of_recovery(NodeId dead);

Icon icon_of(Chapter::Kind kind);
Color color_of(const Palette& colors, Chapter::Kind kind);

}  // namespace regionlab::gui
