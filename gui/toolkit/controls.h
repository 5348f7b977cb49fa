// Controls that are made of Ui's touches and shapes. Each works by mouse, and by keys once Tab has reached it.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gui/toolkit/ui.h"

namespace regionlab::gui {

// Cuts a button off the right of the row.
bool last_button(Ui& ui, std::string_view name, Rect& row, const Button& button);

// A button that opens the menu of its name. True while that is open.
bool drop_down(Ui& ui, std::string_view menu, const Rect& area, Button button);
// As a click on that button would.
void open_drop_down(Ui& ui, std::string_view menu);
// Such a button, cut off the left of `row`, and its menu. It asks for the items only while that is open.
std::optional<std::size_t> picker(Ui& ui, std::string_view menu, Rect& row, Button button, float widest,
                                  const std::function<std::vector<MenuItem>()>& items);

// True when it was toggled.
bool checkbox(Ui& ui, std::string_view name, const Rect& area, Words label, bool& checked);

// One of a few, side by side. Its parts are named "NAME/0" and so on. Returns the one that was picked.
float width_of_segments(const Ui& ui, std::span<const Words> labels);
std::optional<std::size_t> segments(Ui& ui, std::string_view name, const Rect& area, std::span<const Words> labels,
                                    std::size_t selected);

struct Slide {
  bool moving = false;    // `step` follows the mouse
  bool finished = false;  // it was let go, or a key moved it
};
// `step` runs from 0 to `steps` - 1.
Slide slider(Ui& ui, std::string_view name, const Rect& area, std::size_t& step, std::size_t steps);

// A text field in a box that lights up while it has the keys.
bool boxed_field(Ui& ui, std::string_view name, const Rect& area, std::string& text, const TextField& field);

// A small label on a tint of its colour. It cuts itself and a gap off the left of `row`, and returns its place.
Rect badge(const Ui& ui, Rect& row, Words words, Color color);

// Behind a line of a list.
void draw_line_background(const Ui& ui, const Rect& line, bool selected, bool hovered);
// A line between two sections, cut off the top of the area.
void draw_rule(const Ui& ui, Rect& area);

// What a panel says in its middle when it has nothing to show: why, and what to do about it.
void draw_empty_state(const Ui& ui, const Rect& area, Icon icon, Words title, Words advice);

}  // namespace regionlab::gui
