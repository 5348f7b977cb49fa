// Arguments that several commands take.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/command_line.h"

namespace regionlab::cli {

struct Selection;

// SCENARIO..., --seed, --variant, --set and --disable. Returns --seed.
Argument add_selection(Command command, Selection& selection);
void add_report(Command command, std::optional<std::string>& path);
void add_set(Command command, std::vector<std::string>& overrides);
void add_disable(Command command, std::vector<std::string>& names);

// The first and the last of "1..20" or "7".
std::pair<std::int64_t, std::int64_t> parse_seeds(std::string_view seeds);

}  // namespace regionlab::cli
