// How far the learner has come, kept in an SQLite file; docs/learning.md gives its schema. Trouble with the file never
// stops a lesson: the file is then left alone, and progress lasts until the program ends.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "base/text.h"

namespace regionlab::lesson {

struct Lesson;

struct Standing {
  std::int64_t step = 0;  // the furthest that was reached, from 1; 0: not begun
  bool finished = false;
  std::optional<double> score;       // of the latest attempt, from 0 to 1
  std::optional<double> best_score;  // of any
};

// regionlab/progress.db in the user's data folder. Empty if the environment names none.
std::string default_progress_path();

class Progress {
 public:
  // Without a path nothing is stored. The file is made when there is something to store.
  explicit Progress(std::string path = {});

  Standing standing(const Lesson& lesson) const;
  bool is_empty() const { return standings_.empty(); }
  // Why nothing is being stored, if so.
  const std::optional<Text>& trouble() const { return trouble_; }

  // Each also takes in what other programs have stored meanwhile.
  void reach(const Lesson& lesson, std::size_t step);
  void finish(const Lesson& lesson, std::optional<double> score);

 private:
  void record(const Lesson& lesson, const Standing& news);
  void synchronize(const std::string& name, const Standing* news);

  std::string path_;
  std::map<std::string, Standing> standings_;
  std::optional<Text> trouble_;
};

}  // namespace regionlab::lesson
