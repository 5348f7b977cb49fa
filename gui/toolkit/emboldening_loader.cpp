// Noto Sans CJK is a variable font, of which stb_truetype reads only the thinnest weight. This loader draws a glyph
// enlarged, spreads its strokes, and shrinks it again.
#include <imgui.h>
#include <imgui_internal.h>

#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <imstb_rectpack.h>
#include <imstb_truetype.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "gui/model/geometry.h"
#include "gui/toolkit/fonts.h"

namespace regionlab::gui {
namespace {

constexpr int kSamples = 8;  // across and down each pixel

struct Bitmap {
  int width = 0, height = 0;
  std::vector<unsigned char> pixels = std::vector<unsigned char>(static_cast<std::size_t>(width) * height);

  unsigned char& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
};

// Each pixel takes the strongest of itself and the `reach` pixels to its left and above it.
void spread(Bitmap& bitmap, int reach) {
  for (int round = 0; round < reach; ++round) {
    for (int y = bitmap.height - 1; y > 0; --y) {
      unsigned char* row = &bitmap.at(0, y);
      const unsigned char* above = row - bitmap.width;
      for (int x = bitmap.width - 1; x > 0; --x) row[x] = std::max({row[x], row[x - 1], above[x], above[x - 1]});
    }
  }
}

Bitmap shrunk(Bitmap& large) {
  Bitmap small{large.width / kSamples, large.height / kSamples};
  for (int y = 0; y < small.height; ++y) {
    for (int x = 0; x < small.width; ++x) {
      int sum = 0;
      for (int sample = 0; sample < kSamples * kSamples; ++sample) {
        sum += large.at(x * kSamples + sample % kSamples, y * kSamples + sample / kSamples);
      }
      small.at(x, y) = static_cast<unsigned char>(sum / (kSamples * kSamples));
    }
  }
  return small;
}

stbtt_fontinfo* font_of(ImFontConfig* source) { return static_cast<stbtt_fontinfo*>(source->FontLoaderData); }

bool open_font(ImFontAtlas*, ImFontConfig* source) {
  source->FontLoaderData = IM_NEW(stbtt_fontinfo)();
  return stbtt_InitFont(font_of(source), static_cast<const unsigned char*>(source->FontData), 0) != 0;
}

void close_font(ImFontAtlas*, ImFontConfig* source) {
  IM_DELETE(font_of(source));
  source->FontLoaderData = nullptr;
}

bool has_glyph(ImFontAtlas*, ImFontConfig* source, ImWchar character) {
  return stbtt_FindGlyphIndex(font_of(source), character) != 0;
}

bool load_glyph(ImFontAtlas* atlas, ImFontConfig* source, ImFontBaked* baked, void*, ImWchar character,
                ImFontGlyph* glyph, float* only_advance) {
  const stbtt_fontinfo* font = font_of(source);
  const int index = stbtt_FindGlyphIndex(font, character);
  if (index == 0) return false;
  const float em = std::round(baked->Size / kLinePerEm);
  int advance = 0;
  stbtt_GetGlyphHMetrics(font, index, &advance, nullptr);
  (only_advance != nullptr ? *only_advance : glyph->AdvanceX) =
      real(advance) * stbtt_ScaleForMappingEmToPixels(font, em);
  if (only_advance != nullptr) return true;

  const float density = baked->RasterizerDensity;
  const float scale = stbtt_ScaleForMappingEmToPixels(font, em * density * kSamples);
  const auto reach = static_cast<int>(std::lround(em * density * kSamples * real(source->FontLoaderFlags) / 1000));
  int left = 0, top = 0, right = 0, bottom = 0;
  stbtt_GetGlyphBitmapBox(font, index, scale, scale, &left, &top, &right, &bottom);
  glyph->Codepoint = character;
  if (left == right) return true;

  // In whole pixels, with room for the strokes to spread.
  const auto pixel_of = [&](int sample) {
    return static_cast<int>(std::floor(real(sample - reach / 2 - 1) / kSamples));
  };
  const int x = pixel_of(left);
  const int y = pixel_of(top);
  Bitmap large{(pixel_of(right + reach + 1) + 1 - x) * kSamples, (pixel_of(bottom + reach + 1) + 1 - y) * kSamples};
  stbtt_MakeGlyphBitmap(font, &large.at(left - reach / 2 - x * kSamples, top - reach / 2 - y * kSamples), right - left,
                        bottom - top, large.width, scale, scale, index);
  spread(large, reach);
  const Bitmap bitmap = shrunk(large);

  glyph->PackId = ImFontAtlasPackAddRect(atlas, bitmap.width, bitmap.height);
  if (glyph->PackId == ImFontAtlasRectId_Invalid) return false;
  glyph->Visible = true;
  glyph->X0 = real(x) / density;
  glyph->Y0 = real(y) / density + std::round(baked->Ascent);
  glyph->X1 = glyph->X0 + real(bitmap.width) / density;
  glyph->Y1 = glyph->Y0 + real(bitmap.height) / density;
  ImFontAtlasBakedSetFontGlyphBitmap(atlas, baked, source, glyph, ImFontAtlasPackGetRect(atlas, glyph->PackId),
                                     bitmap.pixels.data(), ImTextureFormat_Alpha8, bitmap.width);
  return true;
}

}  // namespace

const ImFontLoader* emboldening_loader() {
  static const ImFontLoader loader = [] {
    ImFontLoader made;
    made.Name = "emboldening";
    made.FontSrcInit = open_font;
    made.FontSrcDestroy = close_font;
    made.FontSrcContainsGlyph = has_glyph;
    made.FontBakedLoadGlyph = load_glyph;
    return made;
  }();
  return &loader;
}

}  // namespace regionlab::gui
