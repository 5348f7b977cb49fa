// How the user wants the window to look. None of it touches the run.
#pragma once

#include <optional>

#include "base/text.h"
#include "gui/toolkit/theme.h"
#include "lab/journal/catalog.h"

namespace regionlab::gui {

inline constexpr float kSmallestScale = 0.5F, kLargestScale = 8;

struct Preferences {
  Theme theme = Theme::dark;
  Language language = Language::en;
  std::optional<float> scale;  // nothing: it grows with the window
  bool reduced_motion = false;
  bool full_screen = false;
  Importance least_importance = Importance::step;  // of the events that are listed and stepped through
  // Nothing: if there is room.
  std::optional<bool> shows_inspector;
  std::optional<bool> shows_console;  // and the event log
  bool shows_sandbox = false;

  void switch_theme() { theme = theme == Theme::dark ? Theme::light : Theme::dark; }
  void switch_language() { language = language == Language::en ? Language::zh : Language::en; }
};

}  // namespace regionlab::gui
