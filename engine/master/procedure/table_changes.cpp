// Enabling, disabling and altering a table. A region takes its table's descriptor when it opens, so an alteration
// reopens them all.
#include "engine/master/procedure/env.h"
#include "engine/master/table_files.h"

namespace regionlab::master {
namespace {

using Enable = EnableTableProcedure;
using Disable = DisableTableProcedure;
using Modify = ModifyTableProcedure;
using Transit = TransitRegionStateProcedure;

template <TableState State>
Flow require_state(auto& procedure, Env& env) {
  return require_table(env, procedure.table, State);
}

template <TableState State>
Flow set_state(auto& procedure, Env& env) {
  if (Flow known = require_table(env, procedure.table); known.failure) return known;
  env.put_table(env.master.regions.find_table(procedure.table)->descriptor, State);
  if (State == TableState::enabled) env.context.record("table_enabled", {{"table", procedure.table}});
  if (State == TableState::disabled) env.context.record("table_disabled", {{"table", procedure.table}});
  return next_step();
}

template <Transit::Type Type>
Flow transit_all_regions(auto& procedure, Env& env) {
  for (const RegionInfo& region : env.master.regions.regions_of(procedure.table)) env.spawn(Transit{Type, region});
  return next_step();
}

// Each returns to where it last was, which is where its files are.
Flow assign_all_regions(Enable& enable, Env& env) {
  std::vector<Transit> assignments;
  for (const RegionInfo& region : env.master.regions.regions_of(enable.table)) {
    assignments.push_back({Transit::Type::assign, region, env.master.regions.find(region.id)->server.node});
  }
  env.spawn_assignments(std::move(assignments));
  return next_step();
}

constexpr Step<Enable> kEnableSteps[] = {
    {"PREPARE", require_state<TableState::disabled>},
    {"SET_ENABLING_TABLE_STATE", set_state<TableState::enabling>},
    {"MARK_REGIONS_ONLINE", assign_all_regions},
    {"SET_ENABLED_TABLE_STATE", set_state<TableState::enabled>},
};

constexpr Step<Disable> kDisableSteps[] = {
    {"PREPARE", require_state<TableState::enabled>},
    {"SET_DISABLING_TABLE_STATE", set_state<TableState::disabling>},
    {"MARK_REGIONS_OFFLINE", transit_all_regions<Transit::Type::unassign>},
    {"SET_DISABLED_TABLE_STATE", set_state<TableState::disabled>},
};

Flow update_descriptor(Modify& modify, Env& env) {
  if (Flow known = require_table(env, modify.table); known.failure) return known;
  write_descriptor(env.files(), modify.descriptor, env.context.clock());
  env.master.regions.put_table({modify.descriptor, env.master.regions.find_table(modify.table)->state});
  env.context.record("table_modified", {{"table", modify.table}});
  return next_step();
}

Flow archive_removed_families(Modify& modify, Env& env) {
  for (const RegionInfo& region : env.master.regions.regions_of(modify.table)) {
    for (const dfs::StoreFileEntry& file : dfs::list_store_files(env.files(), region)) {
      if (modify.descriptor.family(file.family) != nullptr) continue;
      dfs::archive_store_file(env.files(), region, file.family, file.name, env.context.clock());
    }
  }
  return finish();
}

constexpr Step<Modify> kModifySteps[] = {
    {"PREPARE", [](Modify& modify, Env& env) { return require_table(env, modify.table); }},
    {"UPDATE_TABLE_DESCRIPTOR", update_descriptor},
    {"REOPEN_ALL_REGIONS", transit_all_regions<Transit::Type::reopen>},
    {"DELETE_FS_LAYOUT", archive_removed_families},
};

}  // namespace

const Kind<Enable> Enable::kKind{"EnableTableProcedure", kEnableSteps, table_as_subject, whole_table};
const Kind<Disable> Disable::kKind{"DisableTableProcedure", kDisableSteps, table_as_subject, whole_table};
const Kind<Modify> Modify::kKind{"ModifyTableProcedure", kModifySteps, table_as_subject, whole_table};

}  // namespace regionlab::master
