#include "gui/views/store/lane_panel.h"

#include <fmt/format.h>

#include <ranges>

#include "base/strings.h"
#include "gui/model/data/cell_words.h"

namespace regionlab::gui {
namespace {

constexpr float kLabelHeight = 17;

// Empty until something is added.
void include(Rect& span, const Rect& file) {
  if (span.width == 0) span = file;
  const float left = std::min(span.x, file.x);
  span = {left, file.y, std::max(span.right(), file.right()) - left, file.height};
}

// As many of its lines as fit. In a narrow file the first one, its size, stands word above word.
void write_in_file(const Ui& ui, const Rect& file, std::initializer_list<std::pair<Words, Font>> lines, Color ink) {
  const Rect inside = file.inset(2, 1);
  const auto fits = [&](Words words, Font font) { return ui.width_of(words, font) <= inside.width; };
  std::vector<std::pair<Words, Font>> shown;
  if (const auto& [first, font] = *lines.begin(); fits(first, font)) {
    std::ranges::copy_if(lines, std::back_inserter(shown),
                         [&](const auto& line) { return fits(line.first, line.second); });
  } else {
    for (const std::string_view word : split(first.phrase.in(ui.language()), ' ')) {
      if (!fits(word, kTiny) || 16 * real(shown.size() + 1) > inside.height) return;
      shown.emplace_back(word, Font{font.face, kTiny.size});
    }
  }
  shown.resize(std::min(static_cast<std::size_t>(inside.height / 16), shown.size()));
  Rect block = inside.inset(-2, 0).with_height(16 * real(shown.size()));
  for (const auto& [words, font] : shown)
    ui.write(block.cut_top(16), words, font, font.face == Face::bold ? ink : ink.faded(0.72F), Align::center);
}

void draw_funnel(const Ui& ui, const Rect& upper, const Rect& lower, bool downwards, float strength) {
  const Color color = ui.colors().accent;
  if (lower.y - upper.bottom() < 4) return;
  ui.polygon({upper.at(0, 1), upper.at(1, 1), lower.at(1, 0), lower.at(0, 0)}, color.faded(0.16F * strength));
  const Point top = upper.at(0.5F, 1);
  const Point bottom = lower.at(0.5F, 0);
  ui.arrow(between(top, bottom, downwards ? 0.15F : 0.85F), between(top, bottom, downwards ? 0.88F : 0.12F),
           color.faded(strength), 2);
}

// On whichever side of `thing` has more room, or else above it.
void write_beside(const Ui& ui, const Rect& band, const Rect& thing, const Text& first, const Text& second,
                  float strength) {
  const bool at_right = band.right() - thing.right() >= thing.x - band.x;
  Rect side = at_right ? Rect{thing.right() + 10, band.y, band.right() - thing.right() - 18, band.height}
                       : Rect{band.x, band.y, thing.x - band.x - 10, band.height};
  if (side.width < ui.width_of(first, kSmall)) {
    const Rect above{band.x, thing.y - 19, thing.center().x - band.x - 14, 17};
    if (band.height >= 40 && ui.width_of(first, kSmall) <= above.width)
      ui.write(above, first, kSmall, ui.colors().muted, Align::right);
    return;
  }
  const Align align = at_right ? Align::left : Align::right;
  side = side.with_height(band.height < 32 ? 17 : 34);
  ui.write(side.cut_top(17), first, kSmall, strength < 1 ? ui.colors().muted : ui.colors().text, align);
  if (side.height > 0) ui.write(side, second, kSmall, strength < 1 ? ui.colors().faint : ui.colors().muted, align);
}

void draw_split_line(Ui& ui, const Lane& lane, const FileRow& row, Rect& heading, const Rect& band) {
  const Palette& colors = ui.colors();
  if (lane.split_label.empty()) return;
  const Text label = lane.split_at && !row.is_to_scale ? lane.split_label + Text::verbatim("  →") : lane.split_label;
  const Rect place = heading.cut_right(ui.width_of(label, kSmall) + 1, 10);
  ui.write(place, label, kSmall, lane.split_at ? colors.split : colors.faint);
  ui.name("split-line", place);
  ui.explain(place, lane.split_label, lane.split_rule);
  if (lane.split_at && row.is_to_scale)
    ui.dashed_line({row.split_line, band.y - kLabelHeight + 2}, {row.split_line, band.bottom() + 4}, colors.split, 2);
}

Text about(const store::StoreFile& file) {
  const store::FileInfo& info = file.info();
  const Text size = file.is_reference()
                        ? text("Half of a parent's file of {}. It holds no data itself.",
                               "父 Region 一个 {} 文件的一半，本身不含数据。", format_size(file.size()))
                        : text("{}, {}.", "{}，{}。", format_size(file.size()), count_cells(info.cell_count));
  return size + text("\nRows {} to {}.\nClick to look inside.", "\n行键从 {} 到 {}。\n点击查看内部。",
                     legible(info.first_row), legible(info.last_row));
}

}  // namespace

struct LanePanel::Scene {
  Ui& ui;
  Workspace& workspace;
  RegionId region;
  const Lane& lane;
  bool tells_choice = false;
  Rect tank, upper, lower;
  FileRow row;  // newest first, after the file that a flush is writing
};

void LanePanel::draw(Ui& ui, Workspace& workspace, const RegionSight& sight, const Lane& lane, bool tells_choice,
                     Rect area) {
  const Palette& colors = ui.colors();
  motion_.advance(ui.frame_seconds(), hash_bytes(lane.family, sight.info.id.value), ui.reduced_motion());
  const Rect tank = area.cut_left(std::clamp(area.width * 0.22F, 176.0F, 260.0F));
  draw_tank(ui, workspace, sight, lane, tank);
  const Rect gap = area.cut_left(area.width > 600 ? 48 : 26);
  ui.name("files", area);
  Rect heading = area.cut_top(18, 1);
  area.cut_top(kLabelHeight);

  Scene scene{ui, workspace, sight.info.id, lane, tells_choice, tank};
  scene.upper = area.cut_top(lane.compaction ? std::clamp(area.height * 0.42F, 34.0F, 170.0F)
                                             : area.height - std::min(area.height * 0.2F, 60.0F));
  scene.lower = area.cut_bottom(std::clamp(area.height * 0.58F, 18.0F, 110.0F));
  std::vector<std::int64_t> sizes;
  if (lane.tank.frozen > 0) sizes.push_back(lane.tank.flush_expected);
  for (const store::StoreFile& file : std::views::reverse(lane.files)) sizes.push_back(drawn_size(file));
  scene.row = lay_out_files(sizes, lane.split_at, scene.upper);

  draw_split_line(ui, lane, scene.row, heading, scene.upper);
  write_icon(ui, heading, Icon::store_file, colors.store_file);
  ui.write_next(heading, counted(std::ssize(lane.files), "store file", "store files", "个 HFile"), kSmallStrong,
                colors.text);
  if (lane.files.size() > 1 && heading.width > 300)
    ui.write_next(heading, Phrase{"newest first ·", "从新到旧 ·"}, kSmall, colors.muted, 4);
  if (ui.width_of(lane.crowding.text, kSmall) + 18 < heading.width) write_status(ui, heading, lane.crowding);

  const Color flow = lane.tank.frozen > 0 ? colors.flush : colors.faint;
  const float y = scene.upper.center().y;
  ui.arrow({gap.x + 6, y}, {gap.right() - 6, y}, flow, lane.tank.frozen > 0 ? 2.5F : 1.5F);
  if (gap.width > 40) ui.write({gap.x, y - 21, gap.width, 15}, Phrase{"flush", "刷写"}, kTiny, flow, Align::center);
  if (sizes.empty()) {
    ui.dashed_outline(scene.upper, colors.line, 6);
    ui.write(scene.upper.inset(8, 0),
             Phrase{"No files yet. The first flush will write one.", "还没有文件。第一次刷写会写出一个。"}, kSmall,
             colors.faint, Align::center);
  }
  draw_files(scene);
  if (motion_.is_moving()) ui.keep_drawing();
}

void LanePanel::draw_files(const Scene& scene) {
  Ui& ui = scene.ui;
  const Palette& colors = ui.colors();
  const Lane& lane = scene.lane;
  const CompactionSight* compaction = lane.compaction ? &*lane.compaction : nullptr;
  const Rect from_tank = Rect::around({scene.tank.center().x, scene.upper.center().y}, 30, scene.upper.height / 2);
  if (lane.tank.frozen > 0) {
    const Rect slot = motion_.place("flush", scene.row.files.front(), from_tank);
    draw_growing_file(ui, slot, share_of(lane.tank.flush_written, lane.tank.flush_expected));
    write_in_file(ui, slot, {{Phrase{"flushing", "刷写中"}, kSmall}}, colors.text);
  }

  Rect chosen;
  for (std::size_t age = 0; age < lane.files.size(); ++age) {
    const store::StoreFile& file = lane.files[lane.files.size() - 1 - age];
    const Rect& target = scene.row.files[age + (lane.tank.frozen > 0 ? 1 : 0)];
    const bool is_output = compaction != nullptr && std::ranges::contains(compaction->outputs, file.name());
    const bool is_input =
        compaction != nullptr && std::ranges::contains(compaction->inputs, file.name(), &SizedFile::name);
    const Rect place = motion_.place(file.name(), target,
                                     is_output && last_output_.width > 0 ? last_output_
                                     : age == 0                          ? from_tank
                                                                         : target);
    const Touch touch = ui.touch(fmt::format("file/{}", age), place);
    draw_file_shape(ui, place, file.is_reference() || file.is_link() ? FileLook::borrowed : FileLook::own);
    if (touch.hovered) ui.fill(place, colors.text.faded(0.08F), 5);
    if (is_input || (is_output && scene.tells_choice)) ui.outline(place, colors.accent, 5, 2.5F);
    if (is_input || is_output) include(chosen, place);
    const Text size = file.is_reference() ? text("½ of {}", "{} 的 ½", format_size(file.size()))
                                          : Text::verbatim(format_size(file.size()));
    const Text third = file.is_reference() ? Text{"reference", "引用"}
                       : file.is_link()    ? Text{"link", "链接"}
                                           : count_cells(file.info().cell_count);
    write_in_file(ui, place, {{size, kSmallStrong}, {short_name(file.name()), kSmallCode}, {third, kTiny}},
                  colors.text);
    if (touch.rested) ui.tooltip(touch, title_of_file(file.name()), about(file));
    if (touch.clicked) scene.workspace.selection = SelectedFile{scene.region, lane.family, file.name()};

    if (compaction == nullptr || !scene.tells_choice) continue;
    const auto left = std::ranges::find(compaction->left, file.name(), &LeftFile::name);
    if (left == compaction->left.end()) continue;
    const Rect label{place.x - 2, scene.upper.y - kLabelHeight, place.width + 4, kLabelHeight - 1};
    const Text whole = text("left: {}", "未选：{}", left->label);
    const Text& fitting = ui.width_of(whole, kTiny) <= label.width ? whole : left->label;
    if (ui.width_of(fitting, kTiny) <= label.width) ui.write(label, fitting, kTiny, colors.muted, Align::center);
    ui.explain(label, Phrase{"Why was it left?", "为什么没选它？"}, left->why);
  }
  if (compaction == nullptr) return;
  ui.name("compaction", scene.lower);
  compaction->finished == 0 ? draw_running(scene, chosen) : draw_finished(scene, chosen);
}

float LanePanel::eased(Ui& ui, float share) {
  if (share < written_ || share - written_ < 0.004F || ui.reduced_motion() || last_output_.width == 0)
    return written_ = share;
  ui.keep_drawing();
  return written_ += (share - written_) * std::min(ui.frame_seconds() * 12, 1.0F);
}

void LanePanel::draw_running(const Scene& scene, const Rect& inputs) {
  Ui& ui = scene.ui;
  const CompactionSight& compaction = *scene.lane.compaction;
  ui.write({inputs.x, inputs.y - kLabelHeight, inputs.width, kLabelHeight - 1},
           text("{} chosen", "选中 {} 个", compaction.inputs.size()), kSmallStrong, ui.colors().accent, Align::center);
  const float width = std::min(scene.row.width_of(compaction.input_size), inputs.width);
  const Rect output =
      Rect::around({inputs.center().x, scene.lower.center().y}, std::max(width * 0.86F, 40.0F), scene.lower.height);
  draw_funnel(ui, inputs, output, true, 1);
  draw_growing_file(ui, output, eased(ui, share_of(compaction.written, compaction.input_size)));
  last_output_ = output;
  write_in_file(ui, output,
                {{text("{} written", "已写 {}", format_size(compaction.written)), kSmallStrong},
                 {text("from {}", "输入共 {}", format_size(compaction.input_size)), kTiny}},
                ui.colors().text);
  write_beside(ui, scene.lower, output, {"Merging them into one new file", "正在合并成一个新文件"},
               {"Reads use the old ones until it is done", "完成之前，读取仍使用旧文件"}, 1);
}

void LanePanel::draw_finished(const Scene& scene, const Rect& outputs) {
  Ui& ui = scene.ui;
  const CompactionSight& compaction = *scene.lane.compaction;
  const float strength = scene.tells_choice ? 1 : 0.45F;
  last_output_ = {};
  if (scene.tells_choice)
    ui.write({outputs.x, outputs.y - kLabelHeight, outputs.width, kLabelHeight - 1}, Phrase{"merged", "合并结果"},
             kSmallStrong, ui.colors().accent, Align::center);
  float wanted = 0;
  for (const SizedFile& input : compaction.inputs) wanted += scene.row.width_of(input.size) + scene.row.gap;
  const Text caption = text("Last compaction: {} → {}", "上次合并：{} → {}", format_size(compaction.input_size),
                            format_size(compaction.written));
  const float room = std::clamp(scene.lower.width - ui.width_of(caption, kSmall) - 20, scene.lower.width * 0.4F,
                                scene.lower.width * 0.66F);
  const float shrink = std::min(1.0F, room / wanted);
  const float width = (wanted - scene.row.gap) * shrink;
  const float left = outputs.x + outputs.width / 2 < scene.lower.center().x ? outputs.x : outputs.right() - width;
  const Rect ghosts{std::clamp(left, scene.lower.x, scene.lower.right() - width), scene.lower.y, width,
                    scene.lower.height};
  draw_funnel(ui, outputs, ghosts, false, strength);
  Rect rest = ghosts;
  for (const SizedFile& input : std::views::reverse(compaction.inputs)) {
    const Rect target = rest.cut_left(scene.row.width_of(input.size) * shrink, scene.row.gap * shrink);
    const Rect place = motion_.place(input.name, target, target);
    draw_file_shape(ui, place, FileLook::ghost);
    const Text size =
        is_reference_name(input.name) ? Text{"reference", "引用"} : Text::verbatim(format_size(input.size));
    write_in_file(ui, place, {{size, kSmall}, {short_name(input.name), kSmallCode}},
                  scene.tells_choice ? ui.colors().text : ui.colors().muted);
  }
  ui.explain(ghosts, compaction.title,
             text("These files are no longer read. Why they were chosen: {}.", "这些文件已不再被读取。选择依据：{}。",
                  compaction.rule));
  write_beside(ui, scene.lower, ghosts, caption, compaction.outcome, strength);
}

}  // namespace regionlab::gui
