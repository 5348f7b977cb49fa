#include "gui/model/data/table_page.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "gui/model/data/cell_words.h"

namespace regionlab::gui {
namespace {

constexpr std::size_t kMostVersions = 16;
constexpr std::size_t kMostLinesOfFamily = 400;
constexpr std::int64_t kMostCellsLookedAt = 20'000;

}  // namespace

TableReader::TableReader(const Workspace& workspace, RegionReader& regions, TableName table, bool shows_hidden)
    : workspace_(workspace),
      reader_(regions),
      table_(std::move(table)),
      shows_hidden_(shows_hidden),
      cells_left_(kMostCellsLookedAt) {
  std::set<RegionId> listed;
  const auto add = [&](const RegionInfo& region) {
    if (listed.insert(region.id).second) regions_.push_back(&region);
  };
  for (const ServerCard& server : workspace.cluster().servers) {
    for (const RegionChip& chip : server.regions) {
      const bool is_empty = chip.state == RegionChip::State::serving && chip.memstore == 0 && chip.files.empty();
      if (!is_empty && chip.state != RegionChip::State::stale && chip.info.table == table_) add(chip.info);
    }
  }
  // In the middle of a split, no server's card has the rows.
  const StoreHistory& history = workspace.chronicle().stores();
  const Journal& journal = workspace.run().journal();
  for (const EventId id : history.splits(journal) | std::views::reverse | std::views::take(4)) {
    for (const std::string_view side : {"first", "second"}) {
      const RegionInfo& daughter = *journal.event(id).find<RegionInfo>(side);
      if (daughter.table != table_) continue;
      const RegionInfo* holder = region_of_row(history, workspace.run().world(), journal, table_, daughter.start_key);
      if (holder != nullptr) add(*holder);
    }
  }
  std::ranges::sort(regions_, {},
                    [](const RegionInfo* region) { return std::pair(BytesView(region->start_key), -region->created); });
}

TablePage TableReader::page(const PageStart& start, std::size_t lines) {
  TablePage page;
  Bytes from = start.row;
  for (const RegionInfo* region : regions_) {
    if (!region->end_key.empty() && region->end_key <= from) continue;
    const RegionSight sight = reader_.look_at(workspace_.run().world(), *region, workspace_.history());
    if (sight.region == nullptr && !page.offline) page.offline = *region;
    if (sight.stores) add_rows(page, sight, from, start.line + lines + 1);
    if (page.lines.size() > start.line + lines || cells_left_ <= 0 || region->end_key.empty()) break;
    from = region->end_key;
  }
  // The row may have shrunk, or gone, since the page was scrolled into it.
  const auto in_first_row =
      std::ranges::count(page.lines, start.row, [](const CellLine& line) { return line.cell.row; });
  page.lines.erase(page.lines.begin(),
                   page.lines.begin() + std::min(static_cast<std::ptrdiff_t>(start.line), in_first_row));
  page.has_more = page.lines.size() > lines || cells_left_ <= 0;
  if (page.lines.size() > lines) page.lines.resize(lines);
  if (!page.lines.empty()) page.lines.front().starts_row = true;
  return page;
}

void TableReader::add_rows(TablePage& page, const RegionSight& sight, BytesView from_row, std::size_t lines) {
  const std::span<const store::Store> stores = sight.stores->stores();
  std::vector<CellWalk> walks;
  walks.reserve(stores.size());
  for (const store::Store& store : stores) walks.emplace_back(store, from_row, workspace_.run().world().clock());
  while (page.lines.size() < lines && cells_left_ > 0) {
    std::optional<BytesView> row;
    for (const CellWalk& walk : walks) {
      if (!walk.done() && (!row || walk.cell().row < *row)) row = walk.cell().row;
    }
    if (!row) return;
    const std::size_t first = page.lines.size();
    for (std::size_t index = 0; index < walks.size(); ++index) {
      if (!walks[index].done() && walks[index].cell().row == *row)
        add_row_of_family(page, sight, walks[index], stores[index].family());
    }
    if (first < page.lines.size()) page.lines[first].starts_row = true;
  }
}

void TableReader::add_row_of_family(TablePage& page, const RegionSight& sight, CellWalk& walk,
                                    const FamilyDescriptor& family) {
  const BytesView row = walk.cell().row;
  const std::size_t first = page.lines.size();
  BytesView column;
  for (std::size_t versions = 0; !walk.done() && walk.cell().row == row; --cells_left_) {
    const store::CellView& cell = walk.cell();
    versions = std::exchange(column, cell.qualifier) == cell.qualifier ? versions + 1 : 1;
    // Among the versions of the empty qualifier lie the family's markers, which must all be seen.
    const bool has_too_many = versions > (column.empty() ? kMostLinesOfFamily : kMostVersions);
    CellLine line{.cell = selection_of(table_, cell), .region = sight.info.id, .standing = walk.standing()};
    if (page.lines.size() - first >= kMostLinesOfFamily || cells_left_ < -kMostCellsLookedAt) {
      line.kind = CellLine::Kind::more_columns;
      walk.skip_row();
    } else if (has_too_many) {
      line.kind = CellLine::Kind::more_versions;
      walk.skip_column();
    } else {
      // Padding would show as nothing but a stray "…".
      const BytesView value = cell.value.substr(0, cell.value.find_last_not_of(' ') + 1);
      line.value = cell.is_marker() ? std::string(name_of(cell.type)) : legible(value);
      if (walk.file() != nullptr) line.file = walk.file()->name();
      line.explanation = explanation_of(walk.standing(), family);
      walk.next();
    }
    if (shows_hidden_ || is_readable(line.standing)) page.lines.push_back(std::move(line));
  }
}

std::size_t TableReader::lines_of(const Bytes& row) {
  // One line is asked for, but a row is always read whole.
  TablePage page;
  for (const RegionInfo* region : regions_) {
    if (!region->contains(row)) continue;
    const RegionSight sight = reader_.look_at(workspace_.run().world(), *region, workspace_.history());
    if (sight.stores) add_rows(page, sight, row, 1);
    break;
  }
  return !page.lines.empty() && page.lines.front().cell.row == row ? page.lines.size() : 0;
}

std::optional<Bytes> TableReader::row_before(BytesView row) {
  for (const RegionInfo* region : regions_ | std::views::reverse) {
    if (region->start_key >= row) continue;
    const RegionSight sight = reader_.look_at(workspace_.run().world(), *region, workspace_.history());
    if (!sight.stores) continue;
    std::optional<Bytes> nearest;
    store::ReadContext context;
    for (const store::Store& store : sight.stores->stores()) {
      for (store::Source& source : sources_of(store)) {
        source.seek_to_previous_row(row, context);
        if (source.position() != store::Source::Position::nowhere && source.cell().row > nearest)
          nearest = source.cell().row;
      }
    }
    if (nearest) return nearest;
  }
  return {};
}

PageStart TableReader::scrolled(PageStart start, std::int64_t lines) {
  if (lines > 0) {
    const TablePage ahead = page(start, static_cast<std::size_t>(lines) + 1);
    for (std::size_t index = 0; index < ahead.lines.size(); ++index) {
      const Bytes& row = ahead.lines[index].cell.row;
      start = row != start.row ? PageStart{row} : PageStart{row, start.line + (index > 0 ? 1 : 0)};
    }
    return start;
  }
  auto back = static_cast<std::size_t>(-lines);
  while (back > start.line && cells_left_ > 0) {
    back -= start.line;
    const std::optional<Bytes> row = row_before(start.row);
    if (!row) return {};
    start = {*row, lines_of(*row)};
  }
  start.line -= std::min(back, start.line);
  return start;
}

std::vector<TableName> user_tables(const ClusterModel& cluster) {
  std::vector<TableName> tables;
  for (const ServerCard& server : cluster.servers) {
    for (const RegionChip& chip : server.regions) {
      if (!is_system_table(chip.info.table) && !std::ranges::contains(tables, chip.info.table))
        tables.push_back(chip.info.table);
    }
  }
  std::ranges::sort(tables);
  return tables;
}

}  // namespace regionlab::gui
