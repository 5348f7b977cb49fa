// The shell's prompt on a terminal, which completes commands and names.
#pragma once

#include <optional>
#include <string>
#include <utility>

#include "platform/line_editor.h"

namespace regionlab {
class World;
}

namespace regionlab::cli {

class LineEditor {
 public:
  // Names to complete come from the world.
  explicit LineEditor(const World& world);

  // With its line break. Nothing at the end of input, or after Ctrl-C.
  std::optional<std::string> read(std::string prompt) { return editor_.read(std::move(prompt)); }
  void remember(const std::string& statement);

 private:
  platform::LineEditor editor_;
};

}  // namespace regionlab::cli
