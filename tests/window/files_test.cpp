#include <SQLiteCpp/Database.h>

#include "lab/scenario/recording.h"
#include "tests/window/picture.h"
#include "tests/window/user.h"

namespace regionlab::gui {
namespace {

TEST_CASE("closing the window asks too, and goes ahead once the work is saved") {
  User user;
  user.type("crash 'rs2'");
  user.app.desk().departure = Quit{};
  user.click("stay");
  user.wait_until_gone("stay");
  CHECK(!user.app.is_closed());

  user.app.desk().departure = Quit{};
  user.click("save-first");
  user.fill_in("path", user.folder.file("sandbox.yaml"));
  User::xdotool("key Return");
  user.place_of("refusal");
  user.fill_in("path", user.folder.file("kept"));
  User::xdotool("key Return");
  user.wait_until([&] { return user.app.is_closed(); });
  CHECK(read_file(user.folder.file("kept.yaml"), kMegabyte).contains("crash 'rs2'"));
  CHECK(!read_file(user.folder.file("sandbox.yaml"), kMegabyte).contains("crash"));
}

TEST_CASE("a file that is edited reloads at the playhead, and a slip in it leaves the run as it was") {
  User user;
  user.seek(2_s);
  const std::string original = read_file(user.folder.file("sandbox.yaml"), kMegabyte);
  user.folder.write("sandbox.yaml", original + "sead: 5\n");
  user.place_of("notice");
  CHECK(user.workspace.notice->text.en.contains("Did you mean 'seed'?"));
  user.folder.write("sandbox.yaml", original + "seed: 55\n");
  user.wait_until([&] { return user.workspace.run().world().seed() == 55 && user.app.is_idle(); });
  CHECK(user.workspace.run().now() == 2_s);
  CHECK(!user.workspace.notice);
}

TEST_CASE("a recording that no longer replays opens as its history, and can be run afresh") {
  User user;
  user.seek(2_s);
  const std::string path = user.folder.file("old.db");
  write_recording(user.workspace.run(), path);
  SQLite::Database(path, SQLite::OPEN_READWRITE)
      .exec("UPDATE digests SET digest = 'of another release'; DELETE FROM checksums");
  User::xdotool("key ctrl+o");
  user.fill_in("path", path);
  User::xdotool("key Return");
  user.click("stored/0");
  CHECK(user.app.desk().page == Page::history);
  user.click("afresh");
  user.place_of("play");
  CHECK(user.workspace.choice().source == path);
}

TEST_CASE("a view is exported alone, finer than the window") {
  User user;
  User::xdotool("key ctrl+e");
  user.fill_in("path", user.folder.file("slide.png"));
  User::xdotool("key Return");
  user.place_of("notice");
  const Picture picture(user.folder.file("slide.png"));
  CHECK(picture.width > 2300);
  CHECK(picture.height < picture.width * 0.55);
  CHECK(picture.count(palette_of(Theme::dark).card) > 100'000);
}

}  // namespace
}  // namespace regionlab::gui
