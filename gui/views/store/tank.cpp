// A memstore as a tank that fills towards its flush line.
#include <fmt/format.h>

#include "gui/model/data/cell_words.h"
#include "gui/views/store/lane_panel.h"

namespace regionlab::gui {
namespace {

constexpr float kEntryHeight = 20, kTallEntry = 43;

void draw_level(const Ui& ui, const Rect& inside, float share, const Text& label, Color color) {
  const float y = std::round(inside.bottom() - inside.height * share);
  ui.dashed_line({inside.x, y}, {inside.right(), y}, color, 1.25F);
  ui.write({inside.x + 4, y - 16, inside.width - 8, 15}, label, kTiny, color, Align::right);
}

// In the order of their keys, as the memstore keeps them.
void draw_entries(Ui& ui, Workspace& workspace, const Tank& tank, Rect area) {
  const Palette& colors = ui.colors();
  const bool has_two_lines = area.height >= (kTallEntry + 2) * real(tank.few.size());
  const float height = has_two_lines ? kTallEntry : kEntryHeight;
  const std::size_t room = static_cast<std::size_t>(std::max(area.height / (height + 2), 0.0F));
  const std::size_t shown = tank.few.size() <= room ? tank.few.size() : room - std::min<std::size_t>(room, 1);
  if (shown < tank.few.size() && room > 0) {
    const std::int64_t rest = std::ssize(tank.few) - static_cast<std::int64_t>(shown);
    ui.write(area.cut_bottom(kEntryHeight, 2), Text::verbatim(shown > 0 ? "+ " : "") + count_cells(rest), kSmall,
             colors.muted, Align::center);
  }
  for (std::size_t index = shown; index-- > 0;) {
    const Tank::Entry& entry = tank.few[index];
    const Rect chip = area.cut_bottom(height, 2);
    const Touch touch = ui.touch(fmt::format("memstore-cell/{}", index), chip);
    ui.fill(chip, colors.memstore.faded(touch.hovered ? 0.36F : 0.24F), 4);
    const bool selected = workspace.selection == Selection(entry.cell);
    ui.outline(chip, selected ? colors.accent : colors.memstore, 4, selected ? 2 : 1);
    Rect words = chip.inset(7, has_two_lines ? 4 : 0);
    if (has_two_lines) ui.write(words.cut_top(18), entry.row, kStrong, colors.text);
    ui.write(words, has_two_lines ? entry.change : entry.row + "  " + entry.change, kSmallCode, colors.text);
    ui.tooltip(touch, entry.row + "  " + entry.change, Phrase{"Click for its life story.", "点击查看它的经历。"});
    if (touch.clicked) workspace.selection = entry.cell;
  }
}

}  // namespace

void draw_tank(Ui& ui, Workspace& workspace, const RegionSight& sight, const Lane& lane, Rect area) {
  const Palette& colors = ui.colors();
  const Tank& tank = lane.tank;
  ui.name("memstore", area);
  Rect heading = area.cut_top(18, 3);
  write_icon(ui, heading, Icon::memstore, colors.memstore);
  ui.write_next(heading, "MemStore", kSmallStrong, colors.text, 6);
  if (sight.region == nullptr) {
    ui.dashed_outline(area, colors.faint, 8);
    ui.write(area, Phrase{"none while offline", "离线时没有"}, kSmall, colors.faint, Align::center);
    return;
  }
  ui.write_last(heading, format_size(tank.active + tank.frozen), kSmall, colors.muted, 4);
  ui.write(heading, legible(lane.family), kSmallCode, colors.muted);
  ui.fill(area, colors.well, 8);
  ui.outline(area, colors.memstore.faded(0.7F), 8, 1.25F);

  const Rect inside = area.inset(4);
  const std::int64_t total = tank.active + tank.frozen + tank.other_families;
  const float headroom = 1 + 20 / std::max(inside.height - 20, 20.0F);
  const float at_rest = real(tank.flush_size) * std::max(headroom, 1.2F);
  const bool is_overfull = total > 2 * tank.flush_size;
  const float extent = std::max(is_overfull ? real(tank.blocking_size) * headroom : at_rest, real(total) * 1.03F);
  Rect level = inside;
  const auto pour = [&](std::int64_t bytes) {
    return level.cut_bottom(std::max(inside.height * real(bytes) / extent, 3.0F), 1);
  };
  if (tank.frozen > 0) {
    const Rect frozen = pour(tank.frozen);
    ui.fill(frozen, colors.memstore.faded(0.16F), 4);
    ui.hatch(frozen, colors.memstore.faded(0.4F), 8);
    if (frozen.height > 22)
      ui.write(frozen, Phrase{"frozen, being flushed", "已冻结，正在刷写"}, kSmall, colors.text, Align::center);
  }
  if (tank.active > 0) ui.fill(pour(tank.active), colors.memstore.faded(0.62F), 4);
  if (tank.other_families > 0) {
    const Rect others = pour(tank.other_families);
    ui.fill(others, colors.line.faded(0.6F), 4);
    if (others.height > 16) ui.write(others, Phrase{"other families", "其他列族"}, kTiny, colors.muted, Align::center);
  }

  const float flush_share = real(tank.flush_size) / extent;
  draw_level(ui, inside, flush_share, text("flush at {}", "{} 时刷写", format_size(tank.flush_size)),
             total > tank.flush_size ? colors.text : colors.muted);
  if (is_overfull)
    draw_level(ui, inside, real(tank.blocking_size) / extent,
               text("refuses writes at {}", "{} 时拒绝写入", format_size(tank.blocking_size)), colors.danger);
  level.cut_top(inside.height * (1 - flush_share) + 3);
  if (tank.active + tank.frozen == 0) ui.write(level, Phrase{"empty", "空"}, kSmall, colors.faint, Align::center);
  draw_entries(ui, workspace, tank, level.inset(0, 1));
  if (tank.few.empty()) {
    ui.explain(area, "MemStore",
               text("Sorted edits in the server's memory. The region flushes when its memstores together pass {}; they "
                    "hold {}.",
                    "服务器内存中的有序数据。Region 的各 MemStore 合计超过 {} 时刷写；目前为 {}。",
                    format_size(tank.flush_size), format_size(total)));
  }
}

}  // namespace regionlab::gui
