#include "gui/frame/parts.h"

namespace regionlab::gui {

void draw_menu(Ui& ui, std::string_view menu, std::span<const Offer> offers) {
  std::vector<MenuItem> items;
  items.reserve(offers.size());
  for (const Offer& offer : offers) items.push_back(offer.item);
  if (const auto index = ui.menu(menu, items)) offers[*index].act();
}

void draw_section_title(const Ui& ui, Rect& area, Words title) {
  draw_rule(ui, area);
  ui.write(area.cut_top(23, 3), title, kStrong, ui.colors().text);
}

void draw_key_cap(const Ui& ui, Rect& row, Words keys) {
  if (keys.phrase.en.empty()) return;
  const Rect cap = row.cut_right(std::max(ui.width_of(keys, kCaption) + 14, 22.0F), kGap).with_height(20);
  ui.fill(cap, ui.colors().text.faded(0.1F), 5);
  ui.write(cap, keys, kCaption, ui.colors().text, Align::center);
}

void draw_shell_line(const Ui& ui, Rect& area, const std::string& line) {
  const std::size_t rows = ui.wrap(line, kSmallCode, area.width - 18).size();
  const Rect box = area.cut_top(kSmallCode.line_height() * real(rows) + 12, kGap);
  ui.fill(box, ui.colors().accent.faded(0.1F), kControlRadius);
  ui.paragraph(box.inset(9, 6), line, kSmallCode, ui.colors().accent.mixed(ui.colors().text, 0.35F));
}

bool search_field(Ui& ui, std::string_view name, Rect area, std::string& words, const TextField& field) {
  const Rect box = area;
  ui.fill(box, ui.colors().text.faded(0.06F), kControlRadius);
  draw_icon(ui, Icon::search, area.cut_left(30).center(), 13, ui.colors().muted);
  area.cut_right(8);
  const bool entered = ui.text_field(name, area, words, field);
  if (ui.is_typing_in(name)) ui.outline(box, ui.colors().accent, kControlRadius);
  return entered;
}

}  // namespace regionlab::gui
