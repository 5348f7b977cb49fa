#include "gui/frame/gallery_cards.h"

#include "gui/frame/offers.h"
#include "gui/frame/shortcuts.h"
#include "gui/toolkit/controls.h"

namespace regionlab::gui {
namespace {

constexpr float kCardGap = 12;
constexpr float kCardHeight = 158;
constexpr float kBareCardHeight = 122;  // with no summary
constexpr float kNarrowestCard = 236;
constexpr Font kCardTitle{Face::bold, 15};

struct Emblem {
  Icon icon;
  Color color;
};

// A scenario has that of the view that it opens with.
Emblem emblem_of(const Exhibit& exhibit, const Palette& colors) {
  if (exhibit.is_lesson) return {icon_of_room(exhibit.room), colors.accent};
  if (exhibit.view == "recovery") return {Icon::wal, colors.wal};
  if (exhibit.view == "store") return {Icon::store_file, colors.store_file};
  if (exhibit.view == "keys") return {Icon::grid, colors.split};
  if (exhibit.view == "data") return {Icon::table, colors.memstore};
  if (exhibit.view == "messages") return {Icon::request, colors.request};
  if (exhibit.view == "timeline" || exhibit.view == "metrics") return {Icon::clock, colors.procedure};
  return {Icon::server, colors.request};
}

Touch draw_card(Ui& ui, std::string_view name, const Rect& card) {
  const Touch touch = ui.touch(name, card);
  ui.panel(card);
  if (touch.hovered) ui.outline(card, ui.colors().accent, kPanelRadius, 1.5F);
  return touch;
}

void draw_emblem(const Ui& ui, const Rect& place, Emblem emblem) {
  ui.fill(place, emblem.color.faded(0.16F), place.height / 4);
  draw_icon(ui, emblem.icon, place.center(), place.height * 0.52F, emblem.color);
}

void draw_exhibit(Ui& ui, Desk& desk, const Exhibit& exhibit, const Rect& card) {
  const Palette& colors = ui.colors();
  const Touch touch = draw_card(ui, (exhibit.is_lesson ? "lesson/" : "scenario/") + exhibit.name, card);
  if (touch.clicked) desk.departure = departure_to(exhibit);
  if (!ui.is_in_sight(card)) return;
  ui.tooltip(touch, exhibit.title, exhibit.summary);
  Rect inside = card.inset(14, 12);
  Rect top = inside.cut_top(24, 8);
  draw_emblem(ui, top.cut_left(24, 8), emblem_of(exhibit, colors));
  ui.write_last(top, exhibit.standing.text, kSmall, colors.of(exhibit.standing.tone), 5);
  if (exhibit.done == 1) draw_icon(ui, Icon::check, top.cut_right(12, 4).center(), 12, colors.good);
  ui.write(top, exhibit.heading, kCaption, colors.muted);

  const std::size_t lines = std::min<std::size_t>(ui.wrap(exhibit.title, kCardTitle, inside.width).size(), 3);
  ui.write_clamped(inside.cut_top(kCardTitle.line_height() * real(lines) + 1, 3), exhibit.title, kCardTitle,
                   colors.text);
  ui.write_clamped(inside, exhibit.summary, kProse, colors.muted);
  if (exhibit.done > 0 && exhibit.done < 1) ui.meter(card.inset(14, 5).cut_bottom(3), exhibit.done, colors.accent);
}

void draw_way_of_a_write(Ui& ui, const Rect& area) {
  const Palette& colors = ui.colors();
  const std::pair<Emblem, Phrase> stations[] = {{{Icon::clients, colors.request}, {"Client", "客户端"}},
                                                {{Icon::wal, colors.wal}, {"WAL", "WAL"}},
                                                {{Icon::memstore, colors.memstore}, {"Memstore", "MemStore"}},
                                                {{Icon::store_file, colors.store_file}, {"Store file", "HFile"}}};
  constexpr float kSide = 56;
  for (std::size_t index = 0; index < std::size(stations); ++index) {
    Rect column = area.column(index, std::size(stations), 0).with_height(kSide + 30);
    const Rect place = Rect::around(column.cut_top(kSide, 8).center(), kSide, kSide);
    draw_emblem(ui, place, stations[index].first);
    ui.write(column, stations[index].second, kProse, colors.muted, Align::center);
    const Point left = place.at(0, 0.5F);
    if (index > 0) ui.arrow(left - Point{column.width - kSide - 7, 0}, left - Point{7, 0}, colors.faint);
  }
}

}  // namespace

Icon icon_of_room(std::string_view room) {
  constexpr std::pair<std::string_view, Icon> kIcons[] = {{"scenario", Icon::play},
                                                          {"myth", Icon::eye},
                                                          {"challenge", Icon::flag},
                                                          {"drill", Icon::bolt},
                                                          {"interview", Icon::star}};
  const auto* found = std::ranges::find(kIcons, room, &std::pair<std::string_view, Icon>::first);
  return found == std::end(kIcons) ? Icon::book : found->second;
}

void draw_exhibits(Ui& ui, Desk& desk, Words title, std::span<const Exhibit> exhibits, Rect& area) {
  if (!title.phrase.en.empty()) ui.write(area.cut_top(30, 6).inset(2, 0), title, kTitle, ui.colors().text);
  const auto columns =
      std::clamp<std::size_t>(static_cast<std::size_t>((area.width + kCardGap) / (kNarrowestCard + kCardGap)), 1, 4);
  const bool are_bare = std::ranges::all_of(exhibits, [](const Exhibit& exhibit) { return exhibit.summary.empty(); });
  Rect row;
  for (std::size_t index = 0; index < exhibits.size(); ++index) {
    if (index % columns == 0) row = area.cut_top(are_bare ? kBareCardHeight : kCardHeight, kCardGap);
    draw_exhibit(ui, desk, exhibits[index], row.column(index % columns, columns, kCardGap));
  }
  area.cut_top(6);
}

void draw_hero(Ui& ui, Desk& desk, const std::optional<Exhibit>& lesson, Rect& area) {
  const Palette& colors = ui.colors();
  const Rect hero = area.cut_top(216, kCardGap);
  ui.fill(hero, colors.panel.mixed(colors.accent, 0.09F), kPanelRadius);
  Rect inside = hero.inset(28, 24);
  draw_way_of_a_write(ui, inside.cut_right(std::min(inside.width * 0.42F, 440.0F), 24));
  ui.write(inside.cut_top(38, 4), Phrase{"A flight simulator for HBase", "HBase 飞行模拟器"}, {Face::bold, 28},
           colors.text);
  Rect actions = inside.cut_bottom(42, 10);
  ui.write_clamped(
      inside,
      Phrase{"A whole cluster runs in this window, and really stores its rows. Load it, break it, rewind it, "
             "and ask it why.",
             "一个完整的集群就运行在这个窗口里，数据都是真实存储的。给它加压、注入故障、倒回重来，再追问为什么。"},
      {Face::regular, 15}, colors.muted);
  if (!lesson) return;
  const Text label = lesson->done > 0 ? text("Continue: {}", "继续：{}", lesson->heading)
                                      : text("Start {}", "开始{}", lesson->heading);
  const Button start{.label = label, .primary = true, .lead = Icon::play};
  if (ui.button("next-lesson", actions.cut_left(ui.width_of(start) + 20, 14), start))
    desk.departure = departure_to(*lesson);
  ui.write(actions, lesson->title, kCardTitle, colors.text);
}

void draw_other_ways(Ui& ui, Desk& desk, Rect& area) {
  const Palette& colors = ui.colors();
  const Rect row = area.cut_top(84, kCardGap + 6);
  const auto way = [&](std::size_t index, std::string_view name, Emblem emblem, Phrase title, Phrase summary) {
    const Rect card = row.column(index, 3, kCardGap);
    const Touch touch = draw_card(ui, name, card);
    Rect inside = card.inset(14, 12);
    draw_emblem(ui, inside.cut_left(40, 14).with_height(40), emblem);
    ui.write(inside.cut_top(22), title, kCardTitle, colors.text);
    ui.write_clamped(inside, summary, kProse, colors.muted);
    return touch.clicked;
  };
  if (way(0, "way/sandbox", {Icon::sliders, colors.memstore}, {"Build your own", "自己搭建"},
          {"Start from an empty cluster. Add servers, tables, load and faults.",
           "从空集群开始，添加服务器、表、负载和故障。"}))
    offer_of("new", ui, desk).act();
  if (way(1, "way/interview", {Icon::star, colors.wal}, {"Practise for an interview", "面试练习"},
          {"Answer aloud, and then watch the proof run.", "先口头作答，再观看实验验证。"}))
    desk.departure = ToInterview{};
  if (way(2, "way/file", {Icon::folder, colors.store_file}, {"Open a file", "打开文件"},
          {"A scenario, a recording or a lesson. Or drop it on this window.",
           "场景、录制文件或课程，也可以直接拖入窗口。"}))
    desk.errand = Errand::open;
}

}  // namespace regionlab::gui
