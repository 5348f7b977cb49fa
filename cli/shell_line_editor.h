// The shell's prompt on a terminal: editing, history and completion, by libedit.
#pragma once

#include <histedit.h>

#include <optional>
#include <string>

namespace regionlab {
class World;
}

namespace regionlab::cli {

class LineEditor {
 public:
  // Names to complete come from the world.
  explicit LineEditor(const World& world);
  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;
  ~LineEditor();

  // With its line break. Nothing at the end of input, or after a signal.
  std::optional<std::string> read(std::string prompt);
  void remember(const std::string& statement);

 private:
  static LineEditor& owner_of(EditLine* editor);
  static char* prompt_of(EditLine* editor);
  static unsigned char complete(EditLine* editor, int key);

  const World& world_;
  std::string prompt_;
  History* history_;
  EditLine* editor_;
};

}  // namespace regionlab::cli
