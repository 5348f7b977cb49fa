// The parts of Ui that scroll: areas of any content, and lists that draw only the rows in sight.
#include <imgui.h>
#include <imgui_internal.h>

#include "gui/toolkit/ui.h"

namespace regionlab::gui {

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

void Ui::scroll_to(float offset) const { ImGui::SetScrollY(pixels(offset)); }

void Ui::scroll_into_sight(const Rect& area) const {
  const Rect with_neighbours = area.inset(0, -std::min(area.height, 30.0F));
  ImGui::ScrollToRect(ImGui::GetCurrentWindow(), {pixels(with_neighbours.origin()), pixels(with_neighbours.corner())},
                      ImGuiScrollFlags_KeepVisibleEdgeY | ImGuiScrollFlags_NoScrollParent);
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
