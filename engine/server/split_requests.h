// A region server's part in splitting: it notices that a region is due, finds the row, and asks the master.
#pragma once

#include <cstdint>
#include <optional>

#include "engine/server/server_state.h"

namespace regionlab::server {

bool has_references(const Region& region);
// How many regions of its table the server is serving, itself included.
std::int64_t count_siblings(const ServerState& server, const Region& region);

// The middle of the largest file of the largest store. Nothing if the region may not split, or is one row.
std::optional<Bytes> find_split_row(const Region& region);

enum class SplitCheck : std::uint8_t {
  not_due,
  requested,
  held_back,  // due, but a store has too many files, or the server too many regions
};
SplitCheck request_split_if_due(Context& context, ServerState& server, Region& region);

// Repeats a request until some master has answered it.
bool receive_split_answer(Context& context, ServerState& server, const Message& message);

}  // namespace regionlab::server
