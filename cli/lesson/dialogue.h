// A lesson played in the terminal: it prints what is new on the page, reads a line, and does what that says.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/report.h"
#include "lab/lesson/player.h"
#include "lab/lesson/progress.h"

namespace regionlab::cli {

class LineEditor;
struct Viewer;

class Dialogue {
 public:
  Dialogue(lesson::Player& player, lesson::Progress& progress, const Style& style);
  ~Dialogue();

  // For a mock interview.
  void skip_walkthrough() { skips_walkthrough_ = true; }
  // False if the learner left, or the input ended, before the lesson did.
  bool run();

 private:
  // Printing, in dialogue.cpp
  void catch_up();
  void print_scene(const lesson::Scene& scene);
  void print_changes();
  void print_view(const std::string& view) const;
  Text invitation() const;
  Viewer viewer() const;

  // Reading, in dialogue_input.cpp
  std::optional<std::string> read_line(const std::string& prompt);
  void take(std::string line);
  void take_empty_line();
  bool take_number(std::string_view line);
  bool take_points(std::string_view line);
  bool take_change(std::string_view line);
  bool take_command(std::string_view line);
  void take_shell_line(std::string line);
  void take_edit(std::string_view argument);
  void say(Ink ink, const Text& words) const;

  lesson::Player& player_;
  lesson::Progress& progress_;
  const Style& style_;
  std::unique_ptr<LineEditor> editor_;  // on a terminal
  bool skips_walkthrough_ = false;

  std::optional<lesson::Page> shown_;
  std::vector<std::string> commands_;  // of this step, by the numbers that they were printed with
  Duration shown_until_;
  std::size_t events_shown_ = 0;
  Text invited_;
  bool echoes_input_ = true;  // the learner has not typed it
  bool was_nudged_ = false;
  bool has_left_ = false;
};

// Says once why progress is not being saved.
void report_trouble(const lesson::Progress& progress, const Style& style);

}  // namespace regionlab::cli
