#include "gui/views/store/split_scene.h"

#include <fmt/format.h>

#include <numeric>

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
  if (bar.height < 11) return;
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

// Returns the room that is left in the heading.
Rect draw_heading(Ui& ui, Workspace& workspace, const std::string& name, Rect heading, Phrase role,
                  const RegionInfo& region, const Status& status, bool exists) {
  const Palette& colors = ui.colors();
  select_on_click(ui, workspace, ui.touch(name + "-title", heading), region.id);
  if (heading.width > 340) write_icon(ui, heading, Icon::region, exists ? colors.region : colors.faint);
  ui.write_next(heading, role, kSmallStrong, exists ? colors.text : colors.faint, 6);
  const Text title = title_of(region);
  if (heading.width > ui.width_of(title, kSmall) + ui.width_of(status.text, kSmall) + 30)
    ui.write_next(heading, title, kSmall, colors.muted, 10);
  write_status(ui, heading, status);
  return heading;
}

// Returns its inside.
Rect draw_card(Ui& ui, const std::string& name, const Rect& area, bool exists) {
  exists ? ui.fill(area, ui.colors().card, 9) : ui.dashed_outline(area, ui.colors().line, 9);
  ui.name(name, area);
  return area.inset(kPadding, area.height > 100 ? 6 : 3);
}

// In two lines if there is room, or else the first of them.
void write_in_block(const Ui& ui, const Rect& block, const Text& title, const Text& detail, Align align) {
  Rect words = block.inset(align == Align::center ? 2 : 0, 0).with_height(block.height < 32 ? 16 : 32);
  const auto write_line = [&](const Text& line, Font font, Color ink) {
    const Rect place = words.cut_top(16);
    if (ui.width_of(line, font) > place.width) font = kTiny;
    if (place.height > 0 && ui.width_of(line, font) <= place.width) ui.write(place, line, font, ink, align);
  };
  write_line(title, kSmallStrong, ui.colors().text);
  write_line(detail, kTiny, ui.colors().text.faded(0.72F));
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
  const float gap = is_roomy ? 16 : 8;
  const Rect parent = area.cut_top((area.height - gap) * 0.48F, gap);
  draw_parent(ui, workspace, split, parent);
  for (std::size_t side = 0; side < 2; ++side) draw_daughter(ui, workspace, split, side, area.column(side, 2, kCut));

  const float x = area.center().x;
  ui.dashed_line({x, parent.y + 4}, {x, area.bottom()}, ui.colors().split, 2);
  const Rect label{x + 9, parent.y + (parent.height > 100 ? 6.0F : 3.0F), parent.width / 2 - 20, kHeading - 4};
  ui.write(label, text("split row  {}", "分裂点  {}", legible(split.row)), kSmallStrong, ui.colors().split);
  ui.name("split-row", label);
  if (motion_.is_moving()) ui.keep_drawing();
}

void SplitScene::draw_parent(Ui& ui, Workspace& workspace, const SplitSight& split, Rect area) {
  const bool is_archived = split.steps.back().done;
  Rect inside = draw_card(ui, "split-parent", area, !is_archived);
  draw_heading(ui, workspace, "split-parent", inside.cut_top(kHeading - 4, 2).column(0, 2, kCut),
               {"Parent", "父 Region"}, split.parent, split.parent_status, !is_archived);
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

// What it borrows lies on top, near the parent, and what is its own under that.
void SplitScene::draw_daughter(Ui& ui, Workspace& workspace, const SplitSight& split, std::size_t side, Rect area) {
  const Palette& colors = ui.colors();
  const Daughter& daughter = split.daughters[side];
  const std::string name = fmt::format("split-daughter-{}", side);
  Rect inside = draw_card(ui, name, area, daughter.exists);
  Rect rest = draw_heading(ui, workspace, name, inside.cut_bottom(kHeading - 4, 3),
                           side == 0 ? Phrase{"Daughter A", "子 Region A"} : Phrase{"Daughter B", "子 Region B"},
                           daughter.info, daughter.status, daughter.exists);
  if (!daughter.exists) return;
  if (rest.width > 62) {
    Rect gauge = rest.cut_right(std::min(rest.width, 90.0F));
    ui.explain(gauge, "MemStore", format_size(daughter.memstore));
    write_icon(ui, gauge, Icon::memstore, colors.memstore);
    ui.meter(gauge.with_height(6), share_of(daughter.memstore, daughter.flush_size), colors.memstore);
  }
  const float gap = inside.height > 80 ? 12 : 4;
  const Rect upper = inside.cut_top((inside.height - gap) / 2, gap);
  if (std::ranges::any_of(daughter.files, &DaughterFile::borrowed)) {
    draw_borrowed(ui, workspace, daughter, side, upper);
  } else {
    ui.write(upper, Phrase{"It reads nothing of the parent's", "不读取父 Region 的任何文件"}, kSmall, colors.faint,
             Align::center);
  }
  draw_own(ui, workspace, daughter, side, inside);
}

void SplitScene::draw_borrowed(Ui& ui, Workspace& workspace, const Daughter& daughter, std::size_t side, Rect row) {
  const Palette& colors = ui.colors();
  const auto count = static_cast<std::size_t>(std::ranges::count(daughter.files, true, &DaughterFile::borrowed));
  const std::int64_t references =
      std::ranges::count_if(daughter.files, [](const DaughterFile& file) { return is_reference_name(file.file.name); });
  const std::int64_t links = static_cast<std::int64_t>(count) - references;
  const Text of_references = counted(references, "reference", "references", "个引用");
  const Text of_links = counted(links, "link", "links", "个链接");
  // The arrows then rise to the right of the words on the parent's files.
  write_in_block(ui, row.cut_left(std::min(row.width * 0.42F, 130.0F), 4),
                 links == 0        ? of_references
                 : references == 0 ? of_links
                                   : text("{}, {}", "{}、{}", of_references, of_links),
                 {"no data copied", "未复制任何数据"}, Align::left);
  row = row.cut_right(std::min(row.width, 130 * real(count)));
  std::size_t index = 0;
  for (const DaughterFile& file : daughter.files) {
    if (!file.borrowed) continue;
    const auto half = halves_[side].find(short_name(file.file.name));
    const Rect target = row.column(index, count, count > 8 ? 2 : 4);
    const Rect block = motion_.place(fmt::format("{}/{}", side, file.file.name), target,
                                     half == halves_[side].end() ? target : half->second);
    draw_file_shape(ui, block, FileLook::borrowed);
    const Text part = !is_reference_name(file.file.name) ? Text{"a link", "链接"}
                      : side == 0                        ? Text{"first half", "前一半"}
                                                         : Text{"last half", "后一半"};
    write_in_block(ui, block, Text::verbatim(short_name(file.file.name)), part, Align::center);
    const Touch touch = ui.touch(fmt::format("daughter-{}-reference/{}", side, index++), block);
    ui.tooltip(
        touch, title_of_file(file.file.name),
        is_reference_name(file.file.name)
            ? text("A tiny file that points at the {} of the parent's.", "一个小文件，指向父 Region 文件的{}。", part)
            : Text{"All rows of the parent's file lie on this side, so the daughter links to it whole.",
                   "父 Region 这个文件的行全在这一侧，因此子 Region 直接链接整个文件。"});
    if (touch.clicked) workspace.selection = file.file;
    const float x = block.right() - std::min(block.width / 2, 14.0F);
    if (half != halves_[side].end() && block.y > half->second.bottom())
      ui.arrow({x, block.y}, {x, half->second.center().y - 2}, touch.hovered ? colors.text : colors.reference,
               touch.hovered ? 2.5F : 1.5F);
  }
}

void SplitScene::draw_own(Ui& ui, Workspace& workspace, const Daughter& daughter, std::size_t side, Rect row) {
  std::vector<const DaughterFile*> own;
  std::vector<std::int64_t> sizes;
  if (daughter.rewrite) sizes.push_back(daughter.rewrite->input_size);
  for (const DaughterFile& file : daughter.files) {
    if (file.borrowed) continue;
    own.push_back(&file);
    sizes.push_back(file.size);
  }
  if (sizes.empty()) {
    ui.write(row, Phrase{"No file of its own yet", "还没有自己的文件"}, kSmall, ui.colors().faint, Align::center);
    return;
  }
  const FileRow places = lay_out_files(sizes, std::reduce(sizes.begin(), sizes.end()), row);
  if (daughter.rewrite) {
    const Rect output = outputs_[side] = places.files.front();
    draw_growing_file(ui, output, share_of(daughter.rewrite->written, daughter.rewrite->input_size));
    write_in_block(ui, output, {"Compacting into its own file", "正在合并成自己的文件"},
                   text("{} written", "已写 {}", format_size(daughter.rewrite->written)), Align::center);
  }
  for (std::size_t index = 0; index < own.size(); ++index) {
    const SelectedFile& file = own[index]->file;
    const Rect& target = places.files[index + (daughter.rewrite ? 1 : 0)];
    const Rect block =
        motion_.place(file.name, target, outputs_[side].width > 0 && !daughter.rewrite ? outputs_[side] : target);
    draw_file_shape(ui, block, FileLook::own);
    const Text title = block.width > 190 ? text("Its own {}", "自己的 {}", title_of_file(file.name))
                                         : Text::verbatim(short_name(file.name));
    write_in_block(ui, block, title, Text::verbatim(format_size(own[index]->size)), Align::center);
    const Touch touch = ui.touch(fmt::format("daughter-{}-file/{}", side, index), block);
    ui.tooltip(touch, title_of_file(file.name), format_size(own[index]->size));
    if (touch.clicked) workspace.selection = file;
  }
  if (!daughter.rewrite) outputs_[side] = {};
}

}  // namespace regionlab::gui
