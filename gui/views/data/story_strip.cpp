// A cell's life story as a row of stations.
#include <fmt/format.h>

#include "gui/model/data/cell_words.h"
#include "gui/model/panels/event_list.h"
#include "gui/views/data/parts.h"

namespace regionlab::gui {
namespace {

constexpr float kArrow = 16;
constexpr float kRoomForClock = 58;
constexpr float kEllipsisWidth = 34;

float width_of(const Ui& ui, const Chapter& chapter) {
  return std::max({ui.width_of(chapter.what, kSmallStrong) + 19, ui.width_of(chapter.where, kTiny), kRoomForClock}) +
         16;
}

void draw_station(Ui& ui, Workspace& workspace, const Chapter& chapter, std::size_t index, const Rect& area) {
  const Palette& colors = ui.colors();
  const Color ink = color_of(colors, chapter.kind);
  const Duration time = workspace.run().since_zero(chapter.time);
  const Touch touch = ui.touch(fmt::format("chapter/{}", index), area);
  ui.fill(area, ink.faded(touch.hovered ? 0.26F : 0.14F), 6);
  const bool has_clock = area.height > 50;
  Rect inside = area.inset(7, 0).with_height(has_clock ? 50 : 34);
  Rect title = inside.cut_top(19);
  write_icon(ui, title, icon_of(chapter.kind), ink);
  ui.write(title, chapter.what, kSmallStrong, colors.text);
  ui.write(inside.cut_top(15), chapter.where, kTiny, colors.muted);
  if (has_clock)
    ui.write(inside, time < Duration{} ? format_clock(time) : format_clock(time) + Text{" s", " 秒"}, kTiny,
             colors.faint);
  ui.tooltip(touch, chapter.what, chapter.sentence);
  if (!touch.clicked) return;
  workspace.player().pause();
  workspace.player().seek(time);
}

}  // namespace

void draw_story_strip(Ui& ui, Workspace& workspace, const SelectedCell& cell, const CellLine* line,
                      std::span<const Chapter> chapters, Rect area) {
  const Palette& colors = ui.colors();
  ui.name("life-story", area);
  ui.fill(area, colors.card, 8);
  area = area.inset(10, 4);
  area.cut_bottom(3);
  Rect heading = area.cut_top(area.height > 70 ? 24 : 20);
  const Text title =
      text("Life of {} {}", "{} {} 的经历", legible(cell.row), column_of(cell.family, cell.qualifier, cell.type));
  ui.write(heading.cut_left(std::min(ui.width_of(title, kSmallStrong) + 1, heading.width * 0.55F), 12), title,
           kSmallStrong, colors.text);
  if (line != nullptr) {
    ui.write(heading, line->explanation, kSmall, colors.muted);
    ui.explain(heading, label_of(line->standing).text, line->explanation);
  }
  if (chapters.empty()) {
    ui.write(area, Phrase{"No client has been told of this write yet.", "还没有客户端得到这次写入的答复。"}, kSmall,
             colors.faint);
    return;
  }

  // A long life keeps its beginning and its end.
  std::size_t resumes_at = 1;
  float needed = -kArrow;
  for (const Chapter& chapter : chapters) needed += width_of(ui, chapter) + kArrow;
  if (needed > area.width) needed += kEllipsisWidth + kArrow;
  for (; needed > area.width && resumes_at + 1 < chapters.size(); ++resumes_at)
    needed -= width_of(ui, chapters[resumes_at]) + kArrow;
  const auto draw_arrow = [&] {
    const Rect gap = area.cut_left(kArrow);
    ui.arrow(gap.at(0.15F, 0.5F), gap.at(0.9F, 0.5F), colors.faint, 1.25F);
  };
  for (std::size_t index = 0; index < chapters.size(); index = index == 0 ? resumes_at : index + 1) {
    if (index > 0) draw_arrow();
    if (index == resumes_at && resumes_at > 1) {
      const Rect gap = area.cut_left(kEllipsisWidth);
      ui.write(gap, fmt::format("+{}", resumes_at - 1), kSmall, colors.muted, Align::center);
      Text left_out;
      for (const Chapter& chapter : chapters.subspan(1, std::min<std::size_t>(resumes_at - 1, 12)))
        left_out = left_out + text("{}{}: {}", "{}{}：{}", left_out.empty() ? "" : "\n", chapter.what, chapter.where);
      ui.explain(gap, {}, left_out);
      draw_arrow();
    }
    draw_station(ui, workspace, chapters[index], index, area.cut_left(width_of(ui, chapters[index])));
  }
}

}  // namespace regionlab::gui
