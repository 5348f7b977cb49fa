// What administrators ask of the active master. The answer is Done unless another is named, or a Failure.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/text.h"
#include "base/units.h"
#include "engine/protocol/data_calls.h"
#include "engine/protocol/server_calls.h"
#include "engine/protocol/status_calls.h"
#include "sim/message.h"

namespace regionlab {

// Wraps each request below. One that needs a procedure is answered with ProcedureSubmitted, and a repeat of its nonce
// with the same id. The caller then awaits that, unwrapped, at whichever master is active by then.
struct MasterCall {
  Nonce nonce = 0;
  Message request;
};
struct ProcedureSubmitted {
  ProcedureId procedure = 0;
};
struct AwaitProcedure {
  ProcedureId procedure = 0;
};

// Tables
enum class TableState : std::uint8_t { enabled, disabled, disabling, enabling };

struct CreateTable {
  TableDescriptor table;
  std::vector<Bytes> split_keys;
};
struct ModifyTable {
  TableDescriptor table;
};
struct DeleteTable {
  TableName table;
};
struct TruncateTable {
  TableName table;
  bool preserve_splits = false;
};
struct EnableTable {
  TableName table;
};
struct DisableTable {
  TableName table;
};
struct FlushTable {
  TableName table;
  std::optional<Bytes> family;
};
struct DescribeTable {  // answered with a TableStatus
  TableName table;
};
struct TableStatus {
  TableDescriptor descriptor;
  TableState state = TableState::enabled;
};
struct ListTables {};
struct TableList {
  std::vector<TableStatus> tables;  // by name, system tables included
};

// Namespaces
struct Namespace {
  std::string name;
  Properties properties;

  void serialize(auto& archive) { archive(name, properties); }
};
struct CreateNamespace {
  Namespace space;
};
struct ModifyNamespace {
  Namespace space;
};
struct DeleteNamespace {
  std::string name;
};
struct ListNamespaces {};
struct NamespaceList {
  std::vector<Namespace> namespaces;
};

// Regions
struct SplitRegion {  // region servers ask this too
  RegionId region;
  std::optional<Bytes> row;  // nothing: where the region's server suggests
};
struct MergeRegions {
  std::vector<RegionId> regions;
  bool force = false;
};
struct MoveRegion {
  RegionId region;
  NodeId destination;  // none: any other server
};
struct AssignRegion {
  RegionId region;
};
struct UnassignRegion {
  RegionId region;
};

// Snapshots
struct TakeSnapshot {
  std::string snapshot;
  TableName table;
  bool flush = true;
};
struct CloneSnapshot {
  std::string snapshot;
  TableName table;
};
struct RestoreSnapshot {
  std::string snapshot;
};
struct DeleteSnapshot {
  std::string snapshot;
};
struct ListSnapshots {};
struct SnapshotSummary {
  std::string name;
  TableName table;
  Timestamp created = 0;

  void serialize(auto& archive) { archive(name, table, created); }
};
struct SnapshotList {
  std::vector<SnapshotSummary> snapshots;
};

// Housekeeping
enum class MasterSwitch : std::uint8_t { balancer, split, merge, janitor, cleaner };
struct SetSwitch {  // answered with a SwitchState
  MasterSwitch which = MasterSwitch::balancer;
  std::optional<bool> on;  // nothing: only look
};
struct RunBalancer {
  bool force = false;
};
struct BalancerRan {
  bool ran = false;  // false: it refused
  std::int64_t moves = 0;
};
struct RunJanitor {};
struct JanitorRan {
  std::int64_t regions_removed = 0;
};
struct RunCleaner {};

// Looking
struct GetClusterStatus {};
struct ClusterStatus {
  ServerName active_master;
  std::vector<ServerName> backup_masters;
  std::vector<ServerReport> servers;  // the live ones, with every region that is open on each
  std::vector<ServerName> dead_servers;
  std::vector<RegionInfo> regions;  // all that `servers` name
  std::vector<RegionInfo> in_transition;
};
struct ListProcedures {};
struct ProcedureSummary {
  ProcedureId id = 0;
  ProcedureId parent = 0;
  std::string name;     // "SplitTableRegionProcedure"
  std::string subject;  // its table, region or server
  std::string step;     // "UPDATE_META"
  Timestamp submitted = 0;
};
struct ProcedureList {
  std::vector<ProcedureSummary> procedures;
};
struct RunHbck {};
struct HbckReport {
  std::int64_t tables = 0;
  std::int64_t regions = 0;
  std::vector<Text> problems;  // holes, overlaps, stuck regions, regions on the wrong server
};

}  // namespace regionlab
