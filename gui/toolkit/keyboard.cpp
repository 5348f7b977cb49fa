// The part of Ui that hands out the keys.
#include <imgui.h>
#include <imgui_internal.h>

#include "gui/toolkit/ui.h"

namespace regionlab::gui {
namespace {

constexpr std::pair<Key, Point> kArrows[] = {
    {Key::left, {-1, 0}}, {Key::right, {1, 0}}, {Key::up, {0, -1}}, {Key::down, {0, 1}}};

}  // namespace

bool Ui::is_in_front() const {
  const ImGuiContext& context = *ImGui::GetCurrentContext();
  return context.BeginPopupStack.Size == context.OpenPopupStack.Size;
}

bool Ui::has_popup() const { return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup); }

bool Ui::take(Key key) { return is_in_front() && take_anywhere(key); }

bool Ui::take_anywhere(Key key) {
  if (key_taken_ || was_typing_ || !is_pressed({key})) return false;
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
  if (is_mouse_down()) focus_.clear();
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
  if (!has_popup() && take_anywhere(Key::escape)) focus_.clear();
}

}  // namespace regionlab::gui
