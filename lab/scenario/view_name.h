// The window's views, as scenarios and lessons name them.
#pragma once

#include <string>

#include "base/strings.h"
#include "lab/scenario/document.h"

namespace regionlab {

inline std::string read_view_name(const Node& node) {
  node.as_choice({"cluster", "keys", "store", "recovery", "timeline", "messages", "data", "metrics"});
  return to_lower(node.as_word());
}

}  // namespace regionlab
