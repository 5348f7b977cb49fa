#include "gui/frame/scrubber.h"

#include <fmt/format.h>

#include "gui/model/panels/event_list.h"
#include "gui/model/panels/scrubber_model.h"

namespace regionlab::gui {
namespace {

constexpr float kStripHeight = 24;
constexpr float kLaneHeight = 16;
constexpr float kAxisHeight = 15;
constexpr float kBarPitch = 4;
constexpr float kBend = 10;
constexpr std::string_view kBranchMenu = "branches";

// Turns times into places, and back.
struct Axis {
  float left = 0, width = 0;
  Duration horizon;

  float x_of(Duration time) const { return left + width * share_of(time.nanos, horizon.nanos); }
  Duration time_at(float x) const {
    return x >= left + width ? horizon : Duration::from_millis(horizon.scaled(share_of(x - left, width)).millis());
  }
};

void draw_latency(Ui& ui, const Workspace& workspace, const Axis& axis, const Rect& strip) {
  const Palette& colors = ui.colors();
  const auto count = static_cast<std::size_t>(strip.width / kBarPitch);
  std::vector<LatencyBar> bars = latency_bars(workspace.furthest().journal().metrics(), axis.horizon, count);
  for (std::size_t index = 0; index < count; ++index) {
    LatencyBar& bar = bars[index];
    bar.outage = bar.outage && !workspace.operator_only;
    Rect column = strip.column(index, count, 0);
    if (bar.outage) ui.fill(column, colors.danger.faded(0.13F));
    if (column.contains(ui.mouse()) && (bar.outage || bar.height() > 0)) {
      ui.explain(column,
                 bar.height() > 0 ? text("Worst latency: {}", "最大延迟：{}", format_duration(bar.worst))
                                  : Text{"No operation finished", "没有操作完成"},
                 bar.outage ? Phrase{"Some rows had no server.", "部分行没有服务器负责。"} : Phrase{});
    }
    column.cut_right(1);
    ui.fill(column.cut_bottom(strip.height * bar.height()),
            bar.tone() == Tone::muted ? colors.faint.faded(0.7F) : colors.of(bar.tone()));
  }
}

void draw_ticks(const Ui& ui, const Axis& axis, const Rect& row) {
  const Duration interval = tick_interval(axis.horizon, static_cast<std::int64_t>(axis.width / 64));
  for (Duration time; time <= axis.horizon; time += interval) {
    ui.write(Rect::around({axis.x_of(time), row.center().y}, 64, row.height),
             format_clock(time, interval < 1_s ? 3 : 0), kTiny, ui.colors().faint, Align::center);
  }
}

void draw_diamond(const Ui& ui, Point center, float radius, Color color) {
  ui.polygon(
      {center + Point{0, -radius}, center + Point{radius, 0}, center + Point{0, radius}, center + Point{-radius, 0}},
      color);
}

void draw_faults(Ui& ui, const Workspace& workspace, std::size_t branch, const Axis& axis, float y) {
  const Timeline& timeline = workspace.player().timeline();
  const Run& run = timeline.furthest(branch);
  float last_x = -kLaneHeight;
  for (const EventId id : workspace.faults_of(branch)) {
    const Event& event = run.journal().event(id);
    const Duration time = run.since_zero(event.time);
    const Point place{axis.x_of(time), y};
    if (place.x - last_x < 3 || workspace.withholds(event)) continue;
    last_x = place.x;
    const Color color = ui.colors().of(tone_of(event));
    ui.disc(place, 7, ui.colors().panel);
    if (tone_of(event) == Tone::danger) {
      draw_diamond(ui, place, 6.5F, color);
    } else {
      ui.disc(place, 4.5F, color);
    }
    const Rect reach = Rect::around(place, 14, 14);
    if (reach.contains(ui.mouse())) ui.explain(reach, format_clock(time), wording_of(event));
  }
}

// Those that the scenario has yet to reach.
void draw_marks(Ui& ui, const Workspace& workspace, const Axis& axis, float y) {
  for (const Mark& mark : workspace.furthest().marks()) {
    if (mark.time <= workspace.furthest().now() || workspace.operator_only) continue;
    const Point place{axis.x_of(mark.time), y};
    draw_diamond(ui, place, 6.5F, ui.colors().muted);
    draw_diamond(ui, place, 4.2F, ui.colors().panel);
    ui.explain(Rect::around(place, 14, 14), format_clock(mark.time), mark.name);
  }
}

void draw_lane(const Ui& ui, const Workspace& workspace, std::size_t index, const Axis& axis, float y, float parent_y) {
  const Palette& colors = ui.colors();
  const Timeline& timeline = workspace.player().timeline();
  const bool current = index == timeline.current_branch();
  const float fork = axis.x_of(timeline.branches()[index].fork);
  const auto segment = [&](Duration to, Color color) { ui.fill({fork, y - 2, axis.x_of(to) - fork, 4}, color, 2); };
  if (index > 0) {
    const float from = std::max(fork - kBend, axis.left);
    ui.curve({from, parent_y}, {from, y}, {fork + 1, y}, current ? colors.accent : colors.faint, 2.5F);
  }
  if (current) segment(axis.horizon, colors.line);
  segment(timeline.reach(index), current ? colors.accent.faded(0.45F) : colors.faint);
  if (current) segment(workspace.run().now(), colors.accent);
}

void offer_branches(Ui& ui, Workspace& workspace) {
  if (!ui.is_open(kBranchMenu)) return;
  const Player& player = workspace.player();
  const Timeline& timeline = player.timeline();
  std::vector<MenuItem> items;
  items.reserve(timeline.branches().size());
  for (std::size_t branch = 0; branch < timeline.branches().size(); ++branch) {
    items.push_back({.label = branch_name(timeline, branch),
                     .code = format_clock(timeline.branches()[branch].fork).en + " s",
                     .selected = branch == timeline.current_branch()});
  }
  if (const auto branch = ui.menu(kBranchMenu, items)) workspace.switch_to(*branch, player.playhead());
}

void scrub(Workspace& workspace, std::size_t branch, Duration time) {
  Player& player = workspace.player();
  if (branch != player.timeline().current_branch()) return workspace.switch_to(branch, time);
  player.pause();
  if (time != player.playhead()) player.seek(time);
}

}  // namespace

float scrubber_height(const Workspace& workspace) {
  return kStripHeight + kLaneHeight * real(lanes_of(workspace.player().timeline()).size()) + kAxisHeight;
}

void draw_scrubber(Ui& ui, Workspace& workspace, Rect area) {
  const Palette& colors = ui.colors();
  Player& player = workspace.player();
  const Timeline& timeline = player.timeline();
  const std::vector<std::size_t> lanes = lanes_of(timeline);
  // A lone lane needs no name where room is short.
  const float narrow_names = lanes.size() > 1 || area.width > 400 ? 80 : 0;
  Rect names = area.cut_left(lanes.size() > 1 && area.width > 700 ? 130 : narrow_names, 14);
  const Axis axis{area.x, area.width, player.horizon()};
  const Rect strip = area.cut_top(kStripHeight);
  draw_ticks(ui, axis, area.cut_bottom(kAxisHeight));
  ui.write(names.cut_top(kStripHeight), Phrase{"worst latency", "最大延迟"}, kTiny, colors.faint, Align::right);

  // A parent without a lane is shown as if it were the first.
  const auto y_of = [&](std::size_t branch) {
    const auto lane = std::ranges::find(lanes, branch);
    return area.y + kLaneHeight * (lane == lanes.end() ? 0.5F : real(lane - lanes.begin()) + 0.5F);
  };
  for (const std::size_t branch : lanes)
    draw_lane(ui, workspace, branch, axis, y_of(branch), y_of(timeline.branches()[branch].parent));
  for (const std::size_t branch : lanes) draw_faults(ui, workspace, branch, axis, y_of(branch));
  draw_marks(ui, workspace, axis, y_of(timeline.current_branch()));
  draw_latency(ui, workspace, axis, strip);

  const Point playhead{axis.x_of(player.playhead()), y_of(timeline.current_branch())};
  ui.fill({playhead.x - 0.5F, strip.y, 1, playhead.y - strip.y}, colors.text.faded(0.5F));
  ui.disc(playhead, 6.5F, colors.text);

  if (lanes.size() > 1 && ui.touch(kBranchMenu, names).clicked) ui.open_menu(kBranchMenu, names.origin());
  for (const std::size_t branch : lanes) {
    const bool current = branch == timeline.current_branch();
    ui.write(names.cut_top(kLaneHeight), branch_name(timeline, branch), current ? kCaption : kSmall,
             current ? colors.text : colors.muted, Align::right);
    const Rect lane = Rect::around({area.center().x, y_of(branch)}, area.width + 16, kLaneHeight);
    const Touch touch = ui.touch(fmt::format("lane/{}", branch), lane);
    if (touch.held) scrub(workspace, branch, axis.time_at(ui.mouse().x));
    if (touch.focused && touch.clicked) workspace.switch_to(branch, player.playhead());
  }
  // The strip and the ticks scrub too.
  const Rect whole{strip.x, strip.y, strip.width, scrubber_height(workspace)};
  const Touch touch = ui.touch("scrubber", whole);
  if (touch.held) scrub(workspace, timeline.current_branch(), axis.time_at(ui.mouse().x));
  if (touch.focused && ui.take(Key::left)) player.seek(player.playhead() - axis.horizon / 100);
  if (touch.focused && ui.take(Key::right)) player.seek(player.playhead() + axis.horizon / 100);
  offer_branches(ui, workspace);
}

}  // namespace regionlab::gui
