// All that the language can reach outside itself. It has no files and no processes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/random.h"

namespace regionlab::shell {

class Host {
 public:
  virtual void print(std::string_view output) = 0;
  virtual std::int64_t clock_millis() = 0;
  virtual Random& random() = 0;

  // A call to one of these pauses the machine. `of_table` asks whether a table object has it as a method.
  virtual bool has_command(std::string_view name, bool of_table) const = 0;
  virtual std::vector<std::string> command_names() const = 0;

 protected:
  ~Host() = default;
};

}  // namespace regionlab::shell
