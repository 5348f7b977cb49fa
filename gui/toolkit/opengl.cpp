#include "gui/toolkit/opengl.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>

#include "base/errors.h"

namespace regionlab::gui {
namespace {

// From the OpenGL 3.2 specification.
constexpr unsigned kColorBufferBit = 0x4000, kPackAlignment = 0x0D05, kUnsignedByte = 0x1401, kRgb = 0x1907,
                   kRgb8 = 0x8051, kFramebuffer = 0x8D40, kRenderbuffer = 0x8D41, kColorAttachment = 0x8CE0,
                   kFramebufferComplete = 0x8CD5;

// The arguments must have exactly the types that the specification gives.
template <typename Result = void, typename... Arguments>
Result call_gl(const char* name, Arguments... arguments) {
  return reinterpret_cast<Result (*)(Arguments...)>(glfwGetProcAddress(name))(arguments...);
}

}  // namespace

void clear_surface(Color color) {
  const ImVec4 channels = ImGui::ColorConvertU32ToFloat4(color.packed());
  call_gl("glClearColor", channels.x, channels.y, channels.z, 1.0F);
  call_gl("glClear", kColorBufferBit);
}

FrameBuffer::FrameBuffer(int width, int height) {
  call_gl("glGenFramebuffers", 1, &frame_);
  call_gl("glGenRenderbuffers", 1, &color_);
  call_gl("glBindFramebuffer", kFramebuffer, frame_);
  call_gl("glBindRenderbuffer", kRenderbuffer, color_);
  call_gl("glRenderbufferStorage", kRenderbuffer, kRgb8, width, height);
  call_gl("glFramebufferRenderbuffer", kFramebuffer, kColorAttachment, kRenderbuffer, color_);
  if (call_gl<unsigned>("glCheckFramebufferStatus", kFramebuffer) == kFramebufferComplete) return;
  release();
  throw InputError(text("The graphics driver cannot draw a picture of {}x{}. Try a smaller --size.",
                        "显卡驱动无法绘制 {}x{} 的图片。请用 --size 指定更小的尺寸。", width, height));
}

FrameBuffer::~FrameBuffer() { release(); }

void FrameBuffer::release() const {
  call_gl("glDeleteFramebuffers", 1, &frame_);
  call_gl("glDeleteRenderbuffers", 1, &color_);
}

std::vector<std::uint8_t> FrameBuffer::read(int x, int y, int width, int height) const {
  std::vector<std::uint8_t> pixels(std::size_t{3} * width * height);
  call_gl("glPixelStorei", kPackAlignment, 1);
  call_gl("glReadPixels", x, y, width, height, kRgb, kUnsignedByte, static_cast<void*>(pixels.data()));
  return pixels;
}

}  // namespace regionlab::gui
