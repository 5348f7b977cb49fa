// The operating system's window, with an OpenGL and a Dear ImGui context.
#pragma once

#include <memory>
#include <string>
#include <vector>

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

  bool should_close() const;
  void set_title(const std::string& title);
  WindowSize size() const;
  // Sleeps until the user does something, for at most this long. True if the picture may have to change.
  bool wait_for_input(double seconds);
  std::vector<std::string> take_dropped_files();

  void begin_frame() const;
  void end_frame(Color backdrop);
  // Of the latest frame, in a window that is not visible. Throws InputError if the file cannot be written.
  void save_picture(const std::string& path) const;

 private:
  struct Library {
    Library();
    ~Library();
  };
  struct Destroy {
    void operator()(GLFWwindow* window) const;
  };

  void draw_off_screen() const;
  void listen();

  Library library_;
  std::unique_ptr<GLFWwindow, Destroy> handle_;
  WindowSize off_screen_;
  std::string title_;
  std::vector<std::string> dropped_;
  bool exposed_ = false;
};

}  // namespace regionlab::gui
