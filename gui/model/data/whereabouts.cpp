#include "gui/model/data/whereabouts.h"

#include "gui/model/data/cell_words.h"

namespace regionlab::gui {
namespace {

constexpr int kMostVersionsPassed = 20'000;

}  // namespace

std::optional<Whereabouts> find_cell(const SelectedCell& cell, const Run& run, const StoreHistory& history,
                                     RegionReader& reader, std::uint64_t history_number) {
  const RegionInfo* region = region_of_row(history, run.world(), run.journal(), cell.table, cell.row);
  if (region == nullptr) return {};
  const RegionSight sight = reader.look_at(run.world(), *region, history_number);
  const store::Store* store = sight.stores ? sight.stores->find(cell.family) : nullptr;
  if (store == nullptr) return {};

  CellWalk walk(*store, cell.row, run.world().clock());
  const store::CellView wanted{cell.row, cell.family, cell.qualifier, cell.timestamp, cell.type};
  // The family's markers lie under the empty qualifier. Other columns have no bearing on this one.
  for (int passed = 0; !walk.done() && store::compare_keys(walk.cell(), wanted) < 0; ++passed) {
    if (!walk.cell().qualifier.empty() && walk.cell().qualifier != cell.qualifier) {
      walk.skip_to(store::first_on_column(cell.row, cell.qualifier));
    } else if (passed > kMostVersionsPassed) {
      walk.skip_to(store::CellView{
          wanted.row, {}, wanted.qualifier, wanted.timestamp, wanted.type, {}, 0, store::kLatestSequenceId});
    } else {
      walk.next();
    }
  }
  if (walk.done() || store::compare_keys(walk.cell(), wanted) != 0) return {};
  return Whereabouts{*region,
                     sight.server,
                     walk.file() == nullptr ? "" : walk.file()->name(),
                     walk.standing(),
                     explanation_of(walk.standing(), store->family()),
                     legible(walk.cell().value),
                     walk.cell().sequence_id};
}

}  // namespace regionlab::gui
