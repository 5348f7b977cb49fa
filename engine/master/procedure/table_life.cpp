// The procedures that give a table its regions or take them away: create, clone, restore, truncate and delete.
#include <algorithm>

#include "engine/dfs/layout.h"
#include "engine/master/procedure/env.h"
#include "engine/master/table_files.h"

namespace regionlab::master {
namespace {

using Create = CreateTableProcedure;
using Clone = CloneSnapshotProcedure;
using Restore = RestoreSnapshotProcedure;
using Truncate = TruncateTableProcedure;
using Delete = DeleteTableProcedure;

Flow require_free_name(const Env& env, const TableName& table) {
  const std::string space(namespace_of(table));
  if (!is_system_table(table) && !env.master.find_namespace(space)) return fail(Exception::namespace_not_found, space);
  return env.master.regions.find_table(table) == nullptr ? next_step() : fail(Exception::table_exists, table);
}

// New regions with the bounds of these. Having new names, they are safe from edits that linger in old logs.
std::vector<RegionInfo> successors_of(const Env& env, const TableName& table, std::vector<RegionInfo> regions) {
  for (RegionInfo& region : regions) {
    const Timestamp created = std::max(env.context.clock(), region.created + 1);
    region = RegionInfo::make(table, region.start_key, region.end_key, created);
  }
  return regions;
}

Flow plan_from_snapshot(auto& procedure, Env& env) {
  const auto descriptor = dfs::read_snapshot_table(env.files(), procedure.snapshot);
  if (!descriptor) return fail(Exception::snapshot_does_not_exist, procedure.snapshot);
  std::vector<RegionInfo> regions;
  for (dfs::RegionManifest& manifest : dfs::read_manifests(env.files(), dfs::snapshot_directory(procedure.snapshot))) {
    regions.push_back(std::move(manifest.region));
  }
  procedure.layout = {*descriptor, successors_of(env, procedure.table, std::move(regions))};
  procedure.layout.descriptor.name = procedure.table;
  return next_step();
}

Flow write_layout(auto& procedure, Env& env) {
  write_descriptor(env.files(), procedure.layout.descriptor, env.context.clock());
  for (const RegionInfo& region : procedure.layout.regions) {
    dfs::create_region_directory(env.files(), region, env.context.clock());
  }
  return next_step();
}

Flow write_layout_with_links(auto& procedure, Env& env) {
  const auto manifests = dfs::read_manifests(env.files(), dfs::snapshot_directory(procedure.snapshot));
  for (std::size_t index = 0; index < manifests.size(); ++index) {
    for (const dfs::StoreFileEntry& file : manifests[index].files) {
      dfs::write_pointer(env.files(), procedure.layout.regions[index], file.as_link(manifests[index].region),
                         env.context.clock());
    }
  }
  return write_layout(procedure, env);
}

void put_in_meta(Env& env, const NewTable& layout, TableState state) {
  for (const RegionInfo& region : layout.regions) env.put_region({region, RegionState::closed});
  env.put_table(layout.descriptor, state);
}

Flow add_to_meta(auto& procedure, Env& env) {
  put_in_meta(env, procedure.layout, TableState::enabling);
  return next_step();
}

Flow assign_regions(auto& procedure, Env& env) {
  std::vector<TransitRegionStateProcedure> assignments;
  assignments.reserve(procedure.layout.regions.size());
  for (const RegionInfo& region : procedure.layout.regions) assignments.push_back({.region = region});
  env.spawn_assignments(std::move(assignments));
  return next_step();
}

Flow enable(Env& env, const NewTable& layout, std::string_view event, std::vector<Field> fields = {}) {
  env.put_table(layout.descriptor, TableState::enabled);
  fields.push_back({"table", layout.descriptor.name});
  fields.push_back({"regions", count_of(layout.regions.size())});
  env.context.record(event, std::move(fields));
  return finish();
}

// With the parents of merges, which have directories but no rows.
std::vector<RegionInfo> regions_with_directories(const Env& env, const TableName& table) {
  std::vector<RegionInfo> all;
  for (const RegionInfo& region : env.master.regions.regions_of(table, true)) {
    all.push_back(region);
    std::ranges::copy(env.master.regions.find(region.id)->merge_parents, std::back_inserter(all));
  }
  return all;
}

void archive_regions(Env& env, const std::vector<RegionInfo>& regions) {
  for (const RegionInfo& region : regions) dfs::archive_region(env.files(), region, env.context.clock());
}

Flow clear_layout(auto& procedure, Env& env) {
  archive_regions(env, regions_with_directories(env, procedure.table));
  return next_step();
}

Flow remove_regions_from_meta(auto& procedure, Env& env) {
  for (const RegionInfo& region : env.master.regions.regions_of(procedure.table, true)) env.remove_region(region);
  return next_step();
}

constexpr Step<Create> kCreateSteps[] = {
    {"PRE_OPERATION", [](Create& create, Env& env) { return require_free_name(env, create.table); }},
    {"WRITE_FS_LAYOUT", write_layout},
    {"ADD_TO_META", add_to_meta},
    {"ASSIGN_REGIONS", assign_regions},
    {"POST_OPERATION", [](Create& create, Env& env) { return enable(env, create.layout, "table_created"); }},
};

Flow prepare_clone(Clone& clone, Env& env) {
  const Flow planned = plan_from_snapshot(clone, env);
  return planned.failure ? planned : require_free_name(env, clone.table);
}

Flow conclude_clone(Clone& clone, Env& env) {
  return enable(env, clone.layout, "snapshot_cloned", {{"snapshot", clone.snapshot}});
}

constexpr Step<Clone> kCloneSteps[] = {
    {"PRE_OPERATION", prepare_clone},   {"WRITE_FS_LAYOUT", write_layout_with_links}, {"ADD_TO_META", add_to_meta},
    {"ASSIGN_REGIONS", assign_regions}, {"POST_OPERATION", conclude_clone},
};

Flow prepare_restore(Restore& restore, Env& env) {
  Flow disabled = require_table(env, restore.table, TableState::disabled);
  if (disabled.failure) return disabled;
  restore.old_regions = regions_with_directories(env, restore.table);
  restore.fail_safe = "hbase-failsafe-" + restore.snapshot + "-" + std::to_string(env.context.clock());
  return plan_from_snapshot(restore, env);
}

Flow take_fail_safe_snapshot(Restore& restore, Env& env) {
  env.spawn(SnapshotProcedure{.table = restore.table, .snapshot = restore.fail_safe, .parent_holds_locks = true});
  return next_step();
}

Flow replace_in_meta(Restore& restore, Env& env) {
  for (const RegionInfo& region : restore.old_regions) env.remove_region(region);
  put_in_meta(env, restore.layout, TableState::disabled);
  return next_step();
}

Flow conclude_restore(Restore& restore, Env& env) {
  archive_regions(env, restore.old_regions);
  env.files().remove(dfs::snapshot_directory(restore.fail_safe));
  env.context.record("snapshot_restored", {{"table", restore.table}, {"snapshot", restore.snapshot}});
  return finish();
}

constexpr Step<Restore> kRestoreSteps[] = {
    {"PRE_OPERATION", prepare_restore},           {"TAKE_FAIL_SAFE_SNAPSHOT", take_fail_safe_snapshot},
    {"WRITE_FS_LAYOUT", write_layout_with_links}, {"UPDATE_META", replace_in_meta},
    {"POST_OPERATION", conclude_restore},
};

Flow prepare_truncate(Truncate& truncate, Env& env) {
  Flow disabled = require_table(env, truncate.table, TableState::disabled);
  if (disabled.failure) return disabled;
  std::vector<RegionInfo> bounds = env.master.regions.regions_of(truncate.table);
  if (!truncate.preserve_splits) bounds = {RegionInfo{}};
  truncate.layout = {env.master.regions.find_table(truncate.table)->descriptor,
                     successors_of(env, truncate.table, std::move(bounds))};
  return next_step();
}

constexpr Step<Truncate> kTruncateSteps[] = {
    {"PRE_OPERATION", prepare_truncate},
    {"CLEAR_FS_LAYOUT", clear_layout},
    {"REMOVE_FROM_META", remove_regions_from_meta},
    {"CREATE_FS_LAYOUT", write_layout},
    {"ADD_TO_META", add_to_meta},
    {"ASSIGN_REGIONS", assign_regions},
    {"POST_OPERATION", [](Truncate& truncate, Env& env) { return enable(env, truncate.layout, "table_truncated"); }},
};

Flow remove_table_from_meta(Delete& removal, Env& env) {
  env.remove_table(removal.table);
  return remove_regions_from_meta(removal, env);
}

// The descriptor goes last, because a new master needs it for as long as meta names the table.
Flow conclude_delete(Delete& removal, Env& env) {
  env.files().remove(dfs::table_directory(removal.table));
  env.context.record("table_deleted", {{"table", removal.table}});
  return finish();
}

constexpr Step<Delete> kDeleteSteps[] = {
    {"PRE_OPERATION",
     [](Delete& removal, Env& env) { return require_table(env, removal.table, TableState::disabled); }},
    {"CLEAR_FS_LAYOUT", clear_layout},
    {"REMOVE_FROM_META", remove_table_from_meta},
    {"POST_OPERATION", conclude_delete},
};

std::vector<Lock> table_and_snapshot(const auto& procedure) {
  std::vector<Lock> locks = whole_table(procedure);
  locks.push_back(Lock::on_snapshot(procedure.snapshot).shared());
  return locks;
}

}  // namespace

const Kind<Create> Create::kKind{"CreateTableProcedure", kCreateSteps, table_as_subject, whole_table};
const Kind<Clone> Clone::kKind{"CloneSnapshotProcedure", kCloneSteps, table_as_subject, table_and_snapshot};
const Kind<Restore> Restore::kKind{"RestoreSnapshotProcedure", kRestoreSteps, table_as_subject, table_and_snapshot};
const Kind<Truncate> Truncate::kKind{"TruncateTableProcedure", kTruncateSteps, table_as_subject, whole_table};
const Kind<Delete> Delete::kKind{"DeleteTableProcedure", kDeleteSteps, table_as_subject, whole_table};

}  // namespace regionlab::master
