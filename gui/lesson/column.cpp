#include "gui/lesson/column.h"

#include <fmt/format.h>

#include "base/strings.h"

namespace regionlab::gui {
namespace {

using lesson::Block;

constexpr float kCardPadding = 11;
constexpr float kListIndent = 22;
constexpr Font kCommand{Face::mono, 13};

}  // namespace

Rect Column::take(float height) {
  y_ += height;
  return {x_, y_ - height, width_, height};
}

Point Column::indent(float by, const std::function<void(Column&)>& content, float room_at_right) {
  Column inner(ui_, shared_, {x_ + by, y_, width_ - by - room_at_right, 0});
  inner.draws_ = draws_;
  content(inner);
  const float middle = inner.first_line_.value_or((y_ + inner.y_) / 2);
  first_line_ = first_line_.value_or(middle);
  y_ = inner.y_;
  return {x_ + by / 2, middle};
}

Column::Placed Column::card(const Card& card, const std::function<void(Column&)>& content) {
  const Rect inside{x_ + kCardPadding, y_ + kCardPadding - 3, width_ - 2 * kCardPadding, 0};
  Shared untouched = shared_;
  Column measured(ui_, untouched, inside);
  measured.draws_ = false;
  Placed placed{.mark = measured.indent(card.lead, content)};
  placed.mark.x -= 4;
  placed.area = take(measured.y_ + kCardPadding - 3 - y_);
  if (!draws_) return placed;
  if (!card.name.empty()) placed.touch = ui_.touch(card.name, placed.area);
  ui_.fill(placed.area, card.fill, kControlRadius + 1);
  if (placed.touch.hovered)
    ui_.fill(placed.area, ui_.colors().text.faded(placed.touch.held ? 0.1F : 0.05F), kControlRadius + 1);
  if (card.edge) ui_.outline(placed.area, *card.edge, kControlRadius + 1, 1.5F);
  Column(ui_, shared_, inside).indent(card.lead, content);
  return placed;
}

void Column::text(Words words, Font font, Color color) {
  rich(lesson::Rich::of(Text::of(words.phrase)), font, color, false);
}

void Column::rich(const lesson::Rich& words, Font font, Color color, bool marks_terms) {
  const RichText laid_out(ui_, words.in(ui_.language()), font, color, width_, marks_terms ? &shared_.terms : nullptr);
  first_line_ = first_line_.value_or(y_ + laid_out.line_height() / 2);
  const Rect area = take(laid_out.height());
  if (draws_) laid_out.draw(ui_, area.origin());
}

void Column::caption(Words words, Color color) {
  Rect row = take(18);
  space(6);
  if (!draws_) return;
  ui_.write_next(row, to_upper(words.phrase.in(ui_.language())), {Face::bold, 11.5F}, color);
  ui_.fill(row.with_height(1), ui_.colors().line);
}

void Column::prose(const lesson::Prose& prose, Font font, Color color) {
  for (const Block& block : prose) {
    if (&block != prose.data()) space(block.kind == Block::Kind::item && (&block - 1)->kind == block.kind ? 4 : 9);
    indent(kListIndent * real(std::min<std::size_t>(block.depth, 4)), [&](Column& column) {
      switch (block.kind) {
        case Block::Kind::paragraph: return column.rich(block.cells.front(), font, color);
        case Block::Kind::item: return column.item(block, font, color);
        case Block::Kind::table: return column.table(block);
        case Block::Kind::quote: {
          const Point top{column.x_, column.y_};
          column.indent(12, [&](Column& quote) { quote.rich(block.cells.front(), font, ui_.colors().muted); });
          if (draws_) ui_.fill({top.x, top.y + 2, 3, column.y_ - top.y - 4}, ui_.colors().line, 1.5F);
          return;
        }
        case Block::Kind::listing:
          column.card({ui_.colors().well}, [&](Column& inner) { inner.text(block.code, kCommand, color); });
          return;
        case Block::Kind::commands:
          for (const std::string& statement : lesson::statements_of(block.code)) column.command(statement);
          column.space(-4);
      }
    });
  }
}

void Column::pass_over(const lesson::Prose& prose) {
  for (const Block& block : prose) {
    if (block.kind == Block::Kind::commands) shared_.commands.append_range(lesson::statements_of(block.code));
  }
}

void Column::item(const Block& block, Font font, Color color) {
  const Point mark = indent(kListIndent, [&](Column& words) { words.rich(block.cells.front(), font, color); });
  if (!draws_) return;
  if (block.number == 0) return ui_.disc(mark, 2, ui_.colors().muted);
  ui_.disc({mark.x - 3, mark.y}, 8, ui_.colors().text.faded(0.1F));
  ui_.write(Rect::around({mark.x - 3, mark.y}, 20, 16), std::to_string(block.number), {Face::bold, 11},
            ui_.colors().muted, Align::center);
}

void Column::table(const Block& block) {
  for (std::size_t first = 0; first + block.columns <= block.cells.size(); first += block.columns) {
    const Rect row{x_, y_ + 3, width_, 0};
    for (std::size_t index = 0; index < block.columns; ++index) {
      Column cell(ui_, shared_, row.column(index, block.columns, 8));
      cell.draws_ = draws_;
      cell.rich(block.cells[first + index], kSmall, ui_.colors().text);
      y_ = std::max(y_, cell.y_ + 3);
    }
    const Rect rule = take(1);
    if (draws_) ui_.fill(rule, ui_.colors().line);
  }
}

void Column::command(const std::string& statement) {
  const Palette& colors = ui_.colors();
  const Placed placed =
      card({colors.well, colors.accent.faded(0.45F), 20, fmt::format("lesson-command/{}", shared_.commands.size())},
           [&](Column& inner) { inner.text(statement, kCommand, colors.text); });
  space(4);
  shared_.commands.push_back(statement);
  if (!draws_) return;
  draw_icon(ui_, Icon::play, placed.mark, placed.touch.hovered ? 14 : 12, colors.accent);
  ui_.tooltip(placed.touch, {},
              Phrase{"Run it in the shell. A right click copies it.", "点击即可在 shell 中运行，右键复制。"});
  if (placed.touch.clicked) shared_.clicked_command = statement;
  if (placed.touch.right_clicked) ui_.copy_to_clipboard(statement);
}

}  // namespace regionlab::gui
