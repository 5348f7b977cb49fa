#include "gui/views/metrics/settings_panel.h"

#include <fmt/format.h>

#include "gui/toolkit/controls.h"
#include "gui/views/charts/chart_parts.h"

namespace regionlab::gui {
namespace {

constexpr float kSettingRowHeight = 40;

struct Cells {
  Rect key, value, hbase, origin;

  explicit Cells(Rect row) {
    const float each = std::clamp(row.width * 0.15F, 92.0F, 200.0F);
    origin = row.cut_right(80, 18);
    hbase = row.cut_right(each, 12);
    value = row.cut_right(each, 12);
    key = row;
  }
};

void draw_row(Ui& ui, const SettingRow& row, const Rect& area) {
  const Palette& colors = ui.colors();
  const SettingInfo& setting = *row.setting;
  const Touch touch = ui.touch(fmt::format("setting/{}", setting.key), area);
  draw_line_background(ui, area, false, touch.hovered);
  if (touch.clicked) ui.copy_to_clipboard(std::string(setting.key));
  if (touch.rested) {
    ui.tooltip(
        touch, setting.key,
        text("{}\nHere: {}\nHBase: {}\nClick to copy the key.",
             "{}\n当前值：{}\nHBase 默认值：{}\n单击复制配置项名称。", setting.meaning, row.value, row.hbase_default));
  }
  Cells cells(area.inset(8, 3));
  ui.write(cells.key.cut_top(cells.key.height / 2), setting.key, kKeyFont, colors.text);
  ui.write(cells.key, setting.meaning, kTiny, colors.muted);
  const bool is_default = row.origin == SettingRow::Origin::hbase;
  ui.write(cells.value, row.value, is_default ? kSmall : kSmallStrong, colors.text, Align::right);
  // The costs of hardware are the simulator's own.
  ui.write(cells.hbase, setting.key.starts_with("regionlab.") ? "–" : row.hbase_default, kSmall, colors.muted,
           Align::right);
  if (row.origin == SettingRow::Origin::scenario)
    badge(ui, cells.origin, Phrase{"this run", "本次运行"}, colors.accent);
  if (row.origin == SettingRow::Origin::profile) badge(ui, cells.origin, Phrase{"classroom", "课堂预设"}, colors.muted);
  ui.fill({area.x, area.bottom() - 1, area.width, 1}, colors.line.faded(0.4F));
}

}  // namespace

void SettingsPanel::draw(Ui& ui, const Workspace& workspace, Rect header, Rect area) {
  boxed_field(ui, "settings-search", header.cut_right(std::min(header.width, 260.0F)), words_,
              {.hint = Phrase{"Search: flush, timeout…", "搜索：flush、超时…"}, .font = kSmall});
  const Run& run = workspace.run();
  const std::tuple now(workspace.history(), &run.world().settings(), words_);
  if (std::exchange(rows_of_, now) != now) rows_ = setting_rows(run.world().settings(), run.scenario().profile, words_);

  ui.name("settings-table", area);
  const Rect headings = area.cut_top(24, 2);
  const Cells cells(headings.inset(8, 0));
  ui.write(cells.key, Phrase{"Setting", "配置项"}, kCaption, ui.colors().muted);
  ui.write(cells.value, Phrase{"Here", "当前值"}, kCaption, ui.colors().muted, Align::right);
  ui.write(cells.hbase, Phrase{"HBase default", "HBase 默认值"}, kCaption, ui.colors().muted, Align::right);
  ui.write(cells.origin, Phrase{"Changed by", "修改来源"}, kCaption, ui.colors().muted);
  ui.fill({headings.x, headings.bottom(), headings.width, 1}, ui.colors().line);
  if (rows_.empty()) {
    return draw_empty_state(ui, area, Icon::search, Phrase{"No such setting", "没有匹配的配置项"},
                            Phrase{"Only those that are simulated are listed. Try fewer words.",
                                   "这里只列出被模拟的配置项。试试减少关键词。"});
  }
  const VisibleRows visible = ui.begin_list("settings", {area.x, area.y, area.width + kScrollBar, area.height},
                                            rows_.size(), kSettingRowHeight, {});
  for (std::size_t index = visible.first; index < visible.end; ++index) {
    Rect row = visible.row(index);
    row.width = area.width;
    draw_row(ui, rows_[index], row);
  }
  ui.end_list();
}

}  // namespace regionlab::gui
