// The strip under the cluster: the five phases of a recovery, with what each has taken and done.
#include "gui/views/cluster/parts.h"
#include "gui/views/insides.h"

namespace regionlab::gui {
namespace {

constexpr float kNarrow = 840;
constexpr std::string_view kRecoveriesMenu = "recoveries";

void draw_legend(Ui& ui, Rect area) {
  const Palette& colors = ui.colors();
  const bool narrow = area.width < kNarrow;
  Rect row = area.cut_top(22).inset(2, 0);
  const auto entry = [&](Phrase brief, Phrase name, const auto& draw_sign) {
    draw_sign(row.cut_left(18, 6).with_height(9));
    ui.write_next(row, narrow ? brief : name, kSmall, colors.muted, narrow ? 14 : 20);
  };
  entry({"Memstore", "MemStore"}, {"Memstore, up to its flush size", "MemStore（满格即刷写）"},
        [&](const Rect& sign) { ui.meter(sign, 0.65F, colors.memstore); });
  entry({"Store file", "HFile"}, {"Store file", "HFile"},
        [&](const Rect& sign) { ui.fill(sign, colors.store_file, 2.5F); });
  entry({"Reference", "引用文件"}, {"Reference", "引用文件"},
        [&](const Rect& sign) { draw_icon(ui, Icon::reference, sign.center(), 17, colors.reference); });
  entry({"Unflushed WAL", "未刷写的 WAL"}, {"WAL entries not yet flushed", "尚未刷写的 WAL 记录"},
        [&](const Rect& sign) { draw_icon(ui, Icon::wal, sign.center(), 17, colors.wal); });
  entry({"Session", "会话"}, {"ZooKeeper session", "ZooKeeper 会话"},
        [&](const Rect& sign) { ui.arc(sign.center(), 5.5F, colors.good, 2.2F, 0, 0.75F); });
  if (area.height < 16) return;
  ui.write(area.inset(2, 0),
           Phrase{"Right-click a node to break it. Drag a region to move it. Drag the timeline back to try again.",
                  "右键单击节点可注入故障；拖动 Region 可迁移；把时间轴拖回去，可以换一种做法再试。"},
           kSmall, colors.muted);
}

void draw_phase(Ui& ui, Workspace& workspace, const PhaseProgress& phase, const Rect& area) {
  const Palette& colors = ui.colors();
  const bool current = phase.state == PhaseProgress::State::current;
  const bool ahead = phase.state == PhaseProgress::State::ahead;
  ui.fill(area, current ? colors.warning.faded(0.14F) : colors.card.faded(ahead ? 0.5F : 1), kControlRadius);
  if (current) ui.outline(area, colors.warning, kControlRadius, 1.5F);

  Rect inside = area.inset(area.width < 120 ? 6 : 9, (area.height - 40) / 2);
  Rect title = inside.cut_top(20);
  const Point badge = title.cut_left(13, 5).center();
  if (ahead) {
    ui.arc(badge, 4.5F, colors.faint, 1.4F);
  } else {
    draw_icon(ui, current ? Icon::working : Icon::check, badge, 13, current ? colors.warning : colors.good);
  }
  ui.write_next(title, phase.name, kStrong, ahead ? colors.faint : colors.text, 4);
  const std::string took = ahead ? "" : format_duration(phase.took);
  const bool time_fits = ui.width_of(took, kSmall) <= title.width;
  if (time_fits) ui.write(title, took, kSmall, current ? colors.warning : colors.muted, Align::right);
  if ((time_fits || current) && ui.width_of(phase.detail, kSmall) <= inside.width) {
    ui.write(inside, phase.detail, kSmall, ahead ? colors.faint : colors.muted);
  } else if (!time_fits) {
    ui.write(inside, took, kSmall, colors.muted);
  }
  if (current && phase.progress)
    ui.meter({inside.x, area.bottom() - 4, inside.width, 2}, *phase.progress, colors.warning);

  const Touch touch = ui.touch(std::string("phase/").append(phase.name.en), area);
  if (touch.rested) ui.tooltip(touch, text("{}: {}", "{}：{}", phase.name, phase.detail), phase.meaning);
  if (phase.began == 0) return;
  draw_highlight(ui, area, kControlRadius, false, touch.hovered);
  if (touch.clicked) workspace.show_event(phase.began);
}

// The selected server's, or else the oldest.
const RecoveryProgress& chosen(const Workspace& workspace) {
  const std::vector<RecoveryProgress>& recoveries = workspace.cluster().recoveries;
  const auto selected = std::ranges::find_if(
      recoveries, [&](const RecoveryProgress& recovery) { return workspace.selection == Selection(recovery.server); });
  return selected == recoveries.end() ? recoveries.front() : *selected;
}

void offer_others(Ui& ui, Workspace& workspace, Rect& row) {
  const std::vector<RecoveryProgress>& recoveries = workspace.cluster().recoveries;
  if (recoveries.size() > 1) {
    const std::string count = "+" + std::to_string(recoveries.size() - 1);
    const Button others{.label = count, .hint = Phrase{"Other recoveries under way", "其他正在进行的恢复"}};
    const Rect area = row.cut_right(ui.width_of(others) - 6);
    if (ui.button(kRecoveriesMenu, area, others)) ui.open_menu(kRecoveriesMenu, area.at(0, 1));
  }
  if (!ui.is_open(kRecoveriesMenu)) return;
  std::vector<MenuItem> items;
  items.reserve(recoveries.size());
  for (const RecoveryProgress& recovery : recoveries)
    items.push_back({title_of_recovery(recovery.server), recovery.status.text});
  if (const auto index = ui.menu(kRecoveriesMenu, items)) workspace.selection = recoveries[*index].server;
}

}  // namespace

float recovery_strip_height(const Workspace& workspace, const Rect& view) {
  return workspace.cluster().recoveries.empty() ? (view.height < 450 ? 22.0F : 44.0F) : 50.0F;
}

void draw_recovery_strip(Ui& ui, Workspace& workspace, Rect area) {
  if (workspace.cluster().recoveries.empty()) return draw_legend(ui, area);
  const RecoveryProgress& recovery = chosen(workspace);
  const float lesser_width = area.width > kNarrow ? 126 : 86;
  Rect heading = area.cut_left(area.width > 1000 ? 150 : lesser_width, 6).inset(2, (area.height - 40) / 2);
  Rect title = heading.cut_top(20);
  const bool narrow = heading.width < 100;
  offer_others(ui, workspace, narrow ? title : heading);
  ui.write(title, narrow ? Text::verbatim(name_of(recovery.server)) : title_of_recovery(recovery.server), kStrong,
           ui.colors().text);
  ui.write(heading, recovery.status.text, kSmall, ui.colors().of(recovery.status.tone));
  for (std::size_t index = 0; index < recovery.phases.size(); ++index) {
    draw_phase(ui, workspace, recovery.phases[index], area.column(index, recovery.phases.size(), narrow ? 4 : 6));
  }
}

}  // namespace regionlab::gui
