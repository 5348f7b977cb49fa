#include "gui/toolkit/window.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>
#include <imgui_internal.h>

#include <algorithm>
#include <utility>

#include "base/errors.h"
#include "base/hash.h"
#include "gui/toolkit/opengl.h"
#include "gui/toolkit/png_files.h"

namespace regionlab::gui {
namespace {

constexpr WindowSize kPreferredSize{1600, 900};

// The desktop finds our icon and our name by it: see packaging/.
constexpr const char* kApplicationId = "regionlab";
constexpr std::uint8_t kIconFile[] = {
#include "icon_bytes.inc"
};

// Most of a large screen, and all of a small one.
WindowSize size_for_screen() {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  if (monitor == nullptr) return kPreferredSize;
  WindowSize screen;
  glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &screen.width, &screen.height);
  const auto fit = [&](int preferred, int available) {
    const auto wanted = static_cast<int>(real(preferred) * Display::magnification_of(monitor));
    if (wanted >= available) glfwWindowHint(GLFW_MAXIMIZED, GLFW_TRUE);  // which leaves room for the title bar
    return std::clamp(wanted, available * 4 / 5, available);
  };
  return {fit(kPreferredSize.width, screen.width), fit(kPreferredSize.height, screen.height)};
}

// macOS and Wayland ignore this, and take the icon from the bundle or the desktop entry.
void set_icon(GLFWwindow* handle) {
  Image icon = decode_png(kIconFile);
  const GLFWimage image{icon.width, icon.height, icon.pixels.data()};
  glfwSetWindowIcon(handle, 1, &image);
}

template <typename Element>
BytesView bytes_of(const ImVector<Element>& elements) {
  return {reinterpret_cast<const char*>(elements.Data), static_cast<std::size_t>(elements.size_in_bytes())};
}

std::uint64_t fingerprint_of(const ImDrawData& frame) {
  Digest digest;
  for (const ImDrawList* list : frame.CmdLists) {
    digest.add(bytes_of(list->VtxBuffer));
    digest.add(bytes_of(list->CmdBuffer));  // ImGui zeroes their padding
  }
  return digest.value();
}

bool has_new_glyphs(const ImDrawData& frame) {
  return std::ranges::any_of(*frame.Textures,
                             [](const ImTextureData* texture) { return texture->Status != ImTextureStatus_OK; });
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

struct Window::OffScreen {
  WindowSize size;
  float density = 1;
  FrameBuffer buffer{dots(real(size.width)), dots(real(size.height))};

  int dots(float pixels) const { return static_cast<int>(pixels * density); }
  void save(const std::string& path, const Rect& part) const {
    const int width = dots(part.width);
    const int height = dots(part.height);
    save_png(path, {width, height, buffer.read(dots(part.x), dots(real(size.height) - part.bottom()), width, height)});
  }
};

void Window::Destroy::operator()(GLFWwindow* window) const { glfwDestroyWindow(window); }

Window::Window(WindowSize size, bool visible) {
  if (size.width == 0) size = visible ? size_for_screen() : kPreferredSize;
  create(visible ? size : kSmallestWindow, visible);
  if (visible) {
    set_icon(handle_.get());
    expose();
  } else {
    off_screen_ = std::make_unique<OffScreen>(size);
  }
  listen();

  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;  // it would keep an idle window drawing
  io.ConfigInputTextEnterKeepActive = true;
  if (!ImGui_ImplOpenGL3_Init("#version 150")) {
    ImGui::DestroyContext();
    throw InputError(Display::advice_on_opengl());
  }
  ImGui_ImplGlfw_InitForOpenGL(handle_.get(), visible);
}

void Window::create(WindowSize size, bool visible) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 2);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);  // it stays on the projector while the lecturer works elsewhere
  for (const int hint : {GLFW_X11_CLASS_NAME, GLFW_X11_INSTANCE_NAME, GLFW_WAYLAND_APP_ID})
    glfwWindowHintString(hint, kApplicationId);
  handle_.reset(glfwCreateWindow(size.width, size.height, kApplicationId, nullptr, nullptr));
  if (!handle_) throw InputError(Display::advice_on_opengl());
  glfwSetWindowSizeLimits(handle_.get(), kSmallestWindow.width, kSmallestWindow.height, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glfwMakeContextCurrent(handle_.get());
  glfwSwapInterval(1);
}

Window::~Window() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
}

void Window::listen() {
  glfwSetWindowUserPointer(handle_.get(), this);
  glfwSetWindowRefreshCallback(handle_.get(), [](GLFWwindow* handle) { owner_of(handle).expose(); });
  glfwSetWindowSizeCallback(handle_.get(), [](GLFWwindow* handle, int, int) { owner_of(handle).expose(); });
  glfwSetWindowContentScaleCallback(handle_.get(), [](GLFWwindow* handle, float, float) { owner_of(handle).expose(); });
  glfwSetWindowIconifyCallback(
      handle_.get(), [](GLFWwindow* handle, int is_minimised) { owner_of(handle).set_in_sight(is_minimised == 0); });
  glfwSetDropCallback(handle_.get(), [](GLFWwindow* handle, int count, const char** paths) {
    owner_of(handle).dropped_.assign(paths, paths + count);
  });
}

// What the screen showed is gone, and the window may be on another monitor.
void Window::expose() {
  exposed_ = true;
  on_screen_.reset();
  if (!off_screen_) magnification_ = Display::magnification_of(Display::monitor_under(handle_.get()));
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

void Window::set_full_screen(bool full) {
  if (full == before_full_screen_.has_value() || off_screen_) return;
  if (!full) {
    const Place place = *std::exchange(before_full_screen_, {});
    glfwSetWindowMonitor(handle_.get(), nullptr, place.x, place.y, place.size.width, place.size.height, 0);
  } else if (GLFWmonitor* monitor = Display::monitor_under(handle_.get())) {
    before_full_screen_ = {.size = size()};
    glfwGetWindowPos(handle_.get(), &before_full_screen_->x, &before_full_screen_->y);
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    glfwSetWindowMonitor(handle_.get(), monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
  }
}

void Window::set_in_sight(bool is_in_sight) {
  is_in_sight_ = is_in_sight;
  expose();
}

// Windows gives a minimised window no size at all, and a tiling desktop any that it likes.
WindowSize Window::size() const {
  if (off_screen_) return off_screen_->size;
  WindowSize size;
  glfwGetWindowSize(handle_.get(), &size.width, &size.height);
  return {std::max(size.width, kSmallestWindow.width), std::max(size.height, kSmallestWindow.height)};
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
  ImGuiIO& io = ImGui::GetIO();
  const WindowSize whole = size();
  io.DisplaySize = {real(whole.width), real(whole.height)};
  if (off_screen_) {
    io.DisplayFramebufferScale = {off_screen_->density, off_screen_->density};
    io.AddMousePosEvent(-FLT_MAX, -FLT_MAX);
  }
  const std::vector<ImGuiInputEvent> later = hold_back_after_key_press();
  ImGui::NewFrame();
  for (const ImGuiInputEvent& event : later) ImGui::GetCurrentContext()->InputEventsQueue.push_back(event);
}

void Window::end_frame(Color backdrop) {
  ImGui::Render();
  if (!is_in_sight_ && !off_screen_) return;
  ImDrawData& frame = *ImGui::GetDrawData();
  const std::uint64_t fingerprint = fingerprint_of(frame);
  if (std::exchange(on_screen_, fingerprint) == fingerprint && !has_new_glyphs(frame)) return;
  clear_surface(backdrop);
  ImGui_ImplOpenGL3_RenderDrawData(&frame);
  if (!off_screen_) glfwSwapBuffers(handle_.get());
  ++frames_painted_;
}

void Window::save_picture(const std::string& path) const {
  off_screen_->save(path, {0, 0, real(size().width), real(size().height)});
}

void Window::save_part(const std::string& path, const Rect& part, float density, const std::function<void()>& draw) {
  const ImVec2 mouse = ImGui::GetMousePos();
  off_screen_ = std::make_unique<OffScreen>(size(), density);
  on_screen_.reset();
  draw();
  const std::unique_ptr<OffScreen> drawn = std::move(off_screen_);
  on_screen_.reset();
  ImGui::GetIO().AddMousePosEvent(mouse.x, mouse.y);
  drawn->save(path, part);
}

}  // namespace regionlab::gui
