#include "gui/toolkit/canvas.h"

#include <imgui.h>

#include <cfloat>
#include <numbers>

#include "base/strings.h"
#include "gui/toolkit/line_breaks.h"

namespace regionlab::gui {
namespace {

constexpr float kTurn = 2 * std::numbers::pi_v<float>;
constexpr float kDash = 5;
constexpr std::string_view kEllipsis = "…";

ImDrawList& drawing() { return *ImGui::GetWindowDrawList(); }

bool turns_back(Point from, Point corner, Point to) {
  const Point in = corner - from;
  const Point out = to - corner;
  return in.x * out.x + in.y * out.y < 0;
}

}  // namespace

ImVec2 Canvas::pixels(Point point) const { return {pixels(point.x), pixels(point.y)}; }
ImVec2 Canvas::whole_pixels(Point point) const { return {std::round(pixels(point.x)), std::round(pixels(point.y))}; }
Point Canvas::units(const ImVec2& pixel) const { return Point{pixel.x, pixel.y} * (1 / look_.scale); }

void Canvas::fill(const Rect& area, Color color, float radius) const {
  if (area.width <= 0 || area.height <= 0) return;
  const ImVec2 from = whole_pixels(area.origin());
  const ImVec2 to = whole_pixels(area.corner());
  drawing().AddRectFilled(from, {std::max(to.x, from.x + 1), std::max(to.y, from.y + 1)}, color.packed(),
                          pixels(radius));
}

void Canvas::fill(std::span<const Tile> tiles) const {
  constexpr std::size_t kBatch = 8192;  // its corners must be told apart by 16-bit indexes
  for (std::size_t first = 0; first < tiles.size(); first += kBatch) {
    const auto batch = tiles.subspan(first, std::min(kBatch, tiles.size() - first));
    drawing().PrimReserve(static_cast<int>(6 * batch.size()), static_cast<int>(4 * batch.size()));
    for (const Tile& tile : batch)
      drawing().PrimRect(whole_pixels(tile.area.origin()), whole_pixels(tile.area.corner()), tile.color.packed());
  }
}

void Canvas::gradient(const Rect& area, Color from, Color to, bool downwards) const {
  drawing().AddRectFilledMultiColor(whole_pixels(area.origin()), whole_pixels(area.corner()), from.packed(),
                                    (downwards ? from : to).packed(), to.packed(), (downwards ? to : from).packed());
}

void Canvas::hatch(const Rect& area, Color color, float spacing) const {
  for (int stroke = 1; real(stroke) * spacing < area.width + area.height; ++stroke) {
    const float reach = real(stroke) * spacing;
    line({area.origin() + Point{std::max(reach - area.height, 0.0F), std::min(reach, area.height)},
          area.origin() + Point{std::min(reach, area.width), std::max(reach - area.width, 0.0F)}},
         color);
  }
}

void Canvas::fill_under(std::span<const Point> points, float base, Color color) const {
  const ImVec2 plain = ImGui::GetFontTexUvWhitePixel();
  for (std::size_t index = 1; index < points.size(); ++index) {
    const Point from = points[index - 1];
    const Point to = points[index];
    drawing().PrimReserve(6, 4);  // without smoothed edges, which would show as seams
    drawing().PrimQuadUV(pixels(from), pixels(to), pixels({to.x, base}), pixels({from.x, base}), plain, plain, plain,
                         plain, color.packed());
  }
}

void Canvas::push_clip(const Rect& area) const {
  ImGui::PushClipRect(whole_pixels(area.origin()), whole_pixels(area.corner()), true);
}

void Canvas::pop_clip() const { ImGui::PopClipRect(); }

bool Canvas::is_in_sight(const Rect& area) const {
  return ImGui::IsRectVisible(pixels(area.origin()), pixels(area.corner()));
}

void Canvas::arrow(Point from, Point to, Color color, float thickness) const {
  const Point ahead = (to - from) * ((4 + 2 * thickness) / std::max((to - from).length(), 1.0F));
  const Point side = Point{-ahead.y, ahead.x} * 0.5F;
  line({from, to - ahead * 0.8F}, color, thickness);
  polygon({to, to - ahead + side, to - ahead - side}, color);
}

void Canvas::outline(const Rect& area, Color color, float radius, float thickness) const {
  drawing().AddRect(whole_pixels(area.origin()), whole_pixels(area.corner()), color.packed(), pixels(radius), 0,
                    pixels(thickness));
}

void Canvas::dashed_outline(const Rect& area, Color color, float radius) const {
  constexpr float kThickness = 1.5F;
  const Rect inner = area.inset(radius);
  const Point corners[] = {inner.at(1, 0), inner.at(1, 1), inner.at(0, 1), inner.at(0, 0)};
  const Point outward[] = {{radius, 0}, {0, radius}, {-radius, 0}, {0, -radius}};
  for (int side = 0; side < 4; ++side) {
    arc(corners[side], radius, color, kThickness, real(side) / 4, real(side + 1) / 4);
    dashed_line(corners[side] + outward[side], corners[(side + 1) % 4] + outward[side], color, kThickness);
  }
}

void Canvas::line(std::span<const Point> points, Color color, float thickness) const {
  for (std::size_t index = 0; index < points.size(); ++index) {
    drawing().PathLineTo(pixels(points[index]));
    if (index == 0 || index + 1 == points.size() || !turns_back(points[index - 1], points[index], points[index + 1]))
      continue;
    // Dear ImGui's joint at a sharp corner overshoots it, and thins the strokes on both sides.
    drawing().PathStroke(color.packed(), 0, pixels(thickness));
    drawing().PathLineTo(pixels(points[index]));
  }
  drawing().PathStroke(color.packed(), 0, pixels(thickness));
}

void Canvas::dashed_line(Point from, Point to, Color color, float thickness) const {
  const int dashes = static_cast<int>((to - from).length() / (2 * kDash));
  for (int dash = 0; dash < dashes; ++dash) {
    line({between(from, to, (real(dash) + 0.2F) / real(dashes)), between(from, to, (real(dash) + 0.8F) / real(dashes))},
         color, thickness);
  }
}

void Canvas::curve(Point from, Point pull, Point to, Color color, float thickness) const {
  drawing().AddBezierQuadratic(pixels(from), pixels(pull), pixels(to), color.packed(), pixels(thickness));
}

void Canvas::polygon(std::span<const Point> clockwise, Color color) const {
  for (const Point point : clockwise) drawing().PathLineTo(pixels(point));
  drawing().PathFillConvex(color.packed());
}

void Canvas::disc(Point center, float radius, Color color) const {
  drawing().AddCircleFilled(pixels(center), pixels(radius), color.packed());
}

void Canvas::arc(Point center, float radius, Color color, float thickness, float from, float to) const {
  if (to <= from) return;
  const int segments = 2 + static_cast<int>((to - from) * 32);
  drawing().PathArcTo(pixels(center), pixels(radius), (from - 0.25F) * kTurn, (to - 0.25F) * kTurn, segments);
  drawing().PathStroke(color.packed(), 0, pixels(thickness));
}

void Canvas::meter(const Rect& area, float share, Color color) const {
  const float radius = std::min(area.height / 2, 3.0F);
  fill(area, colors().line, radius);
  fill(area.left_share(std::min(share, 1.0F)), color, radius);
}

float Canvas::width_of(Words words, Font font) const {
  const std::string_view text = words.phrase.in(language());
  if (text.empty()) return 0;
  const ImVec2 size =
      face_of(font)->CalcTextSizeA(pixel_size(font), FLT_MAX, 0, text.data(), text.data() + text.size());
  return std::ceil(units(size).x);
}

std::string_view Canvas::fitting(std::string_view text, Font font, float width) const {
  if (text.empty()) return text;
  const char* rest = nullptr;
  face_of(font)->CalcTextSizeA(pixel_size(font), pixels(width + 0.5F), 0, text.data(), text.data() + text.size(),
                               &rest);
  return text.substr(0, static_cast<std::size_t>(rest - text.data()));
}

float Canvas::write(const Rect& area, Words words, Font font, Color color, Align align) const {
  std::string_view text = words.phrase.in(language());
  std::string shortened;
  if (text.contains('\n') || fitting(text, font, area.width).size() < text.size()) {
    const std::string_view start =
        fitting(text.substr(0, text.find('\n')), font, area.width - width_of(kEllipsis, font));
    if (start.empty()) return 0;
    text = shortened = std::string(start).append(kEllipsis);
  }
  if (text.empty()) return 0;
  const float width = width_of(text, font);
  const float x = area.x + (area.width - width) * real(align) / 2;
  const ImVec2 origin{std::round(pixels(x)), std::round(pixels(area.center().y) - pixel_size(font) / 2 - 0.4F)};
  drawing().AddText(face_of(font), pixel_size(font), origin, color.packed(), text.data(), text.data() + text.size());
  if (probe_ && Rect{x, area.y, width, area.height}.with_height(font.line_height()).contains(*probe_) &&
      ImGui::IsWindowHovered() && is_in_sight(Rect::around(*probe_, 1, 1))) {
    pointed_ = {std::string(text), fitting(text, font, probe_->x - x).size()};
  }
  return width;
}

void Canvas::write_next(Rect& row, Words words, Font font, Color color, float gap) const {
  row.cut_left(write(row, words, font, color), gap);
}

void Canvas::write_last(Rect& row, Words words, Font font, Color color, float gap) const {
  row.cut_right(write(row, words, font, color, Align::right), gap);
}

std::vector<std::string_view> Canvas::wrap(Words words, Font font, float width) const {
  std::vector<std::string_view> lines;
  for (std::string_view rest : split(words.phrase.in(language()), '\n')) {
    for (std::size_t fits = 0; (fits = fitting(rest, font, width).size()) < rest.size() && fits > 0;) {
      lines.push_back(rest.substr(0, end_of_line(rest, fits)));
      rest.remove_prefix(lines.back().size());
      if (rest.starts_with(' ')) rest.remove_prefix(1);
    }
    lines.push_back(rest);
  }
  return lines;
}

float Canvas::paragraph(const Rect& area, Words words, Font font, Color color) const {
  Rect row{area.x, area.y, area.width, font.line_height()};
  for (const std::string_view text : wrap(words, font, area.width)) {
    write(row, text, font, color);
    row.y += row.height;
  }
  return row.y - area.y;
}

bool Canvas::write_clamped(Rect area, Words words, Font font, Color color) const {
  std::vector<std::string_view> lines = wrap(words, font, area.width);
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  for (const std::string_view& text : lines) {
    const Rect row = area.cut_top(font.line_height());
    if (area.height < font.line_height() && &text != &lines.back()) {
      std::string_view kept = wrap(text, font, row.width - width_of(kEllipsis, font) - 1).front();
      kept = kept.substr(0, kept.find_last_not_of(" ,.:;") + 1);
      write(row, std::string(kept).append(kEllipsis), font, color);
      return true;
    }
    write(row, text, font, color);
  }
  return false;
}

}  // namespace regionlab::gui
