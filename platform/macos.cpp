#include <CoreFoundation/CoreFoundation.h>
#include <dlfcn.h>
#include <mach-o/dyld.h>
#include <pthread.h>
#include <sys/resource.h>

#include <array>
#include <filesystem>

#include "platform/platform.h"

// macOS gives a new thread 512 KB of stack, too little for the deepest scripts that the shell accepts, and neither
// std::thread nor the linker can ask for more. So the program's own calls come here on their way to the system.
extern "C" int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*work)(void*),
                              void* argument) {
  static const auto create = reinterpret_cast<decltype(&pthread_create)>(dlsym(RTLD_NEXT, "pthread_create"));
  if (attributes != nullptr) return create(thread, attributes, work, argument);
  pthread_attr_t roomy;
  pthread_attr_init(&roomy);
  pthread_attr_setstacksize(&roomy, REGIONLAB_STACK_BYTES);
  const int error = create(thread, &roomy, work, argument);
  pthread_attr_destroy(&roomy);
  return error;
}

namespace regionlab::platform {

std::string program_path() {
  std::array<char, PATH_MAX> path{};
  std::uint32_t room = path.size();
  if (_NSGetExecutablePath(path.data(), &room) != 0) return {};
  std::error_code unknown;
  return std::filesystem::canonical(path.data(), unknown).string();
}

std::string user_data_folder() {
  const std::string home = home_folder();
  return home.empty() ? "" : home + "/Library/Application Support";
}

std::string preferred_language() {
  const CFArrayRef languages = CFLocaleCopyPreferredLanguages();
  std::array<char, 64> name{};
  if (CFArrayGetCount(languages) > 0) {
    CFStringGetCString(static_cast<CFStringRef>(CFArrayGetValueAtIndex(languages, 0)), name.data(), name.size(),
                       kCFStringEncodingUTF8);
  }
  CFRelease(languages);
  return name.data();
}

std::int64_t peak_memory_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss;
}

}  // namespace regionlab::platform
