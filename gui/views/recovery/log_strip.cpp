// A dead server's whole log, coloured by what has become of each edit.
#include "gui/model/data/cell_words.h"
#include "gui/views/recovery/parts.h"

namespace regionlab::gui {
namespace {

constexpr float kWidestTick = 22;

Fate fate_at(std::size_t index) { return static_cast<Fate>(index); }

}  // namespace

Color color_of(const Palette& colors, Fate fate) {
  const Color inks[] = {colors.store_file, colors.good, colors.wal, colors.warning, colors.danger, colors.danger};
  return inks[static_cast<std::size_t>(fate)];
}

void write_fate(const Ui& ui, Rect& row, Fate fate, const Text& words) {
  constexpr Icon kIcons[] = {Icon::store_file, Icon::check, Icon::wal, Icon::alert, Icon::cross, Icon::cross};
  const Color ink = color_of(ui.colors(), fate);
  write_icon(ui, row, kIcons[static_cast<std::size_t>(fate)], ink, 12);
  ui.write_next(row, words, kSmall, fate == Fate::flushed ? ui.colors().muted : ink);
}

void draw_log_strip(Ui& ui, Workspace& workspace, RecoveryStudy& study, NodeId dead, Rect area) {
  const Palette& colors = ui.colors();
  const FateCounts& counts = study.fates().counts();
  ui.name("dead-wal", area);
  Rect heading = area.cut_top(18, area.height > 40 ? 3 : 1);
  for (std::size_t index = kFates; index-- > 0;) {
    if (counts.edits[index] == 0) continue;
    const Text words = text("{} {}", "{} 条{}", format_count(counts.edits[index]), label_of(fate_at(index)).text);
    Rect place = heading.cut_right(ui.width_of(words, kSmall) + 19, 14);
    write_fate(ui, place, fate_at(index), words);
  }
  write_icon(ui, heading, Icon::wal, colors.wal);
  ui.write_next(heading, text("Edits of {}", "{} 的修改", name_of(dead)), kSmallStrong, colors.text);
  if (heading.width > 190)
    ui.write(heading, Phrase{"all regions, oldest first", "所有 Region，从旧到新"}, kSmall, colors.muted);

  ui.fill(area, colors.well, 6);
  ui.outline(area, colors.line.faded(0.6F), 6);
  const std::vector<FateCounts>& slices = study.fates().slices();
  if (slices.empty()) {
    ui.write(area.inset(10, 0), Phrase{"Its WAL held no edit of these regions.", "它的 WAL 中没有这些 Region 的修改。"},
             kSmall, colors.faint);
    return;
  }
  Rect track = area.inset(5, 3);
  track.width = std::min(track.width, kWidestTick * real(slices.size()));
  for (std::size_t slice = 0; slice < slices.size(); ++slice) {
    Rect tick = track.column(slice, slices.size(), 1.5F);
    // The rarest fates first, so that one lost edit among thousands still shows.
    for (std::size_t index = kFates; index-- > 0;) {
      if (slices[slice].edits[index] == 0) continue;
      const float height = std::max(track.height * share_of(slices[slice].edits[index], slices[slice].total()), 4.0F);
      ui.fill(tick.cut_bottom(height),
              color_of(colors, fate_at(index)).faded(fate_at(index) == Fate::flushed ? 0.32F : 1));
    }
  }

  const std::size_t edits = study.log().edits().size();
  if (const auto place = study.cursor()) {
    const float x = track.at((real(study.log().regions()[study.region()].edits[*place]) + 0.5F) / real(edits), 0).x;
    ui.polygon({{x, area.bottom() - 4}, {x + 5, area.bottom() + 4}, {x - 5, area.bottom() + 4}}, colors.text);
  }
  const Touch touch = ui.touch("dead-wal-strip", track);
  ui.tooltip(touch, count_edits(static_cast<std::int64_t>(edits)),
             Phrase{"One WAL takes the edits of all the server's regions, mixed. Click to pick one. Edits that skipped "
                    "the WAL come last.",
                    "一份 WAL 混有该服务器所有 Region 的修改。点击可选中一条。未写 WAL 的修改排在最后。"});
  if (touch.held)
    study.pick_in_log(
        workspace,
        std::min(static_cast<std::size_t>(share_of(ui.mouse().x - track.x, track.width) * real(edits)), edits - 1));
}

}  // namespace regionlab::gui
