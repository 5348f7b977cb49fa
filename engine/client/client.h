// HBase's client library, as a member of any process: it finds regions through the coordinator and hbase:meta, caches
// where they are, backs off and retries. Each operation ends with `then` arriving once, with the answer that is named
// here or with a Failure (Context::answer, Context::failure).
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/protocol/context.h"
#include "engine/protocol/data_calls.h"
#include "engine/protocol/master_calls.h"
#include "engine/protocol/meta_table.h"

namespace regionlab::client {

struct BatchResult {
  std::vector<Result> results;     // one for each action, in order
  std::optional<Failure> failure;  // RetriesExhaustedWithDetailsException, if any of them failed
};

struct ScanPage {
  std::vector<Row> rows;  // at least one, unless the scan is finished
  bool finished = false;  // then the scanner is closed, as it is after a Failure
  ReadReport report;
};

struct RegionList {
  std::vector<MetaEntry> regions;  // in order, without split parents
};

struct TableStateAnswer {
  std::optional<TableState> state;  // nothing: there is no such table
};

class Client {
 public:
  // Without settings of its own, a client follows the cluster's.
  explicit Client(std::optional<ClientSettings> settings = {});

  // True if the message was the library's own.
  bool receive(Context& context, const Message& message);

  void mutate(Context& context, const TableName& table, Mutation mutation, Message then);           // Result
  void get(Context& context, const TableName& table, Scan get, Message then);                       // Result
  void batch(Context& context, const TableName& table, std::vector<Action> actions, Message then);  // BatchResult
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
  // A request of server_calls.h, to wherever the region is.
  void call_region(Context& context, const RegionInfo& region, Message request, Message then);

  // As if a new connection had been made.
  void forget_locations();
  // Where the client believes the row to be.
  NodeId cached_server(const TableName& table, BytesView row) const;
  std::int64_t calls_made() const;
};

}  // namespace regionlab::client
