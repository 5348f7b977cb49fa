// What HBase's client refuses before it sends anything. Each failure is an IllegalArgumentException in HBase's words.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/model/cell.h"
#include "engine/model/failure.h"
#include "engine/protocol/data_calls.h"

namespace regionlab::client {

// A `max_cell_size` of 0 is no limit.
std::optional<Failure> check_row(BytesView row, const std::vector<Cell>& cells, std::int64_t max_cell_size);
std::optional<Failure> check_action(const Action& action, std::int64_t max_cell_size);

}  // namespace regionlab::client
