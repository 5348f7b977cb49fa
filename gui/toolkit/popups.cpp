// The parts of Ui that float above the panels: tooltips, menus and sheets.
#include <imgui.h>
#include <imgui_internal.h>

#include "gui/toolkit/ui.h"

namespace regionlab::gui {
namespace {

constexpr float kTooltipWidth = 340;
constexpr float kMenuPadding = 6;
constexpr float kItemPadding = 10;
constexpr float kItemHeight = 30;
constexpr float kWidestDetail = 400;

// The same from inside any panel.
ImGuiID popup_id(std::string_view name) { return ImHashStr(name.data(), name.size()); }

bool begin_popup(std::string_view name) {
  return ImGui::BeginPopupEx(popup_id(name), ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                                 ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav);
}

void end_popup() {
  if (ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace

Rect Ui::begin_floating(float width, float height) const {
  const Point origin = units(ImGui::GetCursorScreenPos());
  const Rect area{origin.x, origin.y, width, height};
  reserve(area.inset(1));
  return area;
}

void Ui::show_tooltip(Words title, Words body) {
  if (std::exchange(has_tooltip_, true)) return;
  float width = 0;
  float height = 0;
  for (const auto& [words, font] : {std::pair(title, kStrong), std::pair(body, kSmall)}) {
    if (words.phrase.en.empty()) continue;
    for (const std::string_view row : wrap(words, font, kTooltipWidth)) {
      width = std::max(width, width_of(row, font) + 1);
      height += font.line_height();
    }
  }
  ImGui::SetNextWindowSize(whole_pixels({width + 22, height + 16}));
  if (!ImGui::BeginTooltip()) return;
  Rect area = begin_floating(width + 22, height + 16).inset(11, 8);
  const bool titled = !title.phrase.en.empty();
  if (titled) area.cut_top(paragraph(area, title, kStrong, colors().text));
  paragraph(area, body, kSmall, titled ? colors().muted : colors().text);
  ImGui::EndTooltip();
}

void Ui::open_menu(std::string_view name, Point at) {
  menu_origin_ = at;
  menu_cursor_ = 0;
  ImGui::OpenPopupEx(popup_id(scoped(name)));
}

bool Ui::is_open(std::string_view name) const { return ImGui::IsPopupOpen(popup_id(scope_ + std::string(name)), 0); }

float Ui::height_of(const MenuItem& item, float width) const {
  if (item.detail.empty()) return kItemHeight;
  return kItemHeight + kSmall.line_height() * real(wrap(item.detail, kSmall, width - 2 * kItemPadding).size());
}

void Ui::draw_item(Rect area, const MenuItem& item) const {
  area = area.inset(kItemPadding, 0);
  Rect row = area.cut_top(kItemHeight);
  if (item.selected) draw_icon(*this, Icon::check, row.cut_right(14, 8).center(), 13, colors().accent);
  write_next(row, item.label, kBody, item.enabled ? colors().text : colors().faint);
  write(row, item.code, kSmallCode, item.enabled ? colors().muted : colors().faint, Align::right);
  area.y -= 5;
  paragraph(area, item.detail, kSmall, colors().muted);
}

std::optional<std::size_t> Ui::menu(std::string_view name, std::span<const MenuItem> items) {
  if (!is_open(name)) return std::nullopt;
  float width = 0;
  for (const MenuItem& item : items) {
    width = std::max({width, width_of(item.label, kBody) + width_of(item.code, kCode) + 44,
                      std::min(width_of(item.detail, kSmall), kWidestDetail)});
  }
  const Point screen = units(ImGui::GetIO().DisplaySize);
  width = std::min(width + 2 * kItemPadding, screen.x * 0.7F);
  float height = 2 * kMenuPadding;
  for (const MenuItem& item : items) height += height_of(item, width);

  const bool scrolls = height > screen.y - 70;
  const Point size{width + 2 * kMenuPadding + (scrolls ? 8.0F : 0.0F), std::min(height, screen.y - 70)};
  ImGui::SetNextWindowSize(whole_pixels(size));
  ImGui::SetNextWindowPos(whole_pixels({std::max(std::min(menu_origin_.x, screen.x - size.x - 8), 0.0F),
                                        std::max(std::min(menu_origin_.y, screen.y - size.y - 8), 0.0F)}));
  if (!begin_popup(scoped(name))) return std::nullopt;

  const std::size_t previous = menu_cursor_;
  if (take(Key::down)) menu_cursor_ = menu_cursor_ >= items.size() ? 1 : menu_cursor_ + 1;
  if (take(Key::up)) menu_cursor_ = menu_cursor_ <= 1 ? items.size() : menu_cursor_ - 1;
  std::optional<std::size_t> chosen;
  Rect rest = begin_floating(width + 2 * kMenuPadding, height).inset(kMenuPadding);
  for (std::size_t index = 0; index < items.size(); ++index) {
    const Rect row = rest.cut_top(height_of(items[index], width));
    const Touch touched = touch(std::string(name) + "/" + std::to_string(index), row);
    const bool at_cursor = menu_cursor_ == index + 1;
    if (at_cursor && menu_cursor_ != previous) ImGui::SetScrollHereY();
    if (touched.hovered || at_cursor) {
      fill(row, items[index].enabled ? colors().accent.faded(0.2F) : colors().text.faded(0.04F), 6);
    }
    draw_item(row, items[index]);
    if (items[index].enabled && (touched.clicked || (at_cursor && take(Key::enter)))) chosen = index;
  }
  if (chosen) ImGui::CloseCurrentPopup();
  end_popup();
  return chosen;
}

std::optional<Rect> Ui::begin_sheet(std::string_view name, float width, float height) {
  if (!is_open(name)) return std::nullopt;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  ImGui::SetNextWindowSize(whole_pixels({width, height}));
  ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
  if (!begin_popup(scoped(name))) return std::nullopt;
  const Rect area = begin_floating(width, height);
  ImGui::GetWindowDrawList()->PushClipRectFullScreen();
  ImGui::GetWindowDrawList()->AddRectFilled({0, 0}, screen, colors().backdrop.faded(0.7F).packed());
  fill(area, colors().floating, kPanelRadius);
  outline(area, colors().line, kPanelRadius);
  ImGui::GetWindowDrawList()->PopClipRect();
  focus_.add(name, area, false);
  return area;
}

void Ui::close_sheet() { ImGui::CloseCurrentPopup(); }

void Ui::end_sheet() { end_popup(); }

}  // namespace regionlab::gui
