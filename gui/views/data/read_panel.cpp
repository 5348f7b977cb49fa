// What a read does with the memstore and with each file, from the newest to the oldest.
#include <fmt/format.h>

#include "gui/model/data/cell_words.h"
#include "gui/views/data/parts.h"

namespace regionlab::gui {

void draw_read_trace(Ui& ui, Workspace& workspace, const std::optional<ReadTrace>& trace, Rect area) {
  const Palette& colors = ui.colors();
  ui.name("read", area);
  ui.fill(area, colors.card, 8);
  area = area.inset(4);
  if (!trace) {
    ui.paragraph(area.inset(10, 8),
                 Phrase{"Click a row, or type a row key above, to see where a get would look for it.",
                        "点击一行，或在上方输入行键，看看 get 会到哪里去找它。"},
                 kSmall, colors.faint);
    return;
  }
  Rect heading = area.cut_top(22).inset(8, 0);
  ui.explain(heading, trace->title,
             Phrase{"What this read would do if it arrived now. It is tried on a copy, so the run and its cache stay "
                    "as they are.",
                    "这次读取如果此刻到达会怎样。它在副本上执行，不影响本次运行及其缓存。"});
  write_icon(ui, heading, Icon::request, colors.request);
  ui.write(heading, trace->title, kSmallStrong, colors.text);
  ui.name("read-outcome", {area.x, area.y, area.width, kSmall.line_height()});
  area.cut_top(ui.paragraph(area.inset(8, 0), trace->outcome.text, kSmall,
                            trace->outcome.tone == Tone::plain ? colors.muted : colors.of(trace->outcome.tone)),
               4);

  const std::vector<TracedSource>& sources = trace->sources;
  const bool has_families = !sources.empty() && sources.front().file.family != sources.back().file.family;
  const float height =
      std::clamp(std::floor(area.height / real(std::max<std::size_t>(sources.size(), 1))), 19.0F, 28.0F);
  const VisibleRows rows = ui.begin_list("read-list", area, sources.size(), height, {});
  for (std::size_t index = rows.first; index < rows.end; ++index) {
    const TracedSource& source = sources[index];
    const Rect place = rows.row(index).inset(2, 1);
    const Touch touch = ui.touch(fmt::format("read-source/{}", index), place);
    if (source.was_read) ui.fill(place, colors.of(source.verdict.tone).faded(0.13F), 5);
    draw_line_background(ui, place, workspace.selection == Selection(source.file), touch.hovered);
    Rect line = place.inset(6, 0);
    if (has_families)
      ui.write(line.cut_left(30, 4), source.file.name.empty() ? legible(source.file.family) : "", kSmallCode,
               colors.muted);
    Rect name = line.cut_left(88);
    write_place(ui, name, source.file.name, source.was_read ? 1 : 0.7F);
    ui.write(line, source.verdict.text, kSmall, colors.of(source.verdict.tone), Align::right);
    ui.tooltip(touch, source.verdict.text, source.why);
    if (touch.clicked && !source.file.name.empty()) workspace.selection = source.file;
    if (touch.double_clicked && !source.file.name.empty()) workspace.view = "store";
  }
  ui.end_list();
}

}  // namespace regionlab::gui
