// The ways to tell how a run went. Each returns whole lines. Whatever tells of a failure ends with the command that
// opens its moment in the window.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "cli/layout.h"
#include "lab/results/result.h"

namespace regionlab {
struct StoryLine;
}

namespace regionlab::cli {

// How several runs went.
struct Tally {
  void add(const RunResult& result);

  std::size_t runs = 0, passed = 0;
  std::vector<RunResult> first_failures;
};

// What happened, the findings, the checks and expectations, and the main metrics.
std::string full_report(const Run& run, const RunResult& result, const Style& style);
// One line, and whatever failed.
std::string brief_report(const RunResult& result, const Style& style);
std::string json_report(const RunResult& result, Language language);
std::string tally_report(const Tally& tally, const Style& style);

// Their parts
std::string verdict_word(bool passed, const Style& style);
std::string tell(const StoryLine& line, const Style& style);
std::string tell(const Outcome& outcome, const Style& style, const Expectation* expectation = nullptr);
std::string tell(const diagnosis::Finding& finding, const Style& style);
std::string tell_metrics(std::span<const std::pair<std::string, double>> metrics, const Style& style);
std::string tell_command(const std::string& command, const Style& style);

}  // namespace regionlab::cli
