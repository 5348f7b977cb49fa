// What each command of `regionlab` does once its arguments are parsed. Each returns the exit status, or throws
// InputError.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/text.h"
#include "cli/shell.h"

namespace regionlab::cli {

inline constexpr int kPassed = 0;
inline constexpr int kFailed = 1;
inline constexpr int kBadInput = 2;

struct RunOptions {
  std::vector<std::string> scenarios;
  std::optional<std::string> seeds;  // "7" or "1..20"
  std::vector<std::string> variants;
  std::vector<std::string> overrides;
  std::vector<std::string> disabled;
  bool json = false;
  std::optional<std::string> record;
};

// The first and the last of "1..20" or "7".
std::pair<std::int64_t, std::int64_t> parse_seeds(std::string_view seeds);

int run_scenarios(const RunOptions& options, Language language);
int list_scenarios(Language language);
int open_shell(const ShellOptions& options, const std::optional<std::string>& scenario,
               const std::vector<std::string>& overrides);

}  // namespace regionlab::cli
