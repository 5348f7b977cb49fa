// The typefaces: Inter and Source Code Pro, each with Noto Sans CJK behind it.
#pragma once

#include <array>
#include <cstdint>
#include <string>

struct ImFont;
struct ImFontLoader;

namespace regionlab::gui {

enum class Face : std::uint8_t {
  regular,
  bold,
  figures,  // bold, with digits of one width, for a number that keeps changing
  mono,
};

// Dear ImGui sizes a font by its line, and layouts here by its em.
inline constexpr float kLinePerEm = 1.21F;

class Fonts {
 public:
  // Adds them to the current ImGui context. Throws InputError if a file is missing.
  Fonts();

  ImFont* of(Face face) const { return faces_[static_cast<std::size_t>(face)]; }

 private:
  std::string chinese_;  // 36 MB, shared by all faces
  std::array<ImFont*, 4> faces_{};
};

// Loads glyphs with their strokes thickened by ImFontConfig::FontLoaderFlags thousandths of an em.
const ImFontLoader* emboldening_loader();

}  // namespace regionlab::gui
