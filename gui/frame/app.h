// Lays out the panels, and runs the window one frame at a time.
#pragma once

#include <string>
#include <vector>

#include "gui/frame/console.h"
#include "gui/frame/event_log.h"
#include "gui/frame/inspector.h"
#include "gui/frame/top_bar.h"
#include "gui/toolkit/window.h"

namespace regionlab::gui {

class App {
 public:
  App(Window& window, Workspace& workspace, const Preferences& preferences);

  // One turn of the main loop. If nothing moves, it sleeps until there is input, for at most `patience` seconds, and
  // draws nothing without any.
  void frame(double patience);
  // Draws until layout and fonts have settled, without letting time pass.
  void draw_still();

  const Ui& ui() const { return ui_; }
  const Preferences& preferences() const { return preferences_; }
  bool is_idle() const;

 private:
  void draw();
  void draw_panels(Rect area);
  void draw_lower_panels(Rect& area);
  void draw_notice(Rect& area);
  void draw_actions_menu();

  Window& window_;
  Workspace& workspace_;
  Preferences preferences_;
  Ui ui_;
  std::vector<ViewTab> views_ = make_views();
  TopBar top_bar_;
  Inspector inspector_;
  Console console_;
  EventLog event_log_;
  float lower_share_ = 0.17F;  // of the window's height, for the console and the log

  int frames_owed_;
  double last_frame_at_ = 0;
  double draw_seconds_ = 0;
};

}  // namespace regionlab::gui
