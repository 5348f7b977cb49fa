// A line of a lesson, with its bold, code, measured values and terms, broken to a width.
#pragma once

#include <set>

#include "gui/toolkit/ui.h"
#include "lab/lesson/prose.h"

namespace regionlab {
struct GlossaryEntry;
}

namespace regionlab::gui {

// A term is underlined where a page first uses it.
using MetTerms = std::set<const GlossaryEntry*>;

class RichText {
 public:
  // Without `terms`, none is marked.
  RichText(const Ui& ui, const lesson::Line& line, Font font, Color color, float width, MetTerms* terms);

  float height() const { return line_height_ * real(lines_.size()); }
  float line_height() const { return line_height_; }
  void draw(Ui& ui, Point origin) const;

 private:
  // A stretch of the text that has one look.
  struct Stretch {
    std::size_t start = 0, end = 0;
    Font font;
    Color color;
    bool is_code = false;
    bool is_underlined = false;
    const GlossaryEntry* term = nullptr;
    std::string link;
  };
  struct Range {
    std::size_t start = 0, end = 0;
  };

  void add(const Ui& ui, const lesson::Span& span, Font font, Color color, MetTerms* terms);
  std::string_view words_of(const Stretch& stretch, Range range) const;
  float width_of(const Ui& ui, Range range) const;
  std::size_t end_of_line(const Ui& ui, std::size_t start, float width) const;

  std::string text_;
  std::vector<Stretch> stretches_;
  std::vector<Range> lines_;
  float line_height_;
};

}  // namespace regionlab::gui
