#include "engine/master/admin.h"

#include <algorithm>

#include "base/errors.h"
#include "engine/master/balancer/balance.h"
#include "engine/master/chores.h"
#include "engine/master/inspection.h"
#include "engine/master/table_checks.h"
#include "engine/master/table_files.h"

namespace regionlab::master {
namespace {

using Transit = TransitRegionStateProcedure;

// HBase stamps every descriptor with the way that its stores list their files.
TableDescriptor with_file_tracker(TableDescriptor table) {
  table.values.try_emplace("hbase.store.file-tracker.impl", "DEFAULT");
  return table;
}

// One request. Each on() returns its answer.
class Admin {
 public:
  Admin(Context& context, Services& master, Nonce nonce) : context_(context), master_(master), nonce_(nonce) {}

  Message on(const CreateTable& create) {
    const TableName& table = create.table.name;
    if (auto failure = check_table(context_.settings(), create.table)) return *std::move(failure);
    auto regions = regions_between(table, create.split_keys, context_.clock());
    if (!regions) return regions.error();
    return submit_for(table, CreateTableProcedure{table, {with_file_tracker(create.table), *std::move(regions)}});
  }

  Message on(const ModifyTable& modify) {
    if (auto failure = check_table(context_.settings(), modify.table)) return *std::move(failure);
    return submit_for(modify.table.name, ModifyTableProcedure{modify.table.name, with_file_tracker(modify.table)});
  }

  Message on(const DeleteTable& removal) { return submit_for(removal.table, DeleteTableProcedure{removal.table}); }
  Message on(const EnableTable& enable) { return submit(EnableTableProcedure{enable.table}); }
  Message on(const FlushTable& flush) { return submit(FlushTableProcedure{flush.table, flush.family}); }

  Message on(const DisableTable& disable) {
    if (is_system_table(disable.table)) return Failure{Exception::constraint, "Cannot disable " + disable.table};
    return submit(DisableTableProcedure{disable.table});
  }

  Message on(const TruncateTable& truncate) {
    return submit_for(truncate.table, TruncateTableProcedure{truncate.table, truncate.preserve_splits});
  }

  Message on(const DescribeTable& describe) const {
    const TableStatus* status = master_.regions.find_table(describe.table);
    return status == nullptr ? Message(Failure{Exception::table_not_found, describe.table}) : Message(*status);
  }

  Message on(const ListTables&) const {
    TableList list;
    for (const auto& [name, status] : master_.regions.tables()) list.tables.push_back(status);
    std::ranges::stable_sort(list.tables, {},
                             [](const TableStatus& table) { return namespace_of(table.descriptor.name); });
    return list;
  }

  Message on(const CreateNamespace& create) {
    if (auto failure = check_namespace_name(create.space.name)) return *std::move(failure);
    return submit(CreateNamespaceProcedure{create.space});
  }
  Message on(const ModifyNamespace& modify) { return submit(ModifyNamespaceProcedure{modify.space}); }
  Message on(const DeleteNamespace& removal) { return submit(DeleteNamespaceProcedure{{removal.name}}); }
  Message on(const ListNamespaces&) const { return NamespaceList{master_.namespaces()}; }

  Message on(const SplitRegion& split) {
    const RegionNode* node = master_.regions.find(split.region);
    if (node == nullptr) return unknown_region();
    if (auto why = obstacle(MasterSwitch::split, node->region)) {
      context_.record("split_refused", {{"region", node->region}, {"why", *why}});
      return Failure{Exception::do_not_retry, "Split region " + node->region.encoded_name() + " failed: " + why->en};
    }
    return submit(SplitTableRegionProcedure{node->region, split.row});
  }

  Message on(const MergeRegions& merge) {
    std::vector<RegionInfo> parents;
    for (const RegionId id : merge.regions) {
      const RegionNode* node = master_.regions.find(id);
      if (node == nullptr) return unknown_region();
      if (auto why = obstacle(MasterSwitch::merge, node->region)) {
        return Failure{Exception::do_not_retry, "Merge of " + node->region.encoded_name() + " failed: " + why->en};
      }
      parents.push_back(node->region);
    }
    std::ranges::sort(parents, {}, [](const RegionInfo& region) { return std::tie(region.start_key, region.id); });
    if (auto failure = check_merge(parents, merge.force)) return *std::move(failure);
    return submit(MergeTableRegionsProcedure{std::move(parents)});
  }

  // As in HBase, a move to nowhere, or to where the region is, does nothing.
  Message on(const MoveRegion& move) {
    const RegionNode* node = master_.regions.find(move.region);
    if (auto failure = check_transition(node, true)) return *std::move(failure);
    const ServerName destination = move.destination ? master_.servers.online_at(move.destination)
                                                    : master_.servers.pick_at_random(context_.random(), node->server);
    if (!destination || destination == node->server) return Done{};
    return submit(Transit{Transit::Type::move, node->region, destination.node});
  }

  Message on(const AssignRegion& assign) {
    const RegionNode* node = master_.regions.find(assign.region);
    if (auto failure = check_transition(node, false)) return *std::move(failure);
    return submit(Transit{Transit::Type::assign, node->region, node->server.node});
  }

  Message on(const UnassignRegion& unassign) {
    const RegionNode* node = master_.regions.find(unassign.region);
    if (auto failure = check_transition(node, true)) return *std::move(failure);
    return submit_for(node->region.table, Transit{Transit::Type::unassign, node->region});
  }

  Message on(const TakeSnapshot& take) {
    if (auto failure = check_snapshot_name(take.snapshot)) return *std::move(failure);
    return submit_for(take.table, SnapshotProcedure{take.table, take.snapshot, take.flush});
  }

  Message on(const CloneSnapshot& clone) {
    if (!has_snapshot(clone.snapshot)) return no_snapshot(clone.snapshot);
    return submit_for(clone.table, CloneSnapshotProcedure{clone.table, clone.snapshot});
  }

  Message on(const RestoreSnapshot& restore) {
    if (!has_snapshot(restore.snapshot)) return no_snapshot(restore.snapshot);
    const TableName table = read_snapshot_info(context_.files(), restore.snapshot)->table;
    if (master_.regions.find_table(table) == nullptr) return on(CloneSnapshot{restore.snapshot, table});
    return submit(RestoreSnapshotProcedure{table, restore.snapshot});
  }

  Message on(const DeleteSnapshot& deletion) {
    if (!has_snapshot(deletion.snapshot)) return no_snapshot(deletion.snapshot);
    return submit(DeleteSnapshotProcedure{deletion.snapshot});
  }

  Message on(const ListSnapshots&) { return SnapshotList{list_snapshots(context_.files())}; }

  Message on(const SetSwitch& change) {
    const SwitchState before{master_.is_on(change.which)};
    if (change.on) master_.set_switch(change.which, *change.on);
    return before;
  }

  Message on(const RunBalancer& run) { return balance(context_, master_, run.force); }
  Message on(const RunJanitor&) { return JanitorRan{run_janitor(context_, master_)}; }
  Message on(const RunCleaner&) {
    run_cleaners(context_);
    return Done{};
  }

  Message on(const GetClusterStatus&) const { return cluster_status(master_); }
  Message on(const ListProcedures&) const { return ProcedureList{master_.executor.summaries()}; }

 private:
  Message submit(ProcedureState procedure) {
    return ProcedureSubmitted{master_.executor.submit(context_, master_, std::move(procedure), nonce_)};
  }

  Message submit_for(const TableName& table, ProcedureState procedure) {
    if (!is_system_table(table)) return submit(std::move(procedure));
    return Failure{Exception::constraint, "This is not allowed on " + table + ": the namespace hbase is HBase's own"};
  }

  static Failure unknown_region() { return {Exception::unknown_region, "The master knows no such region"}; }
  static Failure no_snapshot(const std::string& name) { return {Exception::snapshot_does_not_exist, name}; }

  bool has_snapshot(const std::string& name) {
    return !check_snapshot_name(name) && read_snapshot_info(context_.files(), name);
  }

  // What stands in the way of a split or a merge.
  std::optional<Text> obstacle(MasterSwitch which, const RegionInfo& region) const {
    const TableDescriptor& table = master_.regions.find_table(region.table)->descriptor;
    if (is_system_table(region.table)) return text("a system table is always one region", "系统表始终只有一个 Region");
    if (!master_.is_on(which)) return text("the switch is off", "开关已关闭");
    if (!(which == MasterSwitch::split ? table.split_enabled() : table.merge_enabled())) {
      return text("it is disabled for the table", "该表已禁止此操作");
    }
    if (!master_.executor.is_locked(Lock::on_table(region.table).shared())) return std::nullopt;
    return text("a snapshot or a change of the table is under way", "该表正在做快照或变更");
  }

  std::optional<Failure> check_transition(const RegionNode* node, bool must_be_open) const {
    if (node == nullptr || node->is_retired()) return unknown_region();
    const std::string name = node->region.encoded_name();
    if (master_.regions.find_table(node->region.table)->state != TableState::enabled) {
      return Failure{Exception::table_not_enabled, node->region.table};
    }
    if (!master_.may_transit(node->region)) {
      return Failure{Exception::do_not_retry, name + " is currently in transition, or its table is being changed"};
    }
    if (node->is_open() == must_be_open) return std::nullopt;
    return Failure{Exception::do_not_retry, "Unexpected state for " + name + ": " + std::string(name_of(node->state))};
  }

  Context& context_;
  Services& master_;
  Nonce nonce_;
};

}  // namespace

// Only an answer that promises something has to wait for the store.
void serve(Context& context, Services& master, const MasterCall& call) {
  if (call.request.as<RunHbck>() != nullptr) return start_hbck(context, master);
  Message answer;
  if (const auto known = master.executor.find_nonce(call.nonce)) {
    answer = ProcedureSubmitted{*known};
  } else {
    Admin admin(context, master, call.nonce);
    call.request.visit<SplitRegion, CreateTable, ModifyTable, DeleteTable, TruncateTable, EnableTable, DisableTable,
                       FlushTable, DescribeTable, ListTables, CreateNamespace, ModifyNamespace, DeleteNamespace,
                       ListNamespaces, MergeRegions, MoveRegion, AssignRegion, UnassignRegion, TakeSnapshot,
                       CloneSnapshot, RestoreSnapshot, DeleteSnapshot, ListSnapshots, SetSwitch, RunBalancer,
                       RunJanitor, RunCleaner, GetClusterStatus, ListProcedures>(
        [&](const auto& request) { answer = admin.on(request); });
  }
  invariant(!answer.empty(), "the master serves every request of master_calls.h");
  if (answer.as<ProcedureSubmitted>() == nullptr && answer.as<SwitchState>() == nullptr) return context.reply(answer);
  Executor::reply_when_durable(context, master, context.caller(), std::move(answer));
}

}  // namespace regionlab::master
