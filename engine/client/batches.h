// Batches, as in HBase's AsyncRequestFutureImpl: one call to each server, all at once, divided by region inside. Each
// server's share succeeds or is retried on its own, and only the actions that failed are located and sent again.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include "base/cow.h"
#include "base/slots.h"
#include "engine/client/connection.h"

namespace regionlab::client {

struct BatchResult {
  std::vector<Result> results;     // one for each action, in order
  std::optional<Failure> failure;  // RetriesExhaustedWithDetailsException, if any of them failed
};

class Batches {
 public:
  // True if the message was the library's own.
  bool receive(Context& context, Connection& connection, const Message& message);

  // `results` has a place for each action. Those that already hold a failure are not sent.
  void start(Context& context, Connection& connection, TableId table, std::vector<Action> actions,
             std::vector<Result> results, Message then);

 private:
  struct Batch {
    TableId table = 0;
    std::shared_ptr<const std::vector<Action>> actions;
    Cow<std::vector<Result>> results;
    std::size_t unfinished = 0;
    Message then;
    std::set<NodeId> servers_with_issues;
  };
  struct Item {
    std::size_t action = 0;
    Location location;
  };
  // Some of a batch's actions, on one attempt: first while they are located, then on their way to one server.
  struct Share {
    SlotId batch = 0;
    Attempts attempts;
    std::vector<Item> items;
    std::size_t located = 0;
  };
  struct Located {
    SlotId share = 0;
  };
  struct Answered {
    SlotId share = 0;
  };
  struct SleepEnded {
    SlotId share = 0;
  };

  void on(Context& context, Connection& connection, const Located& located);
  void on(Context& context, Connection& connection, const Answered& answered);
  void on(Context& context, Connection& connection, const SleepEnded& ended);
  void locate_and_send(Context& context, Connection& connection, SlotId id);
  void send_to_each_server(Context& context, Connection& connection, Share share);
  void send(Context& context, Connection& connection, Share share);
  void settle(Context& context, Connection& connection, Share share);
  void finish_actions(Context& context, Connection& connection, SlotId id, std::size_t count);

  Slots<Batch> batches_;
  Slots<Share> shares_;
};

}  // namespace regionlab::client
