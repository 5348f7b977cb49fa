#include "gui/frame/checks_panel.h"

#include <fmt/format.h>

#include "gui/frame/parts.h"
#include "gui/model/panels/event_list.h"
#include "gui/views/view.h"

namespace regionlab::gui {
namespace {

constexpr float kTabsHeight = 38;
constexpr float kCheckRowHeight = 23;
constexpr float kRoomyColumn = 600;

// An icon and words that wrap, cut off the top of the area.
Touch draw_entry(Ui& ui, const std::string& name, Rect& area, Tone tone, const Text& words, Color ink) {
  Rect right = area;
  const Rect icon = right.cut_left(13, 8).cut_top(kCheckRowHeight);
  right.cut_top(2.5F);
  const Rect entry = area.cut_top(ui.paragraph(right, words, kProse, ink) + 5).inset(-6, 0);
  draw_icon(ui, icon_of(tone), icon.center(), 13, ui.colors().of(tone));
  const Touch touch = ui.touch(name, entry);
  draw_line_background(ui, entry, false, touch.hovered);
  return touch;
}

void draw_checks(Ui& ui, Workspace& workspace, const std::vector<CheckRow>& rows, Rect& area) {
  const Palette& colors = ui.colors();
  if (rows.empty())
    area.cut_top(ui.paragraph(area, Phrase{"There has been nothing to check yet.", "目前还没有可检查的内容。"}, kProse,
                              colors.muted));
  for (std::size_t index = 0; index < rows.size(); ++index) {
    const CheckRow& check = rows[index];
    const Tone tone = check.name.tone;
    const Touch touch = draw_entry(ui, fmt::format("check/{}", index), area, tone, check.name.text,
                                   tone == Tone::good ? colors.text : colors.of(tone));
    ui.tooltip(touch, check.name.text, check.detail);
    if (!touch.clicked) continue;
    if (check.evidence != 0 && check.evidence <= latest_event(workspace.furthest())) {
      workspace.show_event(check.evidence);
    } else if (check.at) {
      workspace.player().seek(*check.at);
    }
  }
}

void draw_findings(Ui& ui, Workspace& workspace, Rect& area) {
  const Palette& colors = ui.colors();
  if (workspace.findings().empty()) {
    area.cut_top(ui.paragraph(
        area, Phrase{"Nothing in the metrics or the logs stands out so far.", "到目前为止，指标和日志中没有异常。"},
        kProse, colors.muted));
  }
  std::size_t index = 0;
  for (const diagnosis::Finding& finding : workspace.findings()) {
    const Text title = finding.title + text(" · {} s", " · {} 秒", format_clock(finding.when.from, 0));
    const Touch touch = draw_entry(ui, fmt::format("finding/{}", index++), area, Tone::warning, title,
                                   finding.when.from <= workspace.run().now() ? colors.text : colors.muted);
    if (touch.clicked) workspace.show_finding(finding);
    if (!is_on_show(finding, workspace)) {
      ui.tooltip(touch, finding.title, finding.evidence);
      continue;
    }
    const Rect indented{area.x + 21, area.y, area.width - 21, area.height};
    area.cut_top(ui.paragraph(indented, finding.evidence + Text::verbatim("\n→ ") + finding.cure, kSmall, colors.muted),
                 6);
  }
}

}  // namespace

void ChecksPanel::draw(Ui& ui, Workspace& workspace, Rect& column) {
  const std::vector<CheckRow> rows = check_rows(workspace);
  const Status summary = summary_of(rows);
  const bool has_room = column.height > kRoomyColumn;
  Tab open = has_room ? Tab::checks : Tab::neither;
  if (!workspace.findings().empty() && (has_room || workspace.finding)) open = Tab::findings;
  if (workspace.verdict() || summary.tone == Tone::danger) open = Tab::checks;
  open = chosen_.value_or(open);

  const float list = open == Tab::neither ? 0 : std::min(content_height_ + 10, column.height * 0.42F);
  Rect area = column.cut_bottom(kTabsHeight + list, kGap);
  ui.panel(area);
  ui.name("checks", area);
  draw_tabs(ui, workspace, summary, open, area.cut_top(kTabsHeight).inset(5));
  if (open == Tab::neither) return;

  area.cut_bottom(6);
  const float top = ui.begin_scrolling("check-list", area.inset(2, 0)).y;
  Rect content{area.x + 16, top, area.width - 32, kEndless};
  open == Tab::checks ? draw_checks(ui, workspace, rows, content) : draw_findings(ui, workspace, content);
  ui.end_scrolling(content.y);
  if (std::abs(std::exchange(content_height_, content.y - top) - (content.y - top)) > 1) ui.keep_drawing();
}

void ChecksPanel::draw_tabs(Ui& ui, const Workspace& workspace, const Status& summary, Tab open, Rect row) {
  const Palette& colors = ui.colors();
  const auto draw_tab = [&](Tab tab, std::string_view name, Phrase title, const Status& count, Phrase meaning) {
    Rect place = row.column(static_cast<std::size_t>(tab), 2, 2);
    const Touch touch = ui.touch(name, place);
    if (touch.clicked) chosen_ = open == tab ? Tab::neither : tab;
    if (open == tab || touch.hovered) ui.fill(place, colors.text.faded(0.07F), kControlRadius);
    ui.tooltip(touch, title, meaning);
    place = place.inset(10, 0);
    ui.write_last(place, count.text, kCaption, colors.of(count.tone), 5);
    if (count.tone != Tone::muted)
      draw_icon(ui, icon_of(count.tone), place.cut_right(12, 2).center(), 12, colors.of(count.tone));
    ui.write(place, title, kProse, open == tab ? colors.text : colors.muted);
  };
  draw_tab(Tab::checks, "checks-tab",
           workspace.verdict() ? Phrase{"Verdict", "最终结果"} : Phrase{"Checks", "实时检查"}, summary,
           {"What HBase promises, checked all through the run. At the end, the scenario's expectations join them.",
            "HBase 的各项承诺，在运行全程持续检查。结束时还会加上场景自身的期望。"});
  const std::size_t found = workspace.findings().size();
  draw_tab(Tab::findings, "findings-tab", {"Findings", "诊断发现"},
           {Text::verbatim(std::to_string(found)), found > 0 ? Tone::warning : Tone::muted},
           {"What an operator would conclude from the metrics and the logs.", "运维人员根据指标和日志会得出的结论。"});
}

}  // namespace regionlab::gui
