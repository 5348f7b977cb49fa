#include "cli/shell_line_editor.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <clocale>
#include <cstdio>
#include <cstdlib>

#include "base/strings.h"
#include "lab/shell/completion.h"

namespace regionlab::cli {
namespace {

constexpr int kHistorySize = 1000;

// libedit drops the characters that its locale cannot read, and the shell's text is always UTF-8.
EditLine* start_editor() {
  if (std::setlocale(LC_CTYPE, "") == nullptr || MB_CUR_MAX == 1) std::setlocale(LC_CTYPE, "C.UTF-8");
  return el_init("regionlab", stdin, stdout, stderr);
}

}  // namespace

LineEditor::LineEditor(const World& world) : world_(world), history_(history_init()), editor_(start_editor()) {
  HistEvent event;
  history(history_, &event, H_SETSIZE, kHistorySize);
  history(history_, &event, H_SETUNIQUE, 1);
  el_set(editor_, EL_CLIENTDATA, this);
  el_set(editor_, EL_EDITOR, "emacs");
  el_set(editor_, EL_SIGNAL, 1);
  el_set(editor_, EL_PROMPT, prompt_of);
  el_set(editor_, EL_HIST, history, history_);
  el_set(editor_, EL_ADDFN, "complete", "Complete the word", complete);
  el_set(editor_, EL_BIND, "^I", "complete", nullptr);
  el_set(editor_, EL_BIND, "^R", "em-inc-search-prev", nullptr);
  el_set(editor_, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
  el_set(editor_, EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
}

LineEditor::~LineEditor() {
  el_end(editor_);
  history_end(history_);
}

std::optional<std::string> LineEditor::read(std::string prompt) {
  prompt_ = std::move(prompt);
  int count = 0;
  const char* line = el_gets(editor_, &count);
  return line == nullptr || count <= 0 ? std::nullopt : std::optional<std::string>(line);
}

void LineEditor::remember(const std::string& statement) {
  HistEvent event;
  if (const std::string entry(trim(statement)); !entry.empty()) history(history_, &event, H_ENTER, entry.c_str());
}

LineEditor& LineEditor::owner_of(EditLine* editor) {
  void* owner = nullptr;
  el_get(editor, EL_CLIENTDATA, &owner);
  return *static_cast<LineEditor*>(owner);
}

char* LineEditor::prompt_of(EditLine* editor) { return owner_of(editor).prompt_.data(); }

unsigned char LineEditor::complete(EditLine* editor, int) {
  const LineInfo* line = el_line(editor);
  const std::string_view typed(line->buffer, line->cursor);
  // A tab in pasted text indents.
  if (trim(typed).empty() || typed.ends_with(' ')) return el_insertstr(editor, "  ") == 0 ? CC_REFRESH : CC_ERROR;
  const shell::Completion completion = shell::complete(owner_of(editor).world_, typed);
  if (!completion.addition.empty())
    return el_insertstr(editor, completion.addition.c_str()) == 0 ? CC_REFRESH : CC_ERROR;
  if (completion.candidates.size() < 2) return CC_REFRESH_BEEP;
  fmt::println("\n{}", fmt::join(completion.candidates, "  "));
  return CC_REDISPLAY;
}

}  // namespace regionlab::cli
