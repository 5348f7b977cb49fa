#include "gui/toolkit/icons.h"

#include <numbers>

namespace regionlab::gui {
namespace {

// Draws on a grid that runs from -8 to 8 both ways.
struct Pen {
  const Canvas& canvas;
  Point center;
  float unit;
  Color color;

  Point at(float x, float y) const { return center + Point{x, y} * unit; }
  float thickness() const { return std::max(1.7F * unit, 1.3F); }
  void line(float x, float y, float to_x, float to_y) const {
    canvas.line({at(x, y), at(to_x, to_y)}, color, thickness());
  }
  void bend(Point from, Point middle, Point to) const {
    canvas.line({at(from.x, from.y), at(middle.x, middle.y), at(to.x, to.y)}, color, thickness());
  }
  void triangle(Point first, Point second, Point third) const {
    canvas.polygon({at(first.x, first.y), at(second.x, second.y), at(third.x, third.y)}, color);
  }
  void bar(float x, float y, float width, float height) const {
    canvas.fill({at(x, y).x, at(x, y).y, width * unit, height * unit}, color, unit);
  }
  void disc(float x, float y, float radius) const { canvas.disc(at(x, y), radius * unit, color); }
  void arc(float x, float y, float radius, float from = 0, float to = 1) const {
    canvas.arc(at(x, y), radius * unit, color, thickness(), from, to);
  }
};

void draw_sun(const Pen& pen) {
  pen.disc(0, 0, 3.2F);
  for (int ray = 0; ray < 8; ++ray) {
    const float angle = real(ray) * std::numbers::pi_v<float> / 4;
    pen.line(5 * std::cos(angle), 5 * std::sin(angle), 7.5F * std::cos(angle), 7.5F * std::sin(angle));
  }
}

// A key range, and the regions that it divides into.
void draw_logo(const Pen& pen) {
  pen.bar(-8, -7.5F, 16, 4);
  pen.bar(-8, -2, 9, 4);
  pen.bar(2.5F, -2, 5.5F, 4);
  pen.bar(-8, 3.5F, 3.75F, 4);
  pen.bar(-2.75F, 3.5F, 3.75F, 4);
  pen.bar(2.5F, 3.5F, 5.5F, 4);
}

void draw_coordinator(const Pen& pen) {
  constexpr Point kMembers[] = {{0, -5}, {5.5F, 4.5F}, {-5.5F, 4.5F}};
  Point previous = kMembers[2];
  for (const Point member : kMembers) {
    pen.line(previous.x, previous.y, member.x, member.y);
    pen.disc(member.x, member.y, 2.7F);
    previous = member;
  }
}

}  // namespace

Icon icon_of(Tone tone) {
  constexpr Icon kByTone[] = {Icon::dot, Icon::dot, Icon::check, Icon::working, Icon::alert, Icon::cross};
  return kByTone[static_cast<std::size_t>(tone)];
}

void draw_icon(const Canvas& canvas, Icon icon, Point center, float size, Color color) {
  const Pen pen{canvas, center, size / 16, color};
  switch (icon) {
    case Icon::logo: return draw_logo(pen);
    case Icon::play: return pen.triangle({-4.5F, -7}, {7.5F, 0}, {-4.5F, 7});
    case Icon::pause: pen.bar(-5.5F, -6.5F, 4, 13); return pen.bar(1.5F, -6.5F, 4, 13);
    case Icon::step_back: pen.bar(-6, -6, 2.2F, 12); return pen.triangle({6, -6}, {6, 6}, {-3.5F, 0});
    case Icon::step_forward: pen.bar(3.8F, -6, 2.2F, 12); return pen.triangle({-6, -6}, {3.5F, 0}, {-6, 6});
    case Icon::expand: return pen.bend({-5, -2}, {0, 3}, {5, -2});
    case Icon::collapse: return pen.bend({-5, 2}, {0, -3}, {5, 2});
    case Icon::check: return pen.bend({-6, 0.5F}, {-2, 4.5F}, {6, -4.5F});
    case Icon::cross: pen.line(-5, -5, 5, 5); return pen.line(5, -5, -5, 5);
    case Icon::alert: return pen.triangle({0, -6}, {6.5F, 5.5F}, {-6.5F, 5.5F});
    case Icon::dot: return pen.disc(0, 0, 3);
    case Icon::working: pen.disc(0, 0, 2.2F); return pen.arc(0, 0, 5.8F);
    case Icon::sun: return draw_sun(pen);
    case Icon::moon: pen.arc(0, 0, 6.5F, 0.25F, 1); return pen.arc(4.4F, -4.4F, 4.9F, 0.43F, 0.82F);
    case Icon::search: pen.arc(-1.5F, -1.5F, 4.8F); return pen.line(2, 2, 6.5F, 6.5F);
    case Icon::clients: pen.disc(0, -3.8F, 3.3F); return pen.arc(0, 7.5F, 5.8F, -0.25F, 0.25F);
    case Icon::master:
      pen.triangle({-7, -4}, {2, 4}, {-6, 4});
      pen.triangle({0, -6.5F}, {5, 4}, {-5, 4});
      pen.triangle({7, -4}, {6, 4}, {-2, 4});
      return pen.bar(-6, 3, 12, 3);
    case Icon::coordinator: return draw_coordinator(pen);
    case Icon::storage:
      for (const float y : {-7.0F, -1.8F, 3.4F}) pen.bar(-7, y, 14, 3.6F);
  }
}

}  // namespace regionlab::gui
