#include "gui/toolkit/ui.h"

#include <imgui.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include "gui/toolkit/window.h"

namespace regionlab::gui {
namespace {

constexpr double kTooltipDelay = 0.4;
constexpr double kSliceOfWork = 0.008;
constexpr float kButtonPadding = 11;
constexpr float kIconSize = 15;

ImVec4 vector_of(Color color) { return ImGui::ColorConvertU32ToFloat4(color.packed()); }

int on_field_key(ImGuiInputTextCallbackData* event) {
  auto& keys = *static_cast<FieldKeys*>(event->UserData);
  std::string typed(event->Buf, static_cast<std::size_t>(event->BufTextLen));
  if (event->EventFlag == ImGuiInputTextFlags_CallbackCompletion) {
    keys.complete(typed);
  } else {
    keys.recall(typed, event->EventKey == ImGuiKey_UpArrow);
  }
  event->DeleteChars(0, event->BufTextLen);
  event->InsertChars(0, typed.c_str());
  return 0;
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
  has_keyboard_ = was_typing_ || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  if ((mouse() - resting_at_).length() > 3 || ImGui::IsAnyMouseDown()) {
    resting_at_ = mouse();
    resting_since_ = ImGui::GetTime();
  }
  pointed_.reset();
  probe_ = ImGui::GetTime() - resting_since_ > kTooltipDelay ? std::optional(mouse()) : std::nullopt;
  ImGui::SetNextWindowPos({0, 0});
  ImGui::SetNextWindowSize(ImGui::GetIO().DisplaySize);
  ImGui::Begin("regionlab", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoNav);
  const Point size = units(ImGui::GetIO().DisplaySize);
  return {0, 0, size.x, size.y};
}

void Ui::end_frame() {
  if (ImGui::GetTime() - resting_since_ < kTooltipDelay + 0.1 && ImGui::IsMousePosValid()) keep_drawing();
  ImGui::End();
}

float Ui::frame_seconds() const { return std::min(ImGui::GetIO().DeltaTime, 0.1F); }
Point Ui::mouse() const { return ImGui::IsMousePosValid() ? units(ImGui::GetMousePos()) : Point{-1, -1}; }

bool Ui::has_time() const { return Window::clock() - frame_began_ < kSliceOfWork; }
void Ui::copy_to_clipboard(const std::string& text) const { ImGui::SetClipboardText(text.c_str()); }
void Ui::stop_typing() { ImGui::ClearActiveID(); }

std::string_view Ui::scoped(std::string_view name) {
  return scope_.empty() ? name : std::string_view(scoped_name_.assign(scope_).append(name));
}

float Ui::wheel(const Rect& area) {
  if (!area.contains(mouse()) || !ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) return 0;
  ImGui::SetKeyOwner(ImGuiKey_MouseWheelY, ImGui::GetID("wheel"));
  if (ImGui::GetIO().MouseWheel != 0) keep_drawing();
  return ImGui::GetIO().MouseWheel;
}

void Ui::ring(const Rect& area, Color color, float thickness) const {
  ImGui::GetForegroundDrawList()->AddRect(whole_pixels(area.origin()), whole_pixels(area.corner()), color.packed(),
                                          pixels(kControlRadius), 0, pixels(thickness));
}

void Ui::show_focus(const Rect& area) {
  if (std::exchange(focus_moved_, false)) {
    const Rect with_neighbours = area.inset(0, -std::min(area.height, 30.0F));
    ImGui::ScrollToRect(ImGui::GetCurrentWindow(), {pixels(with_neighbours.origin()), pixels(with_neighbours.corner())},
                        ImGuiScrollFlags_KeepVisibleEdgeY | ImGuiScrollFlags_NoScrollParent);
  }
  ring(area.inset(-1), colors().accent, 2);
}

Touch Ui::touch(std::string_view name, const Rect& area) {
  if (area.width < 1 || area.height < 1) return {};
  name = scoped(name);
  Touch touch{.focused = focus_.add(name, area, is_in_front())};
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

bool Ui::text_field(std::string_view name, const Rect& area, std::string& text, const TextField& field) {
  name = scoped(name);
  const bool reached = focus_.add(name, area, is_in_front());
  // Tab only stops at a field that would keep it, and Enter goes in.
  if (reached && field.keys != nullptr) show_focus(area);
  if (to_focus_ == name || (reached && (field.keys == nullptr || take(Key::enter)))) {
    ImGui::ActivateItemByID(ImHashStr(name.data(), name.size()));
    ImGui::GetCurrentContext()->NavNextActivateFlags = ImGuiActivateFlags_PreferInput | ImGuiActivateFlags_FromTabbing;
    to_focus_.clear();
    focus_.clear();
    keep_drawing();
  }
  ImGui::PushOverrideID(ImHashStr(name.data(), name.size()));
  ImGui::PushFont(face_of(field.font), pixel_size(field.font));
  ImGui::PushStyleVarY(ImGuiStyleVar_FramePadding,
                       field.multiline ? 0 : std::floor((pixels(area.height) - pixel_size(field.font)) / 2));
  ImGui::SetCursorScreenPos(whole_pixels(area.origin()));
  ImGui::SetNextItemWidth(pixels(area.width));
  ImGuiInputTextFlags flags = ImGuiInputTextFlags_EnterReturnsTrue;
  if (field.keys != nullptr) {
    flags |= ImGuiInputTextFlags_CallbackCompletion | ImGuiInputTextFlags_CallbackHistory |
             ImGuiInputTextFlags_EscapeClearsAll;
  }
  if (field.multiline && text.empty()) paragraph(area, field.hint, field.font, colors().faint);
  // Escape leaves a field, and unlike ImGui's it keeps what was typed.
  if (field.keys == nullptr && ImGui::GetActiveID() == ImGui::GetID("") && ImGui::IsKeyPressed(ImGuiKey_Escape))
    stop_typing();
  const std::string hint(field.hint.phrase.in(language()));
  const bool entered = field.multiline
                           ? ImGui::InputTextMultiline("", &text, pixels({area.width, area.height}),
                                                       flags | ImGuiInputTextFlags_WordWrap)
                           : ImGui::InputTextWithHint("", hint.c_str(), &text, flags, on_field_key, field.keys);
  if (ImGui::IsItemActive()) {
    typing_in_ = name;
    field_keeps_tab_ = field.keys != nullptr;
  }
  ImGui::PopStyleVar();
  ImGui::PopFont();
  ImGui::PopID();
  return entered;
}

// Tells ImGui that the current window holds this area.
void Ui::reserve(const Rect& area) const {
  ImGui::SetCursorScreenPos(pixels(area.origin()));
  ImGui::Dummy(pixels({area.width, area.height}));
}

Rect Ui::begin_scrolling(std::string_view name, const Rect& area) {
  ImGui::SetCursorScreenPos(whole_pixels(area.origin()));
  ImGui::BeginChild(std::string(scoped(name)).c_str(),
                    whole_pixels({std::max(area.width, 1.0F), std::max(area.height, 1.0F)}), 0, ImGuiWindowFlags_NoNav);
  const Point origin = units(ImGui::GetCursorScreenPos());
  return {origin.x, origin.y, units(ImGui::GetContentRegionAvail()).x, area.height};
}

void Ui::end_scrolling(float content_bottom, Color behind) {
  reserve({units(ImGui::GetWindowPos()).x, content_bottom - 1, 0, 0});
  turn_pages();
  if (ImGui::GetScrollY() < ImGui::GetScrollMaxY()) {  // a fade says that there is more
    const ImRect inside = ImGui::GetCurrentWindow()->InnerRect;
    const ImU32 clear = behind.faded(0).packed();
    const ImU32 solid = behind.packed();
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor({inside.Min.x, inside.Max.y - pixels(34)}, inside.Max, clear,
                                                        clear, solid, solid);
  }
  ImGui::EndChild();
}

VisibleRows Ui::begin_list(std::string_view name, const Rect& area, std::size_t rows, float row_height,
                           std::optional<std::size_t> reveal) {
  const float step = std::round(pixels(row_height));
  const float in_sight = std::max(std::floor(pixels(area.height) / step), 1.0F);
  ImGui::SetNextWindowContentSize({0, step * real(rows)});
  if (reveal) ImGui::SetNextWindowScroll({0, std::max(real(*reveal) - in_sight, 0.0F) * step});
  const float height = units({0, step}).y;
  Rect row = begin_scrolling(name, {area.x, area.y, area.width, height * in_sight});
  const std::size_t first = std::min(static_cast<std::size_t>(ImGui::GetScrollY() / step), rows);
  row.y += height * real(first);
  row.height = height;
  return {first, std::min(first + static_cast<std::size_t>(in_sight) + 1, rows), row};
}

void Ui::end_list() {
  turn_pages();
  ImGui::EndChild();
}

}  // namespace regionlab::gui
