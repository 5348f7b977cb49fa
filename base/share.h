// A setting such as "0.4 of the heap", in bytes.
#pragma once

#include <cstdint>

namespace regionlab {

constexpr std::int64_t share_of(std::int64_t size, double share) {
  return static_cast<std::int64_t>(static_cast<double>(size) * share);
}

}  // namespace regionlab
