// `regionlab fuzz`.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/text.h"

namespace regionlab::cli {

struct FuzzOptions {
  std::optional<std::string> scenario;
  std::string seeds;
  std::size_t jobs = 0;  // one for each core
  std::string shard = "1/1";
  std::vector<std::string> disabled;
  std::string out = "fuzz-failures";
  bool fail_fast = false;
  bool json = false;
};

// Returns the exit status, or throws InputError.
int fuzz_seeds(const FuzzOptions& options, Language language);

}  // namespace regionlab::cli
