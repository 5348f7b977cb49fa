#include "gui/toolkit/png_files.h"

#include <png.h>

#include "base/errors.h"
#include "base/files.h"

namespace regionlab::gui {

Image decode_png(std::span<const std::uint8_t> file) {
  png_image png{.version = PNG_IMAGE_VERSION};
  invariant(png_image_begin_read_from_memory(&png, file.data(), file.size()) != 0, "a built-in picture is a PNG");
  png.format = PNG_FORMAT_RGBA;
  Image image{static_cast<int>(png.width), static_cast<int>(png.height)};
  image.pixels.resize(std::size_t{4} * png.width * png.height);
  invariant(png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr) != 0, "a built-in picture is whole");
  return image;
}

void save_png(const std::string& path, const Image& image) {
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(image.width),
                .height = static_cast<png_uint_32>(image.height),
                .format = PNG_FORMAT_RGB,
                .flags = PNG_IMAGE_FLAG_FAST};  // no row filters, which only make flat colours and text larger
  const int bottom_row_first = -3 * image.width;
  replace_file_by(path, [&](const std::string& draft) {
    if (png_image_write_to_file(&png, draft.c_str(), 0, image.pixels.data(), bottom_row_first, nullptr) == 0)
      throw std::runtime_error(png.message);
  });
}

}  // namespace regionlab::gui
