#include <sys/resource.h>

#include <filesystem>

#include "platform/platform.h"

namespace regionlab::platform {

std::string program_path() {
  std::error_code unknown;
  return std::filesystem::read_symlink("/proc/self/exe", unknown).string();
}

std::string user_data_folder() {
  const std::string home = home_folder();
  return home.empty() ? "" : home + "/.local/share";
}

std::string preferred_language() { return {}; }

std::int64_t peak_memory_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return std::int64_t{1024} * usage.ru_maxrss;
}

}  // namespace regionlab::platform
