#include "gui/frame/gallery.h"

#include <fmt/format.h>

#include "base/strings.h"
#include "gui/frame/gallery_cards.h"
#include "gui/frame/offers.h"
#include "gui/toolkit/controls.h"

namespace regionlab::gui {
namespace {

constexpr float kWidestPage = 1480;

void draw_room(Ui& ui, Desk& desk, const Room& room, Rect& area) {
  Rect title = area.cut_top(40).inset(2, 3);
  const Button practise{
      .label = Phrase{"Start a practice session", "开始面试练习"}, .primary = true, .lead = Icon::play};
  if (room.name == "interview" && last_button(ui, "practise", title, practise)) desk.departure = ToInterview{};
  ui.write(title, room.title, {Face::bold, 24}, ui.colors().text);
  area.cut_top(ui.paragraph(area.inset(2, 0), room.purpose, kBody, ui.colors().muted), 14);
  for (const ExhibitRow& row : room.rows) draw_exhibits(ui, desk, row.title, row.exhibits, area);
}

}  // namespace

void Gallery::draw(Ui& ui, Desk& desk, const lesson::Progress& progress, Rect area) {
  if (!model_) {
    // What went well in the run is no news here.
    if (desk.workspace.notice && desk.workspace.notice->tone == Tone::good) desk.workspace.notice.reset();
    model_ = look_at_gallery(progress);
    searched_.clear();
  }
  area = Rect::around(area.center(), std::min(area.width, kWidestPage), area.height).inset(4, 0);
  area.cut_top(4);
  draw_rooms(ui, desk, area.cut_left(216, 16));

  const bool searches = !trim(words_).empty();
  const Rect shown = ui.begin_scrolling(searches ? "found" : "room-" + room_, area);
  Rect content{shown.x + 2, shown.y + 2, area.width - 16, kEndless};
  const auto room = std::ranges::find(model_->rooms, room_, &Room::name);
  if (searches) {
    for (const ExhibitRow& row : found_) draw_exhibits(ui, desk, row.title, row.exhibits, content);
    if (found_.empty()) {
      draw_empty_state(ui, area, Icon::search, Phrase{"Nothing matches", "没有匹配项"},
                       Phrase{"Try one word, such as split or WAL.", "试试只输入一个词，例如“分裂”或 WAL。"});
    }
  } else if (room != model_->rooms.end()) {
    draw_room(ui, desk, *room, content);
  } else {
    draw_welcome(ui, desk, content);
  }
  ui.end_scrolling(content.y - 12, ui.colors().backdrop);
}

void Gallery::draw_rooms(Ui& ui, Desk& desk, Rect area) {
  const Palette& colors = ui.colors();
  const bool entered = search_field(ui, kSearchField, area.cut_top(36, 10), words_, {Phrase{"Search", "搜索"}});
  if (std::exchange(searched_, words_) != words_) found_ = model_->search(words_);
  if (entered && !trim(words_).empty() && !found_.empty())
    desk.departure = departure_to(found_.front().exhibits.front());

  const auto draw_door = [&](const std::string& name, Icon icon, Words title, const std::string& count) {
    Rect row = area.cut_top(38, 2);
    const Touch touch = ui.touch("room/" + name, row);
    const bool is_open = name == room_ && words_.empty();
    if (is_open || touch.hovered)
      ui.fill(row, is_open ? colors.accent.faded(0.18F) : colors.text.faded(0.06F), kControlRadius);
    row = row.inset(10, 0);
    draw_icon(ui, icon, row.cut_left(16, 10).center(), 15, is_open ? colors.accent : colors.muted);
    ui.write_last(row, count, kSmall, colors.muted, 4);
    ui.write(row, title, kBody, colors.text);
    if (!touch.clicked) return;
    room_ = name;
    words_.clear();
  };
  draw_door({}, Icon::logo, Phrase{"Start here", "从这里开始"}, {});
  for (const Room& room : model_->rooms) {
    draw_door(room.name, icon_of_room(room.name), room.title,
              room.finished() > 0 ? fmt::format("{}/{}", room.finished(), room.size()) : std::to_string(room.size()));
  }
}

void Gallery::draw_welcome(Ui& ui, Desk& desk, Rect& area) {
  draw_hero(ui, desk, model_->next_lesson, area);
  draw_other_ways(ui, desk, area);
  draw_exhibits(ui, desk, Phrase{"Or just watch one happen", "或者，先看看它是怎么发生的"}, model_->sights, area);
  const Room& first = model_->rooms.front();
  if (first.name == "lesson") draw_exhibits(ui, desk, first.title, first.rows.front().exhibits, area);
}

}  // namespace regionlab::gui
