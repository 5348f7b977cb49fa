// The prompt on Windows. The console itself edits the line and keeps the history, and hands the line back at a Tab.
#include <cstdio>
#include <utility>

#include "platform/line_editor.h"
#include "platform/windows_shared.h"

namespace regionlab::platform {
namespace {

void show(std::string_view text) {
  std::fflush(stdout);
  const std::wstring wide = to_wide(text);
  WriteConsoleW(GetStdHandle(STD_OUTPUT_HANDLE), wide.data(), static_cast<DWORD>(wide.size()), nullptr, nullptr);
}

}  // namespace

struct LineEditor::State {
  Completer completer;
};

LineEditor::LineEditor(Completer completer) : state_(std::make_unique<State>(std::move(completer))) {}

LineEditor::~LineEditor() = default;

std::optional<std::string> LineEditor::read(std::string prompt) {
  show(prompt);
  for (std::string typed;;) {
    const std::optional<std::string> line = read_console(typed, 1U << '\t');
    if (!line || line->empty()) return std::nullopt;
    if (line->ends_with('\n')) return line;
    // The Tab stands where the cursor is, and has overwritten what was there, so the rest of the line goes.
    typed = line->substr(0, line->find('\t'));
    const Completion completion = state_->completer(typed);
    typed += completion.addition;
    show("\x1B[K");
    show(completion.listing.empty() ? completion.addition : '\n' + completion.listing + '\n' + prompt + typed);
  }
}

void LineEditor::remember(const std::string&) {}

}  // namespace regionlab::platform
