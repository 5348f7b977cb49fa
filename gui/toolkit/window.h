// The operating system's window, with an OpenGL and a Dear ImGui context.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gui/model/geometry.h"
#include "gui/toolkit/display.h"
#include "gui/toolkit/theme.h"

namespace regionlab::gui {

struct WindowSize {
  int width = 0, height = 0;  // 0: as suits the screen
};

inline constexpr WindowSize kSmallestWindow{640, 360};

class Window {
 public:
  // One that is not `visible` draws off screen, at any size. Throws InputError without a display or OpenGL.
  Window(WindowSize size, bool visible);
  ~Window();
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;

  // Real time, in seconds.
  static double clock();

  // The user has tried to close it. It stays open regardless.
  bool take_close_request();
  void set_title(const std::string& title);
  // On the monitor that it is on.
  void set_full_screen(bool full);
  // Out of sight, as when it is minimised, it takes input and lays out frames but paints none.
  void set_in_sight(bool is_in_sight);
  WindowSize size() const;
  // 1.5 on a dense monitor whose user has asked for 150%.
  float magnification() const { return magnification_; }
  // Sleeps until the user does something, for at most this long. True if the picture may have to change.
  bool wait_for_input(double seconds);
  std::vector<std::string> take_dropped_files();

  void begin_frame() const;
  // Paints the frame, unless the screen shows just that already.
  void end_frame(Color backdrop);
  std::size_t frames_painted() const { return frames_painted_; }
  // Of the latest frame, in a window that is not visible. Throws InputError if the file cannot be written.
  void save_picture(const std::string& path) const;
  // Has `draw` draw frames off screen and without the mouse, `density` times as fine, and saves a part of the last.
  void save_part(const std::string& path, const Rect& part, float density, const std::function<void()>& draw);

 private:
  struct Destroy {
    void operator()(GLFWwindow* window) const;
  };

  struct OffScreen;
  struct Place {
    int x = 0, y = 0;
    WindowSize size;
  };

  void create(WindowSize size, bool visible);
  void listen();
  void expose();

  Display display_;
  std::unique_ptr<GLFWwindow, Destroy> handle_;
  std::unique_ptr<OffScreen> off_screen_;  // while it draws there
  std::string title_;
  std::vector<std::string> dropped_;
  float magnification_ = 1;
  std::optional<Place> before_full_screen_;
  bool exposed_ = false, is_in_sight_ = true;
  std::optional<std::uint64_t> on_screen_;  // the fingerprint of the frame that the screen shows
  std::size_t frames_painted_ = 0;
};

}  // namespace regionlab::gui
