// The left pane: a lesson, myth, challenge or drill, or a sitting of interview questions.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "gui/model/workspace.h"
#include "gui/toolkit/ui.h"
#include "lab/lesson/progress.h"

namespace regionlab::gui {

class LessonPane {
 public:
  explicit LessonPane(lesson::Progress& progress);
  ~LessonPane();

  // Steps count from 0; without one it resumes. Those before it are played by their solutions. Throws InputError, and
  // what was open stays.
  void open(const std::string& path_or_name, std::optional<std::size_t> step = {});
  void start_interview();
  // The pane's own buttons close it too.
  void close(Workspace& workspace);
  bool is_open() const;
  std::size_t step() const;
  // Whether this step needs the console to be tall enough for a command's answer.
  bool uses_shell() const;

  // Once a frame, before the workspace's. Without a deadline it finishes all that is under way.
  void update(Workspace& workspace, double real_seconds, Deadline deadline);
  // Whether update() has more to do.
  bool is_moving() const;
  void draw(Ui& ui, Workspace& workspace, Rect area);

 private:
  class Contents;

  std::unique_ptr<Contents> contents_;
};

// Tells which keys a lesson takes.
Text lesson_keys();

}  // namespace regionlab::gui
