#include "gui/toolkit/keys.h"

#include <imgui.h>
#include <imgui_internal.h>

#include <string_view>

namespace regionlab::gui {
namespace {

constexpr ImGuiKeyChord kShifted = ImGuiMod_Shift;

struct Spelling {
  std::string_view label;
  ImGuiKeyChord ways[3];  // to type it
  bool repeats = false;
};

// In the order of Key.
constexpr Spelling kSpellings[] = {
    {"←", {ImGuiKey_LeftArrow}, true},
    {"→", {ImGuiKey_RightArrow}, true},
    {"↑", {ImGuiKey_UpArrow}, true},
    {"↓", {ImGuiKey_DownArrow}, true},
    {"PgUp", {ImGuiKey_PageUp}},
    {"PgDn", {ImGuiKey_PageDown}},
    {"Home", {ImGuiKey_Home}},
    {"End", {ImGuiKey_End}},
    {"Enter", {ImGuiKey_Enter, ImGuiKey_KeypadEnter}},
    {"Esc", {ImGuiKey_Escape}},
    {"Space", {ImGuiKey_Space}},
    {"=", {ImGuiKey_Equal, kShifted | ImGuiKey_Equal, ImGuiKey_KeypadAdd}, true},
    {"-", {ImGuiKey_Minus, ImGuiKey_KeypadSubtract}, true},
    {"[", {ImGuiKey_LeftBracket}, true},
    {"]", {ImGuiKey_RightBracket}, true},
    {",", {ImGuiKey_Comma}, true},
    {".", {ImGuiKey_Period}, true},
    {"/", {ImGuiKey_Slash, ImGuiKey_KeypadDivide}},
    {"?", {kShifted | ImGuiKey_Slash}},
    {"F1", {ImGuiKey_F1}},
    {"F11", {ImGuiKey_F11}},
};
static_assert(std::size(kSpellings) == static_cast<std::size_t>(Key::f11) + 1);

Spelling spelling_of(Key key) {
  constexpr std::string_view kDigits = "0123456789", kLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  const auto code = static_cast<int>(key);
  if (code >= 'A') return {kLetters.substr(code - 'A', 1), {ImGuiKey_A + (code - 'A')}};
  if (code >= '0') return {kDigits.substr(code - '0', 1), {ImGuiKey_0 + (code - '0'), ImGuiKey_Keypad0 + (code - '0')}};
  return kSpellings[code];
}

}  // namespace

bool is_pressed(Chord chord) {
  constexpr ImGuiKeyChord kModifiers[] = {ImGuiMod_None, ImGuiMod_Shift, ImGuiMod_Ctrl};  // in the order of Held
  const Spelling spelling = spelling_of(chord.key);
  for (const ImGuiKeyChord way : spelling.ways) {
    if (way != ImGuiKey_None && ImGui::IsKeyChordPressed(way | kModifiers[static_cast<std::size_t>(chord.held)],
                                                         spelling.repeats ? ImGuiInputFlags_Repeat : 0)) {
      return true;
    }
  }
  return false;
}

std::string label_of(Chord chord) {
  const char* prefixes[] = {"", "Shift ", ImGui::GetIO().ConfigMacOSXBehaviors ? "Cmd " : "Ctrl "};
  return std::string(prefixes[static_cast<std::size_t>(chord.held)]).append(spelling_of(chord.key).label);
}

}  // namespace regionlab::gui
