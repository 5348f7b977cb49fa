// The phases of a recovery, and what the view shows before there has been one.
#include <fmt/format.h>

#include "gui/toolkit/controls.h"
#include "gui/views/recovery/parts.h"

namespace regionlab::gui {
namespace {

using State = PhaseProgress::State;

constexpr float kPoint = 9;

// A signpost that points at the next one.
void draw_signpost(const Ui& ui, const Rect& area, Color color) {
  ui.fill({area.x, area.y, area.width - kPoint + 1, area.height}, color);
  ui.polygon({area.at(1, 0) - Point{kPoint, 0}, area.at(1, 0.5F), area.at(1, 1) - Point{kPoint, 0}}, color);
}

void draw_phase(Ui& ui, Workspace& workspace, const PhaseProgress& phase, const Rect& area) {
  const Palette& colors = ui.colors();
  const bool is_current = phase.state == State::current;
  const bool is_ahead = phase.state == State::ahead;
  const Touch touch = ui.touch(std::string("phase/").append(phase.name.en), area);
  const Color ground = is_current ? colors.panel.mixed(colors.recovery, 0.22F)
                       : is_ahead ? colors.panel.mixed(colors.card, 0.5F)
                                  : colors.card;
  draw_signpost(ui, area, touch.hovered && !is_ahead ? ground.mixed(colors.text, 0.07F) : ground);
  if (is_current)
    ui.fill(Rect{area.x, area.bottom() - 3, area.width - kPoint, 3}.left_share(phase.progress.value_or(1)),
            colors.recovery);

  const bool is_narrow = area.width < 140;
  Rect inside = Rect{area.x + 7, area.y, area.width - kPoint - 9, area.height}.with_height(35);
  Rect title = inside.cut_top(18);
  write_icon(ui, title,
             is_ahead     ? Icon::circle
             : is_current ? Icon::working
                          : Icon::check,
             is_ahead     ? colors.faint
             : is_current ? colors.recovery
                          : colors.good,
             11);
  ui.write_next(title, phase.name, kSmallStrong, is_ahead ? colors.faint : colors.text, 4);
  const std::string took = is_ahead ? "" : format_duration(phase.took);
  if (!is_narrow) ui.write(title, took, kSmallStrong, is_current ? colors.recovery : colors.muted, Align::right);
  ui.write(inside, is_narrow ? Words(took) : Words(phase.detail), kSmall, is_ahead ? colors.faint : colors.muted);
  ui.tooltip(touch, phase.name, phase.meaning);
  if (touch.clicked && phase.began != 0) workspace.show_event(phase.began);
}

// Of the running servers, the one with most in its memstores.
std::pair<const ServerCard*, std::int64_t> most_at_stake(const ClusterModel& cluster) {
  std::pair<const ServerCard*, std::int64_t> most{nullptr, -1};
  for (const ServerCard& server : cluster.servers) {
    std::int64_t bytes = 0;
    for (const RegionChip& chip : server.regions) bytes += is_system_table(chip.info.table) ? 0 : chip.memstore;
    if (server.health == Health::up && bytes > most.second) most = {&server, bytes};
  }
  return most;
}

}  // namespace

void draw_phases(Ui& ui, Workspace& workspace, const RecoveryProgress& recovery, Rect area) {
  ui.name("phases", area);
  const float least = std::min(area.width * 0.172F, 146.0F);
  const float spare = area.width - (least + 3) * real(kPhases) + 3;
  Duration total;
  for (const PhaseProgress& phase : recovery.phases) total += phase.took;
  for (const PhaseProgress& phase : recovery.phases) {
    const float share = total > Duration{} ? share_of(phase.took.nanos, total.nanos) : 1 / real(kPhases);
    draw_phase(ui, workspace, phase, area.cut_left(least + spare * share, 3));
  }
}

void draw_no_recovery(Ui& ui, Workspace& workspace, Rect area) {
  const Palette& colors = ui.colors();
  area = Rect::around(area.center(), std::min(area.width - 28, 1000.0F), std::min(area.height - 16, 400.0F));
  const bool has_room_for_words = area.width > 800 && area.height > 380;
  Rect phases = area.cut_bottom(has_room_for_words ? 176 : 48, 12);
  ui.name("phases", phases);
  for (std::size_t index = 0; index < kPhases; ++index) {
    const PhaseWording& wording = wording_of(static_cast<Phase>(index));
    Rect column = phases.column(index, kPhases, 4);
    const Rect post = column.cut_top(has_room_for_words ? 30 : 40, 8);
    draw_signpost(ui, post, colors.card);
    ui.write(post.inset(10, 0), text("{}  {}", "{}  {}", index + 1, wording.name), kSmallStrong, colors.text);
    ui.name(std::string("phase/").append(wording.name.en), post);
    ui.explain(post, wording.name, wording.meaning);
    if (has_room_for_words) ui.paragraph(column.inset(10, 0), wording.meaning, kSmall, colors.muted);
  }

  const Rect actions = area.cut_bottom(32, 2);
  const auto [server, bytes] = most_at_stake(workspace.cluster());
  const Text stake =
      bytes > 0 ? text("{} holds {} that no store file has yet. If it crashed now, only its WAL could bring that back.",
                       "{} 的内存中有 {} 数据还不在任何 HFile 里。如果它此刻崩溃，只有 WAL 能找回这些数据。",
                       server->name, format_size(bytes))
                : Text{"Put a row, and crash its server: this view shows how the WAL brings it back.",
                       "写入一行，再让它所在的服务器崩溃：本视图会展示 WAL 如何把它找回来。"};
  draw_empty_state(ui, area, Icon::restart, Phrase{"No server has died so far", "目前还没有服务器宕机"}, stake);
  const std::vector<Recovery>& ahead = workspace.chronicle().recoveries();
  if (ahead.empty() && server == nullptr) return;
  const Text label = ahead.empty() ? text("Crash {}", "让 {} 崩溃", server->name)
                                   : text("Go to the death of {}", "跳到 {} 宕机的时刻", name_of(ahead.front().server));
  const std::string line = ahead.empty() ? fmt::format("crash '{}'", server->name) : "";
  const Button button{.label = label, .hint = line, .lead = ahead.empty() ? Icon::bolt : Icon::clock};
  if (!ui.button("recovery-start", Rect::around(actions.center(), ui.width_of(button) + 8, 30), button)) return;
  ahead.empty() ? workspace.player().type(line) : workspace.show_event(ahead.front().known_from);
}

}  // namespace regionlab::gui
