// Runs the window one frame at a time: lets the run move on, draws the page that is up, and goes where the user asks.
#pragma once

#include <optional>
#include <string>

#include "gui/frame/command_palette.h"
#include "gui/frame/doorman.h"
#include "gui/frame/gallery.h"
#include "gui/frame/history_page.h"
#include "gui/frame/progress_toast.h"
#include "gui/frame/run_page.h"
#include "gui/frame/source_watch.h"
#include "gui/frame/top_bar.h"
#include "gui/lesson/lesson_pane.h"
#include "gui/toolkit/window.h"

namespace regionlab::gui {

class App {
 public:
  // Without a path, the learner's progress lasts only as long as the App.
  App(Window& window, Workspace& workspace, const Preferences& preferences, std::string progress_path = {});

  // One turn of the main loop. If nothing moves, it sleeps until there is input, for at most `patience` seconds, and
  // draws nothing without any.
  void frame(double patience);
  // Finishes what is under way, and draws until layout and fonts have settled, without letting time pass.
  void draw_still();
  // All that is drawn between the window's begin_frame() and end_frame(). Returns where the user wants to go.
  std::optional<Departure> build_frame();
  // At once, without asking about unsaved work. A mistake becomes the notice.
  void go(const Departure& departure);

  Desk& desk() { return desk_; }
  const Ui& ui() const { return ui_; }
  const Preferences& preferences() const { return desk_.preferences; }
  bool is_idle() const;
  bool is_closed() const { return closed_; }

 private:
  bool is_busy() const;
  void update(double seconds, Deadline deadline);
  void enter_lesson(const Departure& departure);
  void leave_lesson();
  void note_arrival();
  void reload();
  void draw();
  void draw_page(Rect area);
  void explain_term();
  void export_picture(const std::string& path);

  Window& window_;
  Desk desk_;
  lesson::Progress progress_;
  Ui ui_;
  TopBar top_bar_;
  Notice notice_;
  Gallery gallery_;
  RunPage run_page_;
  LessonPane lesson_{progress_};
  std::optional<HistoryPage> history_page_;
  ProgressToast toast_;
  CommandPalette palette_;
  Doorman doorman_;

  std::optional<std::uint64_t> left_history_;  // of the run that is being replaced
  SourceWatch watch_{desk_};
  bool closed_ = false;

  int frames_owed_;
  double last_frame_at_ = 0;
  double draw_seconds_ = 0;
};

}  // namespace regionlab::gui
