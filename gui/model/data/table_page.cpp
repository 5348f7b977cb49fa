#include "gui/model/data/table_page.h"

#include <algorithm>
#include <functional>
#include <ranges>

#include "gui/model/data/cell_words.h"

namespace regionlab::gui {
namespace {

constexpr std::size_t kMostVersions = 16;
constexpr std::size_t kMostLinesOfFamily = 400;
constexpr std::int64_t kMostCellsLookedAt = 20'000;

// By start key, and the newest first among those that share one.
bool begins_before(const RegionInfo* left, const RegionInfo* right) {
  return std::pair(BytesView(left->start_key), -left->created) <
         std::pair(BytesView(right->start_key), -right->created);
}

// Calls `visit` for those that are wanted, in that order, while it returns true. A page needs few of them, so they are
// drawn from a heap, and not sorted.
void visit_in_order(std::vector<const RegionInfo*> regions, const auto& is_wanted, const auto& comes_before,
                    const auto& visit) {
  std::erase_if(regions, std::not_fn(is_wanted));
  const auto comes_after = [&](const RegionInfo* left, const RegionInfo* right) { return comes_before(right, left); };
  for (std::ranges::make_heap(regions, comes_after); !regions.empty(); regions.pop_back()) {
    std::ranges::pop_heap(regions, comes_after);
    if (!visit(*regions.back())) return;
  }
}

}  // namespace

TableReader::TableReader(const Workspace& workspace, RegionReader& regions, TableName table, bool shows_hidden)
    : workspace_(workspace),
      reader_(regions),
      table_(std::move(table)),
      shows_hidden_(shows_hidden),
      cells_left_(kMostCellsLookedAt) {
  for (const ServerCard& server : workspace.cluster().servers) {
    for (const RegionChip& chip : server.regions) {
      const bool is_empty = chip.state == RegionChip::State::serving && chip.memstore == 0 && chip.files.empty();
      if (!is_empty && chip.state != RegionChip::State::stale && chip.info.table == table_)
        regions_.push_back(&chip.info);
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
      if (holder != nullptr) regions_.push_back(holder);
    }
  }
}

RegionSight TableReader::look_at(const RegionInfo& region) {
  return reader_.look_at(workspace_.run().world(), region, workspace_.history());
}

TablePage TableReader::page(const PageStart& start, std::size_t lines) {
  TablePage page;
  Bytes from = start.row;
  const auto lies_ahead = [&](const RegionInfo* region) { return region->end_key.empty() || region->end_key > from; };
  visit_in_order(regions_, lies_ahead, begins_before, [&](const RegionInfo& region) {
    if (!lies_ahead(&region)) return true;
    const RegionSight sight = look_at(region);
    if (sight.region == nullptr && !page.offline) page.offline = region;
    if (sight.stores) add_rows(page, sight, from, SIZE_MAX, start.line + lines + 1);
    from = region.end_key;
    return page.lines.size() <= start.line + lines && cells_left_ > 0 && !from.empty();
  });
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

void TableReader::add_rows(TablePage& page, const RegionSight& sight, BytesView from_row, std::size_t rows,
                           std::size_t lines) {
  const std::span<const store::Store> stores = sight.stores->stores();
  std::vector<CellWalk> walks;
  walks.reserve(stores.size());
  for (const store::Store& store : stores) walks.emplace_back(store, from_row, workspace_.run().world().clock());
  for (; rows > 0 && page.lines.size() < lines && cells_left_ > 0; --rows) {
    std::optional<BytesView> row;
    for (const CellWalk& walk : walks) {
      if (!walk.done() && (!row || walk.cell().row < *row)) row = walk.cell().row;
    }
    if (!row) return;
    const std::size_t first = page.lines.size();
    for (std::size_t index = 0; index < walks.size(); ++index) {
      if (!walks[index].done() && walks[index].cell().row == *row)
        add_row_of_family(page, sight, walks[index], stores[index].family(), lines);
    }
    if (first < page.lines.size()) page.lines[first].starts_row = true;
  }
}

void TableReader::add_row_of_family(TablePage& page, const RegionSight& sight, CellWalk& walk,
                                    const FamilyDescriptor& family, std::size_t lines) {
  const BytesView row = walk.cell().row;
  const std::size_t first = page.lines.size();
  BytesView column;
  for (std::size_t versions = 0; !walk.done() && walk.cell().row == row && page.lines.size() < lines; --cells_left_) {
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
  TablePage page;
  const auto holds_it = [&](const RegionInfo* region) { return region->contains(row); };
  visit_in_order(regions_, holds_it, begins_before, [&](const RegionInfo& region) {
    if (const RegionSight sight = look_at(region); sight.stores) add_rows(page, sight, row, 1, SIZE_MAX);
    return false;
  });
  return !page.lines.empty() && page.lines.front().cell.row == row ? page.lines.size() : 0;
}

std::optional<Bytes> TableReader::row_before(BytesView row) {
  std::optional<Bytes> nearest;
  const auto lies_behind = [&](const RegionInfo* region) { return region->start_key < row; };
  const auto begins_after = [](const RegionInfo* left, const RegionInfo* right) { return begins_before(right, left); };
  visit_in_order(regions_, lies_behind, begins_after, [&](const RegionInfo& region) {
    const RegionSight sight = look_at(region);
    if (!sight.stores) return true;
    store::ReadContext context;
    for (const store::Store& store : sight.stores->stores()) {
      for (store::Source& source : sources_of(store)) {
        source.seek_to_previous_row(row, context);
        if (source.position() != store::Source::Position::nowhere && source.cell().row > nearest)
          nearest = source.cell().row;
      }
    }
    return !nearest;
  });
  return nearest;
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
