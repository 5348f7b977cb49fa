// The prompt on Linux and macOS, by libedit.
#include <histedit.h>

#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "platform/line_editor.h"
#include "platform/platform.h"

namespace regionlab::platform {
namespace {

constexpr int kHistorySize = 1000;

// The ncurses that comes with the programs looks where it was first installed, and cannot read a Linux system's own
// terminfo, whose folders are named differently. So an installation has the common terminals' entries.
void add_installed_terminfo() {
  const std::filesystem::path prefix = std::filesystem::path(program_path()).parent_path().parent_path();
  std::string folders = environment_variable("TERMINFO_DIRS");
  folders.append(folders.empty() ? "" : ":").append((prefix / "lib/regionlab/terminfo").string());
  setenv("TERMINFO_DIRS", folders.c_str(), 1);
}

// libedit drops the characters that its locale cannot read, and our text is always UTF-8.
EditLine* start_editor() {
  for (const char* locale : {"", "C.UTF-8", "en_US.UTF-8"}) {
    if (std::setlocale(LC_CTYPE, locale) != nullptr && MB_CUR_MAX > 1) break;
  }
  add_installed_terminfo();
  return el_init("regionlab", stdin, stdout, stderr);
}

}  // namespace

struct LineEditor::State {
  Completer completer;
  std::string prompt;
  std::unique_ptr<History, decltype(&history_end)> entries{history_init(), history_end};
  std::unique_ptr<EditLine, decltype(&el_end)> editor{start_editor(), el_end};

  static State& of(EditLine* line) {
    void* state = nullptr;
    el_get(line, EL_CLIENTDATA, &state);
    return *static_cast<State*>(state);
  }

  static char* prompt_of(EditLine* line) { return of(line).prompt.data(); }

  static unsigned char complete(EditLine* line, int) {
    const LineInfo* typed = el_line(line);
    const Completion completion = of(line).completer({typed->buffer, typed->cursor});
    if (!completion.addition.empty())
      return el_insertstr(line, completion.addition.c_str()) == 0 ? CC_REFRESH : CC_ERROR;
    if (completion.listing.empty()) return CC_REFRESH_BEEP;
    std::printf("\n%s\n", completion.listing.c_str());
    return CC_REDISPLAY;
  }
};

LineEditor::LineEditor(Completer completer) : state_(std::make_unique<State>(std::move(completer))) {
  HistEvent event;
  history(state_->entries.get(), &event, H_SETSIZE, kHistorySize);
  history(state_->entries.get(), &event, H_SETUNIQUE, 1);
  EditLine* editor = state_->editor.get();
  el_set(editor, EL_CLIENTDATA, state_.get());
  el_set(editor, EL_EDITOR, "emacs");
  el_set(editor, EL_SIGNAL, 1);
  el_set(editor, EL_PROMPT, State::prompt_of);
  el_set(editor, EL_HIST, history, state_->entries.get());
  el_set(editor, EL_ADDFN, "complete", "Complete the word", State::complete);
  el_set(editor, EL_BIND, "^I", "complete", nullptr);
  el_set(editor, EL_BIND, "^R", "em-inc-search-prev", nullptr);
  el_set(editor, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
  el_set(editor, EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
}

LineEditor::~LineEditor() = default;

std::optional<std::string> LineEditor::read(std::string prompt) {
  state_->prompt = std::move(prompt);
  int count = 0;
  const char* line = el_gets(state_->editor.get(), &count);
  return line == nullptr || count <= 0 ? std::nullopt : std::optional<std::string>(line);
}

void LineEditor::remember(const std::string& entry) {
  HistEvent event;
  history(state_->entries.get(), &event, H_ENTER, entry.c_str());
}

}  // namespace regionlab::platform
