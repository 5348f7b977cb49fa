// The dead server's regions, and who each party takes for the owner of one of them.
#include <fmt/format.h>

#include "gui/model/recovery/ownership.h"
#include "gui/views/recovery/parts.h"

namespace regionlab::gui {
namespace {

constexpr float kRegionHeight = 36;

Status progress_of(const RegionReplay& replay, const FateCounts& counts) {
  if (replay.reopened) return {text("open on {}", "已在 {} 上线", name_of(replay.server)), Tone::good};
  if (!replay.server) return {{"offline", "离线"}, Tone::danger};
  return {text("{} / {} on {}", "{2} 已回放 {0} / {1}", format_count(counts[Fate::replayed]),
               format_count(counts[Fate::replayed] + counts[Fate::waiting]), name_of(replay.server)),
          Tone::warning};
}

// Of the edits that no file held.
void draw_stakes(const Ui& ui, const FateCounts& counts, const Rect& area) {
  const std::int64_t at_stake = counts.total() - counts[Fate::flushed];
  ui.fill(area, ui.colors().line.faded(0.6F), 2);
  Rect rest = area;
  for (std::size_t index = kFates; index-- > 1;) {
    if (counts.edits[index] > 0)
      ui.fill(rest.cut_right(std::max(area.width * share_of(counts.edits[index], at_stake), 3.0F)),
              color_of(ui.colors(), static_cast<Fate>(index)), 2);
  }
}

Icon icon_of(Belief::Party party) {
  constexpr Icon kIcons[] = {Icon::clients, Icon::table, Icon::master, Icon::server, Icon::eye};
  return kIcons[static_cast<std::size_t>(party)];
}

}  // namespace

void draw_dead_regions(Ui& ui, Workspace& workspace, const RecoveryStudy& study, bool reveals, Rect area) {
  const Palette& colors = ui.colors();
  const std::vector<DeadRegion>& regions = study.log().regions();
  ui.name("dead-regions", area);
  ui.fill(area, colors.card, 8);
  area = area.inset(4);
  if (area.height > 22 + kRegionHeight * std::min(real(regions.size()), 2.0F))
    ui.write(area.cut_top(22).inset(8, 0), text("Its regions: {}", "它的 Region：{} 个", regions.size()), kSmallStrong,
             colors.text);
  const VisibleRows rows = ui.begin_list("dead-region-list", area, regions.size(), kRegionHeight,
                                         reveals ? std::optional(study.region() + 1) : std::nullopt);
  for (std::size_t index = rows.first; index < rows.end; ++index) {
    const Touch touch = ui.touch(fmt::format("dead-region/{}", index), rows.row(index));
    select_on_click(ui, workspace, touch, regions[index].info.id);
    draw_line_background(ui, rows.row(index), index == study.region(), touch.hovered);
    const FateCounts& counts = study.fates().counts_of(index);
    Rect inside = rows.row(index).inset(9, 3);
    Rect line = inside.cut_top(19, 2);
    const Status progress = progress_of(study.fates().replay_of(index), counts);
    ui.write_last(line, progress.text, kSmall, colors.of(progress.tone));
    ui.write(line, title_of(regions[index].info), kSmall, colors.text);
    draw_stakes(ui, counts, inside.cut_top(6));
    ui.tooltip(
        touch, regions[index].info.label(),
        text("{} of its edits were in no store file. Click to list them.",
             "它有 {} 条修改不在任何 HFile 中。点击列出。", format_count(counts.total() - counts[Fate::flushed])));
  }
  ui.end_list();
}

void draw_beliefs(Ui& ui, const Workspace& workspace, const RegionInfo& region, Rect area) {
  const Palette& colors = ui.colors();
  const std::vector<Belief> beliefs = beliefs_about(region, workspace);
  ui.name("owners", area);
  ui.fill(area, colors.card, 8);
  area = area.inset(12, 4);
  const float height = std::min(area.height / real(beliefs.size() + 1), 28.0F);
  ui.write(area.cut_top(height), text("Who serves {}?", "谁在为 {} 服务？", title_of(region)), kSmallStrong,
           colors.text);
  for (const Belief& belief : beliefs) {
    Rect line = area.cut_top(height);
    const bool is_truth = belief.party == Belief::Party::truth;
    ui.explain(line, belief.who, belief.meaning);
    if (is_truth) ui.fill({line.x, line.y, line.width, 1}, colors.line);
    write_icon(ui, line, icon_of(belief.party), is_truth ? colors.text : colors.muted);
    ui.write_next(line, belief.who, is_truth ? kSmallStrong : kSmall, is_truth ? colors.text : colors.muted);
    ui.write(line, belief.says.text, is_truth ? kSmallStrong : kSmall, colors.of(belief.says.tone), Align::right);
  }
}

}  // namespace regionlab::gui
