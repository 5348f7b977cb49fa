// What a traced message is about.
#pragma once

#include <optional>

#include "engine/model/failure.h"
#include "engine/model/region_info.h"
#include "engine/protocol/nodes.h"
#include "gui/model/messages/message_log.h"
#include "lab/journal/metrics.h"

namespace regionlab::gui {

// What a client asks of a region. Of a batch, one action stands for all.
struct Request {
  Operation operation = Operation::put;
  RegionId region;
  BytesView row;
  const void* identity = nullptr;  // the same in each attempt, for as long as the log holds the first
  std::size_t place = 0, batch = 1;
};

// Of a batch, the action with this identity, or else the first. Nothing for any other message, nor for the later calls
// of a scanner.
std::optional<Request> request_in(const Message& message, const void* identity = nullptr);
// Of the call, or within a batch, of this request.
std::optional<Failure> failure_in(const Exchange& exchange, const Request& request = {});

constexpr bool is_client(NodeId node) { return role_of(node) == Role::workload || role_of(node) == Role::shell; }
// It reads or writes rows of a user's table.
bool is_client_data(const Exchange& exchange);
// A client asks ZooKeeper or hbase:meta the way.
bool is_lookup(const Exchange& exchange);
bool is_heartbeat(const Exchange& exchange);
bool names_region(const Message& message, RegionId region);

}  // namespace regionlab::gui
