#include "gui/toolkit/window.h"

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLEXT
#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>
#include <png.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "base/errors.h"

namespace regionlab::gui {
namespace {

constexpr WindowSize kPreferredSize{1600, 900};

std::string last_error() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description != nullptr ? description : "";
}

WindowSize size_for_screen() {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  if (monitor == nullptr) return kPreferredSize;
  WindowSize screen;
  glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &screen.width, &screen.height);
  const auto fit = [](int preferred, int available) { return std::clamp(preferred, available * 4 / 5, available); };
  return {fit(kPreferredSize.width, screen.width), fit(kPreferredSize.height, screen.height)};
}

Window& owner_of(GLFWwindow* handle) { return *static_cast<Window*>(glfwGetWindowUserPointer(handle)); }

}  // namespace

Window::Library::Library() {
  // Left to itself, GLFW tries Wayland first, whose library complains aloud where there is none.
  if (std::getenv("WAYLAND_DISPLAY") == nullptr && glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE) {
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  }
  if (glfwInit() == GLFW_TRUE) return;
  throw InputError(
      text("There is no display to open a window on ({}).\n"
           "To run a scenario in the terminal: regionlab run wal-replay\n"
           "To take a picture without a display: xvfb-run -a regionlab-gui --screenshot FILE.png",
           "没有可用于打开窗口的显示器（{}）。\n"
           "在终端中运行场景：regionlab run wal-replay\n"
           "无显示器时截图：xvfb-run -a regionlab-gui --screenshot FILE.png",
           last_error()));
}

Window::Library::~Library() { glfwTerminate(); }

void Window::Destroy::operator()(GLFWwindow* window) const { glfwDestroyWindow(window); }

Window::Window(WindowSize size, bool visible) {
  if (size.width == 0) size = visible ? size_for_screen() : kPreferredSize;
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 2);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
  const WindowSize on_screen = visible ? size : kSmallestWindow;
  handle_.reset(glfwCreateWindow(on_screen.width, on_screen.height, "regionlab", nullptr, nullptr));
  if (!handle_) {
    throw InputError(
        text("This display has no OpenGL 3.2 ({}).\n"
             "Install a graphics driver; on Debian and Ubuntu: apt-get install libgl1-mesa-dri libglx-mesa0\n"
             "To run a scenario in the terminal: regionlab run wal-replay",
             "此显示器不支持 OpenGL 3.2（{}）。\n"
             "请安装显卡驱动；在 Debian 和 Ubuntu 上：apt-get install libgl1-mesa-dri libglx-mesa0\n"
             "在终端中运行场景：regionlab run wal-replay",
             last_error()));
  }
  glfwSetWindowSizeLimits(handle_.get(), kSmallestWindow.width, kSmallestWindow.height, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(handle_.get());
  glfwSwapInterval(1);
  if (!visible) {
    off_screen_ = size;
    draw_off_screen();
  }
  listen();

  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;  // it would keep an idle window drawing
  io.ConfigInputTextEnterKeepActive = true;
  ImGui_ImplGlfw_InitForOpenGL(handle_.get(), visible);
  ImGui_ImplOpenGL3_Init("#version 150");
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void Window::draw_off_screen() const {
  GLuint frame = 0;
  GLuint color = 0;
  glGenFramebuffers(1, &frame);
  glGenRenderbuffers(1, &color);
  glBindFramebuffer(GL_FRAMEBUFFER, frame);
  glBindRenderbuffer(GL_RENDERBUFFER, color);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGB8, off_screen_.width, off_screen_.height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw InputError(text("The graphics driver cannot draw a picture of {}x{}. Try a smaller --size.",
                          "显卡驱动无法绘制 {}x{} 的图片。请用 --size 指定更小的尺寸。", off_screen_.width,
                          off_screen_.height));
  }
}

void Window::listen() {
  glfwSetWindowUserPointer(handle_.get(), this);
  glfwSetWindowRefreshCallback(handle_.get(), [](GLFWwindow* handle) { owner_of(handle).exposed_ = true; });
  glfwSetWindowSizeCallback(handle_.get(), [](GLFWwindow* handle, int, int) { owner_of(handle).exposed_ = true; });
  glfwSetDropCallback(handle_.get(), [](GLFWwindow* handle, int count, const char** paths) {
    owner_of(handle).dropped_.assign(paths, paths + count);
  });
}

double Window::clock() { return glfwGetTime(); }
bool Window::should_close() const { return glfwWindowShouldClose(handle_.get()) != 0; }
std::vector<std::string> Window::take_dropped_files() { return std::exchange(dropped_, {}); }

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle_.get(), title.c_str());
}

WindowSize Window::size() const {
  WindowSize size = off_screen_;
  if (size.width == 0) glfwGetWindowSize(handle_.get(), &size.width, &size.height);
  return size;
}

bool Window::wait_for_input(double seconds) {
  // ImGui takes quick clicks and keys one frame at a time, so some may be left over.
  const auto has_input = [] { return !ImGui::GetCurrentContext()->InputEventsQueue.empty(); };
  if (seconds > 0 && !has_input()) {
    glfwWaitEventsTimeout(seconds);
  } else {
    glfwPollEvents();
  }
  return std::exchange(exposed_, false) || has_input() || !dropped_.empty();
}

void Window::begin_frame() const {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  if (off_screen_.width != 0) {
    ImGui::GetIO().DisplaySize = {static_cast<float>(off_screen_.width), static_cast<float>(off_screen_.height)};
    ImGui::GetIO().DisplayFramebufferScale = {1, 1};
  }
  ImGui::NewFrame();
}

void Window::end_frame(Color backdrop) {
  ImGui::Render();
  const ImVec4 clear = ImGui::ColorConvertU32ToFloat4(backdrop.packed());
  glClearColor(clear.x, clear.y, clear.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  if (off_screen_.width == 0) glfwSwapBuffers(handle_.get());
}

void Window::save_picture(const std::string& path) const {
  const auto [width, height] = off_screen_;
  std::vector<unsigned char> pixels(std::size_t{4} * width * height);
  glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(width),
                  .height = static_cast<png_uint_32>(height),
                  .format = PNG_FORMAT_RGBA};
  const int bottom_row_first = -4 * width;
  if (png_image_write_to_file(&image, path.c_str(), 0, pixels.data(), bottom_row_first, nullptr) == 0) {
    throw InputError(text("Cannot write {}: {}.", "无法写入 {}：{}。", path, std::string(image.message)));
  }
}

}  // namespace regionlab::gui
