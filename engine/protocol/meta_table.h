// The rows of hbase:meta, which the master writes and clients read: one for each region, and one for each table.
//
// HBase sorts meta with a comparator of its own, so that a comma in a start key cannot upset the order. Here a region's
// row key is its name with such bytes escaped, which gives the same order under the ordinary comparator.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "engine/model/mutation.h"
#include "engine/model/region_info.h"
#include "engine/model/scan.h"
#include "engine/protocol/master_calls.h"
#include "engine/protocol/nodes.h"

namespace regionlab {

enum class RegionState : std::uint8_t {
  offline,
  opening,
  open,
  closing,
  closed,
  splitting,
  split,
  splitting_new,
  merging,
  merged,
  merging_new,
  failed_open,
  abnormally_closed,
};
std::string_view name_of(RegionState state);  // "OPEN"

struct MetaEntry {
  RegionInfo region;
  RegionState state = RegionState::offline;
  ServerName server;  // where it last opened; none if it never has
  ServerName target;  // where it is opening or closing
  SequenceId open_sequence = 0;
  std::vector<RegionInfo> daughters;      // of a split parent
  std::vector<RegionInfo> merge_parents;  // until the janitor has removed them

  // Its row stays until the janitor comes, but its daughters serve its keys.
  bool is_split_parent() const { return state == RegionState::split || !daughters.empty(); }
};

namespace meta {

Bytes row_key(const RegionInfo& region);
// A row key of meta as HBase would show it, and the reverse.
Bytes shown_key(BytesView row_key);
Bytes stored_key(BytesView shown_key);

// Makes the region's row say exactly this. Timestamps must rise from one change of a row to the next.
Mutation put(const MetaEntry& entry, Timestamp timestamp);
Mutation remove(const RegionInfo& region, Timestamp timestamp);
std::optional<MetaEntry> parse_entry(const Row& row);  // nothing for any other kind of row

Mutation put_table_state(const TableName& table, TableState state, Timestamp timestamp);
Mutation remove_table_state(const TableName& table, Timestamp timestamp);
std::optional<TableState> parse_table_state(const Row& row);

Scan scan_of_table(const TableName& table);  // its regions, in order
// A reversed scan whose first row is the region that holds `row`, or with `before`, the row just before it. The row
// before the empty one is the table's last.
Scan scan_to_locate(const TableName& table, BytesView row, bool before);

}  // namespace meta
}  // namespace regionlab
