// Flushing a table and taking a snapshot of it: both ask each region, wherever it is by then.
//
// A snapshot copies nothing. Each region lists its files in a manifest, at its own moment, and the archive's cleaner
// spares whatever a manifest names. The table's lock keeps splits and merges away meanwhile.
#include "engine/dfs/layout.h"
#include "engine/master/procedure/env.h"
#include "engine/master/table_files.h"

namespace regionlab::master {
namespace {

using Snapshot = SnapshotProcedure;

// Then all of its data is in store files.
bool is_closed(const Env& env, const RegionInfo& region) {
  const RegionNode* node = env.master.regions.find(region.id);
  return node == nullptr || (!node->location() && !env.master.executor.is_in_transition(region.id));
}

Flow ask_region(Env& env, const RegionInfo& region, Message request) {
  const RegionNode& node = *env.master.regions.find(region.id);
  if (!node.is_open() || !env.master.servers.is_alive(node.server)) return env.back_off();
  return env.dispatch(node.server, std::move(request));
}

Flow prepare_flush(FlushTableProcedure& flush, Env& env) {
  Flow enabled = require_table(env, flush.table, TableState::enabled);
  if (enabled.failure || !flush.family) return enabled;
  if (env.master.regions.find_table(flush.table)->descriptor.family(*flush.family) != nullptr) return next_step();
  return fail(Exception::no_such_column_family,
              "Column family " + to_string_binary(*flush.family) + " does not exist in table " + flush.table);
}

Flow flush_regions(FlushTableProcedure& flush, Env& env) {
  for (const RegionInfo& region : env.master.regions.regions_of(flush.table)) {
    env.spawn(FlushRegionProcedure{region, flush.family});
  }
  return finish();
}

Flow flush_region(FlushRegionProcedure& flush, Env& env) {
  if (env.context.answer<Done>() != nullptr || is_closed(env, flush.region)) return finish();
  return ask_region(env, flush.region, FlushRegion{flush.region.id, flush.family});
}

constexpr Step<FlushTableProcedure> kFlushTableSteps[] = {{"PREPARE", prepare_flush}, {"FLUSH_REGIONS", flush_regions}};
constexpr Step<FlushRegionProcedure> kFlushRegionSteps[] = {{"FLUSH", flush_region}};

Flow prepare_snapshot(Snapshot& snapshot, Env& env) {
  if (read_snapshot_info(env.files(), snapshot.snapshot)) {
    return fail(Exception::snapshot_exists, "Snapshot '" + snapshot.snapshot + "' already stored on the filesystem.");
  }
  if (env.master.regions.find_table(snapshot.table) == nullptr) {
    return fail(Exception::snapshot_creation, "Table '" + snapshot.table + "' doesn't exist, can't take snapshot.");
  }
  env.context.record("snapshot_started", {{"snapshot", snapshot.snapshot}, {"table", snapshot.table}});
  return next_step();
}

Flow write_info(Snapshot& snapshot, Env& env) {
  if (Flow known = require_table(env, snapshot.table); known.failure) return known;
  env.files().remove(dfs::snapshot_working_directory(snapshot.snapshot));
  write_snapshot_info(env.files(), {snapshot.snapshot, snapshot.table, env.context.clock()});
  dfs::write_snapshot_table(env.files(), snapshot.snapshot, env.master.regions.find_table(snapshot.table)->descriptor,
                            env.context.clock());
  return next_step();
}

Flow snapshot_regions(Snapshot& snapshot, Env& env) {
  for (const RegionInfo& region : env.master.regions.regions_of(snapshot.table)) {
    env.spawn(SnapshotRegionProcedure{region, snapshot.snapshot, snapshot.flush});
  }
  return next_step();
}

// The rename is what makes it exist.
Flow complete_snapshot(Snapshot& snapshot, Env& env) {
  const std::string working = dfs::snapshot_working_directory(snapshot.snapshot);
  const std::string finished = dfs::snapshot_directory(snapshot.snapshot);
  if (!env.files().exists(finished)) env.files().rename(working, finished);
  const std::vector<dfs::RegionManifest> manifests = dfs::read_manifests(env.files(), finished);
  std::int64_t files = 0;
  for (const dfs::RegionManifest& manifest : manifests) files += std::ssize(manifest.files);
  env.context.record("snapshot_finished", {{"snapshot", snapshot.snapshot},
                                           {"table", snapshot.table},
                                           {"regions", count_of(manifests.size())},
                                           {"files", files}});
  return finish();
}

Flow snapshot_region(SnapshotRegionProcedure& snapshot, Env& env) {
  const RegionInfo& region = snapshot.region;
  if (env.context.answer<Done>() != nullptr) return finish();
  if (!is_closed(env, region)) {
    return ask_region(env, region, SnapshotRegion{region.id, snapshot.snapshot, snapshot.flush});
  }
  dfs::write_manifest(env.files(), snapshot.snapshot, {region, dfs::list_store_files(env.files(), region)},
                      env.context.clock());
  return finish();
}

constexpr Step<Snapshot> kSnapshotSteps[] = {
    {"PREPARE", prepare_snapshot},
    {"WRITE_SNAPSHOT_INFO", write_info},
    {"SNAPSHOT_ONLINE_REGIONS", snapshot_regions},
    {"COMPLETE_SNAPSHOT", complete_snapshot},
};
constexpr Step<SnapshotRegionProcedure> kSnapshotRegionSteps[] = {{"SNAPSHOT", snapshot_region}};

Flow prepare_deletion(DeleteSnapshotProcedure& deletion, Env& env) {
  if (read_snapshot_info(env.files(), deletion.snapshot)) return next_step();
  return fail(Exception::snapshot_does_not_exist, deletion.snapshot);
}

Flow delete_snapshot(DeleteSnapshotProcedure& deletion, Env& env) {
  env.files().remove(dfs::snapshot_directory(deletion.snapshot));
  env.files().remove(dfs::snapshot_working_directory(deletion.snapshot));
  env.context.record("snapshot_deleted", {{"snapshot", deletion.snapshot}});
  return finish();
}

constexpr Step<DeleteSnapshotProcedure> kDeletionSteps[] = {{"PREPARE", prepare_deletion}, {"DELETE", delete_snapshot}};

std::vector<Lock> snapshot_locks(const Snapshot& snapshot) {
  if (snapshot.parent_holds_locks) return {};
  return {Lock::on_table(snapshot.table), Lock::on_snapshot(snapshot.snapshot)};
}

}  // namespace

const Kind<FlushTableProcedure> FlushTableProcedure::kKind{
    "FlushTableProcedure", kFlushTableSteps, table_as_subject,
    [](const FlushTableProcedure& flush) { return std::vector{Lock::on_table(flush.table).shared()}; }};

const Kind<FlushRegionProcedure> FlushRegionProcedure::kKind{"FlushRegionProcedure", kFlushRegionSteps,
                                                             region_as_subject};

const Kind<Snapshot> Snapshot::kKind{"SnapshotProcedure", kSnapshotSteps, table_as_subject, snapshot_locks};

const Kind<SnapshotRegionProcedure> SnapshotRegionProcedure::kKind{"SnapshotRegionProcedure", kSnapshotRegionSteps,
                                                                   region_as_subject};

const Kind<DeleteSnapshotProcedure> DeleteSnapshotProcedure::kKind{
    "DeleteSnapshotProcedure", kDeletionSteps,
    [](const DeleteSnapshotProcedure& deletion) { return deletion.snapshot; },
    [](const DeleteSnapshotProcedure& deletion) { return std::vector{Lock::on_snapshot(deletion.snapshot)}; }};

}  // namespace regionlab::master
