#include "lab/lesson/prose.h"

#include "base/strings.h"
#include "lab/shell/ruby/reader.h"

namespace regionlab::lesson {
namespace {

// Calls `words` for the text around the blanks, and `blank` for what is in each.
void cut_at_blanks(std::string_view text, const auto& words, const auto& blank) {
  for (std::size_t open = text.find("{{"); open != std::string_view::npos; open = text.find("{{")) {
    const std::size_t close = text.find("}}", open);
    if (close == std::string_view::npos) break;
    if (open > 0) words(text.substr(0, open));
    blank(trim(text.substr(open + 2, close - open - 2)));
    text.remove_prefix(close + 2);
  }
  if (!text.empty()) words(text);
}

std::string value_of(std::string_view blank, const Values& values, Language language) {
  const auto found = values.find(blank);
  return found == values.end() ? "…" : found->second.in(language);
}

Line filled_line(const Line& line, const Values& values, Language language) {
  Line result;
  for (const Span& span : line) {
    cut_at_blanks(
        span.text, [&](std::string_view words) { result.emplace_back(span).text = words; },
        [&](std::string_view blank) {
          result.emplace_back(span).text = value_of(blank, values, language);
          result.back().measured = true;
        });
  }
  return result;
}

}  // namespace

std::string plain(const Line& line) {
  std::string words;
  for (const Span& span : line) words += span.text;
  return words;
}

Text plain(const Rich& rich) { return {plain(rich.en), plain(rich.zh)}; }

std::vector<std::string> blanks_in(std::string_view text) {
  std::vector<std::string> blanks;
  cut_at_blanks(text, [](std::string_view) {}, [&](std::string_view blank) { blanks.emplace_back(blank); });
  return blanks;
}

std::vector<std::string> blanks_in(const Line& line) {
  std::vector<std::string> blanks;
  for (const Span& span : line) blanks.append_range(blanks_in(span.text));
  return blanks;
}

std::vector<std::string> blanks_in(const Prose& prose) {
  std::vector<std::string> blanks;
  for (const Block& block : prose) {
    if (block.kind == Block::Kind::commands) blanks.append_range(blanks_in(block.code));
    for (const Rich& cell : block.cells) blanks.append_range(blanks_in(cell.en));
  }
  return blanks;
}

std::string filled(std::string_view text, const Values& values) {
  return plain(filled_line(Line{{std::string(text)}}, values, Language::en));
}

Rich filled(const Rich& rich, const Values& values) {
  return {filled_line(rich.en, values, Language::en), filled_line(rich.zh, values, Language::zh)};
}

Prose filled(Prose prose, const Values& values) {
  for (Block& block : prose) {
    if (block.kind == Block::Kind::commands) block.code = filled(block.code, values);
    for (Rich& cell : block.cells) cell = filled(cell, values);
  }
  return prose;
}

std::vector<std::string> statements_of(std::string_view script) {
  std::vector<std::string> statements;
  shell::Variables variables;
  while (!script.empty()) {
    const std::size_t length = shell::read_statement(script, 1, variables).length;
    std::string_view statement = trim(script.substr(0, length));
    while (statement.starts_with('#'))
      statement = trim(statement.substr(std::min(statement.find('\n'), statement.size())));
    if (!statement.empty()) statements.emplace_back(statement);
    script.remove_prefix(length);
  }
  return statements;
}

}  // namespace regionlab::lesson
