// What clients ask of region servers. Any call may be answered with a Failure instead of its reply.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "engine/model/failure.h"
#include "engine/model/mutation.h"
#include "engine/model/read_report.h"
#include "engine/model/region_info.h"
#include "engine/model/scan.h"

namespace regionlab {

// Stays the same over the retries of one operation, so that a server can tell a repeat. 0: none.
using Nonce = std::uint64_t;

// A mutation or a get. Shared, because a client keeps it for its retries.
struct Action {
  std::shared_ptr<const Mutation> mutation;
  std::shared_ptr<const Scan> get;
  Nonce nonce = 0;

  const Bytes& row() const { return mutation ? mutation->row : get->start_row; }
};

struct Result {
  Row row;                  // of a get, an increment or an append
  bool applied = true;      // false if a mutation's condition did not hold
  Timestamp timestamp = 0;  // the one that the server gave a mutation's first cell
  SequenceId sequence = 0;  // a mutation's place among its region's edits, or a get's read point
  ReadReport report;
  std::optional<Failure> failure;  // only within a batch
};

// These two are answered with a Result.
struct MutateRequest {
  RegionId region;
  Action action;
};
struct GetRequest {
  RegionId region;
  Action action;
};

struct RegionActions {
  RegionId region;
  std::vector<Action> actions;
};
struct MultiRequest {
  std::vector<RegionActions> regions;
  bool atomic = false;  // one region's mutations in one WAL entry, all or none; how the master changes meta
};
struct MultiReply {
  std::vector<Result> results;  // one for each action, in order
};

using ScannerId = std::uint64_t;

struct ScanRequest {
  RegionId region;
  std::shared_ptr<const Scan> open;  // the first call opens a scanner; the server keeps it inside the region's bounds
  ScannerId scanner = 0;             // later calls name it
  std::int64_t call_number = 0;      // from 0, so that a lost reply cannot skip rows
  std::int64_t max_results = 0;
  std::int64_t max_result_size = 0;
  std::int64_t rows_left = 0;  // of the scan's limit, at which the server closes the scanner; 0: no limit
  std::uint8_t label = 0;      // the scan's
};
struct ScanReply {
  ScannerId scanner = 0;  // 0: the server has closed it
  std::vector<Row> rows;  // with Scan::batch, several may share a key; none, with the scanner open, is a heartbeat
  bool last_row_continues = false;
  bool filter_ended_scan = false;  // later regions need not be asked
  ReadReport report;
};
// Sent, not called.
struct CloseScanner {
  ScannerId scanner = 0;
};

// Sizes on the wire.
std::int64_t wire_size(const Action& action);
std::int64_t wire_size(const Row& row);

}  // namespace regionlab
