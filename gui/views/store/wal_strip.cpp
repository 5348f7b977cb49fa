#include "gui/views/store/wal_strip.h"

#include <fmt/format.h>

#include "engine/server/region.h"
#include "gui/model/data/cell_words.h"

namespace regionlab::gui {
namespace {

constexpr float kTickPitch = 5;
constexpr float kFlushedStrength = 0.38F;

void write_key(const Ui& ui, Rect& row, const Text& words, Color color, bool is_hollow) {
  if (ui.width_of(words, kSmall) + 16 > row.width) return;
  ui.write_last(row, words, kSmall, ui.colors().muted, 5);
  const Rect swatch = row.cut_right(7, 14).with_height(11);
  is_hollow ? ui.outline(swatch, color, 1.5F) : ui.fill(swatch, color, 1.5F);
}

// In each tick the region's share stands on the bottom, and other regions' on top.
void draw_ticks(const Ui& ui, const WalTicks& strip, const Rect& area) {
  const Palette& colors = ui.colors();
  const float pitch = std::clamp(std::floor(area.width / real(std::max<std::size_t>(strip.ticks.size(), 1))),
                                 kTickPitch, 2 * kTickPitch);
  float x = area.x;
  for (const WalTicks::Tick& tick : strip.ticks) {
    Rect bar{x, area.y, pitch - 2, area.height};
    x += pitch;
    if (tick.starts_file) ui.fill({bar.x - 1.5F, area.y - 3, 1, area.height + 6}, colors.muted);
    const auto height_of = [&](std::int64_t edits) {
      return edits == 0 ? 0 : std::max(area.height * share_of(edits, tick.edits), 3.0F);
    };
    if (tick.unflushed > 0) ui.fill(bar.cut_bottom(height_of(tick.unflushed)), colors.wal);
    if (tick.flushed > 0) ui.fill(bar.cut_bottom(height_of(tick.flushed)), colors.wal.faded(kFlushedStrength));
    if (tick.flushed + tick.unflushed < tick.edits) ui.fill(bar, colors.line.faded(0.7F));
  }
}

// The newest stand at the right. Older ones shrink to their numbers when room runs out.
void draw_few(Ui& ui, const WalTicks& strip, Rect area) {
  const Palette& colors = ui.colors();
  const auto number_of = [](const WalTicks::Edit& edit) { return fmt::format("#{}", edit.sequence); };
  const auto words_of = [](const WalTicks::Edit& edit) { return edit.words.row + "  " + edit.words.change; };
  std::vector<float> widths;
  float spare = area.width;
  for (const WalTicks::Edit& edit : strip.few)
    spare -= widths.emplace_back(ui.width_of(number_of(edit), kTiny) + 14) + 4;
  for (std::size_t index = widths.size(); index-- > 0 && spare > 70;) {
    const float more = std::min({ui.width_of(words_of(strip.few[index]), kSmallCode) + 8, spare, 280.0F});
    widths[index] += more;
    spare -= more;
  }
  for (std::size_t index = 0; index < widths.size(); ++index) {
    const WalTicks::Edit& edit = strip.few[index];
    const Rect chip = area.cut_left(widths[index], 4);
    ui.name(fmt::format("wal-edit/{}", index), chip);
    if (!edit.flushed) ui.fill(chip, colors.wal.faded(0.24F), 4);
    ui.outline(chip, colors.wal.faded(edit.flushed ? kFlushedStrength : 1), 4);
    ui.explain(
        chip, words_of(edit),
        edit.words.more + Text::verbatim(edit.words.more.empty() ? "" : "\n") +
            (edit.flushed ? text("Edit {} of this region. A store file holds it now, so a recovery would skip it.",
                                 "该 Region 的第 {} 号修改。它已在 HFile 中，恢复时会被跳过。", edit.sequence)
                          : text("Edit {} of this region. No store file has it yet, so a recovery would replay it.",
                                 "该 Region 的第 {} 号修改。它还不在 HFile 中，恢复时会被回放。", edit.sequence)));
    Rect inside = chip.inset(6, 0);
    ui.write_next(inside, number_of(edit), kTiny, edit.flushed ? colors.faint : colors.muted, 7);
    if (inside.width > 20) ui.write(inside, words_of(edit), kSmallCode, edit.flushed ? colors.muted : colors.text);
  }
}

void draw_recovering(Ui& ui, Workspace& workspace, const RegionSight& sight, Rect heading, const Rect& track) {
  const Palette& colors = ui.colors();
  if (sight.region != nullptr && sight.region->phase == server::RegionPhase::replaying) {
    const server::ReplayProgress& replay = sight.region->replay;
    ui.write_next(heading, "recovered.edits", kSmallStrong, colors.text);
    ui.write(heading,
             text("{} of {} replayed", "已回放 {} / {}", format_size(replay.bytes), format_size(replay.total_bytes)),
             kSmall, colors.muted);
    return ui.fill(track.inset(3).left_share(share_of(replay.bytes, replay.total_bytes)), colors.wal, 3);
  }
  ui.write(heading, "WAL", kSmallStrong, colors.text);
  const bool is_recovering = std::ranges::any_of(workspace.cluster().recoveries, [&](const RecoveryProgress& recovery) {
    return !recovery.finished && std::ranges::contains(recovery.regions, sight.info.id);
  });
  if (!is_recovering) {
    ui.write(track.inset(10, 0), Phrase{"Only an open region writes to a WAL.", "只有在线的 Region 才会写 WAL。"},
             kSmall, colors.faint);
    return;
  }
  const Touch touch = ui.touch("wal-to-recovery", track);
  ui.write(track.inset(10, 0),
           Phrase{"Its edits wait in the dead server's WAL. See them in the Recovery view  →",
                  "它的修改还在宕机服务器的 WAL 里。到“恢复”视图查看  →"},
           kSmall, touch.hovered ? colors.text : colors.wal);
  if (touch.clicked) workspace.view = "recovery";
}

}  // namespace

void WalStripPanel::draw(Ui& ui, Workspace& workspace, const RegionSight& sight, Rect area) {
  const Palette& colors = ui.colors();
  ui.name("wal", area);
  Rect heading = area.cut_top(18, area.height > 45 ? 3 : 1);
  write_icon(ui, heading, Icon::wal, colors.wal);
  ui.fill(area, colors.well, 6);
  ui.outline(area, colors.line.faded(0.6F), 6);
  if (sight.region == nullptr || sight.region->phase < server::RegionPhase::open)
    return draw_recovering(ui, workspace, sight, heading, area);

  const World& world = workspace.run().world();
  work_in_slices(ui, workspace, [&] { return index_.work(world, sight, workspace.history()); });
  const Rect track = area.inset(4, 3);
  const WalTicks strip = index_.ticks(world, sight, static_cast<std::size_t>(track.width / kTickPitch));
  ui.write_next(heading, text("WAL of {}", "{} 的 WAL", name_of(sight.server)), kSmallStrong, colors.text);
  ui.write_next(heading, count_files(strip.files) + Text::verbatim(" · " + format_size(strip.bytes)), kSmall,
                colors.muted);
  if (strip.unflushed > 0)
    write_key(ui, heading, text("{} not yet flushed", "{} 条尚未刷写", format_count(strip.unflushed)), colors.wal,
              false);
  if (strip.flushed > 0)
    write_key(ui, heading, text("{} flushed", "{} 条已刷写", format_count(strip.flushed)),
              colors.wal.faded(kFlushedStrength), !strip.few.empty());
  if (!strip.few.empty()) return draw_few(ui, strip, track);

  if (strip.flushed + strip.unflushed == 0) {
    ui.write(track.inset(6, 0),
             sight.region->durability == Durability::skip_wal
                 ? Phrase{"This table has SKIP_WAL: none of its edits are logged.",
                          "该表设置了 SKIP_WAL，它的修改都不写入 WAL。"}
                 : Phrase{"It holds no edit of this region.", "其中没有这个 Region 的修改。"},
             kSmall, colors.faint);
    return;
  }
  if (strip.edits > strip.flushed + strip.unflushed)
    write_key(ui, heading, {"other regions", "其他 Region"}, colors.line, false);
  draw_ticks(ui, strip, track.inset(2, 1));
  ui.explain(
      area, text("WAL of {}", "{} 的 WAL", name_of(sight.server)),
      text("{}, oldest at the left. All regions of a server share one log. A file of it can go once every edit in it "
           "has been flushed.",
           "共 {}，越靠左越旧。一台服务器的所有 Region 共用一份日志；某个文件中的修改全部刷写后，该文件才能清理。",
           count_edits(strip.edits)));
}

}  // namespace regionlab::gui
