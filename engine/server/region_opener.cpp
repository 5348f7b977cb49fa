#include "engine/server/region_opener.h"

#include <algorithm>

#include "engine/dfs/layout.h"
#include "engine/dfs/region_files.h"
#include "engine/protocol/safeguard.h"
#include "engine/server/requests.h"

namespace regionlab::server {
namespace {

constexpr std::int64_t kEntriesReplayedPerStep = 32;
constexpr std::int64_t kBytesReplayedPerStep = 256 * kKilobyte;
// For the region's directory, its families and its sequence id; each store file takes one more.
constexpr std::int64_t kNameNodeCalls = 3;

// A cell is skipped if its own store's files already reach its sequence id. Stores flush apart, so the other cells of
// the same entry may still be needed.
void replay_entry(Context& context, ServerState& server, Region& region, SequenceId sequence_id,
                  const std::vector<store::RowEdit>& rows) {
  const std::int64_t heap_before = region.stores.heap_size();
  for (const store::RowEdit& row : rows) {
    for (const Cell& cell : row.cells) {
      store::Store* store = region.stores.find(cell.family);
      const bool needed = store != nullptr && sequence_id > store->max_file_sequence_id();
      if (needed) store->add(store::CellView::of(row.row, cell, sequence_id), context.clock());
      ++(needed ? region.replay.applied : region.replay.skipped);
    }
    if (row.nonce != 0) {
      server.nonces.remember(row.nonce, sequence_id, context.now(), context.settings().server.nonce_grace_period);
    }
  }
  server.memstore_size += region.stores.heap_size() - heap_before;
  region.mvcc.advance_to(sequence_id);
}

}  // namespace

void RegionOpener::open(Context& context, ServerState& server, const OpenRegion& order) {
  const RegionId id = order.region.id;
  if (const auto opening = openings_.find(id); opening != openings_.end()) {
    opening->second.callers.push_back(context.caller());
    return;
  }
  if (const Region* region = server.regions.find(id)) {
    if (region->phase == RegionPhase::open) return context.reply(RegionOpened{region->open_sequence_id});
    return context.reply(Failure{Exception::io, "The region is still closing"});
  }
  auto stores = store::RegionStores::make(order.region, order.table, context.settings());
  if (!stores) return context.reply(Failure{Exception::do_not_retry, stores.error().en});

  server.moved_regions.erase(id);
  server.regions.add(Region(*std::move(stores)));
  openings_[id] = {.callers = {context.caller()}, .began = context.now()};
  context.record("region_opening", {{"region", order.region}});
  const std::int64_t files = std::ssize(context.files().files_under(dfs::region_directory(order.region)));
  context.after(context.costs().namenode_call * (kNameNodeCalls + files), OpenNext{id});
}

bool RegionOpener::receive(Context& context, ServerState& server, const Message& message) {
  const auto* next = message.as<OpenNext>();
  if (next == nullptr) return false;
  if (server.aborting) return true;
  Region& region = *server.regions.edit(next->region);
  if (server.is_fenced(context)) {
    context.complete(AbortWanted{{"abort_wal_fenced"}});
  } else if (const auto failure = context.failure()) {
    fail(context, server, region, *failure);
  } else if (next->stage == OpenNext::Stage::load) {
    load(context, server, region);
  } else if (next->stage == OpenNext::Stage::replay) {
    replay(context, server, region);
  } else if (next->stage == OpenNext::Stage::announce) {
    announce(context, server, region);
  } else {
    serve(context, region);
  }
  return true;
}

void RegionOpener::load(Context& context, ServerState& server, Region& region) {
  dfs::FileSystem& files = context.files();
  const RegionInfo& info = region.info();
  files.remove(dfs::temporary_directory(info));
  dfs::archive_files_marked_as_compacted(files, info, context.clock());
  for (const dfs::StoreFileEntry& entry : dfs::list_store_files(files, info)) {
    store::Store* store = region.stores.find(entry.family);
    if (store == nullptr) continue;  // of a family that is being removed
    const auto file = dfs::open_store_file(files, entry);
    if (!file) return fail(context, server, region, file.error());
    store->add_file(*file);
  }

  Opening& opening = openings_.at(region.id());
  for (const dfs::FileId id : dfs::recovered_edit_files(files, info)) {
    opening.edit_files.push_back(files.find(id)->path);
    region.replay.total_bytes += files.find(id)->size;
  }
  if (opening.edit_files.empty() || !context.upholds(Safeguard::wal_replay, info))
    return announce(context, server, region);
  region.phase = RegionPhase::replaying;
  context.record(
      "wal_replay_started",
      {{"region", info}, {"size", ByteSize{region.replay.total_bytes}}, {"store_files", region.file_count()}});
  context.complete(OpenNext{region.id(), OpenNext::Stage::replay});
}

void RegionOpener::replay(Context& context, ServerState& server, Region& region) {
  Opening& opening = openings_.at(region.id());
  const bool finished = opening.file == opening.edit_files.size();
  if (finished) {
    context.record("wal_replay_finished",
                   {{"region", region.info()}, {"edits", region.replay.applied}, {"skipped", region.replay.skipped}});
  }
  if (finished || region.stores.heap_size() > region.stores.settings().flush_size) {
    const OpenNext then{region.id(), finished ? OpenNext::Stage::announce : OpenNext::Stage::replay};
    return context.complete(FlushWanted{.region = region.id(), .cause = FlushCause::replay, .then = then});
  }

  const std::string& path = opening.edit_files[opening.file];
  const dfs::File* file = context.files().find(path);
  if (file == nullptr) return fail(context, server, region, {Exception::io, "FileNotFoundException: " + path});
  store::DiskRead read{file->id, opening.offset};
  std::int64_t entries = 0;
  for (Bytes scratch;
       opening.offset < file->size && entries < kEntriesReplayedPerStep && read.bytes < kBytesReplayedPerStep;
       ++entries) {
    const store::WalRecord record = store::read_wal_record(file->bytes, opening.offset, scratch);
    const auto rows = record.status == store::WalStatus::record ? record.rows() : std::nullopt;
    if (!rows) return fail(context, server, region, {Exception::io, "Corrupt recovered edits in " + path});
    replay_entry(context, server, region, record.key.sequence_id, *rows);
    opening.offset += std::ssize(record.bytes);
    read.bytes += std::ssize(record.bytes);
  }
  region.replay.bytes += read.bytes;
  if (opening.offset == file->size) {
    ++opening.file;
    opening.offset = 0;
  }
  server.fetcher.fetch(context, context.costs().edit_recovery * entries, {read},
                       OpenNext{region.id(), OpenNext::Stage::replay});
}

// The edits are deleted only now that store files hold them, so a crash at any earlier point just replays them again.
void RegionOpener::announce(Context& context, ServerState& server, Region& region) {
  dfs::FileSystem& files = context.files();
  region.mvcc.advance_to(dfs::read_max_sequence_id(files, region.info()));
  for (const store::Store& store : region.stores.stores()) region.mvcc.advance_to(store.max_file_sequence_id());
  region.open_sequence_id = region.mvcc.last() + 1;
  dfs::raise_max_sequence_id(files, region.info(), region.open_sequence_id, context.clock());
  for (const std::string& path : openings_.at(region.id()).edit_files) files.remove(path);
  server.log_marker(context, region, store::WalEntryKind::region_open, OpenNext{region.id(), OpenNext::Stage::serve});
}

void RegionOpener::serve(Context& context, Region& region) {
  const Opening opening = std::move(openings_.extract(region.id()).mapped());
  region.phase = RegionPhase::open;
  region.split_policy = store::SplitPolicy(context.now(), context.random());
  context.record("region_opened", {{"region", region.info()},
                                   {"store_files", region.file_count()},
                                   {"sequence_id", count_of(region.open_sequence_id)},
                                   {"took", context.now() - opening.began}});
  for (const Caller& caller : opening.callers) context.reply(caller, RegionOpened{region.open_sequence_id});
  context.complete(CompactionWanted{region.id(), {"compact_on_open"}});
}

void RegionOpener::fail(Context& context, ServerState& server, const Region& region, const Failure& failure) {
  const RegionId id = region.id();
  context.record("region_open_failed", {{"region", region.info()}, {"error", to_string(failure)}});
  for (const Caller& caller : openings_.at(id).callers) context.reply(caller, failure);
  openings_.erase(id);
  server.memstore_size -= region.stores.heap_size();
  server.regions.erase(id);
}

}  // namespace regionlab::server
