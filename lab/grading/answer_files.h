// A class's answers, as they lie in files and folders.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "lab/scenario/scenario.h"

namespace regionlab::grading {

struct AnswerFile {
  std::string path;
  std::string name;  // whose it is: the path below the folder that was given, without its extension
};

struct AnswerFiles {
  std::vector<AnswerFile> found;     // in the order given, and in a folder by path
  std::vector<std::string> skipped;  // other files in the folders, lest a student be overlooked
};

// These two throw InputError. Of a folder and those within, it takes YAML files other than the challenge itself, and
// follows no link.
AnswerFiles find_answers(std::span<const std::string> paths, const std::string& challenge_path);
Answer read_answer(const std::string& path);

}  // namespace regionlab::grading
