// A prompt on a terminal, with editing, history and completion.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace regionlab::platform {

class LineEditor {
 public:
  struct Completion {
    std::string addition;  // to insert at the cursor
    std::string listing;   // or else to show below the line
  };
  // Answers the Tab key, given the line up to the cursor.
  using Completer = std::function<Completion(std::string_view typed)>;

  explicit LineEditor(Completer completer);
  ~LineEditor();

  // With its line break. Nothing at the end of input, or after Ctrl-C.
  std::optional<std::string> read(std::string prompt);
  // For the arrow keys to bring back.
  void remember(const std::string& entry);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace regionlab::platform
