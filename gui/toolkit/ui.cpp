#include "gui/toolkit/ui.h"

#include <imgui.h>
#include <imgui_internal.h>

#include "gui/toolkit/window.h"

namespace regionlab::gui {
namespace {

constexpr double kTooltipDelay = 0.4;
constexpr double kSliceOfWork = 0.008;
constexpr float kButtonPadding = 11;
constexpr float kIconSize = 15;

ImVec4 vector_of(Color color) { return ImGui::ColorConvertU32ToFloat4(color.packed()); }

// One of ImGui's windows, as large as ours and with nothing of its own to show.
void begin_layer(const char* name, ImGuiWindowFlags flags) {
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::Begin(name, nullptr,
               flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoNav);
}

}  // namespace

void Ui::apply_style() const {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = style.FramePadding = style.ItemSpacing = {0, 0};
  style.WindowMinSize = {1, 1};
  style.WindowBorderSize = 0;
  style.PopupBorderSize = 1;
  style.WindowRounding = style.PopupRounding = pixels(kPanelRadius - 1);
  style.ScrollbarSize = std::round(pixels(10));
  style.ScrollbarRounding = pixels(5);
  style.GrabMinSize = pixels(24);
  style.CircleTessellationMaxError = 0.12F;
  style.DisplaySafeAreaPadding = pixels({8, 8});
  const Palette& palette = colors();
  const Color none{.alpha = 0};
  const std::pair<ImGuiCol, Color> assignments[] = {
      {ImGuiCol_Text, palette.text},
      {ImGuiCol_TextDisabled, palette.faint},
      {ImGuiCol_TextSelectedBg, palette.accent.faded(0.35F)},
      {ImGuiCol_InputTextCursor, palette.accent},
      {ImGuiCol_PopupBg, palette.floating},
      {ImGuiCol_Border, palette.faint.faded(0.6F)},
      {ImGuiCol_FrameBg, none},
      {ImGuiCol_NavCursor, none},
      {ImGuiCol_ScrollbarBg, none},
      {ImGuiCol_ScrollbarGrab, palette.line},
      {ImGuiCol_ScrollbarGrabHovered, palette.faint},
      {ImGuiCol_ScrollbarGrabActive, palette.muted},
  };
  for (const auto& [part, color] : assignments) style.Colors[part] = vector_of(color);
}

Rect Ui::begin_frame(const Look& look) {
  set_look(look);
  apply_style();
  // ImGui sharpens only its current font for a dense screen, and the Canvas draws with all of them.
  for (ImFont* font : ImGui::GetIO().Fonts->Fonts)
    font->CurrentRasterizerDensity = ImGui::GetIO().DisplayFramebufferScale.x;
  focus_.begin_frame();
  frame_began_ = Window::clock();
  has_tooltip_ = moving_ = working_ = key_taken_ = field_keeps_tab_ = false;
  was_typing_ = !std::exchange(typing_in_, {}).empty();
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) pressed_at_ = mouse();
  has_keyboard_ = was_typing_ || has_popup();
  if ((mouse() - resting_at_).length() > 3 || is_mouse_down()) {
    resting_at_ = mouse();
    resting_since_ = ImGui::GetTime();
  }
  pointed_.reset();
  probe_ = ImGui::GetTime() - resting_since_ > kTooltipDelay ? std::optional(mouse()) : std::nullopt;
  begin_layer("overlay", ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing);
  overlay_ = ImGui::GetWindowDrawList();
  ImGui::End();
  begin_layer("panels", ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus);
  const Point size = units(ImGui::GetIO().DisplaySize);
  return {0, 0, size.x, size.y};
}

void Ui::end_frame() {
  if (ImGui::GetTime() - resting_since_ < kTooltipDelay + 0.1 && ImGui::IsMousePosValid()) keep_drawing();
  ImGui::End();
}

float Ui::frame_seconds() const { return std::min(ImGui::GetIO().DeltaTime, 0.1F); }
Point Ui::mouse() const { return ImGui::IsMousePosValid() ? units(ImGui::GetMousePos()) : Point{-1, -1}; }

bool Ui::is_mouse_down() const { return ImGui::IsAnyMouseDown(); }

bool Ui::has_time() const { return Window::clock() - frame_began_ < kSliceOfWork; }

std::string_view Ui::scoped(std::string_view name) {
  return scope_.empty() ? name : std::string_view(scoped_name_.assign(scope_).append(name));
}

float Ui::wheel(const Rect& area) {
  if (!area.contains(mouse()) || !ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) return 0;
  ImGui::SetKeyOwner(ImGuiKey_MouseWheelY, ImGui::GetID("wheel"));
  if (ImGui::GetIO().MouseWheel != 0) keep_drawing();
  return ImGui::GetIO().MouseWheel;
}

bool Ui::add_control(std::string_view name, const Rect& area, bool is_stop) {
  if (name == pointed_name_) show_pointer(area);
  return focus_.add(name, area, is_stop);
}

void Ui::draw_ring(ImDrawList& layer, const Rect& area, Color color, float thickness) const {
  layer.AddRect(whole_pixels(area.origin()), whole_pixels(area.corner()), color.packed(), pixels(kControlRadius), 0,
                pixels(thickness));
}

// How far an area can scroll is known only a frame after it has appeared.
void Ui::point_at(std::string_view name) {
  if (std::exchange(pointed_name_, name) != name) frames_to_reach_pointed_ = 2;
}

// The ring keeps within the narrowest gap that panels leave, and scrolls out of sight with its control.
void Ui::show_pointer(const Rect& area) {
  constexpr float kReach = 3.5F;
  if (frames_to_reach_pointed_ > 0) {
    --frames_to_reach_pointed_;
    scroll_into_sight(area);
    keep_drawing();
  }
  ImRect sight = ImGui::GetCurrentWindow()->ClipRect;
  sight.Expand(pixels(kReach + 1));
  overlay_->PushClipRect(sight.Min, sight.Max);
  draw_ring(*overlay_, area.inset(-kReach), colors().warning, 2.5F);
  overlay_->PopClipRect();
}

void Ui::show_focus(const Rect& area) {
  if (std::exchange(focus_moved_, false)) scroll_into_sight(area);
  draw_ring(*ImGui::GetForegroundDrawList(), area.inset(-1), colors().accent, 2);
}

Touch Ui::touch(std::string_view name, const Rect& area) {
  if (area.width < 1 || area.height < 1) return {};
  name = scoped(name);
  Touch touch{.focused = add_control(name, area, is_in_front())};
  ImGui::SetCursorScreenPos(pixels(area.origin()));
  ImGui::PushID(name.data(), name.data() + name.size());
  const bool was_free = ImGui::GetCurrentContext()->HoveredId == 0;
  touch.clicked = ImGui::InvisibleButton("", pixels({area.width, area.height}));
  ImGui::PopID();
  touch.hovered = was_free && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByPopup);
  touch.rested = touch.hovered && ImGui::IsItemHovered() && probe_;
  touch.held = ImGui::IsItemActive();
  touch.released = ImGui::IsItemDeactivated();
  touch.dragged = touch.held && ImGui::IsMouseDragging(ImGuiMouseButton_Left);
  touch.right_clicked = touch.hovered && ImGui::IsMouseReleased(ImGuiMouseButton_Right);
  touch.double_clicked = touch.hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  touch.pressed_at = pressed_at_;
  if (touch.focused) {
    show_focus(area);
    touch.clicked = touch.clicked || take(Key::enter);
  }
  return touch;
}

void Ui::tooltip(const Touch& touch, Words title, Words body) {
  if (touch.rested) show_tooltip(title, body);
}

void Ui::explain(const Rect& area, Words title, Words body) {
  if (probe_ && area.contains(*probe_) && ImGui::IsWindowHovered()) show_tooltip(title, body);
}

float Ui::width_of(const Button& button) const {
  const float label = width_of(button.label, kBody);
  if (label == 0) return 32;
  return label + 2 * kButtonPadding + (button.icon ? kIconSize + 3 : 0) + (button.lead ? kIconSize + 5 : 0);
}

bool Ui::button(std::string_view name, const Rect& area, const Button& button) {
  const Touch touched = touch(name, area);
  const bool lit = touched.hovered && button.enabled;
  const bool shines = button.primary && button.enabled;
  if (!button.quiet || button.selected)
    fill(area, shines ? colors().accent : colors().text.faded(0.07F), kControlRadius);
  if (lit) fill(area, colors().text.faded(touched.held ? 0.14F : 0.08F), kControlRadius);
  Color ink = lit || button.selected || !button.quiet ? colors().text : colors().muted;
  if (shines) ink = colors().on_accent;
  if (!button.enabled) ink = colors().faint;

  if (button.label.phrase.en.empty()) {
    draw_icon(*this, *button.icon, area.center(), kIconSize + 1, ink);
  } else {
    Rect inside =
        Rect::around(area.center(), std::min(area.width, width_of(button)), area.height).inset(kButtonPadding - 4, 0);
    if (button.lead) draw_icon(*this, *button.lead, inside.cut_left(kIconSize + 5).center(), kIconSize - 1, ink);
    if (button.icon) draw_icon(*this, *button.icon, inside.cut_right(kIconSize + 3).center(), 12, ink.faded(0.75F));
    write(inside, button.label, kBody, ink, Align::center);
  }
  if (!button.hint.phrase.en.empty()) tooltip(touched, {}, button.hint);
  return touched.clicked && button.enabled;
}

}  // namespace regionlab::gui
