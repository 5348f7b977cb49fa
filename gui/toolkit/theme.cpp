#include "gui/toolkit/theme.h"

#include <bit>

#include "gui/model/geometry.h"

namespace regionlab::gui {
namespace {

// Any two servers' colours stay 20 apart in CIELAB under protanopia, deuteranopia and tritanopia (Machado's model).
constexpr Palette kDark{
    .backdrop = {0x0E1218},
    .panel = {0x171C25},
    .card = {0x212834},
    .well = {0x11151C},
    .line = {0x333C4C},
    .floating = {0x262E3C},
    .text = {0xE9EDF4},
    .muted = {0x9AA5B7},
    .faint = {0x667187},
    .accent = {0x948FFF},
    .on_accent = {0x12102B},
    .good = {0x5BD996},
    .warning = {0xF5B54E},
    .danger = {0xFF7575},
    .memstore = {0x4CCBB3},
    .store_file = {0x6EA8FF},
    .reference = {0xB9CDF2},
    .wal = {0xF0B04C},
    .region = {0xC2C9D6},
    .block_cache = {0xF08FC0},
    .request = {0x7CD4FF},
    .flush = {0x4CCBB3},
    .compaction = {0x6EA8FF},
    .split = {0xF08FC0},
    .procedure = {0xB4A8FF},
    .recovery = {0xF0B04C},
    .servers = {{{0x5FA4F3}, {0xEB8D3E}, {0x92ECD4}, {0xCB74B0}, {0xF2E65B}, {0x7A6BF0}}},
};

constexpr Palette kLight{
    .backdrop = {0xE4E8EF},
    .panel = {0xFFFFFF},
    .card = {0xEEF1F6},
    .well = {0xFFFFFF},
    .line = {0xCBD2DE},
    .floating = {0xFFFFFF},
    .text = {0x171D29},
    .muted = {0x515C70},
    .faint = {0x76839A},
    .accent = {0x574BDB},
    .on_accent = {0xFFFFFF},
    .good = {0x12804A},
    .warning = {0xA35F00},
    .danger = {0xCC2B36},
    .memstore = {0x109C85},
    .store_file = {0x3479E3},
    .reference = {0x6F86B3},
    .wal = {0xC47A06},
    .region = {0x515C70},
    .block_cache = {0xC2448A},
    .request = {0x0F7FB8},
    .flush = {0x109C85},
    .compaction = {0x3479E3},
    .split = {0xC2448A},
    .procedure = {0x7263D9},
    .recovery = {0xC77C05},
    .servers = {{{0x2A7FD4}, {0xC65302}, {0x1EBC9F}, {0x9E2A6E}, {0xCBAC08}, {0x4A2FB0}}},
};

}  // namespace

Color Color::mixed(Color other, float share) const {
  Color mix;
  for (const int shift : {0, 8, 16}) {
    const float channel = std::lerp(real(rgb >> shift & 0xFF), real(other.rgb >> shift & 0xFF), share);
    mix.rgb |= static_cast<std::uint32_t>(channel) << shift;
  }
  return mix;
}

std::uint32_t Color::packed() const { return std::byteswap(rgb << 8 | static_cast<std::uint32_t>(alpha * 255)); }

Color Palette::of(Tone tone) const {
  const std::array by_tone{text, muted, good, accent, warning, danger};
  return by_tone[static_cast<std::size_t>(tone)];
}

const Palette& palette_of(Theme theme) { return theme == Theme::dark ? kDark : kLight; }

}  // namespace regionlab::gui
