// The shell: what every session has read and printed up to the playhead, and a line to type in.
#pragma once

#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "gui/model/panels/console_model.h"
#include "gui/model/workspace.h"
#include "gui/toolkit/ui.h"

namespace regionlab::gui {

class Console {
 public:
  // True if the user asks for it to be taller, or lower again.
  bool draw(Ui& ui, Workspace& workspace, Rect area, bool is_tall);

 private:
  void draw_transcript(Ui& ui, const Workspace& workspace, const Rect& area);
  void draw_help(const Ui& ui, Rect& area) const;
  void draw_prompt(Ui& ui, Workspace& workspace, Rect row);
  void enter_lines(const Ui& ui, Workspace& workspace, const std::string& typed);

  CommandLine command_line_;
  std::string line_;
  bool was_typing_ = false;
  float height_ = 0;
  std::vector<ConsoleRow> rows_;
  std::tuple<std::uint64_t, std::size_t, std::size_t, Language> rows_made_for_;  // history, lines, columns
};

}  // namespace regionlab::gui
