// The cards of the start page. Each cuts what it needs off the top of the area.
#pragma once

#include <span>

#include "gui/frame/desk.h"
#include "gui/model/panels/gallery_model.h"

namespace regionlab::gui {

Icon icon_of_room(std::string_view room);
void draw_exhibits(Ui& ui, Desk& desk, Words title, std::span<const Exhibit> exhibits, Rect& area);
// What regionlab is, the way of a write in the colours and shapes of every view, and the lesson to take next.
void draw_hero(Ui& ui, Desk& desk, const std::optional<Exhibit>& lesson, Rect& area);
// The sandbox, a file and interview practice.
void draw_other_ways(Ui& ui, Desk& desk, Rect& area);

}  // namespace regionlab::gui
