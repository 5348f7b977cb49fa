// A session's output, gathered into whole lines for the journal.
#pragma once

#include <string>
#include <string_view>

#include "base/text.h"

namespace regionlab {
class Context;
}

namespace regionlab::shell {

class Printer {
 public:
  // What follows the last line break waits for the rest of its line.
  void write(Context& context, std::string_view output);
  void write_line(Context& context, Text line);
  void end_line(Context& context);

 private:
  std::string open_line_;
};

}  // namespace regionlab::shell
