// Results as JUnit XML: a suite for each run, and a case for each of its checks and expectations.
#pragma once

#include <cstddef>
#include <string>

#include "lab/results/result.h"

namespace regionlab::cli {

class JUnit {
 public:
  explicit JUnit(Language language) : language_(language) {}

  void add(const RunResult& result, double seconds);
  // The bad input that ended the command.
  void add_error(const Text& message);
  std::string xml() const;

  // Whether there is no file at the path, or only such results.
  static bool may_replace(const std::string& path);

 private:
  struct Counts {
    std::size_t tests = 0, failures = 0, skipped = 0, errors = 0;
    double seconds = 0;
  };

  Language language_;
  std::string suites_;  // as XML
  Counts total_;
};

}  // namespace regionlab::cli
