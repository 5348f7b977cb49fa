#include "lab/shell/line_ends.h"

namespace regionlab::shell {

std::string with_line_feeds(std::string lines) {
  for (std::size_t at = lines.find('\r'); at != std::string::npos; at = lines.find('\r', at + 1)) {
    if (lines[at + 1] != '\n') lines[at] = '\n';
  }
  return lines;
}

}  // namespace regionlab::shell
