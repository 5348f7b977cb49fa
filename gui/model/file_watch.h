// Notices when a scenario's file, or one that it names, is saved in an editor.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "base/text.h"

namespace regionlab::gui {

class FileWatch {
 public:
  // From how they are now.
  void watch(std::vector<std::string> paths);
  bool is_watching() const { return !paths_.empty(); }
  // True once for each change, and only when a second look finds it the same: an editor may be halfway through.
  bool has_changed();

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  std::vector<Stamp> stamps() const;

  std::vector<std::string> paths_;
  std::vector<Stamp> reported_, seen_;
};

// The lines around a mistake.
struct Excerpt {
  std::size_t first_line = 0, faulty_line = 0;  // from 1
  std::vector<std::string> lines;
};

// For a message that starts with "PATH:LINE:". It has no lines if the message does not, or the file cannot be read.
Excerpt excerpt_for(const Text& message);

}  // namespace regionlab::gui
