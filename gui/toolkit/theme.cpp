#include "gui/toolkit/theme.h"

#include <bit>

#include "gui/model/geometry.h"

namespace regionlab::gui {
namespace {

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
    .wal = {0xF0B04C},
    .request = {0x7CD4FF},
    .servers = {{{0x6EA8FF}, {0xD395F5}, {0x4CCBB3}, {0xF59FBF}, {0xC3D666}, {0x6FD3F0}}},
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
    .faint = {0x8490A4},
    .accent = {0x574BDB},
    .on_accent = {0xFFFFFF},
    .good = {0x12804A},
    .warning = {0xA35F00},
    .danger = {0xCC2B36},
    .memstore = {0x109C85},
    .store_file = {0x3479E3},
    .wal = {0xDB8E12},
    .request = {0x0F7FB8},
    .servers = {{{0x3479E3}, {0x9D4BD1}, {0x109C85}, {0xD1487E}, {0x788F0C}, {0x1494BA}}},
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
