#include "tests/window/picture.h"
#include "tests/window/user.h"

namespace regionlab::gui {
namespace {

TEST_CASE("from the gallery, the first lesson's buttons put a row, crash its server and bring the row back") {
  User user;
  user.app.desk().page = Page::gallery;
  user.wait_until_gone("play");
  user.click("next-lesson");
  user.click("lesson-command/0");
  user.wait_until_gone("lesson-command/0");
  user.click("lesson-next");
  user.click("lesson-choice/2");
  user.wait_until_idle();
  user.click("lesson-next");
  user.click("lesson-command/0");
  user.wait_until_gone("lesson-command/0");
  user.player().set_speed(kSpeeds.size() - 1);
  User::xdotool("key 2");
  user.wait_until_gone("lesson-command/1");
  CHECK(user.console_shows("value=London"));
  user.click("lesson-next");
  user.wait_until([&] { return user.workspace.view == "recovery"; });

  User::xdotool("key b");
  user.wait_until([&] { return user.workspace.highlight.starts_with("rs"); });
  User::xdotool("key Page_Up");
  user.place_of("lesson-choice/0");
  CHECK(user.cluster().recoveries.empty());
  user.click("lesson-close");
  user.wait_until([&] { return user.app.desk().page == Page::gallery; });
}

TEST_CASE("a lecturer's clicker turns a lesson's pages") {
  User user;
  user.app.go(ToLesson{"first-crash"});
  user.place_of("lesson-command/0");
  user.wait_until_idle();
  User::xdotool("key Page_Down");
  user.wait_until_gone("lesson-command/0");
  CHECK(user.console_shows("put 'users'"));
  User::xdotool("key Page_Down");
  user.place_of("lesson-choice/0");
}

TEST_CASE("what a lesson points at is scrolled into sight, and its ring lies under a sheet") {
  User user;
  user.seek(2_s);
  const auto ring_pixels = [&](const Rect& part) {
    user.window.save_part(user.folder.file("part.png"), part, 1, [&] { user.app.draw_still(); });
    return Picture(user.folder.file("part.png")).count(palette_of(Theme::dark).warning);
  };
  user.app.desk().preferences.scale = 1.15F;
  user.workspace.view = "metrics";
  user.workspace.highlight = "chart/memory";
  user.app.draw_still();
  const Rect chart = user.place_of("chart/memory");
  CHECK(chart.bottom() < user.place_of("view").bottom());

  const Rect top_edge{chart.x * 1.15F + 20, chart.y * 1.15F - 8, 200, 8};
  CHECK(ring_pixels(top_edge) >= 200);
  User::xdotool("key question");
  user.place_of("help-sheet");
  CHECK(ring_pixels(top_edge) == 0);
}

}  // namespace
}  // namespace regionlab::gui
