#include "gui/frame/inspector.h"

#include <fmt/format.h>

#include "gui/model/event_list.h"
#include "gui/views/view.h"

namespace regionlab::gui {
namespace {

constexpr float kMargin = 16;
constexpr float kFactHeight = 23;
constexpr float kEndless = 1e5F;
constexpr Font kProse{Face::regular, 13};
constexpr Font kClock{Face::figures, 11.5F};

void draw_rule(const Ui& ui, Rect& area) { ui.fill(area.cut_top(17).with_height(1), ui.colors().line); }

void draw_heading(Ui& ui, const Workspace& workspace, const Inspection& inspection, Rect& area) {
  const Palette& colors = ui.colors();
  Rect kind = area.cut_top(24);
  if (!std::holds_alternative<EventId>(workspace.selection)) {
    const Button act{.label = Phrase{"Actions", "操作"}, .icon = Icon::expand};
    const Rect place = kind.cut_right(ui.width_of(act));
    if (ui.button("act", place, act)) ui.open_menu(kActionsMenu, place.at(0, 1) + Point{0, 4});
  }
  ui.write(kind, inspection.kind, kCaption, colors.muted);
  area.cut_top(ui.paragraph(area, inspection.title, kTitle, colors.text));
  Rect status = area.cut_top(22);
  const Color ink = colors.of(inspection.status.tone);
  if (inspection.status.tone != Tone::muted)
    draw_icon(ui, icon_of(inspection.status.tone), status.cut_left(12, 6).center(), 12, ink);
  ui.write(status, inspection.status.text, kProse, ink);
  if (inspection.prose.empty()) return;
  area.cut_top(6);
  area.cut_top(ui.paragraph(area, inspection.prose, kProse, colors.muted));
}

void draw_section(const Ui& ui, const Section& section, Rect& area) {
  draw_rule(ui, area);
  if (!section.title.empty()) ui.write(area.cut_top(kFactHeight), section.title, kStrong, ui.colors().text);
  for (const Fact& fact : section.facts) {
    Rect row = area.cut_top(kFactHeight);
    ui.write_next(row, fact.label, kProse, ui.colors().muted);
    const Color ink = ui.colors().of(fact.value.tone);
    if (ui.width_of(fact.value.text, kProse) <= row.width) {
      ui.write(row, fact.value.text, kProse, ink, Align::right);
    } else {
      area.cut_top(ui.paragraph(area, fact.value.text, kProse, ink), 3);
    }
  }
}

// A dot for each event on a line from the effect back through its causes. Clicking one goes there.
void draw_why(Ui& ui, Workspace& workspace, const Inspection& inspection, Rect& area) {
  const Palette& colors = ui.colors();
  const Run& run = workspace.furthest();
  draw_rule(ui, area);
  ui.write(area.cut_top(kFactHeight, 3), inspection.question, kStrong, colors.text);
  const float clock_width = std::max(ui.width_of(format_clock(workspace.player().horizon()), kClock), 32.0F);
  for (const EventId id : inspection.why) {
    const bool last = id == inspection.why.back();
    Rect words = area;
    const Point dot = words.cut_left(10, 5).origin() + Point{5, 9};
    const Event* event = id == 0 ? nullptr : &run.journal().event(id);
    const Text wording = event == nullptr ? Text::verbatim("…") : wording_of(*event);
    Rect clock = words.cut_left(clock_width, 7);
    if (event != nullptr)
      ui.write(clock.cut_top(kProse.line_height()), format_clock(run.since_zero(event->time)), kClock, colors.faint,
               Align::right);
    const Rect entry = area.cut_top(
        ui.paragraph(words, wording, kProse, id == inspection.why.front() ? colors.text : colors.muted), 7);
    if (!last) ui.line({dot, dot + Point{0, entry.height + 7}}, colors.line, 1.5F);
    if (event == nullptr) continue;
    const Tone tone = tone_of(*event);
    ui.disc(dot, 4, tone == Tone::muted ? colors.accent : colors.of(tone));
    const Touch touch = ui.touch(fmt::format("why/{}", id), entry);
    if (touch.hovered) ui.fill(entry.inset(-5, -2), colors.text.faded(0.05F), 5);
    if (touch.clicked) workspace.show_event(id);
  }
}

}  // namespace

void Inspector::draw(Ui& ui, Workspace& workspace, Rect area) {
  ui.panel(area);
  const Inspection inspection = inspect(workspace);
  Rect content = ui.begin_scrolling("inspector", area.inset(2, 8));
  content = {area.x + kMargin, content.y + 3, area.width - 2 * kMargin, kEndless};
  draw_heading(ui, workspace, inspection, content);
  for (const Section& section : inspection.sections) draw_section(ui, section, content);
  if (!inspection.why.empty()) draw_why(ui, workspace, inspection, content);
  ui.end_scrolling(content.y);
}

}  // namespace regionlab::gui
