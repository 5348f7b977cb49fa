// The strip under the cluster: the five phases of a recovery, with what each has taken and done.
#include "gui/views/cluster/parts.h"

namespace regionlab::gui {
namespace {

constexpr std::string_view kRecoveriesMenu = "recoveries";

void draw_legend(const Ui& ui, Rect area) {
  const Palette& colors = ui.colors();
  Rect row = area.cut_top(area.height / 2).inset(2, 0);
  const std::pair<Phrase, Color> entries[] = {
      {{"Memstore, up to its flush size", "MemStore（满格即刷写）"}, colors.memstore},
      {{"Store files", "HFile"}, colors.store_file},
      {{"Log entries not yet flushed", "尚未刷写的 WAL 记录"}, colors.wal},
  };
  for (const auto& [name, color] : entries) {
    ui.fill(row.cut_left(18, 7).with_height(9), color, 2.5F);
    ui.write_next(row, name, kSmall, colors.muted, 22);
  }
  ui.arc(row.cut_left(14, 7).center(), 5.5F, colors.good, 2.2F, 0, 0.75F);
  ui.write(row, Phrase{"ZooKeeper session", "ZooKeeper 会话"}, kSmall, colors.muted);
  ui.write(
      area.inset(2, 0),
      Phrase{
          "Right-click any node to break it. Drag a region to move it. Drag the timeline back to try something else.",
          "右键单击任一节点可注入故障；拖动 Region 可迁移；把时间轴拖回去，可以换一种做法再试。"},
      kSmall, colors.muted);
}

void draw_phase(Ui& ui, Workspace& workspace, const PhaseProgress& phase, const Rect& area) {
  const Palette& colors = ui.colors();
  const bool current = phase.state == PhaseProgress::State::current;
  const bool ahead = phase.state == PhaseProgress::State::ahead;
  ui.fill(area, current ? colors.warning.faded(0.14F) : colors.card.faded(ahead ? 0.5F : 1), kControlRadius);
  if (current) ui.outline(area, colors.warning, kControlRadius, 1.5F);

  Rect inside = area.inset(9, (area.height - 40) / 2);
  Rect title = inside.cut_top(20);
  const Point badge = title.cut_left(13, 5).center();
  if (ahead) {
    ui.arc(badge, 4.5F, colors.faint, 1.4F);
  } else {
    draw_icon(ui, current ? Icon::working : Icon::check, badge, 13, current ? colors.warning : colors.good);
  }
  ui.write_next(title, phase.name, kStrong, ahead ? colors.faint : colors.text, 4);
  if (!ahead) {
    const std::string took = format_duration(phase.took);
    if (ui.width_of(took, kSmall) <= title.width)
      ui.write(title, took, kSmall, current ? colors.warning : colors.muted, Align::right);
  }
  ui.write(inside, phase.detail, kSmall, ahead ? colors.faint : colors.muted);
  if (current && phase.progress)
    ui.meter({inside.x, area.bottom() - 6, inside.width, 3}, *phase.progress, colors.warning);

  const Touch touch = ui.touch(std::string("phase/").append(phase.name.en), area);
  ui.tooltip(touch, phase.name, phase.meaning);
  if (phase.began == 0) return;
  draw_highlight(ui, area, kControlRadius, false, touch.hovered);
  if (touch.clicked) workspace.show_event(phase.began);
}

Text title_of(const RecoveryProgress& recovery) { return text("Recovery of {}", "恢复 {}", name_of(recovery.server)); }

// The selected server's, or else the oldest.
const RecoveryProgress& chosen(const Workspace& workspace) {
  const std::vector<RecoveryProgress>& recoveries = workspace.cluster().recoveries;
  const auto selected = std::ranges::find_if(
      recoveries, [&](const RecoveryProgress& recovery) { return workspace.selection == Selection(recovery.server); });
  return selected == recoveries.end() ? recoveries.front() : *selected;
}

void offer_others(Ui& ui, Workspace& workspace, const Rect& area) {
  const std::vector<RecoveryProgress>& recoveries = workspace.cluster().recoveries;
  if (recoveries.size() > 1 && ui.button(kRecoveriesMenu, area,
                                         {.label = "+" + std::to_string(recoveries.size() - 1),
                                          .hint = Phrase{"Other recoveries under way", "其他正在进行的恢复"}})) {
    ui.open_menu(kRecoveriesMenu, area.at(0, 1));
  }
  if (!ui.is_open(kRecoveriesMenu)) return;
  std::vector<MenuItem> items;
  items.reserve(recoveries.size());
  for (const RecoveryProgress& recovery : recoveries) items.push_back({title_of(recovery), recovery.status.text});
  if (const auto index = ui.menu(kRecoveriesMenu, items)) workspace.selection = recoveries[*index].server;
}

}  // namespace

void draw_recovery_strip(Ui& ui, Workspace& workspace, Rect area) {
  if (workspace.cluster().recoveries.empty()) return draw_legend(ui, area.with_height(48));
  const RecoveryProgress& recovery = chosen(workspace);
  Rect heading = area.cut_left(area.width > 1000 ? 150 : 126, 6).inset(2, (area.height - 40) / 2);
  ui.write(heading.cut_top(20), title_of(recovery), kStrong, ui.colors().text);
  offer_others(ui, workspace, workspace.cluster().recoveries.size() > 1 ? heading.cut_right(34) : Rect{});
  ui.write(heading, recovery.status.text, kSmall, ui.colors().of(recovery.status.tone));
  for (std::size_t index = 0; index < recovery.phases.size(); ++index) {
    draw_phase(ui, workspace, recovery.phases[index], area.column(index, recovery.phases.size(), 6));
  }
}

}  // namespace regionlab::gui
