// Turns what a client asked for into the cells to write: the part of HRegion's write path between taking the row lock
// and appending to the WAL. It changes nothing.
#pragma once

#include <expected>

#include "engine/model/mutation.h"
#include "engine/store/read_context.h"
#include "engine/store/region_stores.h"
#include "engine/store/row_edit.h"

namespace regionlab::store {

struct PreparedMutation {
  bool applied = true;  // false: the condition did not hold, and there are no cells
  RowEdit edit;         // for an increment or append, its cells are also the client's answer
};

// Missing timestamps become `context.now`. Conditions, increments, appends and deletes of the newest version read the
// row through `context`. Fails for a read-only table, an unknown family, a cell that is too large, a counter that is
// not eight bytes, or a damaged file.
std::expected<PreparedMutation, Failure> prepare_mutation(const RegionStores& region, const Mutation& mutation,
                                                          ReadContext& context);

}  // namespace regionlab::store
