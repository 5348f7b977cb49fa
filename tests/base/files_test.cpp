#include "base/files.h"

#include <doctest/doctest.h>

#include <chrono>

#include <csignal>

#include "base/errors.h"
#include "tests/support/scratch_folder.h"

namespace regionlab {
namespace {

namespace fs = std::filesystem;

std::ptrdiff_t count_files(const test::ScratchFolder& folder) {
  return std::distance(fs::directory_iterator(folder.path), {});
}

TEST_CASE("a write that fails half way leaves the earlier file, and no draft") {
  const test::ScratchFolder folder;
  const std::string path = folder.write("report.html", "earlier");
  const auto fill_disk = [](const std::string& draft) {
    std::ofstream(draft) << "half";
    throw std::system_error(std::make_error_code(std::errc::no_space_on_device));
  };
  CHECK_THROWS_AS(replace_file_by(path, fill_disk), InputError);
  const auto run_out_of_memory = [](const std::string& draft) {
    std::ofstream(draft) << "half";
    throw std::bad_alloc();
  };
  CHECK_THROWS_AS(replace_file_by(path, run_out_of_memory), std::bad_alloc);
  CHECK(read_file(path, 100) == "earlier");
  CHECK(count_files(folder) == 1);
}

TEST_CASE("Ctrl-C takes effect only when the saving has ended") {
  static volatile std::sig_atomic_t interrupts = 0;
  const auto usual = std::signal(SIGINT, [](int) { interrupts = 1; });
  const test::ScratchFolder folder;
  replace_file_by(folder.file("run.db"), [](const std::string& draft) {
    std::raise(SIGINT);
    CHECK((interrupts == 0));
    std::ofstream(draft) << "whole";
  });
  std::signal(SIGINT, usual);
  CHECK((interrupts == 1));
  CHECK(read_file(folder.file("run.db"), 100) == "whole");
}

TEST_CASE("the next write removes the draft that a killed program left, but not one that is being written") {
  const test::ScratchFolder folder;
  const std::string path = folder.file("run.db");
  const std::string abandoned = folder.write("run.db.00000001.regionlab-draft", "");
  const std::string in_use = folder.write("run.db.00000002.regionlab-draft", "");
  const std::string users_own = folder.write("run.db.old", "");
  for (const std::string& old : {abandoned, users_own}) {
    fs::last_write_time(old, fs::last_write_time(old) - std::chrono::hours(1));
  }
  replace_file(path, "new");
  CHECK_FALSE(fs::exists(abandoned));
  CHECK((fs::exists(in_use) && fs::exists(users_own)));
}

}  // namespace
}  // namespace regionlab
