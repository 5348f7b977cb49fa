#include "gui/views/recovery/recovery_view.h"

#include "gui/model/data/cell_words.h"
#include "gui/model/panels/event_list.h"
#include "gui/toolkit/controls.h"

namespace regionlab::gui {
namespace {

constexpr std::string_view kRecoveriesMenu = "recovery-picker";
constexpr std::size_t kMostListed = 16;

void draw_picker(Ui& ui, Workspace& workspace, const Recovery& shown, Rect& header) {
  const std::vector<Recovery>& all = workspace.chronicle().recoveries();
  const Text title = title_of_recovery(shown.server);
  if (all.size() == 1) return ui.write_next(header, title, kTitle, ui.colors().text, 12);
  const Button button{.label = title, .icon = Icon::expand};
  if (!drop_down(ui, kRecoveriesMenu, header.cut_left(ui.width_of(button), 12), button)) return;

  const Run& furthest = workspace.furthest();
  const auto here = static_cast<std::size_t>(&shown - all.data());
  const auto listed = std::span(all).subspan(here - std::min(here, kMostListed / 2));
  std::vector<MenuItem> items;
  for (const Recovery& recovery : listed.first(std::min(listed.size(), kMostListed))) {
    const Duration began = furthest.since_zero(furthest.journal().event(recovery.steps.front().event).time);
    items.push_back({.label = title_of_recovery(recovery.server) + Text::verbatim("  ·  ") + format_clock(began),
                     .selected = &recovery == &shown});
  }
  if (const auto index = ui.menu(kRecoveriesMenu, items)) {
    const Recovery& picked = listed[*index];
    workspace.selection = picked.steps.front().event;
    if (picked.known_from > latest_event(workspace.run())) workspace.show_event(picked.known_from);
  }
}

// The answer to "was anything lost?", as far as it is known.
Status verdict_on(const FateCounts& counts, bool finished) {
  if (counts.lost > 0)
    return {text("{} answered write{} lost", "丢失 {0} 次已答复的写入", format_count(counts.lost),
                 counts.lost == 1 ? "" : "s"),
            Tone::danger};
  return finished ? Status{{"No answered write lost", "已答复的写入全部保住"}, Tone::good} : Status{};
}

}  // namespace

void RecoveryView::draw(Ui& ui, Workspace& workspace, Rect area) {
  ui.panel(area);
  const Recovery* recovery = chosen_recovery(workspace);
  if (recovery == nullptr) return draw_no_recovery(ui, workspace, area);
  work_in_slices(ui, workspace, [&] { return study_.work(workspace, *recovery); });

  RecoveryProgress progress = look_at(*recovery, workspace.run());
  // A server counts the cells that it replays, and this view the WAL's entries.
  if (study_.is_ready() && study_.fates().counts()[Fate::replayed] > 0)
    progress.phases.back().detail = count_edits(study_.fates().counts()[Fate::replayed]);
  const bool is_roomy = area.height > 380;
  const bool is_wide = area.width > 800;
  area = area.inset(is_roomy ? 14 : 10, is_roomy ? 10 : 7);
  Rect header = area.cut_top(is_roomy ? 28 : 26, is_roomy ? 6 : 4);
  if (!is_wide) {
    const Words labels[] = {Phrase{"Edits", "修改"}, Phrase{"Owners", "归属"}};
    const auto picked =
        segments(ui, "recovery-part", header.cut_right(width_of_segments(ui, labels), 8).with_height(26), labels,
                 shows_owners_ ? 1 : 0);
    if (picked) shows_owners_ = *picked == 1;
  }
  draw_picker(ui, workspace, *recovery, header);
  write_status(ui, header, progress.status);
  if (study_.is_ready()) {
    const Status verdict = verdict_on(study_.fates().counts(), progress.finished);
    Rect place = header.cut_right(ui.width_of(verdict.text, kSmallStrong) + 20);
    ui.name("recovery-verdict", place);
    write_status(ui, place, verdict, kSmallStrong);
  }
  draw_phases(ui, workspace, progress, area.cut_top(is_roomy ? 46 : 40, is_roomy ? 5 : 6));
  if (area.height > 300) {
    const Phrase done{"Every region is open again. Step through the log to see what came back.",
                      "所有 Region 都已重新上线。逐条查看日志，看看找回了什么。"};
    const Phrase meaning = progress.finished ? done : progress.phases[static_cast<std::size_t>(progress.phase)].meaning;
    // As high for every phase, so that nothing under it jumps.
    const Rect lines = area.cut_top(kSmall.line_height() * (is_wide ? 1.0F : 2.0F), 7);
    if (ui.write_clamped(lines, meaning, kSmall, ui.colors().muted)) ui.explain(lines, {}, meaning);
  }
  draw_details(ui, workspace, *recovery, area, is_wide);
}

void RecoveryView::draw_details(Ui& ui, Workspace& workspace, const Recovery& recovery, Rect area, bool is_wide) {
  if (!study_.is_ready()) {
    ui.write(area, text("Reading the WAL of {}…", "正在读取 {} 的 WAL…", name_of(recovery.server)), kBody,
             ui.colors().faint, Align::center);
    return;
  }
  if (study_.log().regions().empty()) {
    return draw_empty_state(
        ui, area, Icon::wal,
        text("{} held none of your tables' regions", "{} 上没有用户表的 Region", name_of(recovery.server)),
        Phrase{
            "So its WAL has none of your edits. To crash the server of a row, type  crash server_of('table', 'row').",
            "所以它的 WAL 里没有你的修改。要让某一行所在的服务器崩溃，请输入  crash server_of('表', '行键')。"});
  }
  draw_log_strip(ui, workspace, study_, recovery.server,
                 area.cut_top(area.height > 260 ? 44 : 36, area.height > 260 ? 10 : 6));
  if (is_wide || shows_owners_) {
    Rect side = is_wide ? area.cut_right(std::clamp(area.width * 0.3F, 270.0F, 360.0F), 10) : area;
    const Rect beliefs = is_wide ? side.cut_bottom(std::clamp(side.height * 0.56F, 132.0F, 172.0F), 8)
                                 : side.cut_right(side.width / 2, 8);
    const RegionInfo& region = study_.log().regions()[study_.region()].info;
    draw_dead_regions(ui, workspace, study_, std::exchange(revealed_, region.id) != region.id, side);
    draw_beliefs(ui, workspace, region, beliefs);
  }
  if (is_wide || !shows_owners_) edits_.draw(ui, workspace, study_, recovery.server, area);
}

}  // namespace regionlab::gui
