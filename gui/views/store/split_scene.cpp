#include "gui/views/store/split_scene.h"

#include <fmt/format.h>

#include "gui/model/data/cell_words.h"

namespace regionlab::gui {
namespace {

constexpr float kCut = 14;  // between the halves
constexpr float kPadding = 10;
constexpr float kHeading = 24;

float pitch_for(std::size_t bars, float height) {
  return std::min(height / real(std::max<std::size_t>(bars, 1)), 34.0F);
}
Rect cut_bar(Rect& area, float pitch) {
  return area.cut_top(pitch - std::min(pitch / 5, 4.0F), std::min(pitch / 5, 4.0F));
}

void write_in_bar(const Ui& ui, const Rect& bar, const Text& title, const Text& detail, float strength = 1) {
  if (bar.height < 12) return;
  Rect row = bar.inset(8, 0);
  const bool is_thin = bar.height < 17;
  ui.write_next(row, title, is_thin ? kTiny : kSmallStrong, ui.colors().text.faded(strength));
  if (ui.width_of(detail, kSmall) + 30 <= row.width)
    ui.write(row, detail, is_thin ? kTiny : kSmall, ui.colors().text.faded(0.72F * strength));
}

void draw_steps(Ui& ui, Workspace& workspace, const SplitSight& split, const Rect& area) {
  const Palette& colors = ui.colors();
  float spare = area.width;
  for (const SplitStep& step : split.steps) spare -= ui.width_of(step.name, kSmall) + 34;
  Rect row = area;
  for (std::size_t index = 0; index < split.steps.size(); ++index) {
    const SplitStep& step = split.steps[index];
    const bool is_current = index == split.step;
    const Rect place = row.cut_left(ui.width_of(step.name, kSmall) + 31 + spare / real(split.steps.size()), 3.6F);
    const Touch touch = ui.touch(fmt::format("split-step/{}", index), place);
    ui.fill(place, is_current ? colors.split.faded(0.18F) : colors.card.faded(step.done ? 1 : 0.5F), 6);
    if (is_current || (touch.hovered && step.event != 0))
      ui.outline(place, is_current ? colors.split : colors.faint, 6, 1.25F);
    Rect inside =
        Rect::around(place.center(), std::min(ui.width_of(step.name, kSmall) + 19, place.width - 4), place.height);
    write_icon(ui, inside,
               step.done    ? Icon::check
               : is_current ? Icon::working
                            : Icon::circle,
               step.done    ? colors.good
               : is_current ? colors.split
                            : colors.faint,
               11);
    ui.write(inside, step.name, kSmall, step.done || is_current ? colors.text : colors.faint);
    ui.tooltip(touch, step.name, step.meaning);
    if (touch.clicked && step.event != 0) workspace.show_event(step.event);
  }
}

// Returns the room that is left in it.
Rect draw_card(Ui& ui, Workspace& workspace, const std::string& name, const Rect& area, Phrase role,
               const RegionInfo& region, const Status& status, bool exists) {
  const Palette& colors = ui.colors();
  exists ? ui.fill(area, colors.card, 9) : ui.dashed_outline(area, colors.line, 9);
  ui.name(name, area);
  Rect inside = area.inset(kPadding, 0);
  inside.cut_bottom(area.height > 80 ? 6 : 3);
  Rect heading = inside.cut_top(area.height > 80 ? kHeading + 4 : kHeading - 2);
  select_on_click(ui, workspace, ui.touch(name + "-title", heading), region.id);
  if (heading.width > 340) write_icon(ui, heading, Icon::region, exists ? colors.region : colors.faint);
  ui.write_next(heading, role, kSmallStrong, exists ? colors.text : colors.faint, 6);
  if (heading.width > 260) ui.write_next(heading, title_of(region), kSmall, colors.muted, 10);
  write_status(ui, heading, status);
  return inside;
}

Note note_of(const SplitSight& split) {
  if (split.step == split.steps.size()) {
    return {{{"The split is complete", "分裂已全部完成"}, Tone::good},
            text("Each daughter has files of its own, and the parent is gone. It split because {}.",
                 "两个子 Region 都有了自己的文件，父 Region 已清理。分裂原因：{}。", split.why),
            split.started};
  }
  return {{text("Split at {}: {}", "在 {} 处分裂：{}", legible(split.row), split.why), Tone::busy},
          Text::of(split.steps[split.step].meaning),
          split.started};
}

}  // namespace

void SplitScene::draw(Ui& ui, Workspace& workspace, const SplitSight& split, Rect area, float note_height) {
  const bool is_roomy = area.height > 320;
  motion_.advance(ui.frame_seconds(), split.started, ui.reduced_motion());
  draw_note(ui, workspace, "store-note", note_of(split), area.cut_bottom(note_height, is_roomy ? 10 : 5));
  draw_steps(ui, workspace, split, area.cut_top(is_roomy ? 28 : 22, is_roomy ? 10 : 5));
  const float gap = is_roomy ? 24 : 17;
  const Rect parent = area.cut_top((area.height - gap) * 0.44F);
  const Rect between_cards = area.cut_top(gap);
  draw_parent(ui, workspace, split, parent);
  for (std::size_t side = 0; side < 2; ++side) draw_daughter(ui, workspace, split, side, area.column(side, 2, kCut));

  const Palette& colors = ui.colors();
  const float x = area.center().x;
  ui.dashed_line({x, parent.y + 4}, {x, between_cards.y}, colors.split, 2);
  ui.dashed_line({x, between_cards.bottom()}, {x, area.bottom()}, colors.split, 2);
  const Text label = text("split row  {}", "分裂点  {}", legible(split.row));
  const Rect place =
      Rect::around(between_cards.center(), std::min(ui.width_of(label, kSmall) + 4, area.width * 0.4F), 16);
  ui.write(place, label, kSmall, colors.split, Align::center);
  ui.name("split-row", place);
  if (motion_.is_moving()) ui.keep_drawing();
}

void SplitScene::draw_parent(Ui& ui, Workspace& workspace, const SplitSight& split, Rect area) {
  const bool is_archived = split.steps.back().done;
  Rect inside = draw_card(ui, workspace, "split-parent", area, {"Parent", "父 Region"}, split.parent,
                          split.parent_status, !is_archived);
  halves_ = {};
  if (split.files.empty()) {
    const Phrase words = is_archived ? Phrase{"Its files are in the archive.", "它的文件已移入归档目录。"}
                                     : Phrase{"It has no store files.", "它没有 HFile。"};
    ui.write(inside.column(0, 2, 0), words, kSmall, ui.colors().faint, Align::center);
  }
  const float pitch = pitch_for(split.files.size(), inside.height);
  const bool is_cut = split.steps[1].done;
  for (std::size_t index = 0; index < split.files.size(); ++index) {
    const ParentFile& file = split.files[index];
    const Rect bar = cut_bar(inside, pitch);
    const bool spans_both = file.has_rows_for[0] && file.has_rows_for[1];
    const Text title = title_of_file(file.file.name);
    for (std::size_t side = 0; side < 2; ++side) {
      if (!file.has_rows_for[side]) continue;
      const Rect half = halves_[side][short_name(file.file.name)] = bar.column(side, 2, kCut + 2 * kPadding);
      if (spans_both && side == 1) continue;
      // One file still: only the daughters see halves.
      const Rect whole = spans_both ? bar : half;
      const bool is_needed = !is_cut || file.is_read_by[0] || file.is_read_by[1];
      draw_file_shape(ui, whole, is_needed ? FileLook::own : FileLook::ghost);
      write_in_bar(
          ui, half, title,
          Text::verbatim(format_size(file.size)) + (is_needed ? Text{} : Text{" · no longer needed", " · 已不再需要"}),
          is_needed ? 1 : 0.6F);
      const Touch touch = ui.touch(fmt::format("parent-file/{}", index), whole);
      ui.tooltip(touch, title,
                 text("{}. A split never changes or copies it. Click to look inside.",
                      "{}。分裂不会修改或复制它。点击查看内部。", format_size(file.size)));
      if (touch.clicked) workspace.selection = file.file;
    }
  }
}

void SplitScene::draw_daughter(Ui& ui, Workspace& workspace, const SplitSight& split, std::size_t side, Rect area) {
  const Palette& colors = ui.colors();
  const Daughter& daughter = split.daughters[side];
  Rect inside = draw_card(ui, workspace, fmt::format("split-daughter-{}", side), area,
                          side == 0 ? Phrase{"Daughter A", "子 Region A"} : Phrase{"Daughter B", "子 Region B"},
                          daughter.info, daughter.status, daughter.exists);
  if (!daughter.exists) return;
  const std::size_t bars = daughter.files.size() + (daughter.rewrite ? 1 : 0);
  if (inside.height > 20 + 17 * real(bars)) {
    Rect row = inside.cut_bottom(16, 2);
    write_place(ui, row, {});
    ui.write(row.cut_right(62), format_size(daughter.memstore), kSmall, colors.muted, Align::right);
    ui.meter(row.with_height(6), share_of(daughter.memstore, daughter.flush_size), colors.memstore);
  }

  const float pitch = pitch_for(bars, inside.height);
  std::vector<std::pair<Point, Point>> pointers;
  for (std::size_t index = 0; index < daughter.files.size(); ++index) {
    const DaughterFile& file = daughter.files[index];
    const auto half = file.borrowed ? halves_[side].find(short_name(file.file.name)) : halves_[side].end();
    const Rect target = cut_bar(inside, pitch);
    const Rect origin =
        half != halves_[side].end() ? half->second : Rect{target.x, target.y + pitch, target.width, target.height};
    const Rect bar = motion_.place(fmt::format("{}/{}", side, file.file.name), target, origin);
    draw_file_shape(ui, bar, file.borrowed ? FileLook::borrowed : FileLook::own);
    if (file.being_rewritten) ui.outline(bar, colors.accent, std::min(5.0F, bar.height / 3), 1.5F);
    const Text detail = !file.borrowed ? text("{} · its own", "{} · 自己的文件", format_size(file.size))
                        : !is_reference_name(file.file.name)
                            ? Text{"the whole file · no data copied", "整个文件 · 未复制数据"}
                        : side == 0 ? Text{"bottom half · no data copied", "下半部分 · 未复制数据"}
                                    : Text{"top half · no data copied", "上半部分 · 未复制数据"};
    write_in_bar(ui, bar, title_of_file(file.file.name), detail);
    const Touch touch = ui.touch(fmt::format("daughter-{}-file/{}", side, index), bar);
    ui.tooltip(touch, title_of_file(file.file.name), detail);
    if (touch.clicked) workspace.selection = file.file;
    if (half == halves_[side].end()) continue;
    const float x =
        bar.right() - 12 - std::min(11.0F, 110 / real(daughter.files.size())) * real(daughter.files.size() - 1 - index);
    pointers.emplace_back(Point{x, bar.center().y}, Point{x, half->second.center().y - 2});
  }
  for (const auto& [from, to] : pointers) {
    ui.arrow(from, to, colors.text.faded(0.85F), 1.5F);
    ui.disc(from, std::min(3.0F, pitch / 3), colors.text);
  }
  if (!daughter.rewrite) return;
  const Rect output = cut_bar(inside, pitch);
  draw_growing_file(ui, output, share_of(daughter.rewrite->written, daughter.rewrite->input_size));
  write_in_bar(ui, output, {"Compacting into its own file", "正在合并成自己的文件"},
               Text::verbatim(format_size(daughter.rewrite->written)));
}

}  // namespace regionlab::gui
