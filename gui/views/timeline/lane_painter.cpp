#include "gui/views/timeline/lane_painter.h"

#include "gui/model/panels/event_list.h"
#include "gui/views/charts/chart_parts.h"
#include "gui/views/view.h"

namespace regionlab::gui {
namespace {

constexpr float kLanePadding = 3;
constexpr float kLaneGap = 3;

}  // namespace

Color color_of(Work work, const Palette& colors) {
  const std::array by_work{colors.danger, colors.warning, colors.recovery,  colors.flush,  colors.compaction,
                           colors.split,  colors.region,  colors.procedure, colors.request};
  return by_work[static_cast<std::size_t>(work)];
}

Selection selection_of(const Span& span, const Journal& journal) {
  return span.name.en.empty() ? Selection(SelectedProcedure{procedure_id(journal.event(span.began))}) : span.began;
}

LanePainter::LanePainter(Ui& ui, Workspace& workspace, std::span<const LaneLayout> lanes, const TimeScale& scale,
                         float height)
    : ui_(ui), workspace_(workspace), lanes_(lanes), scale_(scale) {
  float rows = 0;
  for (const LaneLayout& lane : lanes) rows += real(std::max(lane.rows.size(), 1UZ));
  const float spare = height - real(lanes.size()) * (2 * kLanePadding + kLaneGap);
  row_height_ = std::clamp(std::floor(spare / std::max(rows, 1.0F)), 18.0F, 34.0F);
}

float LanePainter::height_of(const LaneLayout& lane) const {
  return real(std::max(lane.rows.size(), 1UZ)) * row_height_ + 2 * kLanePadding;
}

float LanePainter::height() const {
  float sum = -kLaneGap;
  for (const LaneLayout& lane : lanes_) sum += height_of(lane) + kLaneGap;
  return sum;
}

const SpanMark* LanePainter::draw(Rect area) {
  area.height = height();
  for (const LaneLayout& lane : lanes_) {
    const Rect strip = area.cut_top(height_of(lane), kLaneGap);
    if (!ui_.is_in_sight(strip)) continue;
    const bool is_selected = lane.node && workspace_.selection == Selection(lane.node);
    ui_.fill(strip, is_selected ? ui_.colors().accent.faded(0.14F) : ui_.colors().card.faded(0.6F), 6);
    draw_name(lane.node, strip, lane.rows.empty() ? 0 : ui_.width_of(name_of(lane.rows.front().track), kTiny));
    Rect rows = strip.inset(0, kLanePadding);
    for (const LaneRow& row : lane.rows) {
      const Rect place = rows.cut_top(row_height_);
      if (&row == lane.rows.data() || (&row - 1)->track != row.track)
        ui_.write({place.x + 84, place.y, kGutter - 92, place.height}, name_of(row.track), kTiny, ui_.colors().muted,
                  Align::right);
      draw_row(row, place);
    }
  }
  return pointed_;
}

void LanePainter::draw_name(NodeId node, Rect lane, float track_width) const {
  const Text name = node ? Text::verbatim(label_of(workspace_.furthest().world(), node)) : Text{"cluster", "集群"};
  ui_.name("lane-of/" + name.en, lane);
  Rect gutter = lane.cut_left(kGutter - 4);
  if (node) select_on_click(ui_, workspace_, ui_.touch("lane/" + name.en, gutter), node);
  gutter = gutter.inset(0, kLanePadding);
  gutter.cut_left(4);
  const bool is_server = node && role_of(node) == Role::server;
  ui_.fill(gutter.cut_left(3, 7), is_server ? ui_.colors().of(node) : ui_.colors().faint, 1.5F);
  ui_.write(gutter.cut_left(gutter.width - track_width - 10).cut_top(row_height_), name, {Face::bold, 13},
            ui_.colors().text);
}

void LanePainter::draw_row(const LaneRow& row, const Rect& area) {
  // The name of the track says what a small flush is, but not what a small fault is.
  const bool is_named = row.track != Track::flushes && row.track != Track::compactions && row.track != Track::retries;
  const float end = scale_.left + scale_.width;
  float taken = scale_.left;
  for (const SpanMark& mark : row.marks) {
    const float left = std::min(mark.left, end - (mark.right - mark.left));
    const Rect place = Rect{left, area.y, mark.right - mark.left, area.height}.inset(0, row_height_ > 24 ? 3 : 1.5F);
    const float next = &mark == &row.marks.back() ? end : (&mark + 1)->left;
    draw_mark(mark, place);
    const Rect free = is_named ? Rect{taken, place.y, next - taken, place.height} : place;
    taken = mark.count == 1 ? draw_title(*mark.span, place, free) : place.right();
    if (place.inset(-1.5F).contains(ui_.mouse())) pointed_ = &mark;
  }
}

void LanePainter::draw_mark(const SpanMark& mark, const Rect& area) const {
  const Palette& colors = ui_.colors();
  const Span& span = *mark.span;
  const Color color = color_of(span.work, colors);
  const Rect box{area.x, area.y, area.width - (area.width > 6 ? 1.0F : 0.0F), area.height};
  if (mark.count > 1) {
    ui_.fill(box, color.faded(0.16F), 4);
    ui_.outline(box, color, 4);
    ui_.write(box, mark.count < 1000 ? std::to_string(mark.count) : "1k+", {Face::bold, 10.5F}, colors.text,
              Align::center);
    return;
  }
  ui_.fill(box, box.width > 8 ? colors.panel.mixed(color, 0.4F) : color, std::min(box.width / 2, 3.0F));
  ui_.fill({box.x, box.y, 2, box.height}, color, 1);
  if (span.work == Work::fault || span.work == Work::stall) ui_.hatch(box, color.faded(0.25F));
  if (span.cut_short) draw_icon(ui_, Icon::cross, box.at(1, 0.5F), 12, colors.danger);
  const bool is_selected = workspace_.selection == selection_of(span, workspace_.furthest().journal()) ||
                           (span.ended != 0 && workspace_.selection == Selection(span.ended));
  if (is_selected) ui_.outline(box.inset(-1.5F), colors.text, 4, 1.5F);
}

float LanePainter::draw_title(const Span& span, const Rect& box, const Rect& free) const {
  constexpr float kLeastRoom = 30;
  const Rect inside = box.inset(5, 0);
  // The playhead would strike a label through.
  const float playhead = scale_.x_of(workspace_.player().playhead());
  const float end = playhead > box.right() + kLeastRoom ? std::min(playhead, free.right()) : free.right();
  const Rect after{box.right() + 4, box.y, end - box.right() - 8, box.height};
  const Rect before{free.x + 6, box.y, box.x - free.x - 10, box.height};
  if (std::max({inside.width, after.width, before.width}) < kLeastRoom) return box.right();
  const Text title = title_of(span, workspace_.furthest().journal());
  const float width = ui_.width_of(title, kTiny);
  const bool fits_inside = inside.width >= std::min({width, 96.0F, std::max(after.width, before.width)});
  const bool may_go_before = free.x == scale_.left;  // after another span, it could be taken for that one's
  const float rival = may_go_before ? before.width : std::max(inside.width, kLeastRoom);
  if (!fits_inside && after.width >= std::min(width, rival))
    return after.x + ui_.write(after, title, kTiny, ui_.colors().muted);
  if (!fits_inside && may_go_before) {
    ui_.write(before, title, kTiny, ui_.colors().muted, Align::right);
  } else if (fits_inside || inside.width >= kLeastRoom) {
    const bool is_cut = width > inside.width && inside.width < 130 && !span.name.en.empty();
    ui_.write(inside, is_cut ? Words(span.name) : title, kTiny, ui_.colors().text);
  }
  return box.right();
}

}  // namespace regionlab::gui
