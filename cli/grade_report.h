// The ways to tell how answers were marked.
#pragma once

#include <span>
#include <string>

#include "cli/report.h"
#include "lab/grading/answer_files.h"
#include "lab/grading/grader.h"

namespace regionlab::cli {

struct Marked {
  grading::AnswerFile file;
  grading::Grade grade;
};

// The score, and why marks were lost. `in_full` adds the criteria that were met.
std::string text_report(const Marked& marked, bool in_full, const Style& style);
std::string json_report(const Marked& marked, const Scenario& challenge, Language language);
// For after all the answers. It ends with the command that shows where the first of them lost marks.
std::string class_report(std::span<const Marked> all, const Scenario& challenge, const Style& style);
// A row for each answer, as Excel opens it.
std::string csv_report(std::span<const Marked> all, const Scenario& challenge, Language language);

// The command that shows where it lost marks; empty if it lost none, or did not run.
std::string window_command(const Marked& marked, const Scenario& challenge);

}  // namespace regionlab::cli
