// Where one cell is stored at one moment, and what a read makes of it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "gui/model/data/cell_walk.h"
#include "gui/model/selection.h"
#include "gui/model/store/region_sight.h"
#include "lab/scenario/run.h"

namespace regionlab::gui {

struct Whereabouts {
  RegionInfo region;
  NodeId server;     // none while the region is offline
  std::string file;  // empty: the memstore
  Standing standing = Standing::newest;
  Text explanation;
  std::string value;
  SequenceId sequence = 0;
};

// Nothing unless a memstore or a file of the row's region has it.
std::optional<Whereabouts> find_cell(const SelectedCell& cell, const Run& run, const StoreHistory& history,
                                     RegionReader& reader, std::uint64_t history_number);

}  // namespace regionlab::gui
