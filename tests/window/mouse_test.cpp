#include <SQLiteCpp/Database.h>
#include <png.h>

#include <set>

#include "lab/scenario/recording.h"
#include "tests/window/user.h"

namespace regionlab::gui {
namespace {

struct Picture {
  std::uint32_t width = 0, height = 0;
  std::vector<std::uint32_t> pixels;

  explicit Picture(const std::string& path) {
    png_image image{.version = PNG_IMAGE_VERSION};
    REQUIRE(png_image_begin_read_from_file(&image, path.c_str()) != 0);
    width = image.width;
    height = image.height;
    image.format = PNG_FORMAT_BGRA;
    pixels.resize(std::size_t{width} * height);
    REQUIRE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) != 0);
  }
  std::ptrdiff_t count(Color color) const { return std::ranges::count(pixels, 0xFF000000 | color.rgb); }
};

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
  User::xdotool("click 1");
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
  User::xdotool("click 1");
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

TEST_CASE("a recording that no longer replays opens as its history, and can be run afresh") {
  User user;
  user.seek(2_s);
  const std::string path = user.folder.file("old.db");
  write_recording(user.workspace.run(), path);
  SQLite::Database(path, SQLite::OPEN_READWRITE).exec("UPDATE digests SET digest = 'of another release'");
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

TEST_CASE("--screenshot writes a real picture of the asked size") {
  const Sandbox box;
  const std::string path = box.folder.file("picture.png");
  REQUIRE(exit_status_of(fmt::format("'{}' '{}' --at 2s --size 2000x1000 --theme light --lang zh --screenshot '{}'",
                                     REGIONLAB_GUI, box.folder.file("sandbox.yaml"), path)) == 0);

  const Picture picture(path);
  CHECK(picture.width == 2000);
  CHECK(picture.height == 1000);
  CHECK(picture.pixels.front() == (0xFF000000 | palette_of(Theme::light).panel.rgb));
  CHECK(picture.count(palette_of(Theme::light).wal) > 200);
  CHECK(std::set(picture.pixels.begin(), picture.pixels.end()).size() > 500);
}

TEST_CASE("a mistake, or the lack of a display, is explained and exits with 2") {
  const Sandbox box;
  const auto complaint = [&](std::string_view environment, std::string_view arguments) {
    const std::string errors = box.folder.file("errors.txt");
    CHECK(exit_status_of(
              fmt::format("env {} '{}' --lang en {} 2>'{}'", environment, REGIONLAB_GUI, arguments, errors)) == 2);
    std::ifstream file(errors);
    return std::string(std::istreambuf_iterator(file), {});
  };
  CHECK(complaint("-u DISPLAY -u WAYLAND_DISPLAY", "").contains("regionlab run wal-replay"));
  CHECK(complaint("MESA_GL_VERSION_OVERRIDE=2.1", "").contains("no OpenGL 3.2"));
  CHECK(complaint("REGIONLAB_FONTS=/nowhere", "").contains("is missing"));
  CHECK(complaint("", "--view heat").contains("The views are: cluster"));
  CHECK(complaint("", "--size 10x10").contains("1600x900"));
  CHECK(complaint("", "wal-replay --variant twice --variant thrice").contains("no variant 'thrice'"));
  CHECK(complaint("", "--theme blue").contains("dark"));
  CHECK(complaint("", "wal-repaly").contains("wal-replay"));
  CHECK(complaint("", "--screenshot /nowhere/picture.png").contains("Cannot write"));
}

}  // namespace
}  // namespace regionlab::gui
