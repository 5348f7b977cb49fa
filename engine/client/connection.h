// What all of a client's operations share, as in HBase's ConnectionImplementation: the way to each region, found
// through the coordinator and hbase:meta, and the list of servers that have just refused a connection.
//
// Nothing here is retried. HBase retries a lookup inside each attempt of an operation; here a lookup that fails is a
// failed attempt of the operation that needed it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/client/location_cache.h"
#include "engine/client/retries.h"
#include "engine/coordinator/reader.h"
#include "engine/protocol/context.h"
#include "engine/protocol/data_calls.h"

namespace regionlab::client {

// Stands for a table's name within one connection.
using TableId = std::uint32_t;
inline constexpr TableId kMetaTableId = 0;

inline Nonce new_nonce(Context& context) { return context.random().next() | 1; }

// The answer to find_server().
struct ServerFound {
  NodeId server;
};

class Connection {
 public:
  explicit Connection(const std::optional<ClientSettings>& settings);

  // True if the message was the library's own.
  bool receive(Context& context, const Message& message);

  const ClientSettings& settings(const Context& context) const {
    return own_settings_ ? *own_settings_ : context.settings().client;
  }
  TableId id_of(const TableName& table);
  const TableName& name_of(TableId table) const { return tables_[table].name; }

  // Finding the way. Each `then` may also be answered with a Failure.
  const Location* cached(TableId table, BytesView row, Side side) const { return tables_[table].cache.find(row, side); }
  const Location* cached(const TableName& table, BytesView row) const;
  // For a row that is not cached. Location.
  void look_up(Context& context, TableId table, BytesView row, Side side, Message then);
  // Done, unless the table is disabled or gone. HBase asks this before every retry.
  void check_table(Context& context, TableId table, Message then);
  // The server whose name is in the znode, or none. ServerFound.
  void find_server(Context& context, std::string_view znode, Message then);
  // Drops or corrects a cached location, if the failure speaks against it.
  void reconsider(TableId table, const Location& location, const Failure& failure);
  void forget_locations();

  // Calling. The handler of `then` must ask failure(), which is how the connection learns of dead servers.
  void call(Context& context, NodeId server, Message request, Duration timeout, Message then,
            std::int64_t bytes = kSmallMessage);
  std::optional<Failure> failure(Context& context);
  std::int64_t calls_made() const { return calls_made_; }

  RetryPolicy& retry_policy() { return retry_policy_; }
  const RetryPolicy& retry_policy() const { return retry_policy_; }
  std::expected<Duration, Failure> after_failure(Context& context, Attempts& attempts, const Failure& failure,
                                                 std::string_view target) {
    return retry_policy_.after_failure(context, settings(context), attempts, failure, target);
  }

 private:
  struct Lookup {
    Bytes row;
    Side side = Side::at;
    Message then;
  };
  struct Table {
    TableName name;
    LocationCache cache;
    std::vector<Lookup> lookups;  // only the first is under way; its answer may serve others
    std::vector<Message> awaiting_state;
  };
  struct MetaCall {
    Message request;
    Message then;
  };
  struct MetaAnswered {
    Location meta;
    Message then;
  };
  struct ServerZnodeRead {
    Message then;
  };
  struct MetaServerFound {};
  struct RegionRowRead {
    TableId table = 0;
  };
  struct TableStateRead {
    TableId table = 0;
  };

  void on(Context& context, const MetaCall& waiting);
  void on(Context& context, const MetaAnswered& answered);
  static void on(Context& context, const ServerZnodeRead& read);
  void on(Context& context, const MetaServerFound& found);
  void on(Context& context, const RegionRowRead& read);
  void on(Context& context, const TableStateRead& read);
  void ask_meta(Context& context, const MetaCall& question);
  void ask_meta_at(Context& context, const Location& meta, const MetaCall& question);
  void start_first_lookup(Context& context, TableId table);
  void read_region_row(Context& context, TableId table, Scan scan);
  void finish_lookups(Context& context, TableId table, const Location& location);
  void fail_first_lookup(Context& context, TableId table, Failure failure);
  void fail_all_lookups(Context& context, TableId table, const Failure& failure);

  std::optional<ClientSettings> own_settings_;
  std::vector<Table> tables_;
  std::map<TableName, TableId> table_ids_;
  TableId last_table_ = kMetaTableId;
  coordinator::Reader coordinator_;
  std::map<NodeId, Time> avoided_until_;
  RetryPolicy retry_policy_;
  std::int64_t calls_made_ = 0;
};

}  // namespace regionlab::client
