// A part of a whole, and how it is shown.
#pragma once

#include <string>

namespace regionlab {

// Zero unless the whole is above zero.
constexpr double ratio(auto part, auto whole) {
  return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0;
}

// "64%"
std::string format_percent(double share);
// The same, but a share under one percent keeps a digit: "0.06%".
std::string format_fine_percent(double share);

}  // namespace regionlab
