// The files that come with the programs: fonts, the manual, and copies of the scenarios and lessons. They are found
// from the program's own place, so that an installation can be moved.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace regionlab {

// The path of share/regionlab/NAME, which lies in the program's folder or beside it. Nothing if it is in neither place.
std::optional<std::string> find_installed(std::string_view name);

}  // namespace regionlab
