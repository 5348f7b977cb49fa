// The report of `regionlab run`. For one run it is that run's section. For several it has an entry for each scenario
// and variant, which opens on one of its runs: the first that failed, or else the first.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "lab/results/result.h"

namespace regionlab::cli::html {

class RunsPage {
 public:
  // The runs of one scenario and variant must come together. The first of them, and any that failed, bring their
  // section.
  void add(const RunResult& result, std::string section);
  std::string html(Language language) const;

 private:
  struct Entry {
    RunResult shown;
    std::string section;  // empty once the page is large
    std::size_t runs = 0, failed = 0;
    std::vector<std::uint64_t> first_failed_seeds;
  };

  static std::string html_of(const Entry& entry, bool is_open);

  std::vector<Entry> entries_;
  std::array<std::size_t, 2> bytes_{};  // of the sections of failed runs, and of passed ones
};

}  // namespace regionlab::cli::html
