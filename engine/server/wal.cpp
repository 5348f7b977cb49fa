#include "engine/server/wal.h"

#include <algorithm>

#include "base/errors.h"
#include "base/share.h"
#include "engine/dfs/layout.h"
#include "engine/protocol/safeguard.h"
#include "engine/server/memory_marks.h"
#include "engine/server/requests.h"

namespace regionlab::server {
namespace {

// HBase's hbase.fs.async.create.retries, and the pause that grows between them.
constexpr int kPipelineAttempts = 10;
constexpr Duration kPipelinePause = 100_ms;
constexpr std::int64_t kFewestMaxWals = 32;

std::int64_t roll_size(const Settings& settings) {
  const std::int64_t configured = settings.server.wal_block_size;
  const std::int64_t block = configured > 0 ? configured : 2 * settings.dfs.block_size;
  return std::max<std::int64_t>(1, share_of(block, settings.server.wal_roll_multiplier));
}

std::int64_t max_wals(const Settings& settings) {
  if (settings.server.max_wals > 0) return settings.server.max_wals;
  return std::max(kFewestMaxWals, 2 * memstore_high_mark(settings.server) / roll_size(settings));
}

void sync_failed(Context& context, Message then) {
  if (!then.empty())
    context.complete(std::move(then), Failure{Exception::damaged_wal, "The WAL cannot be written any more"});
}

// A region that has left the server flushed as it closed.
bool is_unflushed(const RegionMap& regions, RegionId id, SequenceId edit) {
  const Region* region = regions.find(id);
  return region != nullptr && region->flushed_sequence_id() < edit;
}

}  // namespace

void Wal::append(const store::WalKey& key, std::span<const store::RowEdit> rows) {
  if (failed_) return;
  store::append_wal_record(buffer_, key, rows);
  entries_.push_back({buffer_.size(), key.region, rows.empty() ? 0 : key.sequence_id});
}

void Wal::sync(const Host& host, bool force, Message then) {
  if (failed_) return sync_failed(host.context, std::move(then));
  invariant(!buffer_.empty(), "a sync follows an append");
  waiters_.push_back({buffer_.size(), force, host.context.now(), host.context.cause(), std::move(then)});
  write_if_due(host);
}

void Wal::write_if_due(const Host& host) {
  if (busy_ || failed_) return;
  Context& context = host.context;
  if (roll_wanted_) return roll(host);
  if (waiters_.empty() && std::ssize(buffer_) < context.settings().server.wal_batch_size) return;
  if (current_.id == 0) return roll(host);

  const bool force = context.settings().server.wal_hsync || std::ranges::any_of(waiters_, &Waiter::force);
  busy_ = true;
  in_flight_ = buffer_.size();
  write_began_ = context.now();
  context.files().append(current_.id, buffer_);
  host.dfs.write(context, current_.id, current_.size + std::ssize(buffer_), std::ssize(buffer_),
                 force ? dfs::Ack::forced : dfs::Ack::in_memory, dfs::OnLoss::fail, Written{for_meta_});
}

bool Wal::receive(const Host& host, const Message& message) {
  const auto* written = message.as<Written>();
  const auto* paused = message.as<PauseOver>();
  if (written == nullptr && paused == nullptr) return false;
  if ((written != nullptr ? written->for_meta : paused->for_meta) != for_meta_) return false;
  if (failed_) return true;

  busy_ = false;
  if (written != nullptr) {
    host.context.answer<Done>() != nullptr ? acknowledge(host) : retry_in_new_file(host);
  }
  write_if_due(host);
  return true;
}

void Wal::acknowledge(const Host& host) {
  Context& context = host.context;
  const std::size_t done = std::exchange(in_flight_, 0);
  buffer_.erase(0, done);
  current_.size += count_of(done);
  failures_in_a_row_ = 0;
  ++syncs_;

  // Both lists are in the order of the buffer.
  const auto take_done = [&](auto& list, auto&& handle) {
    const auto rest = std::ranges::find_if(list, [&](const auto& item) { return item.end > done; });
    std::for_each(list.begin(), rest, handle);
    list.erase(list.begin(), rest);
    for (auto& item : list) item.end -= done;
  };
  take_done(entries_, [&](const Entry& entry) {
    ++current_.entries;
    if (entry.edit != 0) current_.newest_edits[entry.region] = entry.edit;
  });
  take_done(waiters_, [&](Waiter& waiter) {
    context.set_cause(waiter.cause);
    if (!waiter.then.empty()) context.complete(std::move(waiter.then));
  });

  context.set_cause(0);
  if (current_.size > roll_size(context.settings())) {
    roll_wanted_ = Reason{"wal_full"};
  } else if (context.now() - write_began_ > context.settings().server.wal_roll_on_sync_time) {
    roll_wanted_ = Reason{"wal_sync_slow"};
  }
}

// The writers notice nothing but the wait.
void Wal::retry_in_new_file(const Host& host) {
  in_flight_ = 0;
  roll_wanted_ = Reason{"wal_pipeline_broken"};
  if (failures_in_a_row_ == kPipelineAttempts) return give_up(host.context, {"abort_no_pipeline"});
  pause(host.context, kPipelinePause * failures_in_a_row_++);
}

void Wal::pause(Context& context, Duration length) {
  busy_ = true;
  context.after(length, PauseOver{for_meta_});
}

void Wal::request_roll(const Host& host, Reason why) {
  if (current_.id == 0) return;
  roll_wanted_ = why;
  write_if_due(host);
}

void Wal::roll(const Host& host) {
  Context& context = host.context;
  const std::string directory = dfs::wal_directory(server_);
  // This is the fence: the master renames the directory of a server that it takes for dead.
  if (!context.files().exists(directory)) return give_up(context, {"abort_wal_fenced"});

  if (current_.id != 0) {
    context.files().close(current_.id, current_.size, context.clock());
    context.record("wal_rolled", {{"why", *roll_wanted_},
                                  {"size", ByteSize{current_.size}},
                                  {"entries", current_.entries},
                                  {"limit", ByteSize{roll_size(context.settings())}}});
    closed_.push_back(std::move(current_));
  }
  last_file_number_ = std::max(last_file_number_ + 1, context.clock());
  std::string path = dfs::join(directory, name_of(server_) + "." + std::to_string(last_file_number_));
  if (for_meta_) path += dfs::kMetaWalSuffix;
  current_ = {.id = host.dfs.create(context, path), .path = path};
  roll_wanted_.reset();
  rolled_at_ = context.now();
  pause(context, context.costs().namenode_call);

  archive_flushed_files(host);
  relieve_too_many_files(host);
}

void Wal::archive_flushed_files(const Host& host) {
  std::erase_if(closed_, [&](WalFile& file) {
    std::erase_if(file.newest_edits,
                  [&](const auto& edit) { return !is_unflushed(host.regions, edit.first, edit.second); });
    if (!file.newest_edits.empty() && (for_meta_ || host.context.upholds(Safeguard::wal_retention))) return false;
    const EventId roll = host.context.cause();
    host.context.record("wal_archived",
                        {{"wal", std::string(dfs::name_in_directory(file.path))}, {"size", ByteSize{file.size}}});
    host.context.set_cause(roll);
    archive_wal(host.context, file.path);
    return true;
  });
}

void Wal::relieve_too_many_files(const Host& host) const {
  const std::int64_t limit = max_wals(host.context.settings());
  if (std::ssize(closed_) <= limit) return;
  const auto& pinning = closed_.front().newest_edits;
  host.context.record("too_many_wals",
                      {{"files", count_of(closed_.size())}, {"limit", limit}, {"regions", count_of(pinning.size())}});
  for (const auto& [region, edit] : pinning) {
    host.context.complete(FlushWanted{.region = region, .cause = FlushCause::too_many_wals, .pinned_up_to = edit});
  }
}

void Wal::check_timers(const Host& host) {
  if (failed_) return;
  const ServerSettings& settings = host.context.settings().server;
  const Time now = host.context.now();
  if (!waiters_.empty() && now - waiters_.front().since > settings.wal_sync_timeout) {
    give_up(host.context, {"abort_sync_timeout"});
  } else if (!roll_wanted_ && now - rolled_at_ >= settings.wal_roll_period) {
    request_roll(host, {"wal_old"});
  }
}

void Wal::give_up(Context& context, Reason why) {
  context.after(kTimeToRealize, AbortWanted{why});
  fail(context);
}

void Wal::fail(Context& context) {
  failed_ = true;
  for (Waiter& waiter : std::exchange(waiters_, {})) sync_failed(context, std::move(waiter.then));
}

void archive_wal(Context& context, const std::string& path) {
  dfs::FileSystem& files = context.files();
  const dfs::File* file = files.find(path);
  if (file == nullptr) return;
  const dfs::FileId id = file->id;
  files.rename(path, dfs::join(dfs::kOldWalsDirectory, dfs::name_in_directory(path)));
  files.touch(id, context.clock());
  files.discard_contents(id);
}

}  // namespace regionlab::server
