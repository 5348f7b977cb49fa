// Lays out a lesson's page from the top down. A card's height depends on what is in it, so that is first laid out in a
// column that only measures.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "gui/lesson/rich_text.h"

namespace regionlab::gui {

inline constexpr Font kReading{Face::regular, 14.5F};
inline constexpr Font kReadingStrong{Face::bold, 14.5F};
inline constexpr Font kAside{Face::regular, 13.5F};

class Column {
 public:
  // What the columns of one page have in common.
  struct Shared {
    MetTerms terms;
    std::vector<std::string> commands;  // drawn so far
    std::optional<std::string> clicked_command;
  };
  struct Card {
    Color fill;
    std::optional<Color> edge;
    float lead = 0;    // room at the left for a mark
    std::string name;  // if it can be clicked
  };
  struct Placed {
    Rect area;
    Point mark;  // the middle of that room, beside the first line
    Touch touch;
  };

  Column(Ui& ui, Shared& shared, const Rect& area)
      : ui_(ui), shared_(shared), x_(area.x), y_(area.y), width_(area.width) {}

  Ui& ui() const { return ui_; }
  float y() const { return y_; }
  bool draws() const { return draws_; }
  Rect take(float height);
  void space(float height) { y_ += height; }
  // Lays out `content` further to the right, and returns the middle of the room beside its first line.
  Point indent(float by, const std::function<void(Column&)>& content, float room_at_right = 0);
  Placed card(const Card& card, const std::function<void(Column&)>& content);

  void text(Words words, Font font, Color color);
  void rich(const lesson::Rich& words, Font font, Color color, bool marks_terms = true);
  void prose(const lesson::Prose& prose, Font font, Color color);
  // Counts its commands without showing them, so that the later ones keep their keys.
  void pass_over(const lesson::Prose& prose);
  // In capitals, with a line after it.
  void caption(Words words, Color color);

 private:
  void item(const lesson::Block& block, Font font, Color color);
  void table(const lesson::Block& block);
  void command(const std::string& statement);

  Ui& ui_;
  Shared& shared_;
  float x_, y_, width_;
  bool draws_ = true;
  std::optional<float> first_line_;  // its middle
};

}  // namespace regionlab::gui
