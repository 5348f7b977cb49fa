// Shapes and text, in layout units and in the chosen look. Only this class and Ui know of pixels.
#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "gui/model/geometry.h"
#include "gui/toolkit/fonts.h"
#include "gui/toolkit/theme.h"

struct ImVec2;

namespace regionlab::gui {

struct Look {
  Theme theme = Theme::dark;
  Language language = Language::en;
  float scale = 1;
  bool reduced_motion = false;
};

struct Font {
  Face face = Face::regular;
  float size = 14;

  float line_height() const { return std::round(size * 1.42F); }
};

inline constexpr Font kTitle{Face::bold, 17};
inline constexpr Font kStrong{Face::bold, 14};
inline constexpr Font kBody{Face::regular, 14};
inline constexpr Font kSmall{Face::regular, 12.5F};
inline constexpr Font kTiny{Face::regular, 11.5F};
inline constexpr Font kSmallStrong{Face::bold, 12.5F};
inline constexpr Font kCaption{Face::bold, 12};
inline constexpr Font kCode{Face::mono, 13.5F};
inline constexpr Font kSmallCode{Face::mono, 12.5F};

enum class Align : std::uint8_t { left, center, right };

// Anything that can be shown as text. It refers to its argument, so it is only for parameters.
struct Words {
  Phrase phrase;

  Words() = default;
  Words(Phrase both) : phrase(both) {}
  Words(const Text& both) : phrase{both.en, both.zh} {}
  Words(std::string_view same) : phrase{same, same} {}
  Words(const std::string& same) : phrase{same, same} {}
  Words(const char* same) : phrase{same, same} {}
};

struct Tile {
  Rect area;
  Color color;
};

// The line of text under the mouse.
struct PointedText {
  std::string line;
  std::size_t offset = 0;  // of the character, in bytes
};

class Canvas {
 public:
  void set_look(const Look& look) { look_ = look; }
  Language language() const { return look_.language; }
  float scale() const { return look_.scale; }
  // Things should then jump to their places, and nothing should pulse or flow.
  bool reduced_motion() const { return look_.reduced_motion; }
  const Palette& colors() const { return palette_of(look_.theme); }

  void fill(const Rect& area, Color color, float radius = 0) const;
  // Many plain rectangles, faster than fill().
  void fill(std::span<const Tile> tiles) const;
  void gradient(const Rect& area, Color from, Color to, bool downwards) const;
  // Slanting lines, which mark a reference, a gap or a thing that is gone.
  void hatch(const Rect& area, Color color, float spacing = 6) const;
  // Between a line that runs from left to right and the height `base`.
  void fill_under(std::span<const Point> points, float base, Color color) const;
  void outline(const Rect& area, Color color, float radius, float thickness = 1) const;
  void dashed_outline(const Rect& area, Color color, float radius) const;
  void line(std::span<const Point> points, Color color, float thickness = 1) const;
  void line(std::initializer_list<Point> points, Color color, float thickness = 1) const {
    line(std::span(points), color, thickness);
  }
  void arrow(Point from, Point to, Color color, float thickness = 1.5F) const;
  void dashed_line(Point from, Point to, Color color, float thickness = 1) const;
  void curve(Point from, Point pull, Point to, Color color, float thickness) const;
  // Convex.
  void polygon(std::span<const Point> clockwise, Color color) const;
  void polygon(std::initializer_list<Point> clockwise, Color color) const { polygon(std::span(clockwise), color); }
  void disc(Point center, float radius, Color color) const;
  // From and to are in turns, clockwise from the top.
  void arc(Point center, float radius, Color color, float thickness, float from = 0, float to = 1) const;
  void meter(const Rect& area, float share, Color color) const;
  // Until pop_clip(), nothing is drawn or touched outside the area.
  void push_clip(const Rect& area) const;
  void pop_clip() const;
  // Whether any of it is inside the clip. What is not need not be drawn.
  bool is_in_sight(const Rect& area) const;

  float width_of(Words words, Font font) const;
  // One line, centred in the area's height, ending in "…" if it is too long. Returns the width that it took.
  float write(const Rect& area, Words words, Font font, Color color, Align align = Align::left) const;
  // Writes at the left of `row`, and cuts that and a gap off it.
  void write_next(Rect& row, Words words, Font font, Color color, float gap = 8) const;
  // The same at the right.
  void write_last(Rect& row, Words words, Font font, Color color, float gap = 8) const;

  // Breaks at spaces and between Chinese characters, and inside a word only if it must.
  std::vector<std::string_view> wrap(Words words, Font font, float width) const;
  // Writes from the top of the area, whatever its height. Returns the height that it took.
  float paragraph(const Rect& area, Words words, Font font, Color color) const;
  // As many lines as the area holds. True if there is more, and the last line then ends in "…".
  bool write_clamped(Rect area, Words words, Font font, Color color) const;

 protected:
  std::optional<Point> probe_;  // where the mouse rests
  mutable std::optional<PointedText> pointed_;

  float pixels(float units) const { return units * look_.scale; }
  ImVec2 pixels(Point point) const;
  ImVec2 whole_pixels(Point point) const;
  Point units(const ImVec2& pixel) const;
  ImFont* face_of(Font font) const { return fonts_.of(font.face); }
  float pixel_size(Font font) const { return std::round(pixels(font.size) * kLinePerEm); }

 private:
  // The longest start of `text` that fits.
  std::string_view fitting(std::string_view text, Font font, float width) const;

  Fonts fonts_;
  Look look_;
};

}  // namespace regionlab::gui
