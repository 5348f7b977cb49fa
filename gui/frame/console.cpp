#include "gui/frame/console.h"

namespace regionlab::gui {
namespace {

constexpr std::size_t kScrollback = 2000;
constexpr float kRowHeight = 20;

class ShellKeys final : public FieldKeys {
 public:
  ShellKeys(CommandLine& command_line, const World& world) : command_line_(command_line), world_(world) {}

  void complete(std::string& text) override { command_line_.complete(text, world_); }
  void recall(std::string& text, bool older) override { command_line_.recall(text, older); }

 private:
  CommandLine& command_line_;
  const World& world_;
};

}  // namespace

void Console::draw(Ui& ui, Workspace& workspace, Rect area) {
  ui.panel(area);
  area = area.inset(8);
  const Rect prompt = area.cut_bottom(28, 3);
  if (!command_line_.candidates().empty()) {
    Rect row = area.cut_bottom(kRowHeight).inset(8, 0);
    for (const std::string& candidate : command_line_.candidates())
      ui.write_next(row, candidate, kCode, ui.colors().accent, 16);
  }
  if (!command_line_.unfinished().empty()) {
    ui.write(area.cut_bottom(kRowHeight).inset(8, 0), std::string(kPrompt) + command_line_.unfinished().back(), kCode,
             ui.colors().text);
  }
  draw_transcript(ui, workspace, area);
  draw_prompt(ui, workspace, prompt);
}

void Console::draw_transcript(Ui& ui, const Workspace& workspace, const Rect& area) {
  const auto columns = static_cast<std::size_t>((area.width - 28) / (ui.width_of(std::string(100, '0'), kCode) / 100));
  const std::tuple wanted{workspace.history(), workspace.run().journal().shell_lines().size(), columns, ui.language()};
  const bool changed = std::exchange(rows_made_for_, wanted) != wanted;
  if (changed) rows_ = console_rows(workspace.run(), ui.language(), columns, kScrollback);

  const VisibleRows visible =
      ui.begin_list("transcript", area, rows_.size(), kRowHeight, changed ? std::optional(rows_.size()) : std::nullopt);
  for (std::size_t index = visible.first; index < visible.end; ++index) {
    ui.write(visible.row(index).inset(8, 0), rows_[index].text, kCode, ui.colors().of(rows_[index].tone));
  }
  ui.end_list();
}

void Console::draw_prompt(Ui& ui, Workspace& workspace, Rect row) {
  const Palette& colors = ui.colors();
  const Rect box = row;
  ui.fill(box, colors.card, kControlRadius);
  row = row.inset(8, 0);
  ui.write_next(row, command_line_.unfinished().empty() ? kPrompt : "hbase* ", kCode, colors.accent, 0);
  if (is_console_busy(workspace.run())) {
    const Button stop{.label = Phrase{"Interrupt", "中断"}, .quiet = true};
    if (ui.button("interrupt", row.cut_right(ui.width_of(stop)), stop))
      workspace.player().type(std::string(kInterrupt));
    ui.write_last(row, Phrase{"running…", "执行中……"}, kSmall, colors.warning);
  }

  ShellKeys keys(command_line_, workspace.run().world());
  const Phrase hint{"press Enter to type; help lists the commands", "按 Enter 开始输入；help 列出全部命令"};
  if (ui.text_field(kConsoleField, row, line_, {hint, kCode, &keys})) {
    if (auto statement = command_line_.enter(std::exchange(line_, {}))) workspace.player().type(std::move(*statement));
  }
  if (ui.is_typing_in(kConsoleField)) {
    ui.outline(box, colors.accent, kControlRadius);
  } else {
    command_line_.abandon();
  }
}

}  // namespace regionlab::gui
