// The operating system's window, with an OpenGL and a Dear ImGui context.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "gui/model/geometry.h"
#include "gui/toolkit/theme.h"

struct GLFWwindow;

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
  WindowSize size() const;
  // Sleeps until the user does something, for at most this long. True if the picture may have to change.
  bool wait_for_input(double seconds);
  std::vector<std::string> take_dropped_files();

  void begin_frame() const;
  void end_frame(Color backdrop);
  // Of the latest frame, in a window that is not visible. Throws InputError if the file cannot be written.
  void save_picture(const std::string& path) const;
  // Has `draw` draw frames off screen and without the mouse, `density` times as fine, and saves a part of the last.
  void save_part(const std::string& path, const Rect& part, float density, const std::function<void()>& draw);

 private:
  struct Library {
    Library();
    ~Library();
  };
  struct Destroy {
    void operator()(GLFWwindow* window) const;
  };

  class OffScreen;

  void listen();

  Library library_;
  std::unique_ptr<GLFWwindow, Destroy> handle_;
  std::unique_ptr<OffScreen> off_screen_;  // while it draws there
  std::string title_;
  std::vector<std::string> dropped_;
  bool exposed_ = false;
};

}  // namespace regionlab::gui
