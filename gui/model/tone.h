// What a piece of text or a shape means. The theme turns it into a colour, and Icon gives it a shape as well.
#pragma once

#include <cstdint>

#include "base/text.h"

namespace regionlab::gui {

enum class Tone : std::uint8_t { plain, muted, good, busy, warning, danger };

struct Status {
  Text text;
  Tone tone = Tone::plain;
};

}  // namespace regionlab::gui
