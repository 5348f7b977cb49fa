// regionlab-gui as it is started, and its window as the desktop sees it.
#include <set>

#include "tests/window/picture.h"
#include "tests/window/user.h"

namespace regionlab::gui {
namespace {

// With a data folder of its own.
struct Program {
  test::ScratchFolder folder;

  // Returns what it has printed.
  std::string run(std::string_view environment, std::string_view arguments, int status) const {
    const std::string output = folder.file("output.txt");
    CHECK(exit_status_of(fmt::format("env {} XDG_DATA_HOME='{}' '{}' {} >'{}' 2>&1", environment, folder.file(""),
                                     REGIONLAB_GUI, arguments, output)) == status);
    return read_file(output, kMegabyte);
  }
};

TEST_CASE("--screenshot writes a real picture of the asked size, whatever is remembered") {
  const Sandbox box;
  const Program program;
  std::filesystem::create_directory(program.folder.file("regionlab"));
  program.folder.write("regionlab/window.ini", "scale = 0.5\n");
  const std::string path = box.folder.file("picture.png");
  program.run("",
              fmt::format("'{}' --at 2s --size 2000x1000 --theme light --lang zh --screenshot '{}'",
                          box.folder.file("sandbox.yaml"), path),
              0);

  const Picture picture(path);
  const std::uint32_t top_bar = 0xFF000000 | palette_of(Theme::light).panel.rgb;
  CHECK(picture.width == 2000);
  CHECK(picture.height == 1000);
  CHECK(picture.pixels.front() == top_bar);
  CHECK(picture.pixels[std::size_t{50} * picture.width] == top_bar);  // which would be half as high
  CHECK(picture.count(palette_of(Theme::light).wal) > 200);
  CHECK(std::set(picture.pixels.begin(), picture.pixels.end()).size() > 500);
}

TEST_CASE("without a display or OpenGL it says what to do, and --help and --version still work") {
  constexpr std::string_view kNoDisplay = "-u DISPLAY -u WAYLAND_DISPLAY";
  const Program program;
  CHECK(program.run(kNoDisplay, "--lang en", 2).contains("regionlab run wal-replay"));
  CHECK(program.run(std::string(kNoDisplay) + " LC_ALL=zh_CN.UTF-8", "", 2).contains("以下命令不需要窗口"));
  CHECK(program.run(kNoDisplay, "--help", 0).contains("--screenshot"));
  CHECK(program.run(kNoDisplay, "--version", 0).starts_with("regionlab "));
  const std::string too_old = program.run("MESA_GL_VERSION_OVERRIDE=2.1", "--lang en", 2);
  CHECK(too_old.contains("no OpenGL 3.2"));
  CHECK(too_old.contains("regionlab lesson play first-crash"));
}

TEST_CASE("a mistake is explained and exits with 2") {
  const Program program;
  const auto complaint = [&](std::string_view environment, const std::string& arguments) {
    return program.run(environment, "--lang en " + arguments, 2);
  };
  CHECK(complaint("REGIONLAB_FONTS=/nowhere", "").contains("is missing"));
  CHECK(complaint("", "--view heat").contains("The views are: cluster"));
  CHECK(complaint("", "--size 10x10").contains("1600x900"));
  CHECK(complaint("", "wal-replay --variant twice --variant thrice").contains("no variant 'thrice'"));
  CHECK(complaint("", "--theme blue").contains("dark"));
  CHECK(complaint("", "wal-repaly").contains("wal-replay"));
  CHECK(complaint("", "--size 640x360 --screenshot /nowhere/picture.png").contains("Cannot write"));
}

TEST_CASE("the window has the desktop entry's class, and paints only what has changed") {
  User user;
  User::xdotool("search --class '^regionlab$' >/dev/null");
  CHECK(user.window.frames_painted() == 0);
  user.window.set_in_sight(true);
  user.wait_until([&] { return user.window.frames_painted() > 0 && user.app.is_idle(); });
  const std::size_t painted = user.window.frames_painted();
  user.move_to({300, 2});
  user.wait_until_idle();
  CHECK(user.window.frames_painted() == painted);
  user.move_to(user.place_of("play").center());
  CHECK(user.window.frames_painted() > painted);
}

}  // namespace
}  // namespace regionlab::gui
