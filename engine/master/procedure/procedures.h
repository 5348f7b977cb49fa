// Every procedure of the master. Each is plain data, which is persisted after every step, and a table of steps under
// HBase's names, which is in the file named beside it. Steps that HBase has only for coprocessors, quotas, replicas and
// replication are left out. A step must be safe to repeat, since a new master starts the current one afresh.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/master/procedure/locks.h"
#include "engine/protocol/master_calls.h"

namespace regionlab::master {

class Env;
struct Flow;

template <typename Procedure>
struct Step {
  std::string_view name;
  Flow (*run)(Procedure&, Env&);
};

// What is the same for all procedures of one type.
template <typename Procedure>
struct Kind {
  std::string_view name;
  std::span<const Step<Procedure>> steps;
  std::string (*subject)(const Procedure&);
  std::vector<Lock> (*locks)(const Procedure&) = nullptr;
  // Most do not start before hbase:meta is loaded.
  bool (*works_without_meta)(const Procedure&) = nullptr;
};

// transit_region.cpp
struct TransitRegionStateProcedure {
  enum class Type : std::uint8_t {
    assign,
    recover,  // an assign, if the region is still on `from`, which has died
    unassign,
    move,
    reopen,
  };
  Type type = Type::assign;
  RegionInfo region;
  NodeId preferred;  // where to open it, if a server is online there; else anywhere
  ServerName from;
  ServerName server;  // the one that is being told to open or close it
  std::int64_t failed_opens = 0;

  static const Kind<TransitRegionStateProcedure> kKind;
  void serialize(auto& archive) { archive(type, region, preferred, from, server, failed_opens); }
};

// server_crash.cpp
struct ServerCrashProcedure {
  ServerName server;
  std::vector<RegionInfo> regions;

  static const Kind<ServerCrashProcedure> kKind;
  void serialize(auto& archive) { archive(server, regions); }
};
struct SplitWalProcedure {
  ServerName dead_server;
  std::string path;
  ServerName worker;

  static const Kind<SplitWalProcedure> kKind;
  void serialize(auto& archive) { archive(dead_server, path, worker); }
};

// split_and_merge.cpp
struct SplitTableRegionProcedure {
  RegionInfo parent;
  std::optional<Bytes> row;
  ServerName server;
  std::vector<RegionInfo> daughters;

  static const Kind<SplitTableRegionProcedure> kKind;
  void serialize(auto& archive) { archive(parent, row, server, daughters); }
};
struct MergeTableRegionsProcedure {
  std::vector<RegionInfo> parents;  // by start key
  std::vector<NodeId> servers;      // of those parents that have been found fit so far
  RegionInfo merged;

  static const Kind<MergeTableRegionsProcedure> kKind;
  void serialize(auto& archive) { archive(parents, servers, merged); }
};
// Clears away a split parent, or the parents of a merged region.
struct GcRegionProcedure {
  RegionInfo region;

  static const Kind<GcRegionProcedure> kKind;
  void serialize(auto& archive) { archive(region); }
};

// table_life.cpp
struct NewTable {
  TableDescriptor descriptor;
  std::vector<RegionInfo> regions;

  void serialize(auto& archive) { archive(descriptor, regions); }
};
struct CreateTableProcedure {
  TableName table;
  NewTable layout;

  static const Kind<CreateTableProcedure> kKind;
  void serialize(auto& archive) { archive(table, layout); }
};
struct CloneSnapshotProcedure {
  TableName table;
  std::string snapshot;
  NewTable layout;

  static const Kind<CloneSnapshotProcedure> kKind;
  void serialize(auto& archive) { archive(table, snapshot, layout); }
};
struct RestoreSnapshotProcedure {
  TableName table;
  std::string snapshot;
  std::string fail_safe;
  NewTable layout;
  std::vector<RegionInfo> old_regions;

  static const Kind<RestoreSnapshotProcedure> kKind;
  void serialize(auto& archive) { archive(table, snapshot, fail_safe, layout, old_regions); }
};
struct TruncateTableProcedure {
  TableName table;
  bool preserve_splits = false;
  NewTable layout;

  static const Kind<TruncateTableProcedure> kKind;
  void serialize(auto& archive) { archive(table, preserve_splits, layout); }
};
struct DeleteTableProcedure {
  TableName table;

  static const Kind<DeleteTableProcedure> kKind;
  void serialize(auto& archive) { archive(table); }
};

// table_changes.cpp
struct EnableTableProcedure {
  TableName table;

  static const Kind<EnableTableProcedure> kKind;
  void serialize(auto& archive) { archive(table); }
};
struct DisableTableProcedure {
  TableName table;

  static const Kind<DisableTableProcedure> kKind;
  void serialize(auto& archive) { archive(table); }
};
struct ModifyTableProcedure {
  TableName table;
  TableDescriptor descriptor;

  static const Kind<ModifyTableProcedure> kKind;
  void serialize(auto& archive) { archive(table, descriptor); }
};

// flush_and_snapshot.cpp
struct FlushTableProcedure {
  TableName table;
  std::optional<Bytes> family;

  static const Kind<FlushTableProcedure> kKind;
  void serialize(auto& archive) { archive(table, family); }
};
struct FlushRegionProcedure {
  RegionInfo region;
  std::optional<Bytes> family;

  static const Kind<FlushRegionProcedure> kKind;
  void serialize(auto& archive) { archive(region, family); }
};
struct SnapshotProcedure {
  TableName table;
  std::string snapshot;
  bool flush = true;
  bool parent_holds_locks = false;

  static const Kind<SnapshotProcedure> kKind;
  void serialize(auto& archive) { archive(table, snapshot, flush, parent_holds_locks); }
};
struct SnapshotRegionProcedure {
  RegionInfo region;
  std::string snapshot;
  bool flush = true;

  static const Kind<SnapshotRegionProcedure> kKind;
  void serialize(auto& archive) { archive(region, snapshot, flush); }
};
struct DeleteSnapshotProcedure {
  std::string snapshot;

  static const Kind<DeleteSnapshotProcedure> kKind;
  void serialize(auto& archive) { archive(snapshot); }
};

// system_tables.cpp
struct InitMetaProcedure {
  static const Kind<InitMetaProcedure> kKind;
  void serialize(auto&) {}
};
struct CreateNamespaceProcedure {
  Namespace space;

  static const Kind<CreateNamespaceProcedure> kKind;
  void serialize(auto& archive) { archive(space); }
};
struct ModifyNamespaceProcedure {
  Namespace space;

  static const Kind<ModifyNamespaceProcedure> kKind;
  void serialize(auto& archive) { archive(space); }
};
struct DeleteNamespaceProcedure {
  Namespace space;

  static const Kind<DeleteNamespaceProcedure> kKind;
  void serialize(auto& archive) { archive(space); }
};

using ProcedureState =
    std::variant<TransitRegionStateProcedure, ServerCrashProcedure, SplitWalProcedure, SplitTableRegionProcedure,
                 MergeTableRegionsProcedure, GcRegionProcedure, CreateTableProcedure, CloneSnapshotProcedure,
                 RestoreSnapshotProcedure, TruncateTableProcedure, DeleteTableProcedure, EnableTableProcedure,
                 DisableTableProcedure, ModifyTableProcedure, FlushTableProcedure, FlushRegionProcedure,
                 SnapshotProcedure, SnapshotRegionProcedure, DeleteSnapshotProcedure, InitMetaProcedure,
                 CreateNamespaceProcedure, ModifyNamespaceProcedure, DeleteNamespaceProcedure>;

}  // namespace regionlab::master
