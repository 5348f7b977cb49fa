// Judges what a read returned for one row: it must not be older than the last write that was acknowledged before the
// read was sent, and someone must have written it. In doubt, the answer passes.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "lab/checks/ledger.h"

namespace regionlab {

struct RowRead {
  TableIndex table = 0;
  BytesView row;
  std::span<const Cell> cells;
  Time sent;
  Timestamp clock = 0;  // when it was answered
  NodeId server;
  Time region_opened;  // on that server
};

struct ReadFault {
  enum class Kind : std::uint8_t {
    stale,  // from a server that did not know that it had lost the region, which HBase permits
    wrong,
  };

  Kind kind = Kind::wrong;
  bool lacks_a_cell = false;  // so only a delete that is still under way could excuse it; otherwise any write could
  Text expected, actual;
};

// The row must be one that the ledger samples.
std::optional<ReadFault> judge_read(const Ledger& ledger, const RowRead& read);

// "cf:v at timestamp 1798761600123"
Text describe_version(BytesView column, Timestamp timestamp);

}  // namespace regionlab
