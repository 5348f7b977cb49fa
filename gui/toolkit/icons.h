// Icons, drawn as shapes so that they are sharp at any scale.
#pragma once

#include <cstdint>

#include "gui/toolkit/canvas.h"

namespace regionlab::gui {

enum class Icon : std::uint8_t {
  logo,
  play,
  pause,
  step_back,
  step_forward,
  expand,
  collapse,
  check,
  cross,
  alert,
  dot,
  working,
  sun,
  moon,
  search,
  clients,
  master,
  coordinator,
  storage,
  server,
  table,
  region,
  wal,
  memstore,
  store_file,
  reference,
  block_cache,
  request,
  plus,
  previous,
  next,
  grid,
  folder,
  save,
  camera,
  side_by_side,
  sliders,
  book,
  bolt,
  lock,
  clock,
  info,
  more,
  star,
  flag,
  restart,
  eye,
  circle,
};

// The shape that says what a tone's colour says.
Icon icon_of(Tone tone);

void draw_icon(const Canvas& canvas, Icon icon, Point center, float size, Color color);

}  // namespace regionlab::gui
