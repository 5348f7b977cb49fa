#include "gui/toolkit/display.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "base/errors.h"
#include "gui/model/geometry.h"
#include "platform/platform.h"

namespace regionlab::gui {
namespace {

constexpr Phrase kInTheTerminal{
    "These need no window:\n"
    "  regionlab lesson play first-crash             take the first lesson\n"
    "  regionlab run wal-replay --report run.html    run a scenario, and see its charts in a browser\n"
    "  regionlab shell                               type HBase's shell commands",
    "以下命令不需要窗口：\n"
    "  regionlab lesson play first-crash             学习第一课\n"
    "  regionlab run wal-replay --report run.html    运行场景，并在浏览器中查看图表\n"
    "  regionlab shell                               输入 HBase shell 命令"};

// In GLFW's words, which are English.
Text reason_for_failure() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description != nullptr ? text(" ({})", "（{}）", description) : Text{};
}

}  // namespace

Display::Display() {
  // Left to itself, GLFW tries Wayland first, whose library complains aloud where there is none.
  if (platform::environment_variable("WAYLAND_DISPLAY").empty() &&
      glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE) {
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  }
  glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);  // or the paths on the command line would lead elsewhere
  if (glfwInit() == GLFW_TRUE) return;
  throw InputError(
      text("There is no display to open a window on{}.\n"
           "Start it from a desktop, or log in with `ssh -X`. To take a picture without a display:\n"
           "  xvfb-run -a regionlab-gui wal-replay --at 28s --screenshot picture.png\n\n{}",
           "没有可用于打开窗口的图形界面{}。\n"
           "请在桌面环境中启动，或用 `ssh -X` 登录。没有图形界面时也可以截图：\n"
           "  xvfb-run -a regionlab-gui wal-replay --at 28s --screenshot picture.png\n\n{}",
           reason_for_failure(), kInTheTerminal));
}

Display::~Display() { glfwTerminate(); }

Text Display::advice_on_opengl() {
  constexpr Phrase kWithMesa{
      "Install Mesa, which needs no graphics card:\n"
      "  Debian, Ubuntu: sudo apt install libgl1 libegl1 libgl1-mesa-dri\n"
      "  Fedora: sudo dnf install mesa-libGL mesa-libEGL mesa-dri-drivers\n"
      "If the card's own driver is too old, start it with LIBGL_ALWAYS_SOFTWARE=1.",
      "请安装 Mesa，它不需要显卡：\n"
      "  Debian、Ubuntu：sudo apt install libgl1 libegl1 libgl1-mesa-dri\n"
      "  Fedora：sudo dnf install mesa-libGL mesa-libEGL mesa-dri-drivers\n"
      "如果是显卡驱动太旧，请在启动时设置 LIBGL_ALWAYS_SOFTWARE=1。"};
  constexpr Phrase kWithDriver{
      "Update the graphics driver. In a virtual machine, switch on 3D acceleration. A remote desktop may have none.",
      "请更新显卡驱动。在虚拟机中请开启 3D 加速；远程桌面可能不支持 OpenGL。"};
  const Text reason = reason_for_failure();
  const bool uses_mesa = glfwGetPlatform() == GLFW_PLATFORM_X11 || glfwGetPlatform() == GLFW_PLATFORM_WAYLAND;
  return text("This display has no OpenGL 3.2{}.\n{}\n\n{}", "当前图形界面不支持 OpenGL 3.2{}。\n{}\n\n{}", reason,
              uses_mesa ? kWithMesa : kWithDriver, kInTheTerminal);
}

GLFWmonitor* Display::monitor_under(GLFWwindow* window) {
  int x = 0, y = 0, width = 0, height = 0, count = 0;
  glfwGetWindowPos(window, &x, &y);
  glfwGetWindowSize(window, &width, &height);
  const Point middle = Rect{real(x), real(y), real(width), real(height)}.center();
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* monitor : std::span(monitors, static_cast<std::size_t>(count))) {
    glfwGetMonitorWorkarea(monitor, &x, &y, &width, &height);
    if (Rect{real(x), real(y), real(width), real(height)}.contains(middle)) return monitor;
  }
  return glfwGetPrimaryMonitor();
}

float Display::magnification_of(GLFWmonitor* monitor) {
  const bool counts_in_pixels = glfwGetPlatform() == GLFW_PLATFORM_X11 || glfwGetPlatform() == GLFW_PLATFORM_WIN32;
  float magnification = 1;
  if (monitor != nullptr && counts_in_pixels) glfwGetMonitorContentScale(monitor, &magnification, nullptr);
  return std::max(magnification, 1.0F);
}

}  // namespace regionlab::gui
