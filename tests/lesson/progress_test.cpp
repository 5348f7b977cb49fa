#include "lab/lesson/progress.h"

#include <thread>

#include "base/files.h"
#include "tests/lesson/lessons.h"

namespace regionlab::lesson {
namespace {

constexpr const char* kFirstFormat = "tests/lesson/progress-format-1.db";

Lesson named(std::string name) { return {.name = std::move(name), .is_shipped = true, .steps = std::vector<Step>(5)}; }

TEST_CASE("progress outlasts the program, and its file is made only when there is some") {
  const test::ScratchFolder folder;
  const std::string path = folder.file("data/regionlab/progress.db");
  Progress progress(path);
  CHECK(progress.is_empty());
  CHECK_FALSE(std::filesystem::exists(folder.file("data")));
  progress.reach(named("a"), 3);
  progress.reach(named("a"), 2);
  progress.finish(named("b"), 1);
  progress.finish(named("b"), 0.25);

  const Progress later(path);
  CHECK_FALSE(later.trouble());
  CHECK(later.standing(named("a")).step == 3);
  CHECK_FALSE(later.standing(named("a")).finished);
  CHECK(later.standing(named("b")).score == 0.25);
  CHECK(later.standing(named("b")).best_score == 1);
  CHECK(later.standing({.name = "a"}).step == 0);  // a teacher's file of the same name
}

TEST_CASE("a file of the first format opens whole") {
  const test::ScratchFolder folder;
  const Progress progress(folder.write("progress.db", read_file(kFirstFormat, kMegabyte)));
  CHECK_FALSE(progress.trouble());
  CHECK(progress.standing(named("first-crash")).score == 0.5);
  CHECK(progress.standing(named("three-versions")).step == 1);
  CHECK_FALSE(progress.standing(named("three-versions")).finished);
}

TEST_CASE("two users of one file lose nothing of each other's") {
  const test::ScratchFolder folder;
  const auto learn = [&](char who) {
    Progress progress(folder.file("progress.db"));
    for (char each = '0'; each <= '9'; ++each) progress.finish(named({who, each}), 1);
  };
  {
    const std::jthread first(learn, 'a'), second(learn, 'b');
  }
  const Progress both(folder.file("progress.db"));
  for (char each = '0'; each <= '9'; ++each) {
    CHECK(both.standing(named({'a', each})).finished);
    CHECK(both.standing(named({'b', each})).finished);
  }
}

TEST_CASE("a file that cannot be used is reported and left as it is, and learning goes on") {
  const std::string sound = read_file(kFirstFormat, kMegabyte);
  constexpr std::size_t kUserVersion = 63, kApplicationId = 71;  // the last byte of each, in SQLite's header
  const auto with_byte = [&](std::size_t offset, char byte) { return std::string(sound).replace(offset, 1, 1, byte); };
  const std::pair<std::string, const char*> files[] = {
      {"notes to myself, long enough for a header", "not a database"},
      {sound.substr(0, 5000), "is damaged"},
      {std::string(sound).replace(sound.rfind("first-crash"), 1, "F"), "is damaged"},
      {with_byte(kUserVersion, 2), "a newer regionlab"},
      {with_byte(kApplicationId, 1), "another program's"}};
  for (const auto& [contents, cause] : files) {
    const test::ScratchFolder folder;
    const std::string path = folder.write("progress.db", contents);
    Progress progress(path);
    progress.finish(named("a"), 1);
    CHECK(said(progress.trouble().value_or(Text{}).en) == says(cause));
    CHECK(progress.standing(named("a")).finished);
    CHECK(read_file(path, kMegabyte) == contents);
  }
}

}  // namespace
}  // namespace regionlab::lesson
