#include "tests/window/user.h"

namespace regionlab::gui {
namespace {

TEST_CASE("crash a server from its menu, see it recover, drag back, act again, and get a branch") {
  User user;
  user.seek(4_s);
  user.choose_action(kRs2, 0);
  user.wait_until([&] { return user.card(kRs2).health == Health::down; });
  CHECK(user.console_shows("hbase> crash 'rs2'"));
  CHECK(user.place_of("phase/Detect").width > 100);

  User::xdotool("key equal equal equal space");
  user.wait_until([&] { return user.cluster().recoveries.at(0).finished; });
  CHECK(user.player().speed() == 10);
  CHECK(user.card(kRs2).regions.empty());

  const Rect scrubber = user.place_of("scrubber");
  user.drag(scrubber.at(0.3F, 0.2F), scrubber.at(2.0F / 60, 0.2F));
  user.wait_until([&] { return user.workspace.run().now() < 3_s && !user.player().is_moving(); });
  user.wait_until_idle();
  CHECK(user.workspace.run().now().seconds() == doctest::Approx(2).epsilon(0.05));
  CHECK(user.card(kRs2).health == Health::up);

  user.choose_action(kRs3, 0);
  user.wait_until([&] { return user.card(kRs3).health == Health::down; });
  REQUIRE(user.player().timeline().branches().size() == 2);
  CHECK(user.player().timeline().branches()[1].name == "crash 'rs3'");

  user.move_to(user.place_of("lane/0").at(0.12F, 0.5F));
  User::xdotool("click --delay 0 1");
  user.wait_until([&] { return user.card(kRs2).health == Health::down && user.card(kRs3).health == Health::up; });
}

TEST_CASE("crash, rewind, branch, edit the key and save: `regionlab run` gives the same digest") {
  User user;
  user.seek(4_s);
  user.choose_action(kRs2, 0);
  user.wait_until([&] { return user.card(kRs2).health == Health::down && !user.player().is_moving(); });
  const Rect scrubber = user.place_of("scrubber");
  user.drag(scrubber.at(0.06F, 0.2F), scrubber.at(0.03F, 0.2F));
  user.wait_until([&] { return user.workspace.run().now() < 2_s && user.app.is_idle(); });
  user.choose_action(kRs3, 0);
  user.wait_until([&] { return user.player().timeline().branches().size() == 2; });

  user.click("view/keys");
  user.fill_in("key-pattern", "{now}_{seq}");
  User::xdotool("key Return");
  user.place_of("keep-second");
  CHECK(!user.app.ui().is_typing_in("key-pattern"));
  user.click("keep-second");
  user.wait_until([&] { return !user.workspace.choice().overrides.empty(); });
  User::xdotool("key End");
  user.wait_until([&] { return user.workspace.verdict().has_value(); });
  CHECK(user.card(kRs3).health == Health::down);

  User::xdotool("key ctrl+s");
  user.fill_in("path", user.folder.file("branch.yaml"));
  user.click("confirm");
  user.wait_until([&] { return user.workspace.times_saved() == 1; });
  CHECK(read_file(user.folder.file("branch.yaml"), kMegabyte).contains("{now}_{seq}"));
  CHECK(user.headless_report("branch.yaml").contains(user.workspace.run().digest()));
}

TEST_CASE("dragging a chip to another card moves the region") {
  User user;
  const RegionId region = user.card(kRs1).regions.front().info.id;
  user.drag(user.place_of(fmt::format("region/{}", region.value)).center(), user.place_of("rs3").center());
  user.wait_until([&] { return user.cluster().find(region).first == &user.card(kRs3); });
  CHECK(user.console_shows("hbase> move '"));
}

TEST_CASE("a click in the event log goes to that event, and then the window rests") {
  User user;
  user.seek(2_s);
  user.type("crash 'rs2'");
  user.seek(3_s);
  const EventId crash = user.workspace.chronicle().faults().back();
  user.click("filter");
  User::xdotool("type crashes");
  user.wait_until([&] {
    return user.app.ui().find(fmt::format("event/{}", crash)) &&
           !user.app.ui().find(fmt::format("event/{}", crash + 1));
  });
  user.wait_until_idle();
  user.click(fmt::format("event/{}", crash));
  user.wait_until([&] { return user.workspace.selection == Selection(crash); });
  user.wait_until_idle();
  CHECK(user.workspace.run().now() < 2010_ms);
}

TEST_CASE("another seed does not discard the user's actions without asking") {
  User user;
  user.type("crash 'rs2'");
  user.click("variant");
  user.click("variant/1");
  user.fill_in("seed", "12");
  User::xdotool("key Return");
  user.place_of("discard");
  CHECK(user.workspace.run().world().seed() == 1);
  user.click("discard");
  user.wait_until([&] { return user.workspace.run().world().seed() == 12; });
  CHECK(user.card(kRs2).health == Health::up);
}

TEST_CASE("from the gallery to a sandbox that is built, tuned and broken by mouse, and replays headless") {
  User user;
  user.click("gallery");
  user.click("way/sandbox");
  user.click("do-add_server");
  user.wait_until([&] { return user.cluster().servers.size() == 2; });
  user.click("create-table");
  user.click("to-load");
  user.wait_until_idle();
  user.click("start-workload");
  const Rect rate = user.place_of("dial-workloads.load1.rate");
  user.drag(rate.center(), rate.at(0.2F, 0.5F));
  user.wait_until([&] { return user.console_shows("set 'workloads.load1.rate', '20/s'"); });
  user.click("sandbox-tab/3");
  user.click("fault/slow_disk");
  user.click("inject");
  user.wait_until([&] { return user.console_shows("slow_disk 'rs1', 10"); });
  CHECK(user.errors() == "");

  user.click("save-sandbox");
  user.fill_in("path", user.folder.file("built.yaml"));
  user.click("confirm");
  user.wait_until([&] { return !user.workspace.has_unsaved_work(); });
  CHECK(user.headless_report("built.yaml").contains(user.workspace.run().digest()));
}

}  // namespace
}  // namespace regionlab::gui
