// The files of scenarios/, built into the program by lab/CMakeLists.txt.
#pragma once

#include <span>
#include <string_view>

namespace regionlab {

struct ShippedFile {
  std::string_view name;  // without ".yaml"
  std::string_view text;
};

// By name.
std::span<const ShippedFile> shipped_files();

}  // namespace regionlab
