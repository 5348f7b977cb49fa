// Colours by meaning. Each kind of object keeps its colour in every view.
#pragma once

#include <array>
#include <cstdint>

#include "gui/model/tone.h"
#include "sim/node_id.h"

namespace regionlab::gui {

struct Color {
  std::uint32_t rgb = 0;
  float alpha = 1;

  Color faded(float factor) const { return {rgb, alpha * factor}; }
  Color mixed(Color other, float share) const;
  std::uint32_t packed() const;  // as Dear ImGui wants it
};

enum class Theme : std::uint8_t { dark, light };

struct Palette {
  Color backdrop, panel, card, well, line;  // surfaces, from the back; a well is sunk into a card
  Color floating;                           // menus and tooltips
  Color text, muted, faint;
  Color accent, on_accent;
  Color good, warning, danger;
  Color memstore, store_file, reference, wal, region, block_cache, request;  // each has an Icon of its name too
  Color flush, compaction, split, procedure, recovery;                       // kinds of work
  // Neighbours differ in lightness as well as hue, and so stay apart for the colour-blind. Also for a chart's series.
  std::array<Color, 6> servers;

  Color of(Tone tone) const;
  Color of(NodeId server) const { return servers[(server.number + servers.size() - 1) % servers.size()]; }
};

const Palette& palette_of(Theme theme);

}  // namespace regionlab::gui
