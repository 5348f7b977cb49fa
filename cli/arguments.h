// Arguments that several commands take. Those that the window takes too are in lab/arguments/.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/command_line.h"
#include "lab/arguments/common.h"

namespace regionlab::cli {

struct Selection;

// SCENARIO..., --seed, --variant, --set and --disable. Returns --seed.
Argument add_selection(Command command, Selection& selection);
void add_report(Command command, std::optional<std::string>& path);
// Left at 0, it stands for one thread for each core.
void add_jobs(Command command, std::int64_t& jobs);

// The first and the last of "1..20" or "7".
std::pair<std::int64_t, std::int64_t> parse_seeds(std::string_view seeds);

}  // namespace regionlab::cli
