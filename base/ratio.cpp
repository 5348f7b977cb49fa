#include "base/ratio.h"

#include <fmt/format.h>

namespace regionlab {

std::string format_percent(double share) { return fmt::format("{:.0f}%", share * 100); }

std::string format_fine_percent(double share) {
  return share >= 0.0095 || share == 0 ? format_percent(share) : fmt::format("{:.1g}%", share * 100);
}

}  // namespace regionlab
