#include "engine/protocol/data_calls.h"

namespace regionlab {

std::int64_t wire_size(const Action& action) {
  if (action.mutation) return data_size(action.mutation->row, action.mutation->cells);
  return static_cast<std::int64_t>(action.get->start_row.size());
}

std::int64_t wire_size(const Row& row) { return data_size(row.key, row.cells); }

}  // namespace regionlab
