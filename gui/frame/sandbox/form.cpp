#include "gui/frame/sandbox/form.h"

namespace regionlab::gui {
namespace {

constexpr float kLabelWidth = 76;

}  // namespace

Rect Form::labelled(Words label) {
  Rect place = row();
  ui_.write(place.cut_left(kLabelWidth, 4), label, kProse, ui_.colors().muted);
  return place;
}

Rect Form::heading(Icon icon, Words title) {
  Rect place = row();
  draw_icon(ui_, icon, place.cut_left(16, 8).center(), 15, ui_.colors().accent);
  ui_.write_next(place, title, kStrong, ui_.colors().text);
  return place;
}

void Form::remark(Words words, Tone tone) {
  area_.cut_top(ui_.paragraph(area_, words, kSmall, ui_.colors().of(tone)), 6);
}

void Form::rule() { ui_.fill(row(11).with_height(1), ui_.colors().line); }

void Form::field(std::string_view name, Words label, std::string& text) {
  boxed_field(ui_, name, labelled(label), text, {.font = kSmallCode});
}

void Form::slide(std::string_view name, Words label, std::size_t& stop, std::size_t stops, Words value) {
  Rect place = labelled(label);
  ui_.write(place.cut_right(62, 2), value, kProse, ui_.colors().text, Align::right);
  slider(ui_, name, place, stop, stops);
}

void Form::choose(std::string_view name, Words label, std::string& chosen, const std::vector<std::string>& names) {
  const Button button{.label = chosen.empty() ? Words("–") : Words(chosen), .enabled = !names.empty()};
  if (!drop_down(ui_, name, labelled(label), button)) return;
  std::vector<Offer> offers;
  offers.reserve(names.size());
  for (const std::string& one : names)
    offers.push_back({{.label = Text::verbatim(one), .selected = one == chosen}, [&] { chosen = one; }});
  draw_menu(ui_, name, offers);
}

bool Form::submit(std::string_view name, const Action& action) {
  if (action.enabled()) {
    shell_line(action.line);
  } else {
    remark(action.refusal);
  }
  if (!ui_.button(name, row(32), {.label = action.label, .enabled = action.enabled(), .primary = true})) return false;
  workspace_.player().type(action.line);
  return true;
}

}  // namespace regionlab::gui
