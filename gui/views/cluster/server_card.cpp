// A region server's card: its name, its session and its WAL.
#include "gui/views/cluster/parts.h"

namespace regionlab::gui {
namespace {

constexpr float kWalTick = 7;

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
    // "events 5555–7fff  →  rs3" keeps its end.
    const std::string_view words = departure.in(ui.language());
    const std::size_t arrow = words.rfind("→");
    Rect row = area.cut_top(kLine);
    row = Rect::around(row.center(), std::min(ui.width_of(words, kChipFont) + 2, row.width), row.height);
    ui.write_last(row, words.substr(arrow), kChipFont, ui.colors().text, 0);
    ui.write(row, words.substr(0, arrow), kChipFont, ui.colors().text);
  }
}

}  // namespace

float radius_of_card(CardSize size) { return size == CardSize::tiny ? 4 : kCardRadius; }

void draw_server_card(Ui& ui, const ServerCard& server, const CardLayout& layout, CardSize size,
                      std::int64_t longest_wal) {
  const Palette& colors = ui.colors();
  if (server.health == Health::up) {
    ui.fill(layout.card, colors.card, radius_of_card(size));
  } else {
    const Color alarm = colors.of(server.status.tone);
    ui.fill(layout.card, alarm.faded(size == CardSize::tiny ? 0.2F : 0.06F), radius_of_card(size));
    ui.dashed_outline(layout.card, alarm, radius_of_card(size));
  }
  if (size == CardSize::tiny) {
    const Color ink = server.health == Health::up ? colors.muted : colors.text;
    ui.write(layout.header.inset(-2, 0), server.name, {Face::bold, 11}, ink, Align::center);
    return;
  }
  draw_header(ui, server, layout.header, size == CardSize::compact);
  if (size == CardSize::compact) return;
  draw_wal(ui, server.wal, layout.wal, longest_wal);
  if (server.regions.empty()) draw_emptiness(ui, server, layout.card.inset(11, 36));
}

}  // namespace regionlab::gui
