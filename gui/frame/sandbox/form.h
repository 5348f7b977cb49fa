// Lays out the rows of a sandbox form from the top down.
#pragma once

#include <string>
#include <string_view>

#include "gui/frame/parts.h"
#include "gui/model/panels/sandbox_forms.h"
#include "gui/toolkit/controls.h"

namespace regionlab::gui {

class Form {
 public:
  Form(Ui& ui, Workspace& workspace, const Rect& area) : ui_(ui), workspace_(workspace), area_(area) {}

  Ui& ui() const { return ui_; }
  Workspace& workspace() const { return workspace_; }
  float bottom() const { return area_.y; }

  Rect row(float height = 28) { return area_.cut_top(height, 5); }
  // Returns what the label leaves of a row.
  Rect labelled(Words label);
  // Returns what the heading leaves of its row.
  Rect heading(Icon icon, Words title);
  void remark(Words words, Tone tone = Tone::muted);
  void rule();

  void field(std::string_view name, Words label, std::string& text);
  void slide(std::string_view name, Words label, std::size_t& stop, std::size_t stops, Words value);
  // A menu of names.
  void choose(std::string_view name, Words label, std::string& chosen, const std::vector<std::string>& names);
  void shell_line(const std::string& line) { draw_shell_line(ui_, area_, line); }
  // The action's line, and the button that types it. True when it does.
  bool submit(std::string_view name, const Action& action);

 private:
  Ui& ui_;
  Workspace& workspace_;
  Rect area_;
};

}  // namespace regionlab::gui
