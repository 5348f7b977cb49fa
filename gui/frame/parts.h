// Small things that several of the frame's panels draw.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "gui/toolkit/controls.h"

namespace regionlab::gui {

inline constexpr float kGap = 8;
inline constexpr float kEndless = 1e5F;  // the height of what scrolls
inline constexpr Font kProse{Face::regular, 13};
inline constexpr Font kHeading{Face::bold, 19};

// Something to pick from a menu or the palette.
struct Offer {
  MenuItem item;
  std::function<void()> act;
};

void draw_menu(Ui& ui, std::string_view menu, std::span<const Offer> offers);

// Under a rule, cut off the top of the area.
void draw_section_title(const Ui& ui, Rect& area, Words title);
void draw_key_cap(const Ui& ui, Rect& row, Words keys);
// The shell line that an action comes to, cut off the top of the area.
void draw_shell_line(const Ui& ui, Rect& area, const std::string& line);
// A search field with its icon. True when Enter is pressed.
bool search_field(Ui& ui, std::string_view name, Rect area, std::string& words, const TextField& field);

}  // namespace regionlab::gui
