// Listens to the network between clients and region servers, and keeps the ledger and the request metrics from what it
// hears. So the checks take no part's word for anything, and a shell's writes count as a workload's do. Each delivery
// of a request is one chance for it to be applied, which makes retries and late duplicates no special case.
#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "engine/protocol/data_calls.h"
#include "engine/protocol/master_calls.h"
#include "lab/checks/known_regions.h"
#include "lab/checks/ledger.h"
#include "lab/checks/read_check.h"
#include "lab/checks/write_watch.h"
#include "lab/world/world.h"

namespace regionlab {

struct BadRead {
  Time time;
  Series series;
  Bytes row;
  ReadFault fault;
};

// What administrators have taken out of service on purpose.
struct Closures {
  std::set<TableName> tables;
  std::set<RegionId> regions;
};

// What a shell has asked of a user table.
struct ShellRequest {
  Time time;
  RegionInfo region;
  Bytes row;                         // of a scan, where it begins in this region
  std::shared_ptr<const Scan> read;  // null for a write
};

class Wiretap {
 public:
  // Just before the envelope is delivered.
  void overhear(const World& world, const sim::Envelope& envelope, Metrics& metrics) {
    if (envelope.kind == sim::Envelope::Kind::remote) {
      hear_request(world, envelope, metrics);
    } else if (envelope.kind == sim::Envelope::Kind::reply && is_client(envelope.to)) {
      hear_reply(world, envelope, metrics);
    }
  }

  void note_opening(const Event& opened);
  // A table owes nothing more from the step at which it is dropped, emptied or restored.
  void note_procedure_step(const Event& event, Metrics& metrics);

  const Ledger& ledger() const { return ledger_; }
  Ledger& ledger() { return ledger_; }
  // With the writes that are still unanswered entered as doubtful.
  Ledger ledger_with_doubts() const;
  std::int64_t rows_checked() const { return rows_checked_; }
  const AppendLog<BadRead>& bad_reads() const { return bad_reads_; }
  const AppendLog<Finding>& findings() const { return findings_; }
  const WriteWatch& writes() const { return writes_; }
  WriteWatch& writes() { return writes_; }
  bool has_only_synced_writes(RegionId region) const;
  const Closures& closures() const { return closures_; }
  std::int64_t bytes_written() const { return bytes_written_; }
  const ShellRequest* latest_shell_request() const { return shell_request_.get(); }  // null before the first

 private:
  struct Call {
    Caller caller;
    NodeId server;
    Time sent, arrived;
    Message request;  // empty: the slot is free
  };
  // One action of a call.
  struct Exchange {
    const Call& call;
    const KnownRegion& region;
    const World& world;
    Metrics& metrics;

    Series series(Operation operation) const { return {call.caller.node, call.server, region.table, operation}; }
    WriteWatch::Place place() const { return {region, call.server, call.arrived}; }
    Ledger::Receipt receipt(Durability asked, SequenceId sequence) const;
  };

  static bool is_client(NodeId node) { return role_of(node) == Role::workload || role_of(node) == Role::shell; }
  const KnownRegion* find(RegionId region) const { return regions_.find(region); }
  Call& slot_of(NodeId client, SlotId call);

  void hear_request(const World& world, const sim::Envelope& envelope, Metrics& metrics);
  void hear_shell(const Message& request, Time now);
  void expect_unlisted_cells(TableIndex table);
  void hear_opening(const OpenRegion& order, Time now, Metrics& metrics);
  void hear_administration(const Message& request, Metrics& metrics);
  void hear_reply(const World& world, const sim::Envelope& envelope, Metrics& metrics);
  void hear_arrival(const Exchange& exchange, const Action& action);
  void hear_fate(const Exchange& exchange, const Action& action, const Result& result);
  void hear_write(const Exchange& exchange, const Mutation& mutation, const Result& result);
  void hear_get(const Exchange& exchange, const Scan& get, const Result& result);
  void hear_scan(const Exchange& exchange, const ScanRequest& request, const ScanReply& reply);
  void hear_bulk_load(const Exchange& exchange, std::span<const dfs::FileId> files);
  void check(const Exchange& exchange, Operation operation, BytesView row, std::span<const Cell> cells);
  void check_atomicity(const Exchange& exchange, BytesView row, std::span<const Cell> cells);
  void doubt(const Call& call, Ledger& ledger) const;
  bool is_under_way(TableIndex table, BytesView row, bool only_deletes) const;

  Ledger ledger_;
  KnownRegions regions_;
  std::map<NodeId, std::vector<Call>> calls_;  // by the index within the call's id
  std::int64_t rows_checked_ = 0;
  AppendLog<BadRead> bad_reads_;
  WriteWatch writes_;
  AppendLog<Finding> findings_;
  Closures closures_;
  std::int64_t bytes_written_ = 0;
  std::shared_ptr<const ShellRequest> shell_request_;
};

}  // namespace regionlab
