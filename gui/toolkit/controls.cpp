#include "gui/toolkit/controls.h"

#include <fmt/format.h>

namespace regionlab::gui {
namespace {

constexpr float kSegmentPadding = 10;
constexpr float kKnobRadius = 7;

}  // namespace

bool last_button(Ui& ui, std::string_view name, Rect& row, const Button& button) {
  return ui.button(name, row.cut_right(ui.width_of(button), button.quiet ? 2 : 8), button);
}

bool drop_down(Ui& ui, std::string_view menu, const Rect& area, Button button) {
  if (!button.icon) button.icon = Icon::expand;
  if (ui.button(menu, area, button)) open_drop_down(ui, menu);
  return ui.is_open(menu);
}

void open_drop_down(Ui& ui, std::string_view menu) {
  if (const std::optional<Rect> button = ui.find(menu)) ui.open_menu(menu, button->at(0, 1) + Point{0, 4});
}

std::optional<std::size_t> picker(Ui& ui, std::string_view menu, Rect& row, Button button, float widest,
                                  const std::function<std::vector<MenuItem>()>& items) {
  button.icon = Icon::expand;
  const Rect area = row.cut_left(std::min(ui.width_of(button), widest), 8);
  return drop_down(ui, menu, area, button) ? ui.menu(menu, items()) : std::nullopt;
}

bool checkbox(Ui& ui, std::string_view name, const Rect& area, Words label, bool& checked) {
  const Palette& colors = ui.colors();
  const Touch touch = ui.touch(name, area);
  if (touch.clicked) checked = !checked;
  Rect row = area;
  const Rect box = row.cut_left(16, 8).with_height(16);
  if (checked) {
    ui.fill(box, colors.accent, 4);
    draw_icon(ui, Icon::check, box.center(), 11, colors.on_accent);
  } else {
    ui.outline(box, touch.hovered ? colors.text : colors.faint, 4, 1.5F);
  }
  ui.write(row, label, kBody, colors.text);
  return touch.clicked;
}

float width_of_segments(const Ui& ui, std::span<const Words> labels) {
  float width = 4;
  for (const Words& label : labels) width += ui.width_of(label, kSmall) + 2 * kSegmentPadding;
  return width;
}

std::optional<std::size_t> segments(Ui& ui, std::string_view name, const Rect& area, std::span<const Words> labels,
                                    std::size_t selected) {
  const Palette& colors = ui.colors();
  ui.fill(area, colors.card, kControlRadius);
  const float spare = (area.width - width_of_segments(ui, labels)) / real(labels.size());
  std::optional<std::size_t> picked;
  Rect row = area.inset(2);
  for (std::size_t index = 0; index < labels.size(); ++index) {
    const Rect part = row.cut_left(ui.width_of(labels[index], kSmall) + 2 * kSegmentPadding + spare);
    const Touch touch = ui.touch(fmt::format("{}/{}", name, index), part);
    if (touch.clicked) picked = index;
    if (index == selected) ui.fill(part, colors.accent.faded(0.26F), kControlRadius - 2);
    ui.write(part, labels[index], kSmall, index == selected || touch.hovered ? colors.text : colors.muted,
             Align::center);
  }
  return picked;
}

Slide slider(Ui& ui, std::string_view name, const Rect& area, std::size_t& step, std::size_t steps) {
  const Palette& colors = ui.colors();
  const Touch touch = ui.touch(name, area);
  const Rect track = area.inset(kKnobRadius, 0).with_height(4);
  const std::size_t last = steps - 1;
  Slide slide{.moving = touch.held, .finished = touch.released};
  if (touch.held || touch.released)
    step = static_cast<std::size_t>(std::round(share_of(ui.mouse().x - track.x, track.width) * real(last)));
  if (touch.focused && step > 0 && ui.take(Key::left)) {
    --step;
    slide.finished = true;
  } else if (touch.focused && step < last && ui.take(Key::right)) {
    ++step;
    slide.finished = true;
  }
  const float share = share_of(step, last);
  ui.meter(track, share, colors.accent);
  ui.disc(track.at(share, 0.5F), touch.hovered || touch.held ? kKnobRadius + 1 : kKnobRadius, colors.accent);
  ui.disc(track.at(share, 0.5F), 2.5F, colors.on_accent);
  return slide;
}

bool boxed_field(Ui& ui, std::string_view name, const Rect& area, std::string& text, const TextField& field) {
  ui.fill(area, ui.colors().well, kControlRadius);
  const bool entered = ui.text_field(name, area.inset(9, field.multiline ? 7 : 0), text, field);
  ui.outline(area, ui.is_typing_in(name) ? ui.colors().accent : ui.colors().line, kControlRadius);
  return entered;
}

Rect badge(const Ui& ui, Rect& row, Words words, Color color) {
  const Rect place = row.cut_left(ui.width_of(words, kSmall) + 16, 6).with_height(20);
  ui.fill(place, color.faded(0.16F), 10);
  ui.write(place.inset(6, 0), words, kSmall, color, Align::center);
  return place;
}

void draw_line_background(const Ui& ui, const Rect& line, bool selected, bool hovered) {
  if (selected) {
    ui.fill(line, ui.colors().accent.faded(0.18F), 5);
    ui.fill({line.x, line.y + 3, 3, line.height - 6}, ui.colors().accent, 1.5F);
  } else if (hovered) {
    ui.fill(line, ui.colors().text.faded(0.05F), 5);
  }
}

void draw_rule(const Ui& ui, Rect& area) { ui.fill(area.cut_top(17).with_height(1), ui.colors().line); }

void draw_empty_state(const Ui& ui, const Rect& area, Icon icon, Words title, Words advice) {
  const float width = std::min(area.width - 32, 420.0F);
  const std::vector<std::string_view> lines = ui.wrap(advice, kBody, width);
  Rect block = Rect::around(area.center(), width, 70 + kBody.line_height() * real(lines.size()));
  draw_icon(ui, icon, block.cut_top(32, 10).center(), 28, ui.colors().faint);
  ui.write(block.cut_top(24, 4), title, kTitle, ui.colors().text, Align::center);
  for (const std::string_view line : lines)
    ui.write(block.cut_top(kBody.line_height()), line, kBody, ui.colors().muted, Align::center);
}

}  // namespace regionlab::gui
