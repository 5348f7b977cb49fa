#include "gui/frame/transport.h"

#include <fmt/format.h>

#include "gui/frame/offers.h"
#include "gui/frame/scrubber.h"
#include "gui/model/panels/event_list.h"
#include "gui/toolkit/controls.h"

namespace regionlab::gui {
namespace {

constexpr Font kClock{Face::figures, 21};
constexpr double kMicrosecondSpeed = 0.003;  // and below, the clock shows microseconds

void draw_buttons(Ui& ui, Player& player, EventTest step, Rect& row) {
  if (ui.button("step-back", row.cut_left(32, 4).with_height(32),
                {.icon = Icon::step_back, .hint = Phrase{"Previous event (←)", "上一个事件（←）"}, .quiet = true})) {
    player.step_back(step);
  }
  const Rect play = row.cut_left(40, 4).with_height(40);
  const Touch touch = ui.touch("play", play);
  ui.disc(play.center(), touch.hovered ? 21 : 20, ui.colors().accent);
  draw_icon(ui, player.is_playing() ? Icon::pause : Icon::play, play.center(), 18, ui.colors().on_accent);
  ui.tooltip(touch, {}, Phrase{"Play or pause (Space)", "播放或暂停（空格）"});
  if (touch.clicked) player.toggle();
  if (ui.button("step-forward", row.cut_left(32, 8).with_height(32),
                {.icon = Icon::step_forward, .hint = Phrase{"Next event (→)", "下一个事件（→）"}, .quiet = true})) {
    player.step_forward(step);
  }
}

Status activity_of(const Workspace& workspace) {
  const Player& player = workspace.player();
  if (workspace.is_opening()) return {{"opening…", "正在打开……"}, Tone::busy};
  if (player.is_seeking()) return {{"seeking…", "正在定位……"}, Tone::busy};
  if (workspace.is_in_slow_motion()) return {{"slow motion", "慢动作"}, Tone::busy};
  if (player.is_lagging()) return {{"as fast as it can", "已是最快速度"}, Tone::warning};
  return {text("of {:g} s", "共 {:g} 秒", player.run().scenario().duration.seconds()), Tone::muted};
}

void draw_clock(const Ui& ui, const Workspace& workspace, Rect& row) {
  const Player& player = workspace.player();
  const int decimals = player.speed() <= kMicrosecondSpeed ? 6 : 3;
  const Text unit = Text::verbatim(player.horizon() < 60_min ? " s" : "");
  Rect area = row.cut_left(std::max(ui.width_of(format_clock(player.horizon(), decimals) + unit, kClock), 102.0F), 6)
                  .with_height(44);
  ui.write(area.cut_top(26), format_clock(player.run().now(), decimals) + unit, kClock, ui.colors().text);
  const Status activity = activity_of(workspace);
  ui.write(area, activity.text, kSmall, ui.colors().of(activity.tone));
}

void draw_speed(Ui& ui, Player& player, Rect& row, float width) {
  Rect area = row.cut_left(width, 8).with_height(44);
  ui.explain(area, Phrase{"Speed (- and =)", "速度（- 与 =）"},
             Phrase{"At the slow end, single messages can be watched on the links.",
                    "调到最慢的几档，可以在链路上看到单条消息。"});
  std::size_t speed = player.speed_index();
  slider(ui, "speed", area.cut_top(26), speed, kSpeeds.size());
  player.set_speed(speed);
  area = area.inset(6, 0);
  ui.write_last(area, fmt::format("{:g}×", player.speed()), kCaption, ui.colors().text, 4);
  if (area.width > 36) ui.write(area, Phrase{"speed", "速度"}, kSmall, ui.colors().muted);
}

void draw_run_until(Ui& ui, Workspace& workspace, Rect& row) {
  const Button button{.label = Phrase{"Run until", "运行至"}, .icon = Icon::expand};
  if (drop_down(ui, kUntilMenu, row.cut_left(ui.width_of(button), 8).with_height(32), button))
    draw_menu(ui, kUntilMenu, stop_offers(workspace));
}

}  // namespace

float transport_height(const Workspace& workspace) { return scrubber_height(workspace) + 8; }

void draw_transport(Ui& ui, Desk& desk, Rect area) {
  Workspace& workspace = desk.workspace;
  ui.panel(area);
  Rect row = area.inset(10, 4);
  draw_buttons(ui, workspace.player(), test_for(desk.preferences.least_importance), row);
  draw_clock(ui, workspace, row);
  draw_speed(ui, workspace.player(), row, area.width > 1100 ? 116 : 92);
  draw_run_until(ui, workspace, row);
  row.cut_right(12);
  draw_scrubber(ui, workspace, row);
}

}  // namespace regionlab::gui
