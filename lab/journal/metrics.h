// What was measured, as one frame for each interval since time zero. A frame has rows only for what happened in it, and
// a long run has longer intervals, so the whole stays small.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/append_log.h"
#include "base/cow_map.h"
#include "base/hash.h"
#include "engine/model/failure.h"
#include "engine/model/read_report.h"
#include "engine/model/region_info.h"
#include "lab/journal/histogram.h"
#include "lab/journal/key_sample.h"
#include "sim/node_id.h"

namespace regionlab {

// A lookup is what the client library asks of hbase:meta.
enum class Operation : std::uint8_t { put, get, scan, increment, remove, lookup };

// "put", "get", "scan", "increment", "delete", "lookup".
std::span<const std::string_view> operation_names();
constexpr bool is_read(Operation operation) { return operation == Operation::get || operation == Operation::scan; }

// Numbers the tables of one run; see Metrics::tables().
using TableIndex = std::uint16_t;

// Who asked whom for what.
struct Series {
  NodeId client;  // a workload or a shell
  NodeId server;  // none, if the operation never found one
  TableIndex table = 0;
  Operation operation = Operation::put;
  std::uint8_t query = 0;  // which of the scenario's named queries, from 1; 0 for none

  auto operator<=>(const Series&) const = default;
};

struct Service {
  // As the workloads saw it, when an operation ended.
  Histogram latency;  // of failed operations too
  std::int64_t failed = 0;
  std::int64_t key_bytes = 0;
  std::int64_t ranges = 0;  // of keys that reads asked for

  // As the network saw it, so with retries and with the shell.
  std::int64_t rpcs = 0;
  std::int64_t reads = 0;  // gets answered and scanners opened
  std::int64_t rows_returned = 0;
  std::int64_t bytes_returned = 0;
  ReadCost cost;

  std::int64_t succeeded() const { return latency.count() - failed; }
  Service& operator+=(const Service& more);
};

struct Frame {
  struct ServiceRow {
    Series series;
    Service service;
  };
  // Gets, scan calls and mutations that reached a region's server.
  struct RequestRow {
    Series series;
    std::uint32_t count = 0;
    RegionId region;
  };
  // Attempts that failed, whether they were retried or not.
  struct ErrorRow {
    NodeId client;
    Exception exception = Exception::io;
    std::int64_t count = 0;
  };
  // The open regions of one table on one server, as the frame ends.
  struct StorageRow {
    TableIndex table = 0;
    NodeId server;
    std::int64_t regions = 0;
    std::int64_t empty_regions = 0;
    std::int64_t store_files = 0;
    std::int64_t file_bytes = 0;
    std::int64_t memstore_bytes = 0;
    std::int64_t largest_region = 0;  // files and memstores together
  };
  // Store files that a table no longer uses, and that the cleaner has not deleted, as the frame ends.
  struct ArchiveRow {
    TableIndex table = 0;
    std::int64_t bytes = 0;
  };
  struct OutageRow {
    TableIndex table = 0;
    Duration from, to;  // within the frame: some of the table's rows had no server
  };
  struct BusyRow {
    NodeId client;
    Duration thread_time;  // summed over its threads
  };

  // A running region server, as the frame ends.
  struct ServerRow {
    NodeId server;
    std::int32_t regions = 0;  // of user tables
    std::int32_t busy_handlers = 0;
    std::int32_t queued_calls = 0;
    std::int32_t queued_flushes = 0;
    std::int32_t compactions = 0;       // waiting or running
    std::int32_t most_store_files = 0;  // in one store
    std::int64_t memstore_bytes = 0;    // heap size
    std::int64_t cache_bytes = 0;
    float cpu_share = 0, disk_share = 0;  // of the frame, for which its host's were busy
  };
  struct Placement {
    RegionId region;  // see Metrics::region()
    NodeId server;    // none: offline

    bool operator==(const Placement&) const = default;
  };

  Duration start, end;     // since time zero
  Duration worst_latency;  // of the operations that ended in it
  Digest digest;           // of the run, as the frame ends
  std::vector<ServiceRow> services;
  std::vector<RequestRow> requests;
  std::vector<ErrorRow> errors;
  std::vector<StorageRow> storage;
  std::vector<ArchiveRow> archives;
  std::vector<OutageRow> outages;
  std::vector<BusyRow> busy;
  std::vector<ServerRow> servers;
  KeySample keys;
  // Every region of a user table, as the frame ends. Frames share it while nothing moves.
  std::shared_ptr<const std::vector<Placement>> placements;
};

// A part of what was measured. What is not given does not narrow it.
struct Scope {
  std::optional<Operation> operation;
  std::optional<TableIndex> table;
  NodeId node;  // a client or a server
  std::uint8_t query = 0;

  bool operator==(const Scope&) const = default;
  bool includes(const Series& series) const {
    return operation.value_or(series.operation) == series.operation && table.value_or(series.table) == series.table &&
           (!node || node == series.client || node == series.server) && (query == 0 || query == series.query);
  }
};

// A span of time since time zero, without its end.
struct Window {
  Duration from;
  Duration to = Duration::forever();
};

class Metrics {
 public:
  Metrics();

  // Writing, into the open frame
  TableIndex table_index(const TableName& table);  // numbers it if it is new
  Service& service(const Series& series);          // lasts until the next call
  void count_request(const Series& series, RegionId region);
  void sample_key(TableIndex table, Operation operation, BytesView row) { keys_.offer(table, is_read(operation), row); }
  void learn_region(const RegionInfo& region);
  // `frame` brings its times and what was sampled; the counts are added here.
  void close_frame(Frame frame);
  // What setup and preloading did is not measured.
  void discard_open_frame();

  // Reading
  const AppendLog<Frame, 32>& frames() const { return frames_; }
  const std::vector<TableName>& tables() const { return tables_; }
  // Any that a frame's placements name.
  const RegionInfo& region(RegionId id) const;
  std::int64_t memory() const { return memory_; }

  // These take in every closed frame that overlaps the window.
  void for_each_frame(Window window, auto&& visit) const {
    std::size_t index = frames_.partition_point([&](const Frame& frame) { return frame.end <= window.from; });
    for (; index < frames_.size() && frames_[index].start < window.to; ++index) visit(frames_[index]);
  }
  Service total(Window window, const Scope& scope = {}) const;
  std::map<NodeId, std::int64_t> requests_by_server(Window window, const Scope& scope = {}) const;
  std::map<RegionId, std::int64_t> requests_by_region(Window window, const Scope& scope = {}) const;

 private:
  struct Counts;

  std::vector<TableName> tables_;
  CowMap<RegionId, std::shared_ptr<const RegionInfo>> regions_;
  AppendLog<Frame, 32> frames_;
  std::int64_t memory_ = 0;

  Cow<Counts> counts_;
  KeySample keys_;  // of the open frame
};

}  // namespace regionlab
