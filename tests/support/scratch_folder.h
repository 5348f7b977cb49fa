// A folder for a test's files, which goes when the test ends.
#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <string>

namespace regionlab::test {

struct ScratchFolder {
  std::filesystem::path path =
      std::filesystem::temp_directory_path() / fmt::format("regionlab-{}", std::random_device{}());

  ScratchFolder() { std::filesystem::create_directories(path); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() { std::filesystem::remove_all(path); }

  std::string file(std::string_view name) const { return (path / name).string(); }
  std::string write(std::string_view name, std::string_view contents) const {
    std::ofstream(path / name, std::ios::binary) << contents;
    return file(name);
  }
};

}  // namespace regionlab::test
