#include "gui/views/keys/warnings.h"

#include <fmt/format.h>

#include "gui/model/panels/event_list.h"
#include "gui/views/charts/chart_parts.h"
#include "gui/views/view.h"

namespace regionlab::gui {
namespace {

using diagnosis::Finding;

constexpr float kMoreWidth = 64;

bool draw_chip(Ui& ui, std::size_t index, const Rect& area, const Finding& finding, bool is_shown) {
  const Color color = ui.colors().warning;
  const Touch touch = ui.touch(fmt::format("keys-warning/{}", index), area);
  ui.fill(area, color.faded(touch.hovered ? 0.28F : 0.16F), area.height / 2);
  if (is_shown) ui.outline(area, color, area.height / 2);
  Rect inside = area.inset(9, 0);
  draw_icon(ui, Icon::alert, inside.cut_left(12, 5).center(), 12, color);
  ui.write(inside, finding.title, kSmall, color);
  if (touch.rested) ui.tooltip(touch, finding.title, finding.evidence + Text::verbatim("\n\n") + finding.cure);
  return touch.clicked;
}

}  // namespace

void draw_warnings(Ui& ui, Workspace& workspace, TableIndex table, Rect row) {
  ui.name("keys-warnings", row);
  std::vector<const Finding*> findings;
  for (const Finding& finding : workspace.findings()) {
    if (finding.when.from <= workspace.run().now()) findings.push_back(&finding);
  }
  std::ranges::stable_partition(findings,
                                [&](const Finding* one) { return one->view == "keys" && one->table == table; });
  if (findings.empty()) {
    draw_icon(ui, Icon::check, row.cut_left(12, 6).center(), 11, ui.colors().good);
    ui.write(row, Phrase{"No warnings so far", "暂无警告"}, kSmall, ui.colors().muted);
    return;
  }

  const Finding* chosen = nullptr;
  std::size_t shown = 0;
  for (; shown < findings.size(); ++shown) {
    const Finding& finding = *findings[shown];
    const float room = row.width - (shown + 1 < findings.size() ? kMoreWidth + 6 : 0);
    const float width = ui.width_of(finding.title, kSmall) + 36;
    if (width > room && (shown > 0 || room < 110)) break;
    if (draw_chip(ui, shown, row.cut_left(std::min(width, room), 6).with_height(24), finding,
                  is_on_show(finding, workspace)))
      chosen = &finding;
  }
  const auto others = [&] {
    std::vector<MenuItem> items;
    for (const Finding* finding : std::span(findings).subspan(shown))
      items.push_back({finding->title, finding->evidence, format_clock(finding->when.from, 1).en + " s"});
    return items;
  };
  if (shown < findings.size()) {
    row = row.with_height(24);
    const std::string label = fmt::format("+{}", findings.size() - shown);
    if (const auto index = picker(ui, "keys-more-warnings", row, {label}, kMoreWidth, others))
      chosen = findings[shown + *index];
  }
  if (chosen != nullptr) workspace.show_finding(*chosen);
}

}  // namespace regionlab::gui
