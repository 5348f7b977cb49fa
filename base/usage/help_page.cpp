// The page that --help prints. CLI11's own has English headings, and measures Chinese in bytes.
#include <fmt/format.h>

#include <algorithm>

#include "base/line_breaks.h"
#include "base/strings.h"
#include "base/usage/usage.h"

namespace regionlab {
namespace {

// A longer name has its help on the next line.
constexpr std::size_t kWidestName = 24;

struct HelpRow {
  std::string name;
  Text help;
};

HelpRow row_of(const ArgumentUsage& argument) {
  if (argument.is_positional()) return {argument.name + (argument.repeats ? "..." : ""), argument.help};
  return {fmt::format("{}{}{}{}{}", argument.short_name, argument.short_name.empty() ? "" : ", ", argument.name,
                      argument.placeholder.empty() ? "" : " ", argument.placeholder),
          argument.help};
}

std::vector<HelpRow> rows_of(const std::vector<const ArgumentUsage*>& arguments) {
  std::vector<HelpRow> rows;
  rows.reserve(arguments.size());
  for (const ArgumentUsage* argument : arguments) rows.push_back(row_of(*argument));
  return rows;
}

std::string synopsis_of(const CommandUsage& command, Language language) {
  std::string line = command.full_name();
  if (!command.commands.empty()) line += Phrase{" COMMAND", " 命令"}.in(language);
  for (const ArgumentUsage* positional : command.positionals())
    line += positional->is_required ? " " + row_of(*positional).name : " [" + row_of(*positional).name + "]";
  for (const ArgumentUsage* option : command.options()) {
    if (option->is_required) line += " " + row_of(*option).name;
  }
  return line.append(Phrase{" [OPTION...]", " [选项...]"}.in(language));
}

std::string help_section(Phrase title, const std::vector<HelpRow>& rows, Language language, std::size_t width) {
  if (rows.empty()) return {};
  std::size_t widest = 0;
  for (const HelpRow& row : rows) widest = std::max(widest, std::min(display_width(row.name), kWidestName));
  const std::size_t margin = widest + 4;
  std::string section = fmt::format("\n{}\n", title.in(language));
  for (const HelpRow& row : rows) {
    const std::string lead = padded("  " + row.name + "  ", margin);
    section += display_width(lead) > margin ? "  " + row.name + '\n' + std::string(margin, ' ') : lead;
    section += indented(with_line_breaks(row.help.in(language), width - margin), margin) + '\n';
  }
  return section;
}

// The purposes are comments, so that the whole section can be pasted into a shell.
std::string examples_section(const CommandUsage& command, Language language) {
  if (command.examples.empty()) return {};
  std::string section = fmt::format("\n{}", Phrase{"Examples:", "示例："}.in(language));
  for (const auto& [line, purpose] : command.examples)
    section += fmt::format("\n  # {}\n  {}\n", purpose.in(language), line);
  return section;
}

}  // namespace

std::string help_page(const CommandUsage& command, Language language, std::size_t width) {
  std::vector<HelpRow> commands;
  for (const CommandUsage& each : command.commands) commands.push_back({each.name, each.help});
  std::string page = fmt::format("{}\n\n{}{}\n", with_line_breaks(command.help.in(language), width),
                                 Phrase{"Usage: ", "用法："}.in(language), synopsis_of(command, language));
  page += help_section({"Commands:", "命令："}, commands, language, width);
  page += help_section({"Arguments:", "参数："}, rows_of(command.positionals()), language, width);
  page += help_section({"Options:", "选项："}, rows_of(command.options()), language, width);
  for (const auto& [title, words] : command.word_lists) {
    std::vector<HelpRow> rows;
    for (const auto& [word, meaning] : words("")) rows.push_back({word, meaning});
    page += help_section(title, rows, language, width);
  }
  page += examples_section(command, language);
  for (const Text& note : command.notes) {
    page += '\n';
    for (const std::string_view line : split(note.in(language), '\n'))
      page += (line.starts_with(' ') ? std::string(line) : with_line_breaks(line, width)) + '\n';
  }
  return page;
}

}  // namespace regionlab
