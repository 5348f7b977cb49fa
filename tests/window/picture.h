// A PNG file that the window has written.
#pragma once

#include <doctest/doctest.h>
#include <png.h>

#include <algorithm>
#include <string>
#include <vector>

#include "gui/toolkit/theme.h"

namespace regionlab::gui {

struct Picture {
  std::uint32_t width = 0, height = 0;
  std::vector<std::uint32_t> pixels;

  explicit Picture(const std::string& path) {
    png_image image{.version = PNG_IMAGE_VERSION};
    REQUIRE(png_image_begin_read_from_file(&image, path.c_str()) != 0);
    width = image.width;
    height = image.height;
    image.format = PNG_FORMAT_BGRA;
    pixels.resize(std::size_t{width} * height);
    REQUIRE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) != 0);
  }
  std::ptrdiff_t count(Color color) const { return std::ranges::count(pixels, 0xFF000000 | color.rgb); }
};

}  // namespace regionlab::gui
