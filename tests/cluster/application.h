// A user's program on a host of its own, for tests that need more of the client library than the shell shows.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/client/bulk_loader.h"
#include "engine/client/client.h"
#include "engine/coordinator/session.h"
#include "engine/protocol/process.h"
#include "tests/support/lab.h"

namespace regionlab::test {

struct Libraries {
  client::Client client;
  client::BulkLoader loader;
  coordinator::Session session;
};

struct Outcome {
  Message answer;
  Duration took;

  // "OK", or the name of the exception.
  std::string verdict() const;
  std::string message() const;  // of the exception
  // Fails the test if the answer is anything else.
  template <typename Answer>
  Answer as() const {
    require(answer.as<Answer>() != nullptr);
    return *answer.as<Answer>();
  }
  // Of the first cell of a Result; the verdict if there is no Result.
  std::string value() const;

 private:
  void require(bool is_expected) const;
};

// Starts something with the libraries, which is to end with `then`.
using Operation = std::function<void(Context& context, Libraries& libraries, Message then)>;

// Tests keep their values in the column f:q.
Mutation put_of(Bytes row, Bytes value, Durability durability = Durability::use_default);
Mutation increment_of(Bytes row);
Operation mutate(TableName table, Mutation mutation);
Operation put(TableName table, Bytes row, Bytes value, Durability durability = Durability::use_default);
Operation get(TableName table, Bytes row);
Operation batch(TableName table, std::vector<Mutation> mutations);
Operation ask_master(Message request);

class Application {
 public:
  using Ticket = std::size_t;

  // `settings` are this client's own.
  explicit Application(Lab& lab, const std::map<std::string, std::string>& settings = {});
  // The same program in a copy of its lab.
  Application(Lab& branch, const Application& original) : lab_(branch), node_(original.node_), next_(original.next_) {}

  Ticket start(Operation operation);
  // A watch is answered many times; anything else once.
  const std::vector<Outcome>& answers(Ticket ticket) const;
  bool is_done(Ticket ticket) const { return !answers(ticket).empty(); }
  Outcome await(Ticket ticket);
  Outcome run(Operation operation) { return await(start(std::move(operation))); }

  SlotId open_scanner(TableName table, Scan scan);
  Outcome next(SlotId scanner);
  std::vector<Row> read_to_end(SlotId scanner);
  std::vector<Row> scan(TableName table, Scan scan = {}) {
    return read_to_end(open_scanner(std::move(table), std::move(scan)));
  }

  NodeId node() const { return node_; }
  const client::Client& client() const;
  bool session_expired() const;

 private:
  Lab& lab_;
  NodeId node_;
  Ticket next_ = 0;
};

// The truth about the cluster, and setting its stage.
std::string server_of(Lab& lab, const TableName& table, const Bytes& row = "");
// The nth of the servers that do not hold hbase:meta.
std::string server_without_meta(Lab& lab, std::size_t nth = 0);
// Moves the region that holds the row, and waits until it is open there.
void move_to(Lab& lab, const TableName& table, const Bytes& row, const std::string& server);
// A table of one region with the family f.
void create_on(Lab& lab, const TableName& table, const std::string& server);
// Steps until such an event is next recorded.
Event await_event(Lab& lab, std::string_view kind);

}  // namespace regionlab::test
