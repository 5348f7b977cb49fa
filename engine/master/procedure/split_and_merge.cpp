// Splits and merges, and the clearing away of the parents afterwards.
//
// Neither copies any data: a new region starts out with small files that point at its parents'. One atomic change to
// hbase:meta is the point of no return. A failure before it rolls back; from there on the procedure only retries.
#include <algorithm>

#include "engine/master/procedure/env.h"
#include "engine/master/table_files.h"
#include "engine/protocol/safeguard.h"
#include "engine/store/policy/split_policy.h"

namespace regionlab::master {
namespace {

using Split = SplitTableRegionProcedure;
using Merge = MergeTableRegionsProcedure;
using Transit = TransitRegionStateProcedure;

// Null unless the region is open on a live server, and nothing is about to change that.
const RegionNode* settled_node(const Env& env, const RegionInfo& region) {
  const RegionNode* node = env.master.regions.find(region.id);
  const bool settled = node != nullptr && node->is_open() && env.master.servers.is_alive(node->server) &&
                       !env.master.executor.is_in_transition(region.id);
  return settled ? node : nullptr;
}

// As in HBase, meta is not told.
void mark(Env& env, const RegionInfo& region, RegionState state) {
  MetaEntry entry = *env.master.regions.find(region.id);
  entry.state = state;
  env.master.regions.put(entry, env.context.now());
}

Flow check_closed(const Env& env, const std::vector<RegionInfo>& parents) {
  for (const RegionInfo& parent : parents) {
    if (has_references(env.files(), parent)) return roll_back({Exception::io, parent.label() + " has references"});
  }
  return next_step();
}

// A new region numbers its edits above all of its parents'.
Flow write_max_sequence_id(const Env& env, const std::vector<RegionInfo>& parents,
                           const std::vector<RegionInfo>& children) {
  SequenceId highest = 0;
  for (const RegionInfo& parent : parents) highest = std::max(highest, dfs::read_max_sequence_id(env.files(), parent));
  for (const RegionInfo& child : children) dfs::raise_max_sequence_id(env.files(), child, highest, env.context.clock());
  return next_step();
}

// Splitting

Flow choose_daughters(Split& split, Env& env, const RegionDescription& description) {
  const RegionInfo& parent = split.parent;
  if (description.has_references) return fail(Exception::do_not_retry, parent.encoded_name() + " NOT splittable");
  const std::optional<Bytes>& wanted = split.row ? split.row : description.split_row;
  if (!wanted || wanted->empty()) {
    return fail(Exception::do_not_retry,
                "Region not splittable because bestSplitPoint = null, maybe table is too small for auto split. For "
                "force split, try specifying split row");
  }
  const auto settings = settings_for(env.context.settings(), env.master.regions.find_table(parent.table)->descriptor);
  if (!settings || store::splits_disabled(*settings)) {
    return fail(Exception::do_not_retry, parent.encoded_name() + " NOT splittable: its split policy forbids it");
  }
  const Bytes row(store::restrict_split_point(*wanted, *settings, split.row.has_value()));
  if (row == parent.start_key) {
    return fail(Exception::do_not_retry, "Split row is equal to startkey: " + to_string_binary(row));
  }
  if (!parent.contains(row)) {
    return fail(Exception::do_not_retry, "Split row is not inside region key range splitKey:" + to_string_binary(row));
  }
  // The first daughter has its parent's start key, and must sort after it in meta.
  const Timestamp created = std::max(env.context.clock(), parent.created + 1);
  split.daughters = {RegionInfo::make(parent.table, parent.start_key, row, created),
                     RegionInfo::make(parent.table, row, parent.end_key, created)};
  mark(env, parent, RegionState::splitting);
  env.context.record("split_started", {{"region", parent},
                                       {"row", RowKey{row}},
                                       {"server", split.server.node},
                                       {"first", split.daughters[0]},
                                       {"second", split.daughters[1]}});
  return next_step();
}

Flow prepare_split(Split& split, Env& env) {
  const RegionNode* node = settled_node(env, split.parent);
  if (node == nullptr || env.is_refused()) {
    return fail(Exception::do_not_retry, split.parent.encoded_name() + " is not OPEN");
  }
  split.server = node->server;
  const auto* description = env.context.answer<RegionDescription>();
  if (description == nullptr) return env.call(split.server, DescribeRegion{split.parent.id, !split.row});
  return choose_daughters(split, env, *description);
}

Flow close_parent(Split& split, Env& env) {
  env.spawn(Transit{Transit::Type::unassign, split.parent});
  return next_step();
}

Flow create_daughters(Split& split, Env& env) {
  const Timestamp clock = env.context.clock();
  const auto [bottom, top] = std::tie(split.daughters[0], split.daughters[1]);
  const Bytes& row = top.start_key;
  for (const RegionInfo& daughter : split.daughters) dfs::create_region_directory(env.files(), daughter, clock);
  std::int64_t references = 0;
  std::int64_t links = 0;
  for (const dfs::StoreFileEntry& entry : dfs::list_store_files(env.files(), split.parent)) {
    const auto file = dfs::open_store_file(env.files(), entry);
    if (!file) return roll_back(file.error());
    const store::FileInfo& info = file->info();
    if (info.cell_count == 0) continue;
    if (info.last_row < row || info.first_row >= row) {
      dfs::write_pointer(env.files(), info.last_row < row ? bottom : top, entry.as_link(split.parent), clock);
      ++links;
    } else {
      dfs::write_pointer(env.files(), bottom, entry.as_reference(split.parent, store::Half::bottom, row), clock);
      dfs::write_pointer(env.files(), top, entry.as_reference(split.parent, store::Half::top, row), clock);
      references += 2;
    }
  }
  env.context.record("split_files_made", {{"region", split.parent}, {"references", references}, {"links", links}});
  return next_step();
}

// If someone has deleted the parent's row, a new master does not know it, and this writes it again.
Flow commit_split(Split& split, Env& env) {
  if (Flow known = require_table(env, split.parent.table); known.failure) return known;
  const RegionNode* node = env.master.regions.find(split.parent.id);
  MetaEntry parent = node != nullptr ? MetaEntry(*node) : MetaEntry{split.parent};
  parent.state = RegionState::split;
  parent.daughters = split.daughters;
  env.put_region(parent);
  for (const RegionInfo& daughter : split.daughters) {
    const MetaEntry entry{daughter, RegionState::splitting_new};
    if (env.context.upholds(Safeguard::atomic_split)) {
      env.put_region(entry);
    } else {
      env.master.regions.put(entry, env.context.now());  // so meta hears of it only when it opens
    }
  }
  env.context.record("split_committed", {{"region", split.parent}});
  return next_step();
}

Flow open_daughters(Split& split, Env& env) {
  for (const RegionInfo& daughter : split.daughters) {
    env.spawn(Transit{Transit::Type::assign, daughter, split.server.node});
  }
  return next_step();
}

Flow conclude_split(Split& split, Env& env) {
  env.context.record(
      "split_finished",
      {{"region", split.parent}, {"first", split.daughters[0]}, {"second", split.daughters[1]}, {"took", env.age()}});
  return finish();
}

Flow roll_back_split(Split& split, Env& env) {
  for (const RegionInfo& daughter : split.daughters) dfs::archive_region(env.files(), daughter, env.context.clock());
  env.context.record("split_rolled_back", {{"region", split.parent}});
  env.spawn(Transit{Transit::Type::assign, split.parent, split.server.node});
  return finish();
}

constexpr Step<Split> kSplitSteps[] = {
    {"PREPARE", prepare_split},
    {"CLOSE_PARENT_REGION", close_parent},
    {"CHECK_CLOSED_REGIONS", [](Split& split, Env& env) { return check_closed(env, {split.parent}); }},
    {"CREATE_DAUGHTER_REGIONS", create_daughters},
    {"WRITE_MAX_SEQUENCE_ID_FILE",
     [](Split& split, Env& env) { return write_max_sequence_id(env, {split.parent}, split.daughters); }},
    {"UPDATE_META", commit_split},
    {"OPEN_CHILD_REGIONS", open_daughters},
    {"POST_OPERATION", conclude_split},
    {"ROLLBACK", roll_back_split},
};

// Merging

RegionInfo union_of(const std::vector<RegionInfo>& parents, Timestamp clock) {
  Bytes end_key = parents.front().end_key;
  for (const RegionInfo& parent : parents) {
    clock = std::max(clock, parent.created + 1);
    if (!end_key.empty() && (parent.end_key.empty() || parent.end_key > end_key)) end_key = parent.end_key;
  }
  return RegionInfo::make(parents.front().table, parents.front().start_key, end_key, clock);
}

// Asks the parents' servers one after the other.
Flow prepare_merge(Merge& merge, Env& env) {
  for (const RegionInfo& parent : merge.parents) {
    const RegionNode* node = settled_node(env, parent);
    if (node == nullptr || env.is_refused()) {
      return fail(Exception::merge_region, "Unable to merge regions that are NOT online: " + parent.encoded_name());
    }
    if (!node->merge_parents.empty()) {
      return fail(Exception::merge_region, parent.encoded_name() + " comes from a merge that the catalog janitor " +
                                               "has not cleaned up yet; compact it and run catalogjanitor_run");
    }
  }
  const auto server_of_next = [&] { return settled_node(env, merge.parents[merge.servers.size()])->server; };
  if (const auto* description = env.context.answer<RegionDescription>()) {
    if (description->has_references) {
      return fail(Exception::merge_region, merge.parents[merge.servers.size()].encoded_name() +
                                               " is not mergeable, because it still has references");
    }
    merge.servers.push_back(server_of_next().node);
  }
  if (merge.servers.size() < merge.parents.size()) {
    return env.call(server_of_next(), DescribeRegion{merge.parents[merge.servers.size()].id});
  }
  merge.merged = union_of(merge.parents, env.context.clock());
  for (const RegionInfo& parent : merge.parents) mark(env, parent, RegionState::merging);
  env.context.record("merge_started", {{"region", merge.merged}, {"regions", count_of(merge.parents.size())}});
  return next_step();
}

Flow close_parents(Merge& merge, Env& env) {
  for (const RegionInfo& parent : merge.parents) env.spawn(Transit{Transit::Type::unassign, parent});
  return next_step();
}

// The top half from a parent's start key is all of it.
Flow create_merged_region(Merge& merge, Env& env) {
  const Timestamp clock = env.context.clock();
  dfs::create_region_directory(env.files(), merge.merged, clock);
  for (const RegionInfo& parent : merge.parents) {
    for (const dfs::StoreFileEntry& entry : dfs::list_store_files(env.files(), parent)) {
      dfs::write_pointer(env.files(), merge.merged, entry.as_reference(parent, store::Half::top, parent.start_key),
                         clock);
    }
  }
  return next_step();
}

Flow commit_merge(Merge& merge, Env& env) {
  if (Flow known = require_table(env, merge.merged.table); known.failure) return known;
  for (const RegionInfo& parent : merge.parents) env.remove_region(parent);
  env.put_region({.region = merge.merged, .state = RegionState::merging_new, .merge_parents = merge.parents});
  env.context.record("merge_committed", {{"region", merge.merged}});
  return next_step();
}

Flow open_merged_region(Merge& merge, Env& env) {
  env.spawn(Transit{Transit::Type::assign, merge.merged, merge.servers.front()});
  return next_step();
}

Flow conclude_merge(Merge& merge, Env& env) {
  env.context.record("merge_finished", {{"region", merge.merged}, {"took", env.age()}});
  return finish();
}

Flow roll_back_merge(Merge& merge, Env& env) {
  for (std::size_t index = 0; index < merge.parents.size(); ++index) {
    env.spawn(Transit{Transit::Type::assign, merge.parents[index], merge.servers[index]});
  }
  return finish();
}

constexpr Step<Merge> kMergeSteps[] = {
    {"PREPARE", prepare_merge},
    {"CLOSE_REGIONS", close_parents},
    {"CHECK_CLOSED_REGIONS", [](Merge& merge, Env& env) { return check_closed(env, merge.parents); }},
    {"CREATE_MERGED_REGION", create_merged_region},
    {"WRITE_MAX_SEQUENCE_ID_FILE",
     [](Merge& merge, Env& env) { return write_max_sequence_id(env, merge.parents, {merge.merged}); }},
    {"UPDATE_META", commit_merge},
    {"OPEN_MERGED_REGION", open_merged_region},
    {"POST_OPERATION", conclude_merge},
    {"ROLLBACK", roll_back_merge},
};

// Clearing away. A link does not hold a parent back, since it follows its file into the archive.

Flow archive_parents(GcRegionProcedure& gc, Env& env) {
  const RegionNode* node = env.master.regions.find(gc.region.id);
  if (node == nullptr) return finish();
  std::vector<RegionInfo> parents = node->merge_parents;
  if (node->is_retired()) parents.push_back(node->region);
  for (const RegionInfo& parent : parents) {
    env.context.record("parent_archived", {{"region", parent}});
    dfs::archive_region(env.files(), parent, env.context.clock());
  }
  return next_step();
}

Flow purge_metadata(GcRegionProcedure& gc, Env& env) {
  const RegionNode* node = env.master.regions.find(gc.region.id);
  if (node == nullptr || node->is_retired()) {
    env.remove_region(gc.region);
  } else {
    MetaEntry entry = *node;
    entry.merge_parents.clear();
    env.put_region(entry);
  }
  return finish();
}

constexpr Step<GcRegionProcedure> kGcSteps[] = {
    {"ARCHIVE", archive_parents},
    {"PURGE_METADATA", purge_metadata},
};

std::vector<Lock> locks_on(const std::vector<RegionInfo>& regions) {
  std::vector<Lock> locks = {Lock::on_table(regions.front().table).shared()};
  for (const RegionInfo& region : regions) locks.push_back(Lock::on_region(region.id));
  return locks;
}

}  // namespace

const Kind<Split> Split::kKind{"SplitTableRegionProcedure", kSplitSteps,
                               [](const Split& split) { return split.parent.label(); },
                               [](const Split& split) { return locks_on({split.parent}); }};

const Kind<Merge> Merge::kKind{"MergeTableRegionsProcedure", kMergeSteps,
                               [](const Merge& merge) { return union_of(merge.parents, 0).label(); },
                               [](const Merge& merge) { return locks_on(merge.parents); }};

const Kind<GcRegionProcedure> GcRegionProcedure::kKind{
    "GCRegionProcedure", kGcSteps, region_as_subject,
    [](const GcRegionProcedure& gc) { return locks_on({gc.region}); }};

}  // namespace regionlab::master
