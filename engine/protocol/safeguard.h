// The rules that keep HBase's promises. Each can be switched off, to show the disaster that it prevents; the code that
// it guards asks Context::upholds().
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/text.h"

namespace regionlab {

enum class Safeguard : std::uint8_t {
  wal_sync,
  wal_fencing,
  wal_replay,
  wal_retention,
  nonces,
  row_locks,
  atomic_rows,
  delete_markers,
  atomic_split,
  file_retention,
  procedure_store,
};

struct SafeguardInfo {
  Safeguard id;
  std::string_view name;
  Phrase rule;
  Phrase without;  // what it prevents
};

std::span<const SafeguardInfo> safeguards();
const SafeguardInfo& info_of(Safeguard safeguard);
// Throws InputError, with the nearest name.
Safeguard parse_safeguard(std::string_view name);

}  // namespace regionlab
