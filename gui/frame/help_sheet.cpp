#include "gui/frame/help_sheet.h"

#include "gui/frame/shortcuts.h"
#include "gui/lesson/lesson_pane.h"

namespace regionlab::gui {
namespace {

constexpr float kShortcutRowHeight = 25;
constexpr std::size_t kShortcutRows = 14;
// In the order of Shortcut::Group.
constexpr Phrase kGroups[] = {{"TIME", "时间"}, {"WORK", "操作"}, {"WINDOW", "窗口"}};

constexpr Phrase kOtherHelp{
    "Tab reaches every control, the arrows move among its like, and Enter presses it. In the console, Tab completes "
    "and ↑ recalls. Right-click a node or a region to act on it, and drag a region to move it. Drag the timeline to go "
    "back: acting in the past starts a branch. Rest the mouse on a term to have it explained.",
    "Tab 可到达每个控件，方向键在同类控件间移动，Enter 按下。在控制台中，Tab 补全，↑ 调出历史。右键单击节点或 Region "
    "可对其操作，拖动 Region 可迁移。拖动时间轴可以回到过去，在过去执行操作会开启新分支。鼠标停在术语上即可看到解释。"};

void draw_row(const Ui& ui, Rect& column, Words keys, Words meaning) {
  Rect row = column.cut_top(kShortcutRowHeight);
  draw_key_cap(ui, row, keys);
  ui.write(row, meaning, kBody, ui.colors().text);
}

}  // namespace

void draw_help_sheet(Ui& ui) {
  const std::optional<Rect> sheet = ui.begin_sheet(kHelpSheet, 980, 212 + kShortcutRowHeight * kShortcutRows);
  if (!sheet) return;
  Rect area = sheet->inset(28, 20);
  Rect title = area.cut_top(30, 8);
  if (last_button(ui, "close-help", title, {.icon = Icon::cross, .quiet = true})) ui.close_sheet();
  ui.write(title, Phrase{"Keys and mouse", "键盘与鼠标操作"}, kHeading, ui.colors().text);
  const Rect table = area.cut_top(kShortcutRowHeight * (kShortcutRows + 1), 18);
  for (std::size_t group = 0; group < std::size(kGroups); ++group) {
    Rect column = table.column(group, std::size(kGroups), 36);
    ui.write(column.cut_top(kShortcutRowHeight), kGroups[group], kCaption, ui.colors().muted);
    if (static_cast<Shortcut::Group>(group) == Shortcut::Group::window)
      draw_row(ui, column, "1 – 8", Phrase{"Go to a view", "切换到对应视图"});
    for (const Shortcut& shortcut : shortcuts()) {
      if (shortcut.group == static_cast<Shortcut::Group>(group))
        draw_row(ui, column, label_of(shortcut.chord), shortcut.meaning);
    }
  }
  area.cut_top(ui.paragraph(area, kOtherHelp, kProse, ui.colors().muted), 8);
  ui.paragraph(area, lesson_keys(), kProse, ui.colors().muted);
  ui.end_sheet();
}

}  // namespace regionlab::gui
