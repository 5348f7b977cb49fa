#include "engine/master/chores.h"

#include <algorithm>

#include "engine/dfs/layout.h"
#include "engine/master/balancer/balance.h"
#include "engine/master/table_files.h"
#include "engine/protocol/safeguard.h"

namespace regionlab::master {
namespace {

// A chore goes by the name of its switch.
struct ChoreDue {
  MasterSwitch chore = MasterSwitch::balancer;
};

void schedule(Context& context, MasterSwitch chore) {
  const MasterSettings& settings = context.settings().master;
  Duration period = settings.balancer_period;
  if (chore == MasterSwitch::janitor) period = settings.janitor_period;
  if (chore == MasterSwitch::cleaner) period = settings.cleaner_period;
  context.after(period, ChoreDue{chore});
}

bool is_still_needed(const dfs::FileSystem& files, const RegionNode& node) {
  if (!node.is_retired()) return has_references(files, node.region);
  return std::ranges::any_of(node.daughters,
                             [&](const RegionInfo& daughter) { return has_references(files, daughter); });
}

std::vector<dfs::FileId> older_than(Context& context, std::string_view directory, Duration ttl) {
  std::vector<dfs::FileId> files = context.files().files_under(directory);
  std::erase_if(files,
                [&](dfs::FileId id) { return context.clock() - context.files().find(id)->modified <= ttl.millis(); });
  return files;
}

void delete_files(Context& context, const std::vector<dfs::FileId>& files, std::string_view event,
                  std::vector<Field> fields) {
  if (files.empty()) return;
  ByteSize size;
  for (const dfs::FileId id : files) {
    size.bytes += context.files().find(id)->size;
    context.files().remove(std::string(context.files().find(id)->path));
  }
  fields.push_back({"files", count_of(files.size())});
  fields.push_back({"size", size});
  const EventId cause = context.cause();
  context.record(event, std::move(fields));
  context.set_cause(cause);
}

}  // namespace

void start_chores(Context& context) {
  context.set_cause(0);
  for (const MasterSwitch chore : {MasterSwitch::janitor, MasterSwitch::cleaner, MasterSwitch::balancer}) {
    schedule(context, chore);
  }
}

bool receive_chore(Context& context, Services& master, const Message& message) {
  const auto* due = message.as<ChoreDue>();
  if (due == nullptr) return false;
  schedule(context, due->chore);
  if (!master.is_on(due->chore)) return true;
  if (due->chore == MasterSwitch::janitor) run_janitor(context, master);
  if (due->chore == MasterSwitch::cleaner) run_cleaners(context);
  if (due->chore == MasterSwitch::balancer) balance(context, master, false);
  return true;
}

std::int64_t run_janitor(Context& context, Services& master) {
  std::int64_t parents = 0;
  const EventId cause = context.cause();
  for (const RegionId id : master.regions.awaiting_janitor()) {
    const RegionNode& node = *master.regions.find(id);
    if (!master.may_transit(node.region) || is_still_needed(context.files(), node)) continue;
    context.record("references_gone", {{"region", node.region}});
    master.executor.submit(context, master, GcRegionProcedure{node.region});
    context.set_cause(cause);
    parents += std::ssize(node.merge_parents) + (node.is_retired() ? 1 : 0);
  }
  return parents;
}

void run_cleaners(Context& context) {
  const MasterSettings& settings = context.settings().master;
  delete_files(context, older_than(context, dfs::kOldWalsDirectory, settings.archived_wal_ttl), "old_wals_deleted",
               {{"ttl", settings.archived_wal_ttl}});

  std::vector<dfs::FileId> expired = older_than(context, dfs::kArchiveDirectory, settings.archived_file_ttl);
  if (expired.empty()) return;
  const std::vector<dfs::FileId> pinned =
      context.upholds(Safeguard::file_retention) ? dfs::pinned_files(context.files()) : std::vector<dfs::FileId>{};
  const std::size_t spared =
      std::erase_if(expired, [&](dfs::FileId id) { return std::ranges::binary_search(pinned, id); });
  delete_files(context, expired, "archive_cleaned",
               {{"ttl", settings.archived_file_ttl}, {"spared", count_of(spared)}});
}

}  // namespace regionlab::master
