// These drive the real window under Xvfb: xdotool moves the real pointer and presses real keys. Each step waits for
// what it should bring about, so a slow machine only takes longer.
#include <fmt/format.h>
#include <png.h>

#include <cstdlib>
#include <set>
#include <source_location>

#include "gui/frame/app.h"
#include "tests/gui/sandbox.h"

namespace regionlab::gui {
namespace {

constexpr double kPatience = 120;  // seconds

int exit_status_of(const std::string& command) {
  const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor): the tests' own commands
  return WEXITSTATUS(status);
}

// At this size a layout unit is a pixel, and with no window manager the window is at the screen's corner.
struct User : Sandbox {
  Window window{{1280, 720}, true};
  App app{window, workspace, {}};

  User() {
    wait_until([&] { return app.ui().find("play").has_value(); });
    move_to({640, 2});
  }

  void wait_until(const auto& condition, std::source_location where = std::source_location::current()) {
    for (const double began = Window::clock(); !condition(); app.frame(0.05)) {
      if (Window::clock() - began > kPatience) FAIL("gave up waiting at line ", where.line());
    }
  }
  void wait_until_idle() {
    wait_until([&] { return app.is_idle(); });
  }
  static void xdotool(const std::string& arguments) { REQUIRE(exit_status_of("xdotool " + arguments) == 0); }

  Rect place_of(const std::string& name) {
    CAPTURE(name);
    wait_until([&] { return app.ui().find(name).has_value(); });
    return *app.ui().find(name);
  }
  void move_to(Point point) {
    xdotool(fmt::format("mousemove {:.0f} {:.0f}", point.x, point.y));
    wait_until([&] { return (app.ui().mouse() - point).length() < 1; });
  }
  void click(const std::string& name) {
    move_to(place_of(name).center());
    xdotool("click 1");
  }
  // On its name, where no chip is.
  void choose_action(NodeId node, int item) {
    move_to(place_of(name_of(node)).origin() + Point{30, 12});
    xdotool("click 3");
    click(fmt::format("actions/{}", item));
  }
  void drag(Point from, Point to) {
    move_to(from);
    xdotool("mousedown 1");
    move_to(between(from, to, 0.5F));
    move_to(to);
    xdotool("mouseup 1");
  }
  void go_to_console() {
    xdotool("key Return");
    wait_until([&] { return app.ui().is_typing_in("console"); });
  }
  bool console_shows(std::string_view words) {
    const std::vector<ConsoleRow> rows = console_rows(workspace.run(), Language::en, 200, 100);
    return std::ranges::any_of(rows, [&](const ConsoleRow& row) { return row.text.contains(words); });
  }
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
  CHECK(user.app.preferences().shows_console);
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
  user.click("seed");
  User::xdotool("key End type 2");
  User::xdotool("key Return");
  user.place_of("discard/1");
  CHECK(user.workspace.run().world().seed() == 1);
  user.click("discard/1");
  user.wait_until([&] { return user.workspace.run().world().seed() == 12; });
  CHECK(user.card(kRs2).health == Health::up);
}

TEST_CASE("--screenshot writes a real picture of the asked size") {
  const Sandbox box;
  const std::string path = box.folder.file("picture.png");
  REQUIRE(exit_status_of(fmt::format("'{}' '{}' --at 2s --size 2000x1000 --theme light --lang zh --screenshot '{}'",
                                     REGIONLAB_GUI, box.folder.file("sandbox.yaml"), path)) == 0);

  png_image image{.version = PNG_IMAGE_VERSION};
  REQUIRE(png_image_begin_read_from_file(&image, path.c_str()) != 0);
  CHECK(image.width == 2000);
  CHECK(image.height == 1000);
  image.format = PNG_FORMAT_BGRA;
  std::vector<std::uint32_t> pixels(std::size_t{image.width} * image.height);
  REQUIRE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) != 0);
  const auto count_of_color = [&](Color color) { return std::ranges::count(pixels, 0xFF000000 | color.rgb); };
  CHECK(pixels.front() == (0xFF000000 | palette_of(Theme::light).panel.rgb));
  CHECK(count_of_color(palette_of(Theme::light).wal) > 1000);
  CHECK(std::set(pixels.begin(), pixels.end()).size() > 500);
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
  CHECK(complaint("", "--theme blue").contains("dark"));
  CHECK(complaint("", "wal-repaly").contains("wal-replay"));
  CHECK(complaint("", "--screenshot /nowhere/picture.png").contains("Cannot write"));
}

}  // namespace
}  // namespace regionlab::gui
