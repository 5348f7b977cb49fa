#include "gui/frame/console.h"

#include <fmt/ranges.h>

#include "base/strings.h"
#include "gui/frame/desk.h"
#include "gui/frame/parts.h"
#include "gui/model/trouble.h"
#include "lab/data/text_file.h"
#include "lab/scenario/saving.h"

namespace regionlab::gui {
namespace {

constexpr std::size_t kScrollback = 2000;
constexpr float kConsoleRowHeight = 19;
constexpr Font kFont{Face::mono, 13};
constexpr std::string_view kTranscriptMenu = "transcript-menu";

class ShellKeys final : public FieldKeys {
 public:
  ShellKeys(CommandLine& command_line, const World& world) : command_line_(command_line), world_(world) {}

  void complete(std::string& text) override { command_line_.complete(text, world_); }
  void recall(std::string& text, bool older) override { command_line_.recall(text, older); }

 private:
  CommandLine& command_line_;
  const World& world_;
};

void submit(Workspace& workspace, std::string statement) {
  const std::optional<SaveLine> save = find_save_line(statement);
  if (!save || save->end - save->start < statement.size()) return workspace.player().type(std::move(statement));
  if (auto trouble = trouble_in([&] { workspace.notice = {workspace.save(save->path), Tone::good}; }))
    workspace.notice = std::move(trouble);
}

// Without the breaks that the console's width has put in.
std::string transcript_of(const Workspace& workspace, Language language) {
  constexpr std::size_t kUnwrapped = 1'000'000;
  std::string all;
  for (const ConsoleRow& row :
       console_rows(workspace.run(), language, kUnwrapped, kScrollback, workspace.operator_only))
    all.append(row.text).append("\n");
  return all;
}

}  // namespace

bool Console::draw(Ui& ui, Workspace& workspace, Rect area, bool is_tall) {
  ui.panel(area);
  area = area.inset(6);
  Rect prompt = area.cut_bottom(28, 2);
  const bool resized = last_button(ui, "console-size", prompt,
                                   {.icon = is_tall ? Icon::expand : Icon::collapse,
                                    .hint = is_tall ? Phrase{"Lower", "收起"} : Phrase{"Taller", "展开"},
                                    .quiet = true});
  if (was_typing_) draw_help(ui, area);
  if (!command_line_.unfinished().empty()) {
    ui.write(area.cut_bottom(kConsoleRowHeight).inset(8, 0), std::string(kPrompt) + command_line_.unfinished().back(),
             kFont, ui.colors().text);
  }
  draw_transcript(ui, workspace, area);
  draw_prompt(ui, workspace, prompt);
  return resized;
}

// What Tab could complete the word to, or else what the command takes.
void Console::draw_help(const Ui& ui, Rect& area) const {
  if (!command_line_.candidates().empty()) {
    const std::string all = fmt::to_string(fmt::join(command_line_.candidates(), "  "));
    const std::size_t rows = std::min<std::size_t>(ui.wrap(all, kFont, area.width - 16).size(), 3);
    ui.write_clamped(area.cut_bottom(kFont.line_height() * real(rows) + 1).inset(8, 0), all, kFont, ui.colors().accent);
  } else if (const std::optional<CommandHint> hint = hint_for(line_)) {
    Rect row = area.cut_bottom(kConsoleRowHeight).inset(8, 0);
    ui.write_next(row, hint->usage, kFont, ui.colors().accent, 12);
    ui.write(row, hint->help, kSmall, ui.colors().muted);
  }
}

void Console::draw_transcript(Ui& ui, const Workspace& workspace, const Rect& area) {
  const auto columns = static_cast<std::size_t>((area.width - 28) / (ui.width_of(std::string(100, '0'), kFont) / 100));
  const std::tuple wanted{workspace.history(), workspace.run().journal().shell_lines().size(), columns, ui.language()};
  const bool changed = std::exchange(rows_made_for_, wanted) != wanted;
  if (changed) rows_ = console_rows(workspace.run(), ui.language(), columns, kScrollback, workspace.operator_only);

  if (rows_.empty()) {
    ui.write(area, Phrase{"Each action appears here as a shell line", "每个操作都会以 shell 命令的形式显示在这里"},
             kSmall, ui.colors().faint, Align::center);
  }
  const bool follows = std::exchange(height_, area.height) != area.height || changed;
  const VisibleRows visible = ui.begin_list("transcript", area, rows_.size(), kConsoleRowHeight,
                                            follows ? std::optional(rows_.size()) : std::nullopt);
  for (std::size_t index = visible.first; index < visible.end; ++index) {
    ui.write(visible.row(index).inset(8, 0), rows_[index].text, kFont, ui.colors().of(rows_[index].tone));
  }
  if (ui.touch("transcript", {area.x, area.y, visible.top_row.width, area.height}).right_clicked)
    ui.open_menu(kTranscriptMenu, ui.mouse());
  ui.end_list();
  if (!ui.is_open(kTranscriptMenu)) return;
  const MenuItem copy[] = {{.label = {"Copy all", "全部复制"}, .enabled = !rows_.empty()}};
  if (ui.menu(kTranscriptMenu, copy)) ui.copy_to_clipboard(transcript_of(workspace, ui.language()));
}

// As in a terminal, each line that is ended is entered, and the rest stays to be typed on.
void Console::enter_lines(const Ui& ui, Workspace& workspace, const std::string& typed) {
  std::vector<std::string_view> lines = split(typed, '\n');
  line_ = lines.back();
  lines.pop_back();
  for (const std::string_view line : lines) {
    if (auto statement = command_line_.enter(std::string(line))) submit(workspace, std::move(*statement));
  }
  ui.reload_field();
}

void Console::draw_prompt(Ui& ui, Workspace& workspace, Rect row) {
  const Palette& colors = ui.colors();
  const Rect box = row;
  ui.fill(box, colors.card, kControlRadius);
  row = row.inset(8, 0);
  ui.write_next(row, command_line_.unfinished().empty() ? kPrompt : "hbase* ", kFont, colors.accent, 0);
  if (is_console_busy(workspace.run())) {
    const Button stop{.label = Phrase{"Interrupt", "中断"}, .quiet = true};
    if (last_button(ui, "interrupt", row, stop)) workspace.player().type(std::string(kInterrupt));
    ui.write_last(row, Phrase{"running…", "执行中……"}, kSmall, colors.warning);
  }

  ShellKeys keys(command_line_, workspace.run().world());
  const Phrase hint{"Enter to type; try: help", "按 Enter 输入，试试 help"};
  const std::string before = line_;
  if (ui.text_field(kConsoleField, row, line_, {hint, kFont, &keys})) enter_lines(ui, workspace, line_ + "\n");
  was_typing_ = ui.is_typing_in(kConsoleField);
  if (was_typing_) {
    if (const std::string pasted = ui.pasted_text(); pasted.contains('\n'))
      enter_lines(ui, workspace, before + as_plain_lines(pasted));
    ui.outline(box, colors.accent, kControlRadius);
  } else {
    command_line_.abandon();
  }
}

}  // namespace regionlab::gui
