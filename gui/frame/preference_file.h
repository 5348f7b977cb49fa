// Remembers the theme, language, scale and motion from one start to the next, as lines of "name = value". Only what
// the user changes in the window is written, so a flag or the locale decides no more than one start. Trouble with the
// file is never worth a word: what cannot be read is passed over, and what cannot be written is forgotten.
#pragma once

#include <map>
#include <string>

#include "gui/frame/preferences.h"

namespace regionlab::gui {

// Beside the learner's progress. Empty if that has no place.
std::string default_preference_path();

// Changes those that the file has a word on.
void recall_preferences(const std::string& path, Preferences& preferences);

class PreferenceKeeper {
 public:
  PreferenceKeeper(std::string path, const Preferences& at_start);

  // Writes those that have changed since the last call.
  void keep(const Preferences& preferences);

 private:
  std::string path_;
  std::map<std::string, std::string> seen_;
};

}  // namespace regionlab::gui
