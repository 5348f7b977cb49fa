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
#include "base/files.h"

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

// ImGui takes in a key's press together with the release of Ctrl or Shift that follows it, so a quick Ctrl-S would be
// a plain S. This takes the input from such a release on out of its queue, for the next frame.
std::vector<ImGuiInputEvent> hold_back_after_key_press() {
  ImVector<ImGuiInputEvent>& queue = ImGui::GetCurrentContext()->InputEventsQueue;
  const auto is_press = [](const ImGuiInputEvent& event) {
    return event.Type == ImGuiInputEventType_Key && event.Key.Down && (event.Key.Key & ImGuiMod_Mask_) == 0 &&
           !ImGui::IsLRModKey(event.Key.Key);
  };
  const auto changes_modifier = [](const ImGuiInputEvent& event) {
    return event.Type == ImGuiInputEventType_Key && (event.Key.Key & ImGuiMod_Mask_) != 0;
  };
  const ImGuiInputEvent* first = std::find_if(std::ranges::find_if(queue, is_press), queue.end(), changes_modifier);
  std::vector<ImGuiInputEvent> later(first, std::as_const(queue).end());
  queue.shrink(queue.size() - static_cast<int>(later.size()));
  return later;
}

Window& owner_of(GLFWwindow* handle) { return *static_cast<Window*>(glfwGetWindowUserPointer(handle)); }

}  // namespace

// While it lives, frames are drawn into it rather than onto the screen.
class Window::OffScreen {
 public:
  OffScreen(WindowSize size, float density) : size_(size), density_(density) {
    glGenFramebuffers(1, &frame_);
    glGenRenderbuffers(1, &color_);
    glBindFramebuffer(GL_FRAMEBUFFER, frame_);
    glBindRenderbuffer(GL_RENDERBUFFER, color_);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGB8, dots(real(size.width)), dots(real(size.height)));
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color_);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return;
    release();
    throw InputError(text("The graphics driver cannot draw a picture of {}x{}. Try a smaller --size.",
                          "显卡驱动无法绘制 {}x{} 的图片。请用 --size 指定更小的尺寸。", size.width, size.height));
  }
  OffScreen(const OffScreen&) = delete;
  OffScreen& operator=(const OffScreen&) = delete;
  ~OffScreen() { release(); }

  WindowSize size() const { return size_; }
  float density() const { return density_; }

  void save(const std::string& path, const Rect& part) const {
    const int width = dots(part.width);
    const int height = dots(part.height);
    std::vector<unsigned char> pixels(std::size_t{3} * width * height);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(dots(part.x), dots(real(size_.height) - part.bottom()), width, height, GL_RGB, GL_UNSIGNED_BYTE,
                 pixels.data());
    png_image image{.version = PNG_IMAGE_VERSION,
                    .width = static_cast<png_uint_32>(width),
                    .height = static_cast<png_uint_32>(height),
                    .format = PNG_FORMAT_RGB,
                    .flags = PNG_IMAGE_FLAG_FAST};  // no row filters, which only make flat colours and text larger
    const int bottom_row_first = -3 * width;
    replace_file_by(path, [&](const std::string& draft) {
      if (png_image_write_to_file(&image, draft.c_str(), 0, pixels.data(), bottom_row_first, nullptr) == 0)
        throw std::runtime_error(image.message);
    });
  }

 private:
  int dots(float pixels) const { return static_cast<int>(pixels * density_); }
  void release() {
    glDeleteFramebuffers(1, &frame_);
    glDeleteRenderbuffers(1, &color_);
  }

  WindowSize size_;
  float density_;
  GLuint frame_ = 0, color_ = 0;
};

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
  if (!visible) off_screen_ = std::make_unique<OffScreen>(size, 1);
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

void Window::listen() {
  glfwSetWindowUserPointer(handle_.get(), this);
  glfwSetWindowRefreshCallback(handle_.get(), [](GLFWwindow* handle) { owner_of(handle).exposed_ = true; });
  glfwSetWindowSizeCallback(handle_.get(), [](GLFWwindow* handle, int, int) { owner_of(handle).exposed_ = true; });
  glfwSetDropCallback(handle_.get(), [](GLFWwindow* handle, int count, const char** paths) {
    owner_of(handle).dropped_.assign(paths, paths + count);
  });
}

double Window::clock() { return glfwGetTime(); }

bool Window::take_close_request() {
  const bool requested = glfwWindowShouldClose(handle_.get()) != 0;
  glfwSetWindowShouldClose(handle_.get(), GLFW_FALSE);
  return requested;
}

std::vector<std::string> Window::take_dropped_files() { return std::exchange(dropped_, {}); }

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle_.get(), title.c_str());
}

WindowSize Window::size() const {
  if (off_screen_) return off_screen_->size();
  WindowSize size;
  glfwGetWindowSize(handle_.get(), &size.width, &size.height);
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
  return std::exchange(exposed_, false) || has_input() || !dropped_.empty() ||
         glfwWindowShouldClose(handle_.get()) != 0;
}

void Window::begin_frame() const {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  if (off_screen_) {
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {real(size().width), real(size().height)};
    io.DisplayFramebufferScale = {off_screen_->density(), off_screen_->density()};
    io.AddMousePosEvent(-FLT_MAX, -FLT_MAX);
  }
  const std::vector<ImGuiInputEvent> later = hold_back_after_key_press();
  ImGui::NewFrame();
  for (const ImGuiInputEvent& event : later) ImGui::GetCurrentContext()->InputEventsQueue.push_back(event);
}

void Window::end_frame(Color backdrop) {
  ImGui::Render();
  const ImVec4 clear = ImGui::ColorConvertU32ToFloat4(backdrop.packed());
  glClearColor(clear.x, clear.y, clear.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  if (!off_screen_) glfwSwapBuffers(handle_.get());
}

void Window::save_picture(const std::string& path) const {
  off_screen_->save(path, {0, 0, real(size().width), real(size().height)});
}

void Window::save_part(const std::string& path, const Rect& part, float density, const std::function<void()>& draw) {
  const ImVec2 mouse = ImGui::GetMousePos();
  off_screen_ = std::make_unique<OffScreen>(size(), density);
  draw();
  const std::unique_ptr<OffScreen> drawn = std::move(off_screen_);
  ImGui::GetIO().AddMousePosEvent(mouse.x, mouse.y);
  drawn->save(path, part);
}

}  // namespace regionlab::gui
