#include "gui/model/store/cutaway.h"

#include <algorithm>

#include "engine/server/region_server.h"
#include "engine/server/split_requests.h"
#include "engine/store/key_value.h"
#include "engine/store/policy/file_runs.h"
#include "gui/model/data/cell_words.h"

namespace regionlab::gui {
namespace {

constexpr std::size_t kFewCells = 12;

std::vector<Tank::Entry> few_cells_of(const store::MemStore& memstore, const TableName& table) {
  std::vector<Tank::Entry> cells;
  store::MemStore::Cursor cursor(memstore);
  for (const char* at = cursor.seek(store::first_on_row({})); at != nullptr; at = cursor.next()) {
    if (cells.size() == kFewCells) return {};
    const store::CellView cell = store::read_key_value(at);
    cells.push_back({selection_of(table, cell), legible(cell.row), summary_of(cell)});
  }
  return cells;
}

Tank tank_of(const RegionSight& sight, std::size_t index) {
  const store::Store& store = sight.stores->stores()[index];
  Tank tank{.active = store.active().heap_size(),
            .frozen = store.frozen().heap_size(),
            .other_families = sight.stores->heap_size() - store.heap_size(),
            .flush_size = sight.stores->settings().flush_size};
  if (sight.region == nullptr) return tank;
  tank.blocking_size = sight.region->blocking_size();
  tank.flush_written = sight.host->flusher().bytes_written(sight.host->state(), sight.info.id, index);
  tank.flush_expected = store.frozen().data_size();
  if (tank.active > 0) tank.few = few_cells_of(store.active(), sight.info.table);
  return tank;
}

void add_split_line(Lane& lane, const RegionSight& sight) {
  const RegionSettings& settings = sight.stores->settings();
  if (sight.region == nullptr || !sight.region->is_serving()) return;
  if (sight.info.is_meta() || store::splits_disabled(settings) || !sight.stores->table().split_enabled()) {
    lane.split_label = {"never splits", "不会分裂"};
    lane.split_rule = {"Splitting is switched off for this table.", "该表已禁用分裂。"};
    return;
  }
  if (server::has_references(*sight.region)) {
    lane.split_label = {"cannot split yet", "暂不能分裂"};
    lane.split_rule = {"A region cannot split until its references have been compacted and archived.",
                       "在引用文件被合并并归档之前，Region 不能分裂。"};
    return;
  }
  const std::int64_t siblings = server::count_siblings(sight.host->state(), *sight.region);
  const std::int64_t threshold = sight.region->split_policy.threshold(siblings, settings);
  const std::int64_t elsewhere = settings.split_on_overall_files ? sight.stores->file_size() - lane.file_size : 0;
  lane.split_at = std::max<std::int64_t>(threshold - elsewhere, 0);
  lane.split_label = text("split at {}", "{} 时分裂", format_size(threshold));
  lane.split_rule = text(
      "The region asks to split when a flush or a compaction leaves its files over {}; they are {} now. {} sets that "
      "size from the {} that the table has on this server.",
      "刷写或合并之后，若文件总量超过 {}，Region 就请求分裂；目前为 {}。该阈值由 {} 根据本表在这台服务器上的 {}算出。",
      format_size(threshold), format_size(lane.file_size + elsewhere), settings.split_policy,
      counted(siblings, "region", "regions", "个 Region"));
}

Status crowding_of(const store::Store& store) {
  const std::int64_t files = std::ssize(store.files());
  const std::int64_t fewest = store::fewest_files(store.settings());
  const std::int64_t blocking = store.settings().blocking_store_files;
  if (files > blocking) return {text("over {}, so flushes wait", "超过 {} 个，刷写被推迟", blocking), Tone::danger};
  if (files < fewest) return {text("a compaction needs {}", "满 {} 个才会合并", fewest), Tone::muted};
  return {text("flushes wait past {}", "超过 {} 个则推迟刷写", blocking),
          4 * files > 3 * blocking ? Tone::warning : Tone::muted};
}

}  // namespace

Cutaway cut_open(const RegionSight& sight, const Workspace& workspace) {
  Cutaway cutaway;
  for (const store::Store& store : sight.stores->stores()) {
    const std::size_t index = cutaway.lanes.size();
    Lane& lane =
        cutaway.lanes.emplace_back(store.family().name, tank_of(sight, index), store.files(), store.file_size());
    add_split_line(lane, sight);
    lane.crowding = crowding_of(store);
    lane.compaction = look_at_compaction(sight, index, workspace.chronicle().stores(), workspace.run().journal());
  }
  const auto liveliest = std::ranges::max_element(cutaway.lanes, {}, [](const Lane& lane) {
    return std::tuple(lane.compaction && lane.compaction->finished == 0, lane.file_size,
                      lane.tank.active + lane.tank.frozen > 0);
  });
  cutaway.liveliest = static_cast<std::size_t>(liveliest - cutaway.lanes.begin());
  return cutaway;
}

}  // namespace regionlab::gui
