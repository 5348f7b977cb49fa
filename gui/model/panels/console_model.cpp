#include "gui/model/panels/console_model.h"

#include <algorithm>
#include <utility>

#include "base/characters.h"
#include "base/strings.h"
#include "lab/shell/command_table.h"
#include "lab/shell/completion.h"
#include "lab/shell/ruby/reader.h"

namespace regionlab::gui {
namespace {

constexpr std::string_view kScenarioPrompt = "scenario> ";
constexpr std::string_view kHangingIndent = "    ";
constexpr std::size_t kLongestLine = 16 * kKilobyte;

// In bytes, of the characters that fit. Chinese ones, which take three bytes, are two columns wide.
std::size_t fitting_length(std::string_view line, std::size_t columns) {
  std::size_t used = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const auto byte = static_cast<unsigned char>(line[at]);
    used += byte >= 0xE3 ? 2 : continues_character(static_cast<char>(byte)) ? 0 : 1;
    if (used > columns && at > 0) return at;
  }
  return line.size();
}

// Where a row should end: after a space or a comma, or beside a Chinese character, unless that wastes most of it.
std::size_t row_length(std::string_view line, std::size_t columns) {
  const std::size_t fits = fitting_length(line, columns);
  if (fits == line.size() || line[fits] == ' ' || static_cast<unsigned char>(line[fits]) >= 0xE4) return fits;
  const std::size_t gap = line.find_last_of(" ,", fits - 1);
  return gap == std::string_view::npos || gap < fits / 4 ? fits : gap + 1;
}

std::string shortened(std::string_view line, Language language) {
  if (line.size() <= kLongestLine) return std::string(line);
  const std::string_view start = line.substr(0, fitting_length(line, kLongestLine / 2));
  return std::string(start) +
         text("… ({} more)", "……（还有 {}）", format_size(std::ssize(line) - std::ssize(start))).in(language);
}

void add_wrapped(std::string_view line, Tone tone, std::size_t columns, std::vector<ConsoleRow>& rows) {
  std::string_view indent;
  do {
    const std::size_t length = row_length(line, columns - std::min(columns, indent.size()));
    rows.push_back({std::string(indent).append(line.substr(0, length)), tone});
    line.remove_prefix(std::min(line.find_first_not_of(' ', length), line.size()));
    indent = kHangingIndent;
  } while (!line.empty());
}

}  // namespace

std::vector<ConsoleRow> console_rows(const Run& run, Language language, std::size_t columns, std::size_t most,
                                     bool only_own) {
  const auto& lines = run.journal().shell_lines();
  std::vector<ConsoleRow> rows;  // the latest first, so that what is too far back is never wrapped
  for (std::size_t count = lines.size(); count > 0 && rows.size() < most; --count) {
    const ShellLine& line = lines[count - 1];
    const bool is_own = line.session == run.console();
    const bool is_input = line.kind == ShellLine::Kind::input;
    const bool is_blank = is_input && line.text.empty();  // as a missing setup is
    if (is_blank || (only_own && !is_own)) continue;
    const Tone tone = line.kind == ShellLine::Kind::error ? Tone::danger
                      : is_input && is_own                ? Tone::plain
                                                          : Tone::muted;
    const std::string prompt(!is_input ? "" : is_own ? kPrompt : kScenarioPrompt);
    for (std::string_view rest = line.text.in(language); rows.size() < most;) {
      const std::size_t start = rest.rfind('\n') + 1;
      const auto before = std::ssize(rows);
      add_wrapped(prompt + shortened(rest.substr(start), language), tone, columns, rows);
      std::reverse(rows.begin() + before, rows.end());
      if (start == 0) break;
      rest = rest.substr(0, start - 1);
    }
  }
  rows.resize(std::min(rows.size(), most));
  std::ranges::reverse(rows);
  return rows;
}

std::optional<CommandHint> hint_for(std::string_view line) {
  const std::string_view name = trim(line).substr(0, trim(line).find_first_of(" ("));
  const shell::CommandSpec* command = shell::find_command(name);
  if (command == nullptr || command->help.en.empty()) return std::nullopt;
  return CommandHint{std::string(name).append(" ").append(command->usage), command->help};
}

std::optional<std::string> CommandLine::enter(const std::string& line) {
  candidates_.clear();
  if (trim(line).empty()) return std::nullopt;
  if (history_.empty() || history_.back() != line) history_.push_back(line);
  recalled_ = history_.size();

  unfinished_.push_back(line);
  std::string statement;
  for (const std::string& part : unfinished_) statement.append(statement.empty() ? "" : "\n").append(part);
  if (shell::is_incomplete(statement)) return std::nullopt;
  unfinished_.clear();
  return statement;
}

void CommandLine::recall(std::string& line, bool older) {
  if (older ? recalled_ == 0 : recalled_ == history_.size()) return;
  if (recalled_ == history_.size()) draft_ = line;
  older ? --recalled_ : ++recalled_;
  line = recalled_ == history_.size() ? draft_ : history_[recalled_];
}

void CommandLine::complete(std::string& line, const World& world) {
  shell::Completion completion = shell::complete(world, line);
  line += completion.addition;
  candidates_ = completion.candidates.size() > 1 ? std::move(completion.candidates) : std::vector<std::string>{};
}

}  // namespace regionlab::gui
