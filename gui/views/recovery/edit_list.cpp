#include "gui/views/recovery/edit_list.h"

#include <fmt/format.h>

#include "gui/model/panels/event_list.h"

namespace regionlab::gui {
namespace {

constexpr float kLineHeight = 22;
constexpr float kFewestLines = 7;  // that the picture of the journey must leave

struct Columns {
  Rect sequence, edit, fate, client;

  explicit Columns(Rect line) {
    line = line.inset(8, 0);
    sequence = line.cut_left(44, 12);
    client = line.cut_right(line.width > 700 ? 190 : 104, 4);
    fate = line.cut_right(110, 8);
    edit = line;
  }
};

void draw_steppers(Ui& ui, Workspace& workspace, RecoveryStudy& study, Rect& header) {
  const Button next{
      .label = Phrase{"Next edit", "下一条"},
      .hint = Phrase{"Go on to the moment at which the next edit is replayed  ]", "前进到下一条修改被回放的时刻  ]"},
      .lead = Icon::step_forward};
  if (ui.button("edit-next", header.cut_right(ui.width_of(next), 2), next) || ui.take(Key::close_bracket))
    study.step_forward(workspace);
  const Button back{.icon = Icon::step_back, .hint = Phrase{"Back by one edit  [", "后退一条  ["}, .quiet = true};
  if (ui.button("edit-previous", header.cut_right(30), back) || ui.take(Key::open_bracket)) study.step_back(workspace);
  const Button first{
      .icon = Icon::restart,
      .hint = Phrase{"Go to the replay of the first edit that no file held", "跳到第一条未刷写修改被回放的时刻"},
      .quiet = true};
  if (ui.button("edit-first", header.cut_right(30, 6), first)) study.step_to_first(workspace);
}

void draw_heads(Ui& ui, const RegionInfo& region, const Columns& heads) {
  const Palette& colors = ui.colors();
  ui.write(heads.sequence, Phrase{"No.", "序号"}, kTiny, colors.muted, Align::right);
  ui.explain(heads.sequence, Phrase{"Sequence id", "序列号"},
             Phrase{"Numbers a region's edits. Each store file records the highest that it holds.",
                    "Region 中每条修改的编号。每个 HFile 都记录着自己包含的最大编号。"});
  ui.write(heads.edit, text("Edit of {}", "{} 的修改", title_of(region)), kTiny, colors.muted);
  ui.write(heads.fate, Phrase{"Fate", "结局"}, kTiny, colors.muted);
  ui.write(heads.client, Phrase{"Its client", "客户端"}, kTiny, colors.muted);
}

void draw_edit(const Ui& ui, const Workspace& workspace, const RecoveryStudy& study, const DeadEdit& edit,
               const Rect& line) {
  const Palette& colors = ui.colors();
  const Fate fate = study.fates().of(edit);
  const EditWords words = study.log().words_of(edit);
  const bool is_dim = fate == Fate::flushed;
  Columns columns(line);
  ui.write(columns.sequence, format_count(count_of(edit.sequence)), kSmall, is_dim ? colors.faint : colors.muted,
           Align::right);
  if (!words.more.empty()) ui.write_last(columns.edit, words.more, kTiny, colors.faint);
  // In wide steps, so that the changes of like keys line up.
  const float key_width = std::ceil((ui.width_of(words.row, kSmallCode) + 1) / 70) * 70;
  ui.write(columns.edit.cut_left(std::min(key_width, columns.edit.width * 0.6F), 10), words.row, kSmallCode,
           is_dim ? colors.muted : colors.text);
  ui.write(columns.edit, words.change, kSmallCode, is_dim ? colors.faint : colors.muted);
  write_fate(ui, columns.fate, fate, label_of(fate).text);

  if (!study.fates().is_answered(edit)) {
    write_icon(ui, columns.client, Icon::circle, colors.faint, 11);
    ui.write(columns.client, Phrase{"no answer", "未答复"}, kSmall, colors.muted);
    return;
  }
  const bool is_lost = study.fates().is_lost(edit);
  write_icon(ui, columns.client, is_lost ? Icon::alert : Icon::check, is_lost ? colors.danger : colors.muted, 11);
  ui.write_next(columns.client, is_lost ? Phrase{"answered: lost", "已答复：丢失"} : Phrase{"answered", "已答复"},
                kSmall,
                is_lost  ? colors.danger
                : is_dim ? colors.muted
                         : colors.text,
                6);
  if (columns.client.width > 70)
    ui.write(columns.client, text("at {} s", "于 {} 秒", format_clock(workspace.run().since_zero(edit.answered))),
             kTiny, colors.faint);
}

}  // namespace

void EditList::draw(Ui& ui, Workspace& workspace, RecoveryStudy& study, NodeId dead, Rect area) {
  const Palette& colors = ui.colors();
  ui.name("edits", area);
  ui.fill(area, colors.card, 8);
  area = area.inset(4);
  const RegionInfo& region = study.log().regions()[study.region()].info;
  const std::optional<std::size_t> cursor = study.cursor();
  if (!cursor) {
    ui.write(area, text("The log holds no edit of {}.", "日志中没有 {} 的修改。", title_of(region)), kSmall,
             colors.faint, Align::center);
    return;
  }

  Rect footer = area.cut_bottom(area.width < 860 && area.height > 170 ? 56.0F : 40.0F).inset(4, 0);
  ui.fill(footer.cut_top(1, 1), colors.line);
  Rect steppers = footer.cut_right(176, 4).with_height(28);
  footer.cut_left(4);
  const Text why = study.fates().explain(study.log(), study.edit_at(*cursor), dead);
  const Font font =
      real(ui.wrap(why, kSmall, footer.width).size()) * kSmall.line_height() <= footer.height ? kSmall : kTiny;
  const float height = real(ui.wrap(why, font, footer.width).size()) * font.line_height();
  ui.name("edit-why", footer);
  ui.push_clip(footer);
  ui.paragraph(footer.with_height(std::min(height, footer.height)), why, font, colors.text);
  ui.pop_clip();
  if (height > footer.height) ui.explain(footer, {}, why);

  const float spare = area.height - 20 - kLineHeight * std::min(real(study.edit_count()), kFewestLines) - 12;
  if (spare >= EditJourney::kLeastHeight) {
    Rect place = area.cut_bottom(spare + 12).inset(8, 0);
    if (real(study.edit_count()) > kFewestLines) {
      area.height += spare - EditJourney::kLeastHeight;
      place = place.cut_bottom(EditJourney::kLeastHeight + 12);
    }
    journey_.draw(ui, study, study.edit_at(*cursor), dead,
                  place.with_height(std::min(place.height - 12, EditJourney::kMostHeight)));
  }
  Rect heads = area.cut_top(20);
  const DeadEdit* current = &study.edit_at(*cursor);
  const bool has_moved = std::exchange(revealed_, current) != current && std::exchange(clicked_, {}) != cursor;
  const auto below = static_cast<std::size_t>(area.height / kLineHeight / 2) + 1;
  const VisibleRows rows =
      ui.begin_list("edit-list", area, study.edit_count(), kLineHeight,
                    has_moved ? std::optional(std::min(*cursor + below, study.edit_count())) : std::nullopt);
  for (std::size_t place = rows.first; place < rows.end; ++place) {
    const Touch touch = ui.touch(fmt::format("edit/{}", place), rows.row(place));
    draw_line_background(ui, rows.row(place), place == cursor, touch.hovered);
    draw_edit(ui, workspace, study, study.edit_at(place), rows.row(place));
    if (touch.clicked) study.pick(workspace, *(clicked_ = place));
  }
  ui.end_list();
  draw_heads(ui, region, Columns(heads.cut_left(rows.top_row.width)));
  draw_steppers(ui, workspace, study, steppers);
}

}  // namespace regionlab::gui
