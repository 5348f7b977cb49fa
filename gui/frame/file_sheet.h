// Asks for a file: to open, to save the run in, or for a picture. A folder can be walked by mouse, or a path typed.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "gui/frame/desk.h"
#include "gui/model/panels/folder_listing.h"

namespace regionlab::gui {

class FileSheet {
 public:
  void open(Ui& ui, Errand errand, const Workspace& workspace);
  // Returns the path once it is chosen. The sheet is then closed.
  std::optional<std::string> draw(Ui& ui);
  // Opens again as it was, and says why that path would not do.
  void refuse(Ui& ui, Text why);

  Errand errand() const { return errand_; }
  bool is_open(const Ui& ui) const;

 private:
  void enter(const std::filesystem::path& folder);
  bool draw_entries(Ui& ui, const Rect& area);
  std::filesystem::path chosen() const;

  Errand errand_ = Errand::open;
  std::filesystem::path folder_ = ".";
  std::vector<FolderEntry> entries_;
  bool is_new_listing_ = false;
  std::string name_;
  Text refusal_;
};

}  // namespace regionlab::gui
