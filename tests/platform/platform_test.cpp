#include "platform/platform.h"

#include <doctest/doctest.h>

#include <array>
#include <future>
#include <memory>
#include <system_error>
#include <vector>

#include "tests/support/scratch_folder.h"

namespace regionlab::platform {
namespace {

namespace fs = std::filesystem;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

// Takes a kilobyte of stack at each level, which the compiler cannot optimise away.
int descend(int levels) {
  std::array<volatile char, 1024> frame{};
  frame.back() = 1;
  const int below = levels > 1 ? descend(levels - 1) : 0;
  return below + frame.back();
}

TEST_CASE("a program finds its own file") {
  const fs::path program = program_path();
  CHECK(program.is_absolute());
  CHECK(program.stem().string() == "test_platform");
  CHECK(fs::is_regular_file(program));
}

TEST_CASE("a variable that is not set is empty") {
  CHECK_FALSE(environment_variable("PATH").empty());
  CHECK(environment_variable("REGIONLAB_NO_SUCH_VARIABLE").empty());
}

TEST_CASE("a Chinese name means the same file to C, to C++ and to the system") {
  const test::ScratchFolder folder;
  const std::string path = folder.write("张三 的答案.yaml", "seed: 7");
  CHECK(fs::directory_iterator(folder.path)->path().filename().u8string().compare(u8"张三 的答案.yaml") == 0);
  CHECK(File(std::fopen(path.c_str(), "rb"), std::fclose));
  CHECK_NOTHROW(sync_to_disk(path));
  CHECK_THROWS_AS(sync_to_disk(folder.file("李四.yaml")), std::system_error);
}

TEST_CASE("a file is no terminal, and is read byte for byte") {
  const test::ScratchFolder folder;
  const std::string bytes = "one\r\ntwo\n\032three";
  const File file(std::fopen(folder.write("script", bytes).c_str(), "rb"), std::fclose);
  CHECK_FALSE(is_terminal(file.get()));
  std::array<char, 64> buffer{};
  CHECK(std::string(buffer.data(), read_some(file.get(), buffer).value_or(0)) == bytes);
  CHECK(read_some(file.get(), buffer) == 0U);
}

TEST_CASE("every thread has megabytes of stack") {
  constexpr int kLevels = 4000;
  CHECK(descend(kLevels) == kLevels);
  CHECK(std::async(std::launch::async, descend, kLevels).get() == kLevels);
}

TEST_CASE("peak memory is counted in bytes") {
  constexpr std::int64_t kHeld = 64 << 20;
  const std::vector<char> held(kHeld, 'x');
  const test::ScratchFolder folder;
  folder.write("keeps the memory in use", {held.data(), 1});
  CHECK(peak_memory_bytes() >= kHeld);
  CHECK(peak_memory_bytes() < 16 * kHeld);
}

}  // namespace
}  // namespace regionlab::platform
