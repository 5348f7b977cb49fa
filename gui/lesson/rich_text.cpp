#include "gui/lesson/rich_text.h"

#include <algorithm>

#include "base/characters.h"
#include "gui/toolkit/line_breaks.h"
#include "lab/glossary/glossary.h"

namespace regionlab::gui {
namespace {

constexpr float kCodePadding = 3;
constexpr float kBetweenDots = 3;

std::optional<Color> color_of(const GlossaryEntry& term, const Palette& colors) {
  const std::pair<std::string_view, Color> kinds[] = {{"wal", colors.wal},
                                                      {"memstore", colors.memstore},
                                                      {"store_file", colors.store_file},
                                                      {"reference", colors.reference},
                                                      {"region", colors.region},
                                                      {"block_cache", colors.block_cache}};
  const auto* kind = std::ranges::find(kinds, term.key, &std::pair<std::string_view, Color>::first);
  return kind == std::end(kinds) ? std::nullopt : std::optional(kind->second);
}

std::size_t after_character(std::string_view text, std::size_t at) {
  do ++at;
  while (at < text.size() && continues_character(text[at]));
  return at;
}

}  // namespace

RichText::RichText(const Ui& ui, const lesson::Line& line, Font font, Color color, float width, MetTerms* terms)
    : line_height_(std::round(font.size * (ui.language() == Language::zh ? 1.62F : 1.5F))) {
  for (const lesson::Span& span : line) add(ui, span, font, color, terms);
  for (std::size_t start = 0; start < text_.size();) {
    const std::size_t end = end_of_line(ui, start, width);
    lines_.push_back({start, end});
    start = end + (end < text_.size() && (text_[end] == ' ' || text_[end] == '\n') ? 1 : 0);
  }
}

void RichText::add(const Ui& ui, const lesson::Span& span, Font font, Color color, MetTerms* terms) {
  const std::size_t start = text_.size();
  text_ += span.text;
  if (span.code && !stretches_.empty() && stretches_.back().is_code) {
    stretches_.back().end = text_.size();
    return;
  }
  Stretch plain{start, text_.size(), font, color, span.code, !span.link.empty(), nullptr, span.link};
  if (span.bold || span.italic) plain.font.face = Face::bold;
  if (span.code) plain.font = {Face::mono, font.size - 1};
  if (span.measured && !span.code) plain.color = ui.colors().accent;
  const bool marks_terms = terms != nullptr && !span.code && !span.measured;
  for (const Mention& mention : marks_terms ? find_mentions(span.text) : std::vector<Mention>{}) {
    Stretch term = plain;
    term.start = start + mention.offset;
    term.end = term.start + mention.length;
    term.color = color_of(*mention.entry, ui.colors()).value_or(color);
    term.is_underlined = terms->insert(mention.entry).second;
    term.term = mention.entry;
    stretches_.emplace_back(plain).end = term.start;
    plain.start = term.end;
    stretches_.push_back(std::move(term));
  }
  stretches_.push_back(std::move(plain));
}

std::string_view RichText::words_of(const Stretch& stretch, Range range) const {
  const std::size_t start = std::max(stretch.start, range.start), end = std::min(stretch.end, range.end);
  return start < end ? std::string_view(text_).substr(start, end - start) : std::string_view();
}

float RichText::width_of(const Ui& ui, Range range) const {
  float width = 0;
  for (auto stretch = std::ranges::upper_bound(stretches_, range.start, {}, &Stretch::end);
       stretch != stretches_.end() && stretch->start < range.end; ++stretch) {
    width += ui.width_of(words_of(*stretch, range), stretch->font) + (stretch->is_code ? 2 * kCodePadding : 0);
  }
  return width;
}

std::size_t RichText::end_of_line(const Ui& ui, std::size_t start, float width) const {
  const std::size_t limit = std::min(text_.find('\n', start), text_.size());
  std::size_t fitting = start;
  for (std::size_t end = start; end < limit;) {
    end = after_character(text_, end);
    if (end < limit && !may_break_before(text_, end)) continue;
    if (width_of(ui, {start, end}) > width) break;
    fitting = end;
  }
  if (fitting > start || start == limit) return fitting;
  // A word that is longer than the line
  do fitting = after_character(text_, fitting);
  while (fitting < limit && width_of(ui, {start, after_character(text_, fitting)}) <= width);
  return fitting;
}

void RichText::draw(Ui& ui, Point origin) const {
  for (const Range line : lines_) {
    Rect box{origin.x, origin.y, 1, line_height_};
    origin.y += line_height_;
    if (!ui.is_in_sight(box)) continue;
    for (const Stretch& stretch : stretches_) {
      const std::string_view words = words_of(stretch, line);
      if (words.empty()) continue;
      const float padding = stretch.is_code ? kCodePadding : 0;
      box.width = ui.width_of(words, stretch.font) + 2 * padding;
      if (stretch.is_code) ui.fill(box.with_height(stretch.font.size + 5), ui.colors().text.faded(0.08F), 4);
      ui.write(box.inset(padding, 0), words, stretch.font, stretch.color);
      const float base = std::round(box.center().y + stretch.font.size * 0.62F);
      const int dots = stretch.is_underlined ? static_cast<int>(box.width / kBetweenDots) : 0;
      for (int dot = 0; dot < dots; ++dot) {
        ui.fill({box.x + 1 + real(dot) * kBetweenDots, base, 1, 1}, stretch.color.faded(0.7F));
      }
      if (stretch.term != nullptr) ui.explain(box, stretch.term->name, stretch.term->meaning);
      if (!stretch.link.empty()) ui.explain(box, {}, stretch.link);
      box.x += box.width;
    }
  }
}

}  // namespace regionlab::gui
