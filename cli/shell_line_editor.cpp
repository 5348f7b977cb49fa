#include "cli/shell_line_editor.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/strings.h"
#include "lab/shell/completion.h"

namespace regionlab::cli {
namespace {

platform::LineEditor::Completion answer_tab(const World& world, std::string_view typed) {
  // A tab in pasted text indents.
  if (trim(typed).empty() || typed.ends_with(' ')) return {.addition = "  "};
  const shell::Completion completion = shell::complete(world, typed);
  if (!completion.addition.empty() || completion.candidates.size() < 2) return {.addition = completion.addition};
  return {.listing = fmt::to_string(fmt::join(completion.candidates, "  "))};
}

}  // namespace

LineEditor::LineEditor(const World& world)
    : editor_([&world](std::string_view typed) { return answer_tab(world, typed); }) {}

void LineEditor::remember(const std::string& statement) {
  if (const std::string entry(trim(statement)); !entry.empty()) editor_.remember(entry);
}

}  // namespace regionlab::cli
