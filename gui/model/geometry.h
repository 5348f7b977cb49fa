// Points and rectangles in layout units, which are pixels at scale 1. Panels lay themselves out by cutting strips off
// the rectangle that they are given, so that siblings cannot overlap.
#pragma once

#include <algorithm>
#include <cmath>

#include "base/ratio.h"

namespace regionlab::gui {

struct Point {
  float x = 0, y = 0;

  Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  Point operator*(float factor) const { return {x * factor, y * factor}; }
  float length() const { return std::hypot(x, y); }
};

inline Point between(Point from, Point to, float share) { return from + (to - from) * share; }

// For counts and indexes that take part in a layout.
constexpr float real(auto number) { return static_cast<float>(number); }

// `part` of `whole`, from 0 to 1.
constexpr float share_of(auto part, auto whole) { return static_cast<float>(std::clamp(ratio(part, whole), 0.0, 1.0)); }

struct Rect {
  float x = 0, y = 0, width = 0, height = 0;

  static Rect around(Point center, float width, float height) {
    return {center.x - width / 2, center.y - height / 2, width, height};
  }

  float right() const { return x + width; }
  float bottom() const { return y + height; }
  Point origin() const { return {x, y}; }
  Point corner() const { return {right(), bottom()}; }
  Point center() const { return at(0.5F, 0.5F); }
  Point at(float across, float down) const { return {x + width * across, y + height * down}; }
  bool contains(Point point) const { return point.x >= x && point.x < right() && point.y >= y && point.y < bottom(); }
  bool overlaps(const Rect& other) const {
    return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
  }

  Rect inset(float by) const { return inset(by, by); }
  Rect inset(float sides, float ends) const {
    return around(center(), std::max(width - 2 * sides, 0.0F), std::max(height - 2 * ends, 0.0F));
  }
  Rect with_height(float wanted) const { return around(center(), width, wanted); }
  Rect left_share(float share) const { return {x, y, width * share, height}; }
  // One of `count` equal columns.
  Rect column(std::size_t index, std::size_t count, float gap) const {
    const float each = (width - gap * real(count - 1)) / real(count);
    return {x + (each + gap) * real(index), y, each, height};
  }

  // Each returns a strip, and removes it and a gap from this rectangle.
  Rect cut_left(float size, float gap = 0) {
    const Rect strip{x, y, std::min(size, width), height};
    x += shrink(width, size + gap);
    return strip;
  }
  Rect cut_top(float size, float gap = 0) {
    const Rect strip{x, y, width, std::min(size, height)};
    y += shrink(height, size + gap);
    return strip;
  }
  Rect cut_right(float size, float gap = 0) {
    const Rect strip{std::max(right() - size, x), y, std::min(size, width), height};
    shrink(width, size + gap);
    return strip;
  }
  Rect cut_bottom(float size, float gap = 0) {
    const Rect strip{x, std::max(bottom() - size, y), width, std::min(size, height)};
    shrink(height, size + gap);
    return strip;
  }

 private:
  static float shrink(float& extent, float by) {
    by = std::min(by, extent);
    extent -= by;
    return by;
  }
};

inline Rect between(const Rect& from, const Rect& to, float share) {
  return Rect::around(between(from.center(), to.center(), share), std::lerp(from.width, to.width, share),
                      std::lerp(from.height, to.height, share));
}

}  // namespace regionlab::gui
