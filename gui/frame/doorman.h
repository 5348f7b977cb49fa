// Stands between the user and whatever would leave the run behind, so that no work is lost unasked. It also runs the
// errands that need a file's name, since saving first is one of them.
#pragma once

#include <optional>
#include <string>

#include "gui/frame/desk.h"
#include "gui/frame/file_sheet.h"

namespace regionlab::gui {

class Doorman {
 public:
  // Takes the desk's departure and errand, and draws the sheets that they need. Returns a departure once it may go.
  std::optional<Departure> draw(Ui& ui, Desk& desk);
  // Where the user wants a picture of the view, once.
  std::optional<std::string> take_picture_path() { return std::exchange(picture_path_, {}); }

 private:
  void finish_errand(Ui& ui, Desk& desk, const std::string& path);

  FileSheet file_sheet_;
  std::optional<Departure> waiting_;
  std::optional<std::string> picture_path_;
};

// A lesson, a recording or a scenario, by the file's ending.
Departure departure_to_file(const std::string& path);

}  // namespace regionlab::gui
