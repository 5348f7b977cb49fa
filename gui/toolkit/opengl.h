// The few OpenGL calls that Dear ImGui does not make for us. They are looked up in the current context's driver, so the
// program starts, and can say what is missing, on a machine that has no OpenGL.
#pragma once

#include <cstdint>
#include <vector>

#include "gui/toolkit/theme.h"

namespace regionlab::gui {

void clear_surface(Color color);

// While it lives, frames are drawn into it rather than onto the screen.
class FrameBuffer {
 public:
  // Throws InputError if the driver cannot make one so large.
  FrameBuffer(int width, int height);
  FrameBuffer(const FrameBuffer&) = delete;
  FrameBuffer& operator=(const FrameBuffer&) = delete;
  ~FrameBuffer();

  // Red, green and blue. As in OpenGL, the bottom row comes first, and `y` counts upwards.
  std::vector<std::uint8_t> read(int x, int y, int width, int height) const;

 private:
  void release() const;

  unsigned frame_ = 0, color_ = 0;
};

}  // namespace regionlab::gui
