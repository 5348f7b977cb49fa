// What the user has picked. Every panel follows the one selection.
#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "engine/model/cell.h"
#include "engine/model/region_info.h"
#include "sim/node_id.h"

namespace regionlab::gui {

struct SelectedTable {
  TableName table;

  bool operator==(const SelectedTable&) const = default;
};

struct SelectedFile {
  RegionId region;
  Bytes family;
  std::string name;

  bool operator==(const SelectedFile&) const = default;
};

// A whole row, or with a family one of its cells.
struct SelectedCell {
  TableName table;
  Bytes row, family, qualifier;
  Timestamp timestamp = 0;
  CellType type = CellType::put;

  bool operator==(const SelectedCell&) const = default;
};

struct SelectedProcedure {
  std::int64_t id = 0;

  bool operator==(const SelectedProcedure&) const = default;
};

using Selection = std::variant<std::monostate, NodeId, RegionId, EventId, SelectedTable, SelectedFile, SelectedCell,
                               SelectedProcedure>;

}  // namespace regionlab::gui
