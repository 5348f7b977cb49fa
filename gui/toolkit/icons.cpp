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
  void triangle(Point first, Point second, Point third) const {
    canvas.polygon({at(first.x, first.y), at(second.x, second.y), at(third.x, third.y)}, color);
  }
  void bar(float x, float y, float width, float height) const {
    canvas.fill({at(x, y).x, at(x, y).y, width * unit, height * unit}, color, unit);
  }
  void frame(float x, float y, float width, float height) const {
    canvas.outline({at(x, y).x, at(x, y).y, width * unit, height * unit}, color, 2 * unit, thickness());
  }
  void path(std::initializer_list<Point> corners) const {
    std::vector<Point> points;
    for (const Point corner : corners) points.push_back(at(corner.x, corner.y));
    canvas.line(points, color, thickness());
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

void draw_star(const Pen& pen) {
  const auto corner = [](int tenth, float radius) {
    const float angle = real(tenth) * std::numbers::pi_v<float> / 5;
    return Point{std::sin(angle), -std::cos(angle)} * radius;
  };
  for (int tip = 0; tip < 10; tip += 2) pen.triangle(corner(tip, 8), corner(tip + 3, 3.1F), corner(tip - 3, 3.1F));
}

void draw_grid(const Pen& pen) {
  for (const Point corner : {Point{-7, -7}, Point{1, -7}, Point{-7, 1}, Point{1, 1}}) pen.bar(corner.x, corner.y, 6, 6);
}

void draw_sliders(const Pen& pen) {
  for (const Point knob : {Point{-3, -5}, Point{3.5F, 0}, Point{-1, 5}}) {
    pen.line(-7.5F, knob.y, 7.5F, knob.y);
    pen.disc(knob.x, knob.y, 2.4F);
  }
}

// The things that HBase is made of.
void draw_part(const Pen& pen, Icon icon) {
  switch (icon) {
    case Icon::storage:
      for (const float y : {-7.0F, -1.8F, 3.4F}) pen.bar(-7, y, 14, 3.6F);
      return;
    case Icon::server:
      pen.frame(-7.5F, -5.5F, 15, 11);
      pen.disc(-3.5F, 0, 1.5F);
      return pen.line(0, 0, 4.5F, 0);
    case Icon::table:
      pen.frame(-7.5F, -6.5F, 15, 13);
      pen.line(-7, -2, 7, -2);
      return pen.line(-2, -2, -2, 6);
    case Icon::region:
      pen.path({{-3.5F, -6}, {-7, -6}, {-7, 6}, {-3.5F, 6}});
      pen.path({{3.5F, -6}, {7, -6}, {7, 6}, {3.5F, 6}});
      return pen.bar(-3.5F, -2, 7, 4);
    case Icon::wal:
      for (const float x : {-7.5F, -3.5F, 0.5F, 4.5F}) pen.bar(x, -5, 2.8F, 10);
      return;
    case Icon::memstore: pen.frame(-6, -7.5F, 12, 15); return pen.bar(-6, -0.5F, 12, 8);
    case Icon::store_file: return pen.bar(-7.5F, -5, 15, 10);
    case Icon::reference:
      pen.frame(-7.5F, -5, 15, 10);
      pen.line(-5, 4, 0, -4);
      return pen.line(0, 4, 5, -4);
    case Icon::block_cache:
      pen.triangle({0, -7.5F}, {7.5F, 0.3F}, {-7.5F, 0.3F});
      return pen.triangle({7.5F, 0}, {0, 7.5F}, {-7.5F, 0});
    default: pen.line(-7, 0, 3, 0); return pen.triangle({1, -4.5F}, {7.5F, 0}, {1, 4.5F});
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
    case Icon::expand: return pen.path({{-5, -2}, {0, 3}, {5, -2}});
    case Icon::collapse: return pen.path({{-5, 2}, {0, -3}, {5, 2}});
    case Icon::check: return pen.path({{-6, 0.5F}, {-2, 4.5F}, {6, -4.5F}});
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
    case Icon::plus: pen.line(0, -6, 0, 6); [[fallthrough]];
    case Icon::previous: return pen.path({{2, -5}, {-3, 0}, {2, 5}});
    case Icon::next: return pen.path({{-2, -5}, {3, 0}, {-2, 5}});
    case Icon::grid: return draw_grid(pen);
    case Icon::folder: return pen.path({{0, 6}, {-7, 6}, {-7, -6}, {-2, -6}, {0, -3.5F}, {7, -3.5F}, {7, 6}, {0, 6}});
    case Icon::save:
      pen.line(0, -7, 0, 2);
      pen.path({{-4, -1.5F}, {0, 2.5F}, {4, -1.5F}});
      return pen.path({{-7, 2.5F}, {-7, 6.5F}, {7, 6.5F}, {7, 2.5F}});
    case Icon::camera:
      pen.frame(-8, -4.5F, 16, 11.5F);
      pen.bar(-3, -7, 6, 3);
      return pen.arc(0, 1.2F, 2.7F);
    case Icon::side_by_side: pen.frame(-8, -6.5F, 16, 13); return pen.line(0, -6, 0, 6);
    case Icon::sliders: return draw_sliders(pen);
    case Icon::book:
      return pen.path({{0, -4}, {-7.5F, -6}, {-7.5F, 4.5F}, {0, 6.5F}, {7.5F, 4.5F}, {7.5F, -6}, {0, -4}, {0, 6}});
    case Icon::bolt:
      pen.triangle({2.5F, -8}, {1, 1.5F}, {-5.5F, 1.5F});
      return pen.triangle({-1, -1.5F}, {5.5F, -1.5F}, {-2.5F, 8});
    case Icon::lock: pen.arc(0, -2.5F, 4, -0.3F, 0.3F); return pen.bar(-6, -1.5F, 12, 9);
    case Icon::clock: pen.arc(0, 0, 7); return pen.path({{0, -4}, {0, 0.5F}, {3, 2}});
    case Icon::info:
      pen.arc(0, 0, 7);
      pen.disc(0, -3.2F, 1.1F);
      return pen.line(0, -0.8F, 0, 4);
    case Icon::more:
      pen.disc(-5.5F, 0, 1.6F);
      pen.disc(0, 0, 1.6F);
      return pen.disc(5.5F, 0, 1.6F);
    case Icon::star: return draw_star(pen);
    case Icon::flag: pen.line(-5, -7.5F, -5, 7.5F); return pen.triangle({-5, -7.5F}, {7, -3}, {-5, 1.5F});
    case Icon::restart: pen.arc(0, 0.5F, 6, 0.2F, 1); return pen.triangle({-0.5F, -9}, {4.5F, -5.5F}, {-0.5F, -2});
    case Icon::eye:
      pen.arc(0, 4, 8.5F, -0.17F, 0.17F);
      pen.arc(0, -4, 8.5F, 0.33F, 0.67F);
      return pen.disc(0, 0, 2.3F);
    case Icon::circle: return pen.arc(0, 0, 6);
    default: return draw_part(pen, icon);
  }
}

}  // namespace regionlab::gui
