// What the keys do. One table serves the keyboard, the sheet that lists the keys, the palette and the menus.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "gui/frame/desk.h"
#include "gui/frame/parts.h"

namespace regionlab::gui {

struct Shortcut {
  enum class Group : std::uint8_t { time, work, window };

  std::string_view name;
  Group group;
  Chord chord;
  Phrase meaning;
  void (*act)(Ui& ui, Desk& desk);
  bool needs_run = true;
};

std::span<const Shortcut> shortcuts();
Offer offer_of(const Shortcut& shortcut, Ui& ui, Desk& desk);
Offer offer_of(std::string_view shortcut, Ui& ui, Desk& desk);

// After the panels, which may have taken a key for themselves.
void handle_shortcuts(Ui& ui, Desk& desk);

}  // namespace regionlab::gui
