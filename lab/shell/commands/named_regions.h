// The regions that a command's arguments name: by a table, by a region's full name, or by its encoded name.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lab/shell/command.h"

namespace regionlab::shell {

using Regions = std::vector<MetaEntry>;

// Whether the first argument names a region, and not a table.
bool is_about_region(const Command& command);

// These two give nothing while they wait.
std::optional<Regions> find_regions(Command& command, const std::vector<std::string>& names);
// The region that the first argument names, or all the regions of that table.
std::optional<Regions> chosen_regions(Command& command);
// Those of them that are not closed. None while it waits, so that a loop over them does nothing.
Regions open_regions(Command& command);

}  // namespace regionlab::shell
