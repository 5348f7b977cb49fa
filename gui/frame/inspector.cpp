#include "gui/frame/inspector.h"

#include <fmt/format.h>

#include "gui/frame/parts.h"
#include "gui/model/panels/event_list.h"
#include "gui/views/insides.h"

namespace regionlab::gui {
namespace {

constexpr float kMargin = 16;
constexpr float kFactHeight = 23;
constexpr float kEntryGap = 7;
constexpr Font kMilestoneTime{Face::figures, 11.5F};

void draw_link_to_view(Ui& ui, Workspace& workspace, const ViewTab& tab, Rect line) {
  const Touch touch = ui.touch("inspect-in-view", line);
  const Color ink = touch.hovered ? ui.colors().text : ui.colors().accent;
  ui.write_next(line, text("Show in {}", "在“{}”中查看", tab.title), kProse, ink, 2);
  write_icon(ui, line, Icon::next, ink, 11);
  if (touch.clicked) workspace.view = tab.name;
}

void draw_heading(Ui& ui, Workspace& workspace, const Inspection& inspection, Rect& area) {
  const Palette& colors = ui.colors();
  Rect kind = area.cut_top(24);
  const Selection& selection = workspace.selection;
  if (std::holds_alternative<std::monostate>(selection) || std::holds_alternative<NodeId>(selection) ||
      std::holds_alternative<RegionId>(selection)) {
    const Button act{.label = Phrase{"Actions", "操作"}, .icon = Icon::expand};
    const Rect place = kind.cut_right(ui.width_of(act));
    if (ui.button("act", place, act)) ui.open_menu(kActionsMenu, place.at(0, 1) + Point{0, 4});
  }
  ui.write(kind, inspection.kind, kCaption, colors.muted);
  const Font font = ui.width_of(inspection.title, kTitle) > area.width ? kStrong : kTitle;
  area.cut_top(ui.paragraph(area, inspection.title, font, colors.text));
  if (!inspection.status.text.empty()) {
    Rect status = area.cut_top(22);
    write_status(ui, status, inspection.status, kProse);
  }
  if (!inspection.prose.empty()) {
    area.cut_top(4);
    area.cut_top(ui.paragraph(area, inspection.prose, kProse, colors.muted));
  }
}

void draw_section(Ui& ui, Workspace& workspace, const Section& section, std::size_t& facts_drawn, Rect& area) {
  const Palette& colors = ui.colors();
  draw_rule(ui, area);
  if (!section.title.empty()) ui.write(area.cut_top(kFactHeight), section.title, kStrong, colors.text);
  for (const Fact& fact : section.facts) {
    const Rect whole = area.cut_top(kFactHeight);
    const bool is_link = !std::holds_alternative<std::monostate>(fact.link);
    const Touch touch = is_link ? ui.touch(fmt::format("fact/{}", facts_drawn), whole) : Touch{};
    ++facts_drawn;
    draw_line_background(ui, whole.inset(-5, 0), false, touch.hovered);
    if (touch.clicked) workspace.selection = fact.link;
    if (!fact.meaning.en.empty()) ui.explain(whole, fact.label, fact.meaning);
    Rect row = whole;
    if (is_link) draw_icon(ui, Icon::next, row.cut_right(9, 4).center(), 9, colors.accent);
    const Color ink = colors.of(fact.value.tone);
    const float width = ui.width_of(fact.value.text, kProse) + 1;
    // A short value cuts its label short, and a long one goes under it.
    const bool is_beside = width < row.width * 0.4F || width + ui.width_of(fact.label, kProse) + 8 <= row.width;
    if (is_beside) ui.write(row.cut_right(width, 8), fact.value.text, kProse, ink, Align::right);
    ui.write(row, fact.label, kProse, colors.muted);
    if (!is_beside) area.cut_top(ui.paragraph(area, fact.value.text, kProse, ink), 3);
  }
}

// One stop on a line of dots, with its time and its words.
struct Milestone {
  std::optional<Time> time;  // none for a gap
  Text words;
  Color dot;
  std::optional<Icon> icon;
  bool is_strong = false, is_last = false;
};

// True if it is clicked.
bool draw_milestone(Ui& ui, const Workspace& workspace, const std::string& name, const Milestone& milestone,
                    Rect& area) {
  const Palette& colors = ui.colors();
  Rect words = area;
  const Point dot = words.cut_left(10, 5).origin() + Point{5, 9};
  Rect clock =
      words.cut_left(std::max(ui.width_of(format_clock(workspace.player().horizon()), kMilestoneTime), 32.0F), 7);
  if (milestone.time)
    ui.write(clock.cut_top(kProse.line_height()), format_clock(workspace.run().since_zero(*milestone.time)),
             kMilestoneTime, colors.faint, Align::right);
  const Rect entry = area.cut_top(
      ui.paragraph(words, milestone.words, kProse, milestone.is_strong ? colors.text : colors.muted), kEntryGap);
  const float clearance = milestone.icon ? 9 : 0;
  if (!milestone.is_last)
    ui.line({dot + Point{0, clearance}, dot + Point{0, entry.height + kEntryGap - clearance}}, colors.line, 1.5F);
  if (!milestone.time) return false;
  milestone.icon ? draw_icon(ui, *milestone.icon, dot, 13, milestone.dot) : ui.disc(dot, 4, milestone.dot);
  const Touch touch = ui.touch(name, entry);
  draw_line_background(ui, entry.inset(-5, -2), false, touch.hovered);
  return touch.clicked;
}

// Clicking an event goes there.
void draw_events(Ui& ui, Workspace& workspace, std::string_view name, std::span<const EventId> events, Rect& area) {
  const Palette& colors = ui.colors();
  for (const EventId id : events) {
    Milestone milestone{.words = Text::verbatim("…"),
                        .is_strong = name == "why" && id == events.front(),
                        .is_last = id == events.back()};
    if (id != 0) {
      const Event& event = workspace.furthest().journal().event(id);
      milestone.time = event.time;
      milestone.words = wording_of(event);
      milestone.dot = tone_of(event) == Tone::muted ? colors.accent : colors.of(tone_of(event));
    }
    if (draw_milestone(ui, workspace, fmt::format("{}/{}", name, id), milestone, area)) workspace.show_event(id);
  }
}

void draw_chapters(Ui& ui, Workspace& workspace, std::span<const Chapter> chapters, Rect& area) {
  for (std::size_t index = 0; index < chapters.size(); ++index) {
    const Chapter& chapter = chapters[index];
    const bool is_last = index + 1 == chapters.size();
    const Milestone milestone{chapter.time,          chapter.sentence, color_of(ui.colors(), chapter.kind),
                              icon_of(chapter.kind), is_last,          is_last};
    if (!draw_milestone(ui, workspace, fmt::format("story/{}", index), milestone, area)) continue;
    workspace.player().pause();
    workspace.player().seek(workspace.run().since_zero(chapter.time));
  }
}

}  // namespace

void Inspector::draw(Ui& ui, Workspace& workspace, std::span<const ViewTab> views, Rect area) {
  ui.panel(area);
  const Subject subject{workspace.history(), workspace.cluster_moment(), workspace.selection};
  if (std::exchange(subject_, subject) != subject) inspection_ = inspect(workspace);

  Rect content = ui.begin_scrolling("inspector", area.inset(2, 8));
  content = {area.x + kMargin, content.y + 3, area.width - 2 * kMargin, kEndless};
  draw_heading(ui, workspace, inspection_, content);
  if (!inspection_.view.empty() && inspection_.view != workspace.view)
    draw_link_to_view(ui, workspace, views[index_of_view(views, inspection_.view)], content.cut_top(22));
  std::size_t facts_drawn = 0;
  for (const Section& section : inspection_.sections) draw_section(ui, workspace, section, facts_drawn, content);
  if (!inspection_.why.empty()) {
    draw_section_title(ui, content, inspection_.question);
    draw_events(ui, workspace, "why", inspection_.why, content);
  }
  if (!inspection_.effects.empty()) {
    draw_section_title(ui, content, Phrase{"What did it lead to?", "它引发了什么？"});
    draw_events(ui, workspace, "effect", inspection_.effects, content);
  }
  if (const auto* cell = std::get_if<SelectedCell>(&subject.selection); cell != nullptr && !cell->family.empty()) {
    work_in_slices(ui, workspace, [&] { return story_.work(workspace, *cell); });
    const std::span<const Chapter> chapters = story_.chapters(workspace.run());
    if (!chapters.empty()) draw_section_title(ui, content, Phrase{"Its life story", "它的经历"});
    draw_chapters(ui, workspace, chapters, content);
  }
  for (const Section& section : inspection_.details) draw_section(ui, workspace, section, facts_drawn, content);
  ui.end_scrolling(content.y);
}

}  // namespace regionlab::gui
