// The keys that panels ask for, by what is printed on them.
#pragma once

#include <cstdint>
#include <string>

namespace regionlab::gui {

// A capital letter or a digit is its own key: Key{'B'}.
enum class Key : std::uint8_t {
  left,
  right,
  up,
  down,
  page_up,
  page_down,
  home,
  end,
  enter,
  escape,
  space,
  plus,
  minus,
  open_bracket,
  close_bracket,
  comma,
  period,
  slash,
  question_mark,
  f1,
  f11,
};

// On a Mac, Cmd stands for Ctrl.
enum class Held : std::uint8_t { nothing, shift, ctrl };

struct Chord {
  Key key;
  Held held = Held::nothing;
};

// The key that picks one of up to nine things: 1 for the first.
constexpr Key digit_for(std::size_t index) { return static_cast<Key>('1' + index); }

// In this frame, whoever has the keyboard. Keys that move or zoom repeat while they are down.
bool is_pressed(Chord chord);
// Such as "Ctrl K".
std::string label_of(Chord chord);

}  // namespace regionlab::gui
