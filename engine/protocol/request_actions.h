// A MutateRequest, a GetRequest and a MultiRequest seen alike: as actions, a region at a time.
#pragma once

#include <span>

#include "engine/protocol/data_calls.h"
#include "sim/message.h"

namespace regionlab {

struct RequestPart {
  RegionId region;
  std::span<const Action> actions;  // within the request
};

// Any other message has none.
inline std::size_t part_count(const Message& request) {
  if (request.as<MutateRequest>() != nullptr || request.as<GetRequest>() != nullptr) return 1;
  const auto* multi = request.as<MultiRequest>();
  return multi != nullptr ? multi->regions.size() : 0;
}

inline RequestPart part_of(const Message& request, std::size_t index) {
  if (const auto* mutate = request.as<MutateRequest>()) return {mutate->region, {&mutate->action, 1}};
  if (const auto* get = request.as<GetRequest>()) return {get->region, {&get->action, 1}};
  const RegionActions& part = request.as<MultiRequest>()->regions[index];
  return {part.region, part.actions};
}

// Calls `visit(region, action)`, in the order of the reply's results.
void for_each_action(const Message& request, auto&& visit) {
  for (std::size_t index = 0, parts = part_count(request); index < parts; ++index) {
    const RequestPart part = part_of(request, index);
    for (const Action& action : part.actions) visit(part.region, action);
  }
}

}  // namespace regionlab
