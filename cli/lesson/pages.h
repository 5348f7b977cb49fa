// The parts of a step as a terminal shows them, for playing and for reading alike. Each returns whole lines.
#pragma once

#include <string>
#include <vector>

#include "cli/report.h"
#include "lab/lesson/page.h"

namespace regionlab::cli {

class PagePrinter {
 public:
  PagePrinter(const lesson::Lesson& lesson, const lesson::Page& page, const Style& style)
      : lesson_(lesson), step_(lesson.steps[page.step]), page_(page), style_(style) {}

  // A mock interview counts only the steps that it shows.
  std::string heading(bool skips_walkthrough = false) const;
  std::string opening();
  std::string points() const;
  std::string prediction();
  std::string goals();
  std::string goal(std::size_t index) const;
  std::string hint(std::size_t index);
  std::string edits() const;
  std::string grade() const;
  std::string trial() const;
  // The verdict on the choice, and the result. `in_full` explains every choice.
  std::string result(bool in_full);

  // Commands are numbered as they are printed, and added here, so that the learner can run one by its number.
  void number_commands(std::vector<std::string>* commands) { commands_ = commands; }

 private:
  std::string line(const lesson::Rich& words, const lesson::Values& values, const std::string& lead, Ink ink) const;
  std::string prose(const lesson::Prose& prose, const lesson::Values& values, std::size_t indent = 2);
  std::string table(const lesson::Block& block, std::size_t indent) const;
  std::string code(const lesson::Block& block, std::size_t indent);

  const lesson::Lesson& lesson_;
  const lesson::Step& step_;
  const lesson::Page& page_;
  const Style& style_;
  std::vector<std::string>* commands_ = nullptr;
};

std::string title_page(const lesson::Lesson& lesson, const Style& style);
std::string tell_surprises(std::span<const Text> surprises, const Style& style);
std::string tell_shell_line(const ShellLine& line, const Style& style);

}  // namespace regionlab::cli
