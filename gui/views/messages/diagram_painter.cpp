#include "gui/views/messages/diagram_painter.h"

#include <fmt/format.h>

#include "gui/model/panels/event_list.h"
#include "gui/views/charts/chart_parts.h"

namespace regionlab::gui {
namespace {

using Part = Lifeline::Part;

constexpr float kNarrowestWithMeanings = 860;
constexpr Font kLabel{Face::regular, 12.5F};

Icon icon_of(const Lifeline& lifeline) {
  if (lifeline.part == Part::wal) return Icon::wal;
  if (lifeline.part == Part::memstore) return Icon::memstore;
  switch (role_of(lifeline.node)) {
    case Role::server: return Icon::server;
    case Role::master: return Icon::master;
    case Role::coordinator: return Icon::coordinator;
    case Role::datanode:
    case Role::namenode: return Icon::storage;
    default: return Icon::clients;
  }
}

}  // namespace

DiagramPainter::DiagramPainter(Ui& ui, const Workspace& workspace, const Diagram& diagram, bool is_of_request,
                               Rect area)
    : ui_(ui), workspace_(workspace), diagram_(diagram), is_of_request_(is_of_request) {
  Rect columns = area;
  times_ = columns.cut_left(62, 4);
  if (is_of_request && area.width >= std::max(kNarrowestWithMeanings, 130 * real(diagram.lifelines.size())))
    meanings_ = columns.cut_right(area.width * 0.34F, 10);
  lanes_ = columns;
  heads_ = area.cut_top(26, 4);
  rows_ = area;
}

float DiagramPainter::x_of(const Lifeline& lifeline) const {
  return std::round(lanes_.column(diagram_.column_of(lifeline), diagram_.lifelines.size(), 0).center().x);
}

Color DiagramPainter::color_of(const Lifeline& lifeline) const {
  const Palette& colors = ui_.colors();
  if (lifeline.part == Part::wal) return colors.wal;
  if (lifeline.part == Part::memstore) return colors.memstore;
  const bool is_one_server = role_of(lifeline.node) == Role::server && lifeline.part == Part::process;
  return is_one_server ? colors.of(lifeline.node) : colors.muted;
}

Text DiagramPainter::name_of(const Lifeline& lifeline) const {
  switch (lifeline.part) {
    case Part::process: return Text::verbatim(regionlab::label_of(workspace_.furthest().world(), lifeline.node));
    case Part::memstore: return {"memstore", "MemStore"};
    case Part::wal: return Text::verbatim("WAL");
    case Part::others: break;
  }
  return role_of(lifeline.node) == Role::coordinator ? Text::verbatim("ZooKeeper") : Text{"others", "其余"};
}

Text DiagramPainter::label_of(const DiagramRow& row) const {
  const Text label = row.label.empty() ? wording_of(workspace_.furthest().journal().event(row.event)) : row.label;
  return row.count > 1 ? text("{1} × {0}", "{1} × {0}", label, format_count(count_of(row.count))) : label;
}

void DiagramPainter::draw_lifelines() {
  const auto& lifelines = diagram_.lifelines;
  const float pitch = lanes_.width / real(lifelines.size());
  for (const Lifeline& lifeline : lifelines) {
    // A server's memstore and WAL are inside it.
    const auto inner = std::ranges::count_if(lifelines, [&](const Lifeline& other) {
      return other.node == lifeline.node && (other.part == Part::memstore || other.part == Part::wal);
    });
    if (lifeline.part == Part::process && inner > 0) {
      const Rect box{x_of(lifeline) - pitch / 2, heads_.y - 3, pitch * real(inner + 1), rows_.bottom() - heads_.y + 3};
      ui_.fill(box, color_of(lifeline).faded(0.07F), 8);
    }
  }
  for (const Lifeline& lifeline : lifelines) {
    const Text name = name_of(lifeline);
    const float x = x_of(lifeline);
    const float text = ui_.width_of(name, kCaption);
    const bool has_icon = text + 32 < pitch;
    Rect head =
        Rect::around({x, heads_.center().y}, std::min(text + (has_icon ? 36.0F : 12.0F), pitch - 3), heads_.height);
    ui_.fill({x - 0.5F, heads_.bottom(), 1.5F, rows_.bottom() - heads_.bottom()}, color_of(lifeline).faded(0.4F));
    ui_.fill(head, ui_.colors().card.mixed(color_of(lifeline), 0.16F), kControlRadius);
    ui_.name("lifeline/" + name.en, head);
    head = head.inset(has_icon ? 6 : 1, 0);
    if (has_icon) draw_icon(ui_, icon_of(lifeline), head.cut_left(16, 2).center(), 14, color_of(lifeline));
    ui_.write(head, name, kCaption, ui_.colors().text, Align::center);
  }
}

const DiagramRow* DiagramPainter::draw(bool reveal) {
  const auto& rows = diagram_.rows;
  const float row_height = std::clamp(std::floor(rows_.height / real(rows.size())), 23.0F, 46.0F);
  const auto in_sight = static_cast<std::size_t>(rows_.height / row_height);
  const auto past = static_cast<std::size_t>(
      std::ranges::upper_bound(rows, workspace_.run().now(), {}, [](const auto& row) { return row.time.from; }) -
      rows.begin());
  draw_lifelines();

  // A story that is over is read from its beginning.
  const bool is_over =
      workspace_.run().now() > diagram_.time().to && (is_of_request_ || diagram_.outcome.tone != Tone::warning);
  const std::size_t last = is_over ? 0 : std::min(past + in_sight / 4, rows.size());
  const Rect list{rows_.x, rows_.y, rows_.width + kScrollBar, rows_.height};
  const VisibleRows visible =
      ui_.begin_list("messages", list, rows.size(), row_height, reveal ? std::optional(last) : std::nullopt);
  const DiagramRow* clicked = nullptr;
  for (std::size_t index = visible.first; index < visible.end; ++index) {
    Rect area = visible.row(index);
    area.width = rows_.width;
    if (draw_row(index, area)) clicked = &rows[index];
    if (index == past && index > 0) {
      ui_.fill({area.x, area.y, lanes_.right() - area.x, 1}, ui_.colors().accent.faded(0.7F));
      ui_.polygon({{area.x, area.y - 4}, {area.x + 6, area.y + 0.5F}, {area.x, area.y + 5}}, ui_.colors().accent);
    }
  }
  ui_.end_list();
  return clicked;
}

bool DiagramPainter::draw_row(std::size_t index, const Rect& area) {
  const DiagramRow& row = diagram_.rows[index];
  const Touch touch = ui_.touch(fmt::format("message/{}", index), area);
  const bool is_selected = row.event != 0 && workspace_.selection == Selection(row.event);
  if (touch.hovered || is_selected) ui_.fill(area, ui_.colors().text.faded(is_selected ? 0.09F : 0.05F), 5);
  const float strength = row.time.from <= workspace_.run().now() ? 1 : 0.5F;

  const auto time_of = [&](std::size_t nth) {
    const Duration at = diagram_.rows[nth].time.from;
    return is_of_request_ ? Text::verbatim(format_duration(at - diagram_.rows.front().time.from)) : format_clock(at);
  };
  if (const Text time = time_of(index); index == 0 || time != time_of(index - 1))
    ui_.write({times_.x, area.y, times_.width, area.height}, time, kTiny, ui_.colors().muted.faded(strength),
              Align::right);
  row.kind == DiagramRow::Kind::note ? draw_note(row, area, strength) : draw_arrow(row, area, strength);
  if (meanings_.width > 0) draw_meaning(index, area, strength);

  if (touch.rested) {
    Text body = text("At {} s", "{} 秒", format_clock(row.time.from, 6));
    if (row.time.to > row.time.from) {
      const Phrase what = row.count > 1 ? Phrase{"over", "前后共"} : Phrase{"on its way for", "途中用时"};
      body = body + text(", {} {}", "，{} {}", what, format_duration(row.time.to - row.time.from));
    }
    if (!row.meaning.en.empty()) body = body + text("\n{}", "\n{}", row.meaning);
    if (row.event != 0 && !row.label.empty())
      body = body + Text::verbatim("\n") + wording_of(workspace_.furthest().journal().event(row.event));
    ui_.tooltip(touch, label_of(row), body);
  }
  return touch.clicked;
}

void DiagramPainter::draw_arrow(const DiagramRow& row, const Rect& area, float strength) const {
  const Palette& colors = ui_.colors();
  const bool is_of_wal = row.from.part == Part::wal || row.to.part == Part::wal;
  Color color = is_of_wal ? colors.wal : row.to.part == Part::memstore ? colors.memstore : colors.request;
  if (row.kind == DiagramRow::Kind::chatter) color = colors.muted;
  if (row.tone == Tone::danger) color = colors.danger;
  color = color.faded(strength);

  const float y = std::round(area.center().y + 6);
  const Point from{x_of(row.from), y};
  Point to{x_of(row.to), y};
  if (row.from == row.to) to.x += 36;
  const float ahead = to.x > from.x ? 1 : -1;
  to.x -= ahead * (row.is_lost ? 20.0F : 2.0F);
  ui_.disc(from, 2.5F, color);
  if (row.kind == DiagramRow::Kind::reply) {
    ui_.dashed_line(from, to, color, 1.5F);
  } else {
    ui_.line({from, to - Point{ahead * 4, 0}}, color, 1.5F);
  }
  if (row.is_lost) {
    ui_.line({to + Point{-5, -5}, to + Point{5, 5}}, color, 2);
    ui_.line({to + Point{-5, 5}, to + Point{5, -5}}, color, 2);
  } else {
    ui_.arrow(to - Point{ahead * 9, 0}, to, color);
    if (row.kind == DiagramRow::Kind::chatter)
      ui_.arrow(from + Point{ahead * 11, 0}, from + Point{ahead * 2, 0}, color);
  }
  const Duration now = workspace_.run().now();
  if (row.count == 1 && now >= row.time.from && now < row.time.to) {
    const float share = share_of((now - row.time.from).nanos, (row.time.to - row.time.from).nanos);
    ui_.disc(between(from, to, share), 4.5F, color);
  }

  // At the sender's end, where the eye starts.
  const Text label = label_of(row);
  const float width = std::min(ui_.width_of(label, kLabel) + 2, lanes_.width);
  const float left = std::clamp(ahead > 0 ? from.x + 8 : from.x - 8 - width, lanes_.x, lanes_.right() - width);
  const Color ink = row.tone == Tone::danger                ? colors.danger
                    : row.kind == DiagramRow::Kind::message ? colors.text
                                                            : colors.muted;
  ui_.write({left, y - 17, width, 15}, label, kLabel, ink.faded(strength));
}

void DiagramPainter::draw_note(const DiagramRow& row, const Rect& area, float strength) const {
  const Palette& colors = ui_.colors();
  const Color color = row.tone == Tone::plain ? colors.muted : colors.of(row.tone);
  const Text label = label_of(row);
  const float width = std::min(ui_.width_of(label, kLabel) + 16, lanes_.width);
  const float x = x_of(row.from);
  const float left = std::clamp(x - width / 2, lanes_.x, lanes_.right() - width);
  const Rect box = Rect{left, area.y, width, area.height}.with_height(std::min(area.height - 4, 22.0F));
  ui_.fill(box, colors.panel.mixed(color, 0.2F * strength), 5);
  // A long note covers other lifelines too, so its own is marked.
  ui_.fill({x - 7, box.bottom(), 14, 2}, color_of(row.from).faded(strength), 1);
  ui_.write(box.inset(7, 0), label, kLabel, colors.text.faded(strength), Align::center);
}

void DiagramPainter::draw_meaning(std::size_t index, const Rect& area, float strength) const {
  constexpr Font kMeaning{Face::regular, 12};
  constexpr float kLine = 14;
  const auto& rows = diagram_.rows;
  const auto is_said = [&](std::size_t row) {
    const auto is_same = [&](const DiagramRow& earlier) { return earlier.meaning.en == rows[row].meaning.en; };
    return !rows[row].meaning.en.empty() && std::ranges::none_of(std::span(rows).first(row), is_same);
  };
  if (!is_said(index)) return;
  const Color color = ui_.colors().muted.faded(strength);
  const std::vector<std::string_view> lines = ui_.wrap(rows[index].meaning, kMeaning, meanings_.width);
  const bool has_room = area.height >= 2 * kLine || index + 1 == rows.size() || !is_said(index + 1);
  Rect line{meanings_.x, area.center().y - kLine / 2, meanings_.width, kLine};
  if (lines.size() != 2 || !has_room) {
    ui_.write(line, rows[index].meaning, kMeaning, color);
    return;
  }
  line.y = std::max(line.y - kLine / 2, area.y);
  for (const std::string_view text : lines) {
    ui_.write(line, text, kMeaning, color);
    line.y += kLine;
  }
}

}  // namespace regionlab::gui
