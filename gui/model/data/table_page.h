// A screenful of a table's cells, hidden ones too, from some row on. Its cost follows the screen, not the table.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gui/model/data/cell_walk.h"
#include "gui/model/store/region_sight.h"
#include "gui/model/workspace.h"

namespace regionlab::gui {

struct CellLine {
  enum class Kind : std::uint8_t { cell, more_versions, more_columns };

  Kind kind = Kind::cell;
  SelectedCell cell;
  bool starts_row = false;
  std::string value;  // for a marker, its type
  RegionId region;
  std::string file;  // empty: the memstore
  Standing standing = Standing::newest;
  Text explanation;
};

// A row, and how many of its lines are scrolled out of sight.
struct PageStart {
  Bytes row;
  std::size_t line = 0;

  bool operator==(const PageStart&) const = default;
};

struct TablePage {
  std::vector<CellLine> lines;
  bool has_more = false;
  std::optional<RegionInfo> offline;  // one that it passed through, of which only the files could be read
};

// Made for one frame.
class TableReader {
 public:
  TableReader(const Workspace& workspace, RegionReader& regions, TableName table, bool shows_hidden);

  TablePage page(const PageStart& start, std::size_t lines);
  // By so many lines, forward or back, as far as there are any.
  PageStart scrolled(PageStart start, std::int64_t lines);

 private:
  RegionSight look_at(const RegionInfo& region);
  // At most so many rows, and until the page has so many lines.
  void add_rows(TablePage& page, const RegionSight& sight, BytesView from_row, std::size_t rows, std::size_t lines);
  void add_row_of_family(TablePage& page, const RegionSight& sight, CellWalk& walk, const FamilyDescriptor& family,
                         std::size_t lines);
  std::size_t lines_of(const Bytes& row);
  std::optional<Bytes> row_before(BytesView row);

  const Workspace& workspace_;
  RegionReader& reader_;
  TableName table_;
  bool shows_hidden_;
  std::vector<const RegionInfo*> regions_;  // that may hold cells; some twice
  std::int64_t cells_left_;                 // to look at, since most may be hidden
};

// Those that have a region, by name.
std::vector<TableName> user_tables(const ClusterModel& cluster);

}  // namespace regionlab::gui
