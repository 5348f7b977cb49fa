// ServerCrashProcedure: fence a dead server's logs, have live servers split them, and only then assign its regions.
// hbase:meta goes first, in a round of its own, because no other region can be assigned without it.
#include <algorithm>

#include "engine/dfs/layout.h"
#include "engine/master/procedure/env.h"

namespace regionlab::master {
namespace {

using Crash = ServerCrashProcedure;

std::string splitting_directory(const ServerName& server) {
  return dfs::wal_directory(server).append(dfs::kSplittingSuffix);
}

std::vector<std::string> fenced_logs(const dfs::FileSystem& files, const ServerName& server, bool of_meta) {
  const std::string directory = splitting_directory(server);
  std::vector<std::string> paths;
  for (const std::string& name : files.list(directory)) {
    if (name.ends_with(dfs::kMetaWalSuffix) == of_meta) paths.push_back(dfs::join(directory, name));
  }
  return paths;
}

bool holds_meta(const Crash& crash, const Env& env) {
  return env.master.regions.find(RegionInfo::meta().id)->location() == crash.server;
}

Flow split_logs_of(const Crash& crash, Env& env, bool of_meta) {
  for (std::string& path : fenced_logs(env.files(), crash.server, of_meta)) {
    env.spawn(SplitWalProcedure{crash.server, std::move(path)});
  }
  return next_step();
}

void recover(const Crash& crash, Env& env, const std::vector<RegionInfo>& regions) {
  const NodeId preferred = env.context.settings().master.retain_assignment ? crash.server.node : NodeId{};
  std::vector<TransitRegionStateProcedure> assignments;
  assignments.reserve(regions.size());
  for (const RegionInfo& region : regions) {
    assignments.push_back({TransitRegionStateProcedure::Type::recover, region, preferred, crash.server});
  }
  env.spawn_assignments(std::move(assignments));
}

Flow start(Crash& crash, Env& env) {
  const std::string fenced = splitting_directory(crash.server);
  if (env.files().rename(dfs::wal_directory(crash.server), fenced)) {
    env.context.record("wal_fenced",
                       {{"server", crash.server.node}, {"files", count_of(env.files().list(fenced).size())}});
  }
  if (holds_meta(crash, env)) env.context.record("meta_lost", {{"server", crash.server.node}});
  const bool meta_first = holds_meta(crash, env) || !fenced_logs(env.files(), crash.server, true).empty();
  if (meta_first) return next_step();
  env.master.executor.signal(env.context, Signal::logs_split);
  return go_to("GET_REGIONS");
}

Flow split_meta_logs(Crash& crash, Env& env) { return split_logs_of(crash, env, true); }

Flow confirm_meta_logs_split(Crash& crash, Env& env) {
  if (has_unsplit_logs(env.files(), crash.server, true)) return go_to("SPLIT_META_LOGS");
  env.master.executor.signal(env.context, Signal::logs_split);
  return next_step();
}

Flow assign_meta(Crash& crash, Env& env) {
  if (holds_meta(crash, env)) recover(crash, env, {RegionInfo::meta()});
  return next_step();
}

Flow get_regions(Crash& crash, Env& env) {
  if (!env.master.meta_loaded) return env.wait_for(Signal::meta_loaded);
  crash.regions = env.master.regions.regions_on(crash.server);
  return next_step();
}

Flow split_logs(Crash& crash, Env& env) { return split_logs_of(crash, env, false); }

Flow delete_split_wals_directory(Crash& crash, Env& env) {
  if (!fenced_logs(env.files(), crash.server, false).empty()) return go_to("SPLIT_LOGS");
  env.files().remove(splitting_directory(crash.server));
  env.master.executor.signal(env.context, Signal::logs_split);
  return next_step();
}

Flow assign(Crash& crash, Env& env) {
  env.context.record("recovery_assigning", {{"server", crash.server.node},
                                            {"regions", count_of(crash.regions.size())},
                                            {"servers", count_of(env.master.servers.online().size())}});
  recover(crash, env, crash.regions);
  return next_step();
}

Flow conclude(Crash& crash, Env& env) {
  env.context.record("recovery_finished",
                     {{"server", crash.server.node}, {"regions", count_of(crash.regions.size())}, {"took", env.age()}});
  return finish();
}

constexpr Step<Crash> kCrashSteps[] = {
    {"START", start},
    {"SPLIT_META_LOGS", split_meta_logs},
    {"DELETE_SPLIT_META_WALS_DIR", confirm_meta_logs_split},
    {"ASSIGN_META", assign_meta},
    {"GET_REGIONS", get_regions},
    {"SPLIT_LOGS", split_logs},
    {"DELETE_SPLIT_WALS_DIR", delete_split_wals_directory},
    {"ASSIGN", assign},
    {"FINISH", conclude},
};

// What the splitter may leave out: all from before a region last opened, and what the dead server last said it had
// flushed. A new master has not heard that, which only makes more work.
std::vector<FlushedSequence> flushed_sequences(const Services& master, const ServerName& dead_server) {
  const auto dead = master.servers.dead().find(dead_server);
  const ServerReport* last_report = dead == master.servers.dead().end() ? nullptr : dead->second.get();
  std::vector<FlushedSequence> flushed;
  for (const auto& [id, node] : master.regions.all()) {
    SequenceId sequence = node.open_sequence == 0 ? 0 : node.open_sequence - 1;
    if (const RegionLoad* load = find_load(last_report, id)) sequence = std::max(sequence, load->flushed_sequence);
    if (sequence > 0) flushed.push_back({id, sequence});
  }
  return flushed;
}

Flow acquire_worker(SplitWalProcedure& split, Env& env) {
  split.worker = env.master.servers.pick_splitter(env.context.random(), env.context.settings().server.wal_splitters);
  if (!split.worker) return env.wait_for(Signal::splitter_free);
  env.master.servers.occupy_splitter(split.worker, env.id());
  env.context.record("wal_split_assigned",
                     {{"file", std::string(dfs::name_in_directory(split.path))}, {"server", split.worker.node}});
  return next_step();
}

Flow dispatch_to_worker(SplitWalProcedure& split, Env& env) {
  if (!env.master.servers.is_alive(split.worker)) {
    env.context.record("wal_splitter_died", {{"server", split.worker.node}, {"owner", split.dead_server.node}});
    return go_to("ACQUIRE_SPLIT_WAL_WORKER");
  }
  env.master.servers.occupy_splitter(split.worker, env.id());  // a new master has yet to learn this
  if (env.context.answer<Done>() != nullptr || env.is_refused()) return next_step();
  return env.dispatch(split.worker, SplitWal{split.path, flushed_sequences(env.master, split.dead_server)});
}

Flow release_worker(SplitWalProcedure& split, Env& env) {
  const bool split_failed = env.files().exists(split.path);
  if (split_failed && env.is_first_attempt()) return env.sleep(1_s);
  env.master.servers.release_splitter(split.worker, env.id());
  env.master.executor.signal(env.context, Signal::splitter_free, true);
  return split_failed ? go_to("ACQUIRE_SPLIT_WAL_WORKER") : finish();
}

constexpr Step<SplitWalProcedure> kSplitWalSteps[] = {
    {"ACQUIRE_SPLIT_WAL_WORKER", acquire_worker},
    {"DISPATCH_WAL_TO_WORKER", dispatch_to_worker},
    {"RELEASE_SPLIT_WORKER", release_worker},
};

}  // namespace

const Kind<Crash> Crash::kKind{"ServerCrashProcedure", kCrashSteps,
                               [](const Crash& crash) { return name_of(crash.server); }, nullptr, always};

const Kind<SplitWalProcedure> SplitWalProcedure::kKind{
    "SplitWALProcedure", kSplitWalSteps,
    [](const SplitWalProcedure& split) { return std::string(dfs::name_in_directory(split.path)); }, nullptr, always};

bool has_unsplit_logs(const dfs::FileSystem& files, const ServerName& server, bool of_meta) {
  return files.exists(dfs::wal_directory(server)) || !fenced_logs(files, server, of_meta).empty();
}

}  // namespace regionlab::master
