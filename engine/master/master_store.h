// MasterData: what outlives a master, namely procedures, switches, namespaces and the location of hbase:meta.
//
// HBase keeps these in a private region. Here they are a map from keys to bytes, and a log in the file system. A log's
// first record holds the whole map and each later one a group of changes, which therefore survive together or not at
// all. A new master recovers the leases of the logs, so that its predecessor can persist nothing more.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/cow.h"
#include "engine/dfs/client.h"
#include "engine/master/waiters.h"

namespace regionlab::master {

class MasterStore {
 public:
  // Fences and reads the logs of earlier masters. `then` arrives once what they held is safe in this one's log.
  void open(Context& context, Message then);
  // True if the message was the store's own.
  bool receive(Context& context, const Message& message);

  // Whether another master has taken the log away.
  bool is_fenced(const dfs::FileSystem& files) const;
  // Higher for each master than for all before it.
  std::uint64_t epoch() const { return epoch_; }

  const Bytes* find(std::string_view key) const;
  std::vector<BytesView> values_under(std::string_view prefix) const;  // by key

  void put(const std::string& key, Bytes value);
  void remove(const std::string& key);
  // `then` arrives once all changes so far are durable. Those made within one handler are never torn apart.
  void sync(Context& context, Message then);

 private:
  using Changes = std::map<std::string, std::optional<Bytes>>;

  struct RecoverLeases {
    bool first = true;
  };
  struct LogsRead {};
  struct WriteDue {};
  struct Written {};
  struct RollDue {};

  void on(Context& context, const RecoverLeases& attempt);
  void on(Context& context, const LogsRead& read);
  void on(Context& context, const WriteDue& due);
  void on(Context& context, const Written& written);
  void on(Context& context, const RollDue& due);

  bool replay(const dfs::File& log);
  void start_log(Context& context);
  void write_everything(Context& context);
  void write(Context& context, const Changes& changes);

  dfs::Client dfs_;
  Cow<std::map<std::string, Bytes, std::less<>>> entries_;
  Changes unwritten_;
  Waiters for_this_write_, for_next_write_;
  bool busy_ = true;  // loading, writing or about to

  std::uint64_t epoch_ = 0;
  std::uint64_t log_number_ = 0;
  dfs::FileId log_ = 0;
  std::int64_t roll_size_ = 0;
  std::vector<dfs::FileId> old_logs_;  // oldest first; deleted once the present log has the whole map
};

}  // namespace regionlab::master
