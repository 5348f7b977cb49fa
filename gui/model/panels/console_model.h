// The console's transcript, cut into rows, and the line that is being typed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gui/model/tone.h"
#include "lab/timeline/console.h"

namespace regionlab::gui {

inline constexpr std::string_view kPrompt = "hbase> ";

struct ConsoleRow {
  std::string text;
  Tone tone = Tone::plain;
};

// The last `most` rows of what all shells have read and printed, wrapped between words at `columns`. A line that
// would push much else out of reach, such as a value of a megabyte, is cut short.
std::vector<ConsoleRow> console_rows(const Run& run, Language language, std::size_t columns, std::size_t most,
                                     bool only_own = false);

// "put TABLE, ROW, COLUMN, VALUE", and what it does, for the command that a line begins with.
struct CommandHint {
  std::string usage;
  Phrase help;
};
std::optional<CommandHint> hint_for(std::string_view line);

class CommandLine {
 public:
  // Takes a line. Returns the statement once it is whole: one that opens a block waits for more lines.
  std::optional<std::string> enter(const std::string& line);
  void abandon() { unfinished_ = candidates_ = {}; }
  const std::vector<std::string>& unfinished() const { return unfinished_; }

  void recall(std::string& line, bool older);
  // Extends the last word as far as the candidates agree. They stay listed if there are several.
  void complete(std::string& line, const World& world);
  const std::vector<std::string>& candidates() const { return candidates_; }

 private:
  std::vector<std::string> history_;
  std::size_t recalled_ = 0;  // an index into it; its size while a new line is typed
  std::string draft_;
  std::vector<std::string> unfinished_;
  std::vector<std::string> candidates_;
};

}  // namespace regionlab::gui
