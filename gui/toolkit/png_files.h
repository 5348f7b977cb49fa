// Pictures to and from PNG.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace regionlab::gui {

struct Image {
  int width = 0, height = 0;
  std::vector<std::uint8_t> pixels;
};

// Red, green, blue and alpha, with the top row first. The file is one of our own.
Image decode_png(std::span<const std::uint8_t> file);

// Takes red, green and blue, with the bottom row first, as OpenGL gives them. Throws InputError.
void save_png(const std::string& path, const Image& image);

}  // namespace regionlab::gui
