#include "engine/client/limits.h"

#include <fmt/format.h>

namespace regionlab::client {
namespace {

Failure illegal(std::string message) { return {Exception::illegal_argument, std::move(message)}; }

}  // namespace

std::optional<Failure> check_row(BytesView row, const std::vector<Cell>& cells, std::int64_t max_cell_size) {
  if (row.empty()) return illegal("Row length is 0");
  if (row.size() > kMaxRowLength) return illegal(fmt::format("Row length {} is > {}", row.size(), kMaxRowLength));
  for (const Cell& cell : cells) {
    if (cell.timestamp < 0) return illegal(fmt::format("Timestamp cannot be negative. ts={}", cell.timestamp));
    if (max_cell_size > 0 && cell_data_size(row, cell.family, cell.qualifier, cell.value) > max_cell_size) {
      return illegal("KeyValue size too large");
    }
  }
  return std::nullopt;
}

std::optional<Failure> check_action(const Action& action, std::int64_t max_cell_size) {
  if (action.get) return check_row(action.get->start_row, {}, max_cell_size);
  const Mutation& mutation = *action.mutation;
  if (mutation.kind == MutationKind::put && mutation.cells.empty()) return illegal("No columns to insert");
  return check_row(mutation.row, mutation.cells, max_cell_size);
}

}  // namespace regionlab::client
