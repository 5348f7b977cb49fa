#include "engine/server/wal_splitter.h"

#include <algorithm>

#include "engine/dfs/layout.h"
#include "engine/dfs/region_files.h"
#include "engine/protocol/safeguard.h"

namespace regionlab::server {
namespace {

constexpr std::int64_t kEntriesSplitPerStep = 128;
constexpr std::int64_t kBytesSplitPerStep = 256 * kKilobyte;

// A WAL file is named SERVER.TIME.
std::vector<Field> about(const WalSplit& split, std::vector<Field> fields) {
  const std::string_view name = dfs::name_in_directory(split.order.path);
  fields.push_back({"server", parse_server_name(name.substr(0, name.find('.')))->node});
  fields.push_back({"log", Reason{name.ends_with(dfs::kMetaWalSuffix) ? "meta_wal" : "user_wal"}});
  fields.push_back({"wal", std::string(name)});
  return fields;
}

// Leaving flushed edits out only saves work: the replay would skip them too.
void sort_record(WalSplit& split, const store::WalRecord& record) {
  if (record.key.kind != store::WalEntryKind::edit) return;
  const auto& flushed = split.order.flushed;
  const auto known = std::ranges::lower_bound(flushed, record.key.region, {}, &FlushedSequence::region);
  if (known != flushed.end() && known->region == record.key.region && record.key.sequence_id <= known->sequence) {
    ++split.skipped;
    return;
  }
  WalSplit::Output& output = split.outputs[record.key.region];
  output.records.append(record.bytes);
  output.last = record.key.sequence_id;
  ++split.edits;
}

}  // namespace

bool WalSplitter::receive(Context& context, ServerState& server, const Message& message) {
  return message.visit<SplitNext, SplitWal>([&](const auto& own) { on(context, server, own); });
}

void WalSplitter::on(Context& context, ServerState&, const SplitWal& order) {
  for (const SlotId id : splits_.ids()) {
    if (splits_.find(id)->order.path == order.path) return splits_.find(id)->callers.push_back(context.caller());
  }
  const SlotId id = splits_.add({.order = order, .callers = {context.caller()}});
  if (context.files().find(order.path) != nullptr) context.record("wal_split_started", about(*splits_.find(id), {}));
  context.after(context.costs().namenode_call, SplitNext{id});
}

void WalSplitter::on(Context& context, ServerState& server, const SplitNext& next) {
  const WalSplit& split = *splits_.find(next.split);
  const dfs::File* file = context.files().find(split.order.path);
  if (file == nullptr) return finish(context, next.split, Done{});  // another worker has finished it
  if (const auto failure = context.failure()) return finish(context, next.split, *failure);
  switch (split.stage) {
    case WalSplit::Stage::recover_lease: return recover_lease(context, next.split, *file);
    case WalSplit::Stage::read: return read(context, server, next.split, *file);
    case WalSplit::Stage::write: return write(context, server, next.split);
  }
}

// Until the lease is recovered, the file's length is unknown and its old writer might still add to it.
void WalSplitter::recover_lease(Context& context, SlotId id, const dfs::File& file) {
  WalSplit& split = *splits_.find(id);
  const ServerSettings& settings = context.settings().server;
  const dfs::FileId file_id = file.id;
  const std::int64_t written = file.size;
  const bool fences = context.upholds(Safeguard::wal_fencing) || split.order.path.ends_with(dfs::kMetaWalSuffix);
  if (fences && !context.files().recover_lease(file_id, context.now(), context.settings().dfs.heartbeat_period)) {
    if (split.lease_attempts++ > 0) return context.after(settings.lease_recovery_pause, SplitNext{id});
    context.record("lease_recovery_started", about(split, {{"pause", settings.lease_recovery_first_pause}}));
    return context.after(settings.lease_recovery_first_pause, SplitNext{id});
  }
  split.stage = WalSplit::Stage::read;
  const dfs::File& recovered = *context.files().find(file_id);
  split.size = recovered.size;
  if (split.size < written && std::ranges::any_of(recovered.replicas, &dfs::Replica::lost_its_tail)) {
    context.record("wal_cut_short", about(split, {{"size", ByteSize{written - split.size}}}));
  }
  if (split.lease_attempts > 0) context.record("lease_recovered", about(split, {{"size", ByteSize{split.size}}}));
  context.complete(SplitNext{id});
}

void WalSplitter::read(Context& context, ServerState& server, SlotId id, const dfs::File& file) {
  WalSplit& split = *splits_.find(id);
  store::DiskRead read{file.id, split.offset};
  std::int64_t entries = 0;
  for (Bytes scratch; entries < kEntriesSplitPerStep && read.bytes < kBytesSplitPerStep; ++entries) {
    const store::WalRecord record = store::read_wal_record(file.bytes, split.offset, scratch);
    if (record.status == store::WalStatus::corrupt) {
      // Acknowledged edits may lie beyond it, so going on would lose them without a word.
      context.record("wal_corrupt", about(split, {{"offset", split.offset}}));
      return finish(context, id, Failure{Exception::io, "CorruptedLogFileException: " + split.order.path});
    }
    if (record.status != store::WalStatus::record) {
      if (record.status == store::WalStatus::torn) {
        context.record("wal_tail_torn", about(split, {{"size", ByteSize{split.size - split.offset}}}));
      }
      split.stage = WalSplit::Stage::write;
      break;
    }
    sort_record(split, record);
    split.offset += std::ssize(record.bytes);
    read.bytes += std::ssize(record.bytes);
  }
  server.fetcher.fetch(context, context.costs().edit_recovery * entries,
                       read.bytes > 0 ? std::vector{read} : std::vector<store::DiskRead>{}, SplitNext{id});
}

// Each file gets its final name only when it is whole, so a worker that dies leaves nothing half done.
void WalSplitter::write(Context& context, ServerState& server, SlotId id) {
  WalSplit& split = *splits_.find(id);
  dfs::FileSystem& files = context.files();
  for (; !split.outputs.empty(); split.outputs.erase(split.outputs.begin())) {
    const auto& [region_id, output] = *split.outputs.begin();
    const auto region = dfs::find_region(files, region_id);
    if (!region) {  // it has been dropped, or split and cleared away
      split.writing = 0;
      continue;
    }
    const std::string path = dfs::recovered_edits_path(*region, output.last);
    if (split.writing == 0) {
      split.writing = server.dfs.create(context, path + "-" + name_of(server.name) + ".temp");
      const std::int64_t size = output.records.size();
      return server.dfs.write(context, split.writing, size, size, dfs::Ack::written, dfs::OnLoss::carry_on,
                              SplitNext{id});
    }
    const dfs::FileId written = std::exchange(split.writing, 0);
    if (!files.close(written, output.records, context.clock())) {
      return finish(context, id, Failure{Exception::io, "FileNotFoundException: " + path});
    }
    files.rename(files.find(written)->path, path);
    ++split.regions;
  }
  context.record("wal_split_finished",
                 about(split, {{"edits", split.edits}, {"regions", split.regions}, {"skipped", split.skipped}}));
  archive_wal(context, split.order.path);
  finish(context, id, Done{});
}

void WalSplitter::finish(Context& context, SlotId id, const Message& answer) {
  for (const Caller& caller : splits_.take(id).callers) context.reply(caller, answer);
}

}  // namespace regionlab::server
