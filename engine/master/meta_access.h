// How the master reads and writes hbase:meta: as a client that never gives up.
//
// Changes go out in groups, one at a time, each atomic and with a later timestamp than the one before. So a write that
// was held up, even one by a deposed master, is hidden by those that overtook it.
#pragma once

#include <cstdint>
#include <map>
#include <variant>
#include <vector>

#include "engine/client/client.h"
#include "engine/master/waiters.h"

namespace regionlab::master {

struct MetaContents {
  std::vector<MetaEntry> regions;
  std::map<TableName, TableState> tables;
  std::vector<Bytes> unreadable_rows;
};

class MetaAccess {
 public:
  void start(const ClientSettings& cluster);
  // True if the message was its own.
  bool receive(Context& context, const Message& message);

  // `then` arrives with the MetaContents.
  void read_all(Context& context, Message then);
  // Meta has opened somewhere, and clients can find out where: starts over with a write that may be stuck at its old
  // server.
  void on_meta_published(Context& context);

  void put(const MetaEntry& entry) { unwritten_[meta::row_key(entry.region)] = entry; }
  void remove(const RegionInfo& region) { unwritten_[meta::row_key(region)] = region; }
  // No state: the table is gone.
  void put_table_state(const TableName& table, std::optional<TableState> state) { unwritten_[table] = state; }
  // `then` arrives once all changes so far are in meta. Those made within one handler are never torn apart.
  void sync(Context& context, Message then);

  client::Client& client() { return client_; }

 private:
  // A row to put, a region to remove, or a table's state.
  using Change = std::variant<MetaEntry, RegionInfo, std::optional<TableState>>;

  struct Reading {
    MetaContents contents;
    Message then;
  };

  struct PageRead {
    SlotId scanner = 0;
  };
  struct ReadAgain {
    Message then;
  };
  struct Written {
    std::uint64_t attempt = 0;
  };
  struct TryAgain {
    std::uint64_t attempt = 0;
  };
  struct WriteDue {};

  void on(Context& context, const PageRead& read);
  void on(Context& context, const ReadAgain& again) { read_all(context, again.then); }
  void on(Context& context, const Written& written);
  void on(Context& context, const TryAgain& again);
  void on(Context& context, const WriteDue& due);
  void begin_attempt(Context& context);
  void take_row(const Row& row, MetaContents& contents);

  client::Client client_;
  std::map<SlotId, Reading> readings_;  // by scanner
  Timestamp last_timestamp_ = 0;
  std::map<Bytes, Change> unwritten_;  // by row
  std::vector<Mutation> writing_;
  std::uint64_t attempt_ = 0;  // at writing them
  Waiters for_this_write_, for_next_write_;
};

}  // namespace regionlab::master
