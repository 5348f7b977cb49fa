// A server's write-ahead log, after HBase's AsyncFSWAL. Entries gather in a buffer. One write is on its way to the
// datanodes at a time, and the next takes all that has gathered meanwhile: that is group commit, and it needs no timer.
#pragma once

#include <cstdint>
#include <flat_map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/dfs/client.h"
#include "engine/server/region_map.h"
#include "engine/store/wal.h"

namespace regionlab::server {

struct WalFile {
  dfs::FileId id = 0;
  std::string path;
  std::int64_t size = 0;  // acknowledged
  std::int64_t entries = 0;
  std::flat_map<RegionId, SequenceId> newest_edits;  // which keep it from being archived until they are flushed
};

class Wal {
 public:
  // What the log needs of its server.
  struct Host {
    Context& context;
    dfs::Client& dfs;
    RegionMap& regions;
  };

  Wal() = default;
  Wal(ServerName server, bool for_meta) : server_(server), for_meta_(for_meta) {}

  void append(const store::WalKey& key, std::span<const store::RowEdit> rows = {});
  // `then`, unless it is empty, comes when the datanodes hold all that has been appended: in memory, or with `force` on
  // disk. It comes with DamagedWALException if the log has failed.
  void sync(const Host& host, bool force, Message then);
  // For a writer that does not wait: the buffer goes out if enough has gathered.
  void write_if_due(const Host& host);
  void request_roll(const Host& host, Reason why);
  // Rolls an old file, and gives up on a sync that has taken too long.
  void check_timers(const Host& host);
  // Refuses all syncs, now and later.
  void fail(Context& context);

  // True if the message was for this log.
  bool receive(const Host& host, const Message& message);

  const WalFile& current_file() const { return current_; }  // its id is 0 until the first write
  const std::vector<WalFile>& closed_files() const { return closed_; }
  // The records that follow the current file's acknowledged size.
  BytesView unacknowledged() const { return buffer_; }
  std::int64_t syncs() const { return syncs_; }

 private:
  struct Written {
    bool for_meta = false;
  };
  struct PauseOver {
    bool for_meta = false;
  };
  struct Waiter {
    std::size_t end = 0;  // in the buffer
    bool force = false;
    Time since;
    EventId cause = 0;
    Message then;
  };
  struct Entry {
    std::size_t end = 0;
    RegionId region;
    SequenceId edit = 0;  // 0 for a marker
  };

  void acknowledge(const Host& host);
  void retry_in_new_file(const Host& host);
  void roll(const Host& host);
  void archive_flushed_files(const Host& host);
  void relieve_too_many_files(const Host& host) const;
  void pause(Context& context, Duration length);
  void give_up(Context& context, Reason why);

  ServerName server_;
  bool for_meta_ = false;

  Bytes buffer_;  // all that is not yet acknowledged, which a failed write sends again
  std::vector<Entry> entries_;
  std::vector<Waiter> waiters_;
  std::size_t in_flight_ = 0;  // the bytes at the front of the buffer that are on their way
  Time write_began_;
  bool busy_ = false;  // writing, or pausing for the namenode or before a retry
  bool failed_ = false;
  int failures_in_a_row_ = 0;
  std::int64_t syncs_ = 0;

  std::optional<Reason> roll_wanted_;
  Time rolled_at_;
  Timestamp last_file_number_ = 0;
  WalFile current_;
  std::vector<WalFile> closed_;  // oldest first
};

// Moves a WAL file that nobody needs to oldWALs.
void archive_wal(Context& context, const std::string& path);

}  // namespace regionlab::server
