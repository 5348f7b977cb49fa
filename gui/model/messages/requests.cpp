#include "gui/model/messages/requests.h"

#include <algorithm>

#include "engine/coordinator/calls.h"
#include "engine/dfs/datanode_calls.h"
#include "engine/protocol/context.h"
#include "engine/protocol/master_calls.h"

namespace regionlab::gui {
namespace {

Request request_of(RegionId region, const Action& action) {
  if (action.get) return {Operation::get, region, action.row(), action.get.get()};
  Operation operation = action.mutation->needs_nonce() ? Operation::increment : Operation::put;
  if (action.mutation->kind == MutationKind::remove) operation = Operation::remove;
  return {operation, region, action.row(), action.mutation.get()};
}

std::optional<Request> request_in_batch(const MultiRequest& multi, const void* identity) {
  std::optional<Request> found;
  std::size_t place = 0;
  for (const RegionActions& part : multi.regions) {
    for (const Action& action : part.actions) {
      if (const Request request = request_of(part.region, action); !found || request.identity == identity) {
        found = request;
        found->place = place;
      }
      ++place;
    }
  }
  if (found) found->batch = place;
  return found;
}

bool is_data(const Message& message) {
  return message.visit<MutateRequest, GetRequest, ScanRequest, MultiRequest>([](const auto&) {});
}

}  // namespace

std::optional<Request> request_in(const Message& message, const void* identity) {
  if (const auto* multi = message.as<MultiRequest>()) return request_in_batch(*multi, identity);
  std::optional<Request> request;
  message.visit<MutateRequest, GetRequest>([&](const auto& one) { request = request_of(one.region, one.action); });
  if (const auto* scan = message.as<ScanRequest>(); scan != nullptr && scan->open)
    request = {Operation::scan, scan->region, scan->open->start_row, scan->open.get()};
  return request;
}

std::optional<Failure> failure_in(const Exchange& exchange, const Request& request) {
  const auto* multi = exchange.reply.message.as<MultiReply>();
  if (multi == nullptr) return failure_of(exchange.reply.message);
  return request.place < multi->results.size() ? multi->results[request.place].failure : std::nullopt;
}

bool is_client_data(const Exchange& exchange) {
  return is_client(exchange.from) && is_data(exchange.request.message) && !is_lookup(exchange);
}

bool is_lookup(const Exchange& exchange) {
  const Message& message = exchange.request.message;
  return is_client(exchange.from) &&
         (message.as<coordinator::ReadZnode>() != nullptr || names_region(message, RegionInfo::meta().id));
}

bool is_heartbeat(const Exchange& exchange) {
  return exchange.request.message.visit<coordinator::Ping, ServerReport, dfs::DataNodeHeartbeat>([](const auto&) {});
}

bool names_region(const Message& message, RegionId region) {
  if (const auto* call = message.as<MasterCall>()) return names_region(call->request, region);
  if (const auto* open = message.as<OpenRegion>()) return open->region.id == region;
  if (const auto* multi = message.as<MultiRequest>())
    return std::ranges::contains(multi->regions, region, &RegionActions::region);
  bool names = false;
  message.visit<MutateRequest, GetRequest, ScanRequest, CloseRegion, FlushRegion, CompactRegion, SnapshotRegion,
                DescribeRegion, BulkLoadFiles, SplitRegion, MoveRegion, AssignRegion, UnassignRegion>(
      [&](const auto& one) { names = one.region == region; });
  return names;
}

}  // namespace regionlab::gui
