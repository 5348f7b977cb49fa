#include "tests/window/user.h"

namespace regionlab::gui {
namespace {

TEST_CASE("the console completes, runs and recalls, and its keys are not shortcuts") {
  User user;
  user.go_to_console();
  User::xdotool(R"(type "count 'ev")");
  User::xdotool("key Tab");
  User::xdotool(R"(type "'")");
  User::xdotool("key Return");
  user.wait_until([&] { return user.console_shows("row(s)"); });
  User::xdotool("key Up Return");
  user.wait_until([&] { return user.workspace.run().inputs().size() == 2; });
  CHECK(user.workspace.run().inputs()[1].text == "count 'events'");
  CHECK(user.app.preferences().theme == Theme::dark);
  CHECK(user.app.ui().find("console"));
}

TEST_CASE("Enter empties the console's line, and pasted lines are entered one by one") {
  User user;
  user.go_to_console();
  User::xdotool("type list");
  User::xdotool("key Return Return");
  user.wait_until([&] { return user.console_shows("1 row(s)"); });
  user.app.ui().copy_to_clipboard("put 'events', 'r', 'cf:q', '值'\r\n2.times do\r\n  list\r\nend\r\nget 'events', ");
  User::xdotool("key ctrl+v");
  user.wait_until([&] { return user.workspace.run().inputs().size() >= 3; });
  User::xdotool(R"(type "'r'")");
  User::xdotool("key Return");
  user.wait_until([&] { return user.console_shows(R"(value=\xE5\x80\xBC)"); });
  const auto& inputs = user.workspace.run().inputs();
  REQUIRE(inputs.size() == 4);
  CHECK(inputs[2].text == "2.times do\n  list\nend");
  CHECK(inputs[3].text == "get 'events', 'r'");

  user.move_to(user.place_of("transcript").center());
  User::xdotool("click --delay 0 3");
  user.click("transcript-menu/0");
  user.wait_until_gone("transcript-menu/0");
  User::xdotool("key ctrl+k");
  user.wait_until([&] { return user.app.ui().is_typing_in("palette-field"); });
  User::xdotool("key ctrl+v");
  user.wait_until([&] { return user.app.ui().pasted_text().contains("hbase> get 'events', 'r'\n"); });
}

TEST_CASE("the keyboard alone can crash a server, step, and change the look") {
  User user;
  User::xdotool("key n a");
  user.place_of("actions/0");
  User::xdotool("key Down Return");
  user.wait_until([&] { return user.card(kRs1).health == Health::down; });

  User::xdotool("key Right");
  user.wait_until([&] { return std::holds_alternative<EventId>(user.workspace.selection); });
  User::xdotool("key t l question");
  user.place_of("help-sheet");
  CHECK(user.app.preferences().theme == Theme::light);
  CHECK(user.app.preferences().language == Language::zh);
  User::xdotool("key Escape");
  user.wait_until([&] { return !user.app.ui().find("help-sheet"); });
  User::xdotool("key ctrl+equal");
  user.wait_until([&] { return user.app.ui().scale() > 1; });
}

TEST_CASE("Tab and the arrows reach controls, and the palette finds a command") {
  User user;
  User::xdotool("key Tab Return");
  user.place_of("way/sandbox");
  User::xdotool("key g ctrl+k");
  user.wait_until([&] { return user.app.ui().is_typing_in("palette-field"); });
  User::xdotool("type 'side seed'");
  User::xdotool("key Return");
  user.place_of("beside/rs2");
  CHECK(user.app.desk().side_by_side.second()->run().world().seed() == 2);
  user.move_to(user.place_of("beside/rs2").origin() + Point{30, 12});
  User::xdotool("click --delay 0 1");
  user.wait_until([&] { return user.workspace.selection == Selection(kRs2); });

  user.click("close-comparison");
  user.wait_until_gone("beside/rs2");
  User::xdotool("key b");
  user.fill_in("table-name", "t");
  User::xdotool("key Tab");
  user.wait_until([&] { return user.app.ui().is_typing_in("table-families"); });
  User::xdotool("key Tab Right Right Tab Return");
  user.wait_until([&] { return user.console_shows("create 't', 'cf', {NUMREGIONS => 6"); });
}

TEST_CASE("+ zooms a plot however it is typed, and 0 undoes that") {
  User user;
  user.seek(5_s);
  User::xdotool("key 5");
  user.move_to(user.place_of("timeline").center());
  for (const std::string key : {"equal", "plus", "KP_Add"}) {
    User::xdotool("key " + key);
    user.place_of("timeline-show-all");
    User::xdotool("key 0");
    user.wait_until_gone("timeline-show-all");
  }
}

}  // namespace
}  // namespace regionlab::gui
