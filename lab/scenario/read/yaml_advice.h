// The slips that YAML invites. A parser tells where it gave up, which is often a line after the slip, and in its own
// terms. These find the slip itself.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "base/text.h"

namespace regionlab {

// What is wrong with a line that was meant as `key: value` or `- item`. Empty if it has no slip that is known here.
Text advice_on_line(std::string_view line);

struct YamlSlip {
  std::size_t line = 0;  // from 1
  Text advice;
};

// The parser has given up on `line` with this `complaint`.
YamlSlip find_yaml_slip(std::span<const std::string_view> lines, std::size_t line, std::string_view complaint);

}  // namespace regionlab
