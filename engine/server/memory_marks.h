// How a region server divides its heap.
#pragma once

#include <cstdint>

#include "base/share.h"
#include "engine/config/settings.h"

namespace regionlab::server {

// When all memstores together reach this, writes wait.
constexpr std::int64_t memstore_high_mark(const ServerSettings& settings) {
  return share_of(settings.heap_size, settings.global_memstore_share);
}

// And from this on, regions are flushed whatever their size.
constexpr std::int64_t memstore_low_mark(const ServerSettings& settings) {
  return share_of(memstore_high_mark(settings), settings.global_memstore_lower_limit);
}

constexpr std::int64_t block_cache_size(const ServerSettings& settings) {
  return share_of(settings.heap_size, settings.block_cache_share);
}

}  // namespace regionlab::server
