#include "gui/views/store/store_view.h"

#include <ranges>

#include "gui/model/data/cell_words.h"
#include "gui/toolkit/controls.h"

namespace regionlab::gui {
namespace {

constexpr std::string_view kRegionsMenu = "store-region";
constexpr std::size_t kRegionsListed = 12;
constexpr float kFoldedLane = 24;

// The regions near this one, and the first of each other table.
std::vector<const RegionChip*> regions_to_list(const std::vector<const RegionChip*>& all, std::size_t place) {
  const std::size_t first =
      std::min(place - std::min(place, kRegionsListed / 2), all.size() - std::min(all.size(), kRegionsListed));
  std::vector<const RegionChip*> listed;
  for (std::size_t index = 0; index < all.size(); ++index) {
    const bool starts_table = index == 0 || all[index]->info.table != all[index - 1]->info.table;
    if ((index >= first && index < first + kRegionsListed) || (starts_table && listed.size() < 2 * kRegionsListed))
      listed.push_back(all[index]);
  }
  return listed;
}

void draw_region_picker(Ui& ui, Workspace& workspace, const RegionInfo& region, Rect& header) {
  const Text title = title_of(region);
  const Button button{.label = title, .icon = Icon::expand, .lead = Icon::region};
  const Rect place =
      header.cut_left(std::min(ui.width_of(button), std::max(header.width - 60, 80.0F)), 2).with_height(28);
  const bool is_open = drop_down(ui, kRegionsMenu, place, button);
  const bool back =
      ui.button("store-previous", header.cut_left(26).with_height(28),
                {.icon = Icon::previous, .hint = Phrase{"Previous region  [", "上一个 Region  ["}, .quiet = true}) ||
      ui.take(Key::open_bracket);
  const bool on =
      ui.button("store-next", header.cut_left(26, 6).with_height(28),
                {.icon = Icon::next, .hint = Phrase{"Next region  ]", "下一个 Region  ]"}, .quiet = true}) ||
      ui.take(Key::close_bracket);
  if (!back && !on && !is_open) return;

  const std::vector<const RegionChip*> all = regions_in_order(workspace.cluster());
  if (all.empty()) return;
  const auto holder = std::ranges::find_if(all, [&](const RegionChip* chip) {
    return chip->info.table == region.table && chip->info.contains(region.start_key);
  });
  const std::size_t here = static_cast<std::size_t>(holder - all.begin()) % all.size();
  if (back || on) workspace.selection = all[(here + (on ? 1 : all.size() - 1)) % all.size()]->info.id;

  const std::vector<const RegionChip*> listed = regions_to_list(all, here);
  std::vector<MenuItem> items{
      {.label = {"Follow what is going on", "自动跟随动态"}, .selected = selected_region(workspace) == nullptr}};
  for (const RegionChip* chip : listed)
    items.push_back({.label = title_of(chip->info) + Text::verbatim("  ·  ") + count_files(std::ssize(chip->files)),
                     .selected = workspace.selection == Selection(chip->info.id)});
  if (const auto index = ui.menu(kRegionsMenu, items))
    workspace.selection = *index == 0 ? Selection{} : Selection(listed[*index - 1]->info.id);
}

// True if it is clicked.
bool draw_folded_lane(Ui& ui, const Lane& lane, std::int64_t largest, Rect row) {
  const Palette& colors = ui.colors();
  const Touch touch = ui.touch("family/" + lane.family, row);
  ui.fill(row, touch.hovered ? colors.card.mixed(colors.text, 0.06F) : colors.card, 5);
  ui.tooltip(touch, {},
             Phrase{"Each column family has a memstore and files of its own. Click to open this one.",
                    "每个列族都有自己的 MemStore 和文件。点击展开这个列族。"});
  row = row.inset(8, 0);
  write_icon(ui, row, Icon::next, colors.muted, 10);
  ui.write(row.cut_left(70, 6), legible(lane.family), kSmallStrong, colors.text);
  const std::int64_t held = lane.tank.active + lane.tank.frozen;
  ui.meter(row.cut_left(54, 6).with_height(7), share_of(held, lane.tank.flush_size), colors.memstore);
  ui.write(row.cut_left(64, 6), format_size(held), kSmall, colors.muted);
  ui.write(row.cut_right(130, 8),
           count_files(std::ssize(lane.files)) + Text::verbatim(" · " + format_size(lane.file_size)), kSmall,
           colors.muted, Align::right);
  const float room = row.width - 5 * real(lane.files.size());
  for (const store::StoreFile& file : std::views::reverse(lane.files)) {
    draw_file_shape(ui, row.cut_left(3 + std::max(room, 0.0F) * share_of(file.size(), largest), 2).with_height(12),
                    file.is_reference() ? FileLook::borrowed : FileLook::own);
  }
  return touch.clicked;
}

}  // namespace

void StoreView::draw(Ui& ui, Workspace& workspace, Rect area) {
  ui.panel(area);
  const std::optional<RegionInfo>& region = choice_.follow(workspace, ui.frame_seconds());
  if (!region) {
    return draw_empty_state(
        ui, area, Icon::region, Phrase{"There is no table yet", "还没有表"},
        Phrase{"Type  create 'users', 'cf'  in the console, and put a row. This view cuts its region open: the WAL, "
               "the memstore and the store files.",
               "在控制台输入  create 'users', 'cf' ，再 put 一行。本视图会剖开它的 Region：WAL、MemStore 和 HFile。"});
  }
  const RegionSight sight = reader_.look_at(workspace.run().world(), *region, workspace.history());
  follow_selection(workspace, sight);

  const float note_height = height_of_note(area);
  const bool is_roomy = area.height > 380;
  area = area.inset(is_roomy ? 14 : 10, is_roomy ? 10 : 7);
  Rect header = area.cut_top(34, is_roomy ? 8 : 4);
  draw_amplification(ui, workspace, sight, header);
  const Event* split = split_around(region->id, workspace.chronicle().stores(), workspace.run().journal());
  const bool shows_split = split != nullptr && !file_ && choose_scene(ui, workspace, sight, *split, header);
  draw_region_picker(ui, workspace, *region, header);
  if (const Status status = sight.status(); !shows_split && header.width > 60) write_status(ui, header, status);

  if (file_) {
    if (!file_->draw(ui, workspace, sight, area)) {
      file_.reset();
      workspace.selection = region->id;
    }
  } else if (shows_split) {
    split_.draw(ui, workspace, look_at_split(*split, workspace, reader_), area, note_height);
  } else if (sight.stores) {
    draw_cutaway(ui, workspace, sight, area, note_height);
  } else {
    draw_empty_state(ui, area, Icon::region,
                     Phrase{"This region does not exist at this moment", "此刻不存在这个 Region"},
                     Phrase{"It has not been made yet, or it has been merged or dropped. Pick another one above.",
                            "它尚未创建，或者已被合并、删除。请在上方另选一个。"});
  }
}

void StoreView::follow_selection(const Workspace& workspace, const RegionSight& sight) {
  const bool is_elsewhere = std::exchange(region_, sight.info.id) != sight.info.id;
  if (is_elsewhere) {
    family_.reset();
    shows_split_.reset();
    has_picked_family_ = false;
  }
  if (std::exchange(history_, workspace.history()) != workspace.history()) {
    space_ = {};
    selection_ = {};
    file_.reset();
  }
  if (is_elsewhere) file_.reset();
  if (std::exchange(selection_, workspace.selection) == workspace.selection) return;
  // A click on one of the open file's cells, or on "why?", leaves it open.
  if (!std::holds_alternative<SelectedCell>(selection_) && !std::holds_alternative<EventId>(selection_)) file_.reset();
  const auto* selected = std::get_if<SelectedFile>(&selection_);
  if (const store::StoreFile* file = selected == nullptr ? nullptr : find_file(sight, *selected)) {
    file_.emplace(*selected, *file);
    family_ = selected->family;
    has_picked_family_ = true;
  }
}

void StoreView::draw_amplification(Ui& ui, const Workspace& workspace, const RegionSight& sight, Rect& header) {
  const Run& run = workspace.run();
  work_in_slices(ui, workspace,
                 [&] { return space_.work(sight, run.world().clock(), workspace.player().is_playing()); });
  const auto figures = amplification_of(sight, space_, workspace.chronicle().stores(), run);
  constexpr std::string_view kNames[] = {"write-amplification", "read-amplification", "space-amplification"};
  const bool is_wide = header.width > 1050;
  for (std::size_t index = figures.size(); index-- > 0;) {
    const Amplification& figure = figures[index];
    const Phrase name = is_wide ? figure.name : figure.short_name;
    Rect cell =
        header.cut_right(std::max(ui.width_of(name, kTiny), ui.width_of(figure.value, kStrong)), is_wide ? 22 : 14);
    ui.name(kNames[index], cell);
    ui.explain(cell, figure.name, figure.reckoning);
    ui.write(cell.cut_top(15), name, kTiny, ui.colors().muted, Align::right);
    ui.write(cell, figure.value, kStrong, ui.colors().text, Align::right);
  }
}

bool StoreView::choose_scene(Ui& ui, const Workspace& workspace, const RegionSight& sight, const Event& split,
                             Rect& header) {
  const bool is_parent = split.find<RegionInfo>("region")->id == sight.info.id;
  const bool shows_split =
      shows_split_.value_or(is_parent || is_unfolding(split, workspace.chronicle().stores(), workspace.run()));
  const Words labels[] = {Phrase{"Region", "Region"}, Phrase{"Split", "分裂"}};
  const Rect place = header.cut_right(width_of_segments(ui, labels), 8).with_height(26);
  if (const auto picked = segments(ui, "store-scene", place, labels, shows_split ? 1 : 0)) shows_split_ = *picked == 1;
  return shows_split;
}

void StoreView::draw_cutaway(Ui& ui, Workspace& workspace, const RegionSight& sight, Rect area, float note_height) {
  const bool is_roomy = area.height > 320;
  const Rect note_area = area.cut_bottom(note_height, is_roomy ? 10 : 5);
  wal_.draw(ui, workspace, sight, area.cut_top(is_roomy ? 50 : 42, is_roomy ? 14 : 8));
  const Cutaway cutaway = cut_open(sight, workspace);
  const Lane& lane = cutaway.lanes[choose_lane(ui, workspace, cutaway, area)];
  const Note note = note_on(sight, lane, workspace);
  lane_.draw(ui, workspace, sight, lane, lane.compaction && note.event == lane.compaction->started, area);
  draw_note(ui, workspace, "store-note", note, note_area);
}

// The other families are folded to a line each, as far as there is room.
std::size_t StoreView::choose_lane(Ui& ui, const Workspace& workspace, const Cutaway& cutaway, Rect& area) {
  const std::vector<Lane>& lanes = cutaway.lanes;
  const bool may_move = !has_picked_family_ && !workspace.player().is_playing();
  const auto found = std::ranges::find(lanes, family_, &Lane::family);
  const std::size_t open =
      found == lanes.end() || may_move ? cutaway.liveliest : static_cast<std::size_t>(found - lanes.begin());
  family_ = lanes[open].family;

  const std::int64_t largest = std::ranges::max(lanes, {}, &Lane::file_size).file_size;
  const auto room = static_cast<std::size_t>(std::max((area.height - 110) / (kFoldedLane + 3), 1.0F));
  for (std::size_t ahead = std::min(lanes.size() - 1, room); ahead > 0; --ahead) {
    const Lane& lane = lanes[(open + ahead) % lanes.size()];
    if (!draw_folded_lane(ui, lane, largest, area.cut_bottom(kFoldedLane, ahead == 1 ? 6 : 3))) continue;
    family_ = lane.family;
    has_picked_family_ = true;
  }
  return open;
}

}  // namespace regionlab::gui
