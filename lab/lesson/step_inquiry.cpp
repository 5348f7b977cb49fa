// What a step asks of its run: its notes and claims, and every {{…}} that is shown before the run moves again.
#include <fmt/format.h>

#include <algorithm>

#include "lab/lesson/inquiry.h"

namespace regionlab::lesson {
namespace {

class BlankCollector {
 public:
  BlankCollector(const Lesson& lesson, const Step& step, const Part& part)
      : lesson_(lesson), step_(step), inquiry_{.notes = part.action.notes, .claims = part.action.expect} {
    add(part.prose);
    add(part.cue);
    add(part.action.shows);
  }

  void add(const std::vector<std::string>& blanks, const std::string& place) {
    for (const std::string& blank : blanks) {
      if (!std::ranges::contains(inquiry_.blanks, blank, &Written::text)) inquiry_.blanks.push_back({blank, place});
    }
  }
  void add(const Prose& prose) {
    for (const Block& block : prose) add(blanks_in(Prose{block}), fmt::format("{}:{}", lesson_.origin, block.line));
  }
  void add(const Rich& words) { add(blanks_in(words.en), step_.place); }
  void add(const Cue& cue) { add(blanks_in(cue.select + cue.point), step_.place); }
  void add(const Attempt& attempt) { add(blanks_in(attempt.script), attempt.place); }
  void add(const Written& written) { add(blanks_in(written.text), written.place); }
  template <typename Item>
  void add(const std::vector<Item>& items) {
    for (const Item& item : items) add(item);
  }

  Inquiry take() { return std::move(inquiry_); }

 private:
  const Lesson& lesson_;
  const Step& step_;
  Inquiry inquiry_;
};

}  // namespace

Inquiry inquiry_of_opening(const Lesson& lesson, const Step& step) {
  BlankCollector blanks(lesson, step, step.opening);
  blanks.add(step.title);
  blanks.add(step.points);
  blanks.add(step.hints);
  if (step.prediction) {
    blanks.add(step.prediction->question);
    blanks.add(step.prediction->prose);
    for (const Option& option : step.prediction->options) blanks.add(option.words);
  }
  for (const Goal& goal : step.goals) {
    blanks.add(goal.words);
    blanks.add(goal.prose);
    blanks.add(goal.cue);
    blanks.add(goal.shows);
    blanks.add(goal.solution);
    blanks.add(goal.wrong);
  }
  return blanks.take();
}

Inquiry inquiry_of_result(const Lesson& lesson, const Step& step) {
  BlankCollector blanks(lesson, step, *step.result);
  if (step.prediction) {
    for (const Option& option : step.prediction->options) blanks.add(option.explanation);
  }
  return blanks.take();
}

}  // namespace regionlab::lesson
