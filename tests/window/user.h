// Drives the real window under Xvfb: xdotool moves the real pointer and presses real keys. Each step waits for what it
// should bring about, so a slow machine only takes longer.
#pragma once

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <chrono>
#include <cstdlib>
#include <source_location>

#include "base/files.h"
#include "gui/frame/app.h"
#include "tests/gui/sandbox.h"

namespace regionlab::gui {

inline constexpr std::chrono::seconds kPatience{120};

inline int exit_status_of(const std::string& command) {
  const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor): the tests' own commands
  return WEXITSTATUS(status);
}

// At this size a layout unit is a pixel, and with no window manager the window is at the screen's corner.
struct User : Sandbox {
  Window window{{1280, 720}, true};
  App app{window, workspace, {}};

  User() {
    window.set_in_sight(false);  // painting without a graphics card would take most of the tests' time
    wait_until([&] { return app.ui().find("play").has_value(); });
    move_to({640, 2});
  }

  // The window's clock is put forward, rather than waited for.
  void pass_frame() {
    glfwSetTime(Window::clock() + 0.05);
    app.frame(0.002);
  }
  void wait_until(const auto& condition, std::source_location where = std::source_location::current()) {
    for (const auto began = std::chrono::steady_clock::now(); !condition(); pass_frame()) {
      if (std::chrono::steady_clock::now() - began > kPatience) FAIL("gave up waiting at line ", where.line());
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
  // Sheets and lists take a frame or two to reach their places.
  void click(const std::string& name) {
    do {
      move_to(place_of(name).center());
      for (int frame = 0; frame < 3; ++frame) pass_frame();
    } while (!place_of(name).contains(app.ui().mouse()));
    xdotool("click --delay 0 1");
  }
  // In place of what the field holds.
  void fill_in(const std::string& field, const std::string& words) {
    click(field);
    wait_until([&] { return app.ui().is_typing_in(field); });
    xdotool("key --delay 1 ctrl+a type --delay 0 '" + words + "'");
  }
  void wait_until_gone(const std::string& name) {
    wait_until([&] { return !app.ui().find(name); });
  }
  // On its name, where no chip is.
  void choose_action(NodeId node, int item) {
    move_to(place_of(name_of(node)).origin() + Point{30, 12});
    xdotool("click --delay 0 3");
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
  // What `regionlab run --json` prints.
  std::string headless_report(std::string_view scenario) const {
    const std::string report = folder.file("report.json");
    CHECK(exit_status_of(fmt::format("'{}' run '{}' --json >'{}'", REGIONLAB_CLI, folder.file(scenario), report)) == 0);
    return read_file(report, kMegabyte);
  }
  bool console_shows(std::string_view words) {
    const std::vector<ConsoleRow> rows = console_rows(workspace.run(), Language::en, 200, 100);
    return std::ranges::any_of(rows, [&](const ConsoleRow& row) { return row.text.contains(words); });
  }
};

}  // namespace regionlab::gui
