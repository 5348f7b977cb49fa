// How the user wants the window to look. None of it touches the run.
#pragma once

#include <cstddef>
#include <optional>

#include "base/text.h"
#include "gui/toolkit/theme.h"
#include "lab/journal/catalog.h"

namespace regionlab::gui {

struct Preferences {
  Theme theme = Theme::dark;
  Language language = Language::en;
  std::optional<float> scale;  // nothing: it grows with the window
  bool reduced_motion = false;
  Importance least_importance = Importance::step;  // of the events that are listed and stepped through
  bool shows_inspector = true;
  bool shows_console = true;  // and the event log

  void switch_theme() { theme = theme == Theme::dark ? Theme::light : Theme::dark; }
  void switch_language() { language = language == Language::en ? Language::zh : Language::en; }
};

}  // namespace regionlab::gui
