// The connection to the display, its monitors, and what to tell a user whose machine cannot show the window.
#pragma once

#include "base/text.h"

struct GLFWmonitor;
struct GLFWwindow;

namespace regionlab::gui {

class Display {
 public:
  // Throws InputError if there is none.
  Display();
  ~Display();
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;

  // Right after a call that failed for want of OpenGL.
  static Text advice_on_opengl();
  // The one that holds the window's middle, such as a projector.
  static GLFWmonitor* monitor_under(GLFWwindow* window);
  // By how much the user wants a monitor's text enlarged, unless the system does that for us.
  static float magnification_of(GLFWmonitor* monitor);
};

}  // namespace regionlab::gui
