#include "gui/model/inspection/inspection.h"

#include "gui/model/inspection/parts.h"

namespace regionlab::gui {
namespace {

// Nothing if the selection no longer names anything.
struct Dispatch {
  const Workspace& workspace;

  std::optional<Inspection> operator()(std::monostate) const { return {}; }
  std::optional<Inspection> operator()(NodeId node) const {
    const NodeCard* card = workspace.cluster().find(node);
    return card == nullptr ? std::nullopt : std::optional(inspect_node(workspace, *card));
  }
  std::optional<Inspection> operator()(RegionId id) const {
    const RegionInfo* region = workspace.chronicle().stores().region(id);
    return region == nullptr ? std::nullopt : std::optional(inspect_region(workspace, *region));
  }
  std::optional<Inspection> operator()(EventId event) const {
    if (event == 0 || event > latest_event(workspace.furthest())) return {};
    return inspect_event(workspace, workspace.furthest().journal().event(event));
  }
  std::optional<Inspection> operator()(const SelectedTable& table) const {
    return inspect_table(workspace, table.table);
  }
  std::optional<Inspection> operator()(const SelectedFile& file) const {
    const RegionInfo* region = workspace.chronicle().stores().region(file.region);
    return region == nullptr ? std::nullopt : std::optional(inspect_file(workspace, *region, file));
  }
  std::optional<Inspection> operator()(const SelectedCell& cell) const { return inspect_cell(workspace, cell); }
  std::optional<Inspection> operator()(SelectedProcedure procedure) const {
    return inspect_procedure(workspace, procedure.id);
  }
};

}  // namespace

Inspection inspect(const Workspace& workspace) {
  std::optional<Inspection> inspection = std::visit(Dispatch{workspace}, workspace.selection);
  return inspection ? *std::move(inspection) : inspect_run(workspace);
}

}  // namespace regionlab::gui
