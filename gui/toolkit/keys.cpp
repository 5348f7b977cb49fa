// The part of Ui that hands out the keys.
#include <imgui.h>
#include <imgui_internal.h>

#include "gui/toolkit/ui.h"

namespace regionlab::gui {
namespace {

// In the order of Key.
constexpr ImGuiKey kKeys[] = {ImGuiKey_LeftArrow,    ImGuiKey_RightArrow, ImGuiKey_UpArrow, ImGuiKey_DownArrow,
                              ImGuiKey_PageUp,       ImGuiKey_PageDown,   ImGuiKey_Enter,   ImGuiKey_Escape,
                              ImGuiKey_Equal,        ImGuiKey_Minus,      ImGuiKey_0,       ImGuiKey_LeftBracket,
                              ImGuiKey_RightBracket, ImGuiKey_Comma,      ImGuiKey_Period};

constexpr std::pair<Key, Point> kArrows[] = {
    {Key::left, {-1, 0}}, {Key::right, {1, 0}}, {Key::up, {0, -1}}, {Key::down, {0, 1}}};

// Other ways to type the same.
constexpr std::pair<Key, ImGuiKeyChord> kTwins[] = {{Key::plus, ImGuiKeyChord{ImGuiMod_Shift} | ImGuiKey_Equal},
                                                    {Key::plus, ImGuiKey_KeypadAdd},
                                                    {Key::minus, ImGuiKey_KeypadSubtract},
                                                    {Key::enter, ImGuiKey_KeypadEnter}};

bool is_pressed(Key key) {
  const auto is_down = [](ImGuiKeyChord chord) { return ImGui::IsKeyChordPressed(chord, ImGuiInputFlags_Repeat); };
  return is_down(kKeys[static_cast<std::size_t>(key)]) ||
         std::ranges::any_of(kTwins, [&](const auto& twin) { return twin.first == key && is_down(twin.second); });
}

}  // namespace

bool Ui::is_in_front() const {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  return context.BeginPopupStack.Size == context.OpenPopupStack.Size;
}

bool Ui::take(Key key) { return is_in_front() && take_anywhere(key); }

bool Ui::take_anywhere(Key key) {
  if (key_taken_ || was_typing_ || !is_pressed(key)) return false;
  return key_taken_ = true;
}

// Scrolls the current area, if the focus is in it, or else the mouse.
void Ui::turn_pages() {
  const ImRect inside = ImGui::GetCurrentWindow()->InnerRect;
  const Focus::Control* focused = focus_.current();
  if (ImGui::GetScrollMaxY() <= 0 || !inside.Contains(pixels(focused != nullptr ? focused->area.center() : mouse())))
    return;
  const float page = inside.GetHeight() * 0.8F;
  if (take(Key::page_down)) ImGui::SetScrollY(ImGui::GetScrollY() + page);
  if (take(Key::page_up)) ImGui::SetScrollY(ImGui::GetScrollY() - page);
}

void Ui::move_focus() {
  if (ImGui::IsAnyMouseDown()) focus_.clear();
  if (!field_keeps_tab_ && ImGui::IsKeyPressed(ImGuiKey_Tab) && !ImGui::GetIO().KeyCtrl && !ImGui::GetIO().KeyAlt) {
    if (!typing_in_.empty()) focus_.give_to(std::exchange(typing_in_, {}));
    ImGui::ClearActiveID();
    focus_.next_stop(ImGui::GetIO().KeyShift);
    focus_moved_ = true;
  }
  if (focus_.current() == nullptr) return;
  for (const auto& [key, direction] : kArrows) {
    if (take_anywhere(key)) focus_moved_ = focus_.move(direction);
  }
  if (!ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) && take_anywhere(Key::escape)) focus_.clear();
}

}  // namespace regionlab::gui
