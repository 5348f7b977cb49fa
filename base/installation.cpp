#include "base/installation.h"

#include <filesystem>

#include "platform/platform.h"

namespace regionlab {

std::optional<std::string> find_installed(std::string_view name) {
  const std::filesystem::path folder = std::filesystem::path(platform::program_path()).parent_path();
  if (folder.empty()) return std::nullopt;
  for (const std::filesystem::path& prefix : {folder, folder.parent_path()}) {
    const std::filesystem::path path = prefix / "share" / "regionlab" / name;
    if (std::error_code absent; exists(path, absent)) return path.string();
  }
  return std::nullopt;
}

}  // namespace regionlab
