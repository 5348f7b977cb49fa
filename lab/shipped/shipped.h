// The files below scenarios/ and lessons/, built into the programs by lab/CMakeLists.txt.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace regionlab {

struct ShippedFile {
  std::string_view path;  // such as "scenarios/wal-replay.yaml"
  std::string_view text;

  std::string_view folder() const { return path.substr(0, path.rfind('/')); }
  // Without folder and extensions.
  std::string_view name() const;
};

// By path.
std::span<const ShippedFile> shipped_files();
// Those directly in a folder, such as "scenarios", whose paths end as given.
std::vector<ShippedFile> shipped_files(std::string_view folder, std::string_view ending);
// Null if there is none.
const ShippedFile* find_shipped_file(std::string_view path);

}  // namespace regionlab
