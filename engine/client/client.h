// HBase's client library, as a member of any process: it finds regions through the coordinator and hbase:meta, caches
// where they are, backs off and retries. Each operation ends with `then` arriving once, with the answer that is named
// here or with a Failure (Context::answer, Context::failure). A process has at most one Client.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/client/batches.h"
#include "engine/client/connection.h"
#include "engine/client/master_caller.h"
#include "engine/client/region_caller.h"
#include "engine/client/scanners.h"
#include "engine/protocol/context.h"
#include "engine/protocol/data_calls.h"
#include "engine/protocol/master_calls.h"
#include "engine/protocol/meta_table.h"

namespace regionlab::client {

struct RegionList {
  std::vector<MetaEntry> regions;  // in order, without split parents
};

struct TableStateAnswer {
  std::optional<TableState> state;  // nothing: there is no such table
};

class Client {
 public:
  // Without settings of its own, a client follows the cluster's.
  explicit Client(const std::optional<ClientSettings>& settings = {}) : connection_(settings) {}

  // True if the message was the library's own.
  bool receive(Context& context, const Message& message);

  void mutate(Context& context, const TableName& table, Mutation mutation, Message then);           // Result
  void get(Context& context, const TableName& table, Scan get, Message then);                       // Result
  void batch(Context& context, const TableName& table, std::vector<Action> actions, Message then);  // BatchResult
  // Either of the first two, for a caller that wants to keep the mutation or get.
  void submit(Context& context, const TableName& table, Action action, Message then);
  // Changes several rows of meta as one. Done.
  void mutate_meta(Context& context, std::vector<Mutation> mutations, Message then);

  SlotId open_scanner(const TableName& table, Scan scan);
  void next(Context& context, SlotId scanner, Message then);  // ScanPage
  void close_scanner(Context& context, SlotId scanner);

  // These ask meta, so they work without a master.
  void list_regions(Context& context, const TableName& table, Message then);  // RegionList
  void table_state(Context& context, const TableName& table, Message then);   // TableStateAnswer

  // A request of master_calls.h. If it starts a procedure, the answer comes when that has finished.
  void call_master(Context& context, Message request, Message then);
  // A request of server_calls.h, to wherever the region is. NotServingRegionException if it has split or merged.
  void call_region(Context& context, const RegionInfo& region, Message request, Message then);

  // As if a new connection had been made.
  void forget_locations();
  // Where the client believes the row to be.
  NodeId cached_server(const TableName& table, BytesView row) const;
  std::int64_t calls_made() const { return connection_.calls_made(); }
  // How often an attempt, or a whole operation, has ended with this exception. A batch counts each action.
  std::int64_t failed_attempts(Exception exception) const {
    return connection_.retry_policy().failed_attempts(exception);
  }
  const ClientSettings& settings(const Context& context) const { return connection_.settings(context); }

 private:
  struct MetaPageRead {
    SlotId scanner = 0;
    std::vector<MetaEntry> regions;
    Message then;
  };
  struct TableRowRead {
    Message then;
  };

  void on(Context& context, const MetaPageRead& read);
  static void on(Context& context, const TableRowRead& read);
  // Gives the action its nonce, or says why it cannot be sent.
  std::optional<Failure> prepare(Context& context, Action& action);
  Scanners::Route route() { return {connection_, region_caller_}; }

  Connection connection_;
  RegionCaller region_caller_;
  Batches batches_;
  Scanners scanners_;
  MasterCaller master_caller_;
};

}  // namespace regionlab::client
