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
  User::xdotool("key b");
  user.place_of("lesson-choice/0");
  CHECK(user.cluster().recoveries.empty());
  user.click("lesson-close");
  user.wait_until([&] { return user.app.desk().page == Page::gallery; });
}

}  // namespace
}  // namespace regionlab::gui
