// A region server's card, and the chips of its regions.
#include "gui/model/cluster/region_chips.h"
#include "gui/views/cluster/parts.h"

namespace regionlab::gui {
namespace {

constexpr float kWalTick = 7;
constexpr float kLargestPlainTile = 22;
constexpr Font kChipFont{Face::regular, 13};
constexpr Font kNarrowChipFont{Face::regular, 12};

void draw_session(Ui& ui, const NodeCard& card, const Rect& area) {
  const Palette& colors = ui.colors();
  const float radius = area.width / 2 - 2;
  const float thickness = std::max(radius / 3, 2.0F);
  ui.arc(area.center(), radius, colors.line, thickness);
  if (card.session) {
    const Color color = *card.session > 0.55F ? colors.good : *card.session > 0.25F ? colors.warning : colors.danger;
    ui.arc(area.center(), radius, color, thickness, 0, *card.session);
  } else {
    draw_icon(ui, Icon::cross, area.center(), radius * 1.1F, colors.danger);
  }
  ui.explain(area, Phrase{"ZooKeeper session", "ZooKeeper 会话"},
             Phrase{"The ring drains while the server is silent, and each heartbeat fills it again. Only when it is "
                    "empty does the cluster take the server for dead.",
                    "服务器沉默时圆环逐渐耗尽，每次心跳将其填满。只有圆环耗尽，集群才认定该服务器已宕机。"});
}

void draw_header(Ui& ui, const ServerCard& server, Rect row, bool compact) {
  const Palette& colors = ui.colors();
  const bool has_room_for_status = row.width > 130;  // the same for every card, however long its name
  ui.fill(row.cut_left(compact ? 3 : 4, compact ? 5 : 8).with_height(compact ? 12 : 17), colors.of(server.node), 2);
  draw_session(ui, server, row.cut_right(compact ? 15 : 24, compact ? 2 : 6));
  ui.write_next(row, server.name, compact ? kCaption : kTitle,
                server.health == Health::down ? colors.muted : colors.text);
  // "702 ops/s · p99 4 ms" gives up its end first.
  std::string_view status = server.status.text.in(ui.language());
  if (ui.width_of(status, kSmall) > row.width) status = status.substr(0, status.find(" · "));
  if (compact && (!has_room_for_status || ui.width_of(status, kSmall) > row.width)) return;
  row.y += compact ? 0 : 1.5F;
  ui.write(row, status, kSmall, colors.of(server.status.tone));
  if (status != server.status.text.in(ui.language()) || ui.width_of(status, kSmall) > row.width)
    ui.explain(row, server.name, server.status.text);
}

void draw_wal(Ui& ui, const WalStrip& wal, Rect row, std::int64_t longest) {
  const Palette& colors = ui.colors();
  ui.explain(row, Phrase{"Write-ahead log", "预写日志（WAL）"},
             Phrase{"Every edit is appended here, on HDFS, before it is acknowledged. The tall part is not yet in any "
                    "store file: after a crash it must be replayed.",
                    "每条写入先追加到 HDFS 上的这份日志，然后才确认。较高的部分尚未写入 HFile，崩溃后必须回放。"});
  ui.write_next(row, "WAL", kCaption, colors.muted);
  const Text label = wal.split    ? text("{:.0f}% split", "已切分 {:.0f}%", *wal.split * 100)
                     : wal.fenced ? Text{"fenced", "已隔离"}
                                  : Text::verbatim(format_size(wal.total.bytes));
  ui.write(row.cut_right(std::max(ui.width_of(label, kSmall), 50.0F), 4), label, kSmall,
           wal.fenced ? colors.warning : colors.muted, Align::right);

  const auto ticks = static_cast<std::size_t>(row.width / kWalTick);
  const float filled = std::ceil(real(ticks) * share_of(wal.total.bytes, longest));
  for (std::size_t tick = 0; tick < ticks; ++tick) {
    const float end = real(tick + 1) / std::max(filled, 1.0F);
    const bool is_written = real(tick) < filled;
    const bool needed = is_written && end > 1 - wal.unflushed;
    Color color = needed ? colors.wal : colors.wal.faded(0.35F);
    if (wal.split && end <= *wal.split) color = colors.accent;
    if (!is_written) color = colors.line.faded(0.6F);
    const float short_height = is_written ? 7 : 3;
    const float height = needed ? 14 : short_height;
    ui.fill(Rect{row.x + real(tick) * kWalTick, row.y, kWalTick - 2, row.height}.with_height(height), color, 1.5F);
  }
}

void draw_emptiness(const Ui& ui, const ServerCard& server, const Rect& room) {
  constexpr float kLine = 22;
  const auto fitting = static_cast<std::size_t>(std::max(room.height / kLine - 1, 0.0F));
  const std::size_t lines = std::min(server.departures.size(), fitting);
  Rect area = room.with_height(kLine * real(lines + 1));
  const Phrase title =
      lines > 0 ? Phrase{"Taken over by others", "已由其他服务器接管"} : Phrase{"no regions", "没有 Region"};
  ui.write(area.cut_top(kLine), title, kSmall, ui.colors().muted, Align::center);
  for (const Text& departure : std::span(server.departures).first(lines)) {
    ui.write(area.cut_top(kLine), departure, kChipFont, ui.colors().text, Align::center);
  }
}

// Oldest first, wider with size. A reference is hatched, as it holds no data.
void draw_files(const Ui& ui, const RegionChip& chip, Rect row) {
  const auto width_of = [&](const FileBlock& file) {
    return 8 + 26 * std::sqrt(real(file.size) / real(std::max<std::int64_t>(chip.flush_size, 1)));
  };
  float total = 0;
  for (const FileBlock& file : chip.files) total += width_of(file);
  const float squeeze = std::min(row.width / total, 1.0F);
  for (const FileBlock& file : chip.files) {
    Rect block = row.cut_left(width_of(file) * squeeze);
    block.cut_right(std::min(3.0F, block.width / 3));
    if (file.reference) {
      ui.hatch(block, ui.colors().reference, 5);
      ui.outline(block, ui.colors().reference, 2);
    } else {
      ui.fill(block, ui.colors().store_file, 2.5F);
    }
  }
}

float level_of(const RegionChip& chip) { return chip.progress.value_or(share_of(chip.memstore, chip.flush_size)); }

Color level_color(const Ui& ui, const RegionChip& chip) {
  if (chip.progress) return ui.colors().wal;
  return chip.status.tone == Tone::danger ? ui.colors().danger : ui.colors().memstore;
}

void draw_name(const Ui& ui, const RegionChip& chip, Rect& row, Font font) {
  const bool lit = chip.state == RegionChip::State::serving || chip.state == RegionChip::State::changing;
  const Text range = short_range(chip.info);
  const Color ink = lit ? ui.colors().text : ui.colors().muted;
  if (range.empty()) return ui.write_next(row, chip.info.table, font, ink);
  // The keys tell regions apart, so it is the table's name that gives way.
  const float room = row.width - ui.width_of(range, font) - 5;
  if (room >= std::min(ui.width_of(chip.info.table, font), 52.0F))
    row.cut_left(ui.write({row.x, row.y, room, row.height}, chip.info.table, font, ui.colors().muted), 5);
  ui.write_next(row, range, font, ink);
}

void draw_full_chip(const Ui& ui, const RegionChip& chip, const Rect& area) {
  const Palette& colors = ui.colors();
  const bool narrow = area.width < 170;
  Rect inside = area.inset(narrow ? 7 : 10, std::max((area.height - 38) / 2, 3.0F));
  Rect title = inside.cut_top(inside.height / 2);
  const bool shows_data = chip.state == RegionChip::State::serving;
  draw_name(ui, chip, title, narrow ? kNarrowChipFont : kChipFont);
  if (!shows_data) {
    ui.write(inside, chip.status.text, narrow ? kNarrowChipFont : kSmall, colors.of(chip.status.tone));
    if (chip.progress) ui.meter({inside.x, area.bottom() - 6, inside.width, 3}, *chip.progress, colors.wal);
    return;
  }
  const bool calm = chip.status.text.empty();
  const Text note = !calm || chip.requests_per_second < 0.5
                        ? chip.status.text
                        : text("{}/s", "{}/秒", format_count(std::llround(chip.requests_per_second)));
  const Color ink = calm ? colors.faint : colors.of(chip.status.tone);
  if (ui.width_of(note, kSmall) <= title.width) {
    ui.write(title, note, kSmall, ink, Align::right);
  } else if (!calm) {
    draw_icon(ui, icon_of(chip.status.tone), inside.cut_right(11, 4).center(), 12, ink);
  }
  Rect bars = inside.with_height(9);
  ui.meter(bars.cut_left(area.width * 0.38F, 8), level_of(chip), level_color(ui, chip));
  draw_files(ui, chip, bars);
}

void draw_row_chip(const Ui& ui, const RegionChip& chip, const Rect& area) {
  Rect row = area.inset(7, 0);
  const Rect gauge = row.cut_right(std::max(area.width * 0.2F - 10, 12.0F), 4);
  if (chip.state == RegionChip::State::serving || chip.progress) {
    ui.meter(gauge.with_height(7), level_of(chip), level_color(ui, chip));
  } else {
    draw_icon(ui, icon_of(chip.status.tone), {gauge.right() - 5, gauge.center().y}, 11,
              ui.colors().of(chip.status.tone));
  }
  draw_name(ui, chip, row, kNarrowChipFont);
}

void draw_tile(const Ui& ui, const RegionChip& chip, const Rect& area) {
  if (chip.state == RegionChip::State::serving || chip.progress) {
    Rect tank = area;
    ui.fill(tank, level_color(ui, chip).faded(0.25F), radius_of_chip(area));
    ui.fill(tank.cut_bottom(area.height * level_of(chip)), level_color(ui, chip), radius_of_chip(area));
  } else if (area.width < 8) {
    ui.fill(area, ui.colors().of(chip.status.tone));
  } else {
    draw_icon(ui, icon_of(chip.status.tone), area.center(), area.width * 0.8F, ui.colors().of(chip.status.tone));
  }
}

}  // namespace

float radius_of_chip(const Rect& area) { return area.height < 8 ? 0 : std::min(area.height / 6, 7.0F); }

void draw_server_card(Ui& ui, const ServerCard& server, const CardLayout& layout, bool compact,
                      std::int64_t longest_wal) {
  const Palette& colors = ui.colors();
  if (server.health == Health::up) {
    ui.fill(layout.card, colors.card, kCardRadius);
  } else {
    const Color alarm = colors.of(server.status.tone);
    ui.fill(layout.card, alarm.faded(0.06F), kCardRadius);
    ui.dashed_outline(layout.card, alarm, kCardRadius);
  }
  draw_header(ui, server, layout.header, compact);
  if (compact) return;
  draw_wal(ui, server.wal, layout.wal, longest_wal);
  if (server.regions.empty()) draw_emptiness(ui, server, layout.card.inset(11, 36));
}

bool add_plain_tiles(const Ui& ui, const RegionChip& chip, const Rect& area, std::vector<Tile>& tiles) {
  if (area.height > kLargestPlainTile || chip.state != RegionChip::State::serving) return false;
  const Color color = level_color(ui, chip);
  Rect tank = area;
  tiles.push_back({tank.cut_bottom(area.height * level_of(chip)), color});
  tiles.push_back({tank, color.faded(0.25F)});
  return true;
}

void draw_region_chip(Ui& ui, const RegionChip& chip, const Rect& area, ChipSize size) {
  const float radius = radius_of_chip(area);
  const bool absent = chip.state == RegionChip::State::offline || chip.state == RegionChip::State::stale;
  ui.fill(area, absent ? ui.colors().card : ui.colors().well, radius);
  if (chip.state == RegionChip::State::changing) ui.outline(area, ui.colors().of(chip.status.tone), radius, 1.5F);
  switch (size) {
    case ChipSize::full: return draw_full_chip(ui, chip, area);
    case ChipSize::row: return draw_row_chip(ui, chip, area);
    case ChipSize::tile: return draw_tile(ui, chip, area);
  }
}

}  // namespace regionlab::gui
