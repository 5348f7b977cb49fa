#include "engine/protocol/meta_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/strings.h"

namespace regionlab {
namespace {

// In the order of the enumerations.
constexpr std::array<std::string_view, 13> kRegionStates = {
    "OFFLINE",       "OPENING", "OPEN",   "CLOSING",     "CLOSED",      "SPLITTING",        "SPLIT",
    "SPLITTING_NEW", "MERGING", "MERGED", "MERGING_NEW", "FAILED_OPEN", "ABNORMALLY_CLOSED"};
constexpr std::array<std::string_view, 4> kTableStates = {"ENABLED", "DISABLED", "DISABLING", "ENABLING"};

constexpr std::string_view kInfoFamily = "info";
constexpr std::string_view kTableFamily = "table";

// Goes before each byte of a start key that would sort at or below the comma that ends the key. That comma is followed
// by a digit, so a key still sorts before every key that it is a prefix of.
constexpr std::string_view kEscape = ",\xFF";

template <typename State>
std::optional<State> parse_state(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) return std::nullopt;
  return static_cast<State>(found - names.begin());
}

Bytes escaped(BytesView start_key) {
  Bytes key;
  for (const char byte : start_key) {
    if (static_cast<unsigned char>(byte) <= ',') key += kEscape;
    key += byte;
  }
  return key;
}

// HBase stores a protocol buffer, which its shell prints like this. Here the text itself is stored.
Bytes region_value(const RegionInfo& region) {
  return fmt::format("{{ENCODED => {}, NAME => '{}', STARTKEY => '{}', ENDKEY => '{}'}}", region.encoded_name(),
                     region.name(), region.start_key, region.end_key);
}

// Keys may hold any bytes, so the one safe landmark is the hash at the end of the name.
std::optional<RegionInfo> parse_region(BytesView value) {
  constexpr std::string_view kOpening = "{ENCODED => ";
  constexpr std::string_view kBeforeName = ", NAME => '";
  constexpr std::string_view kBeforeEndKey = "', ENDKEY => '";
  constexpr std::string_view kClosing = "'}";
  const std::size_t hash_end = value.find(kBeforeName);
  if (!value.starts_with(kOpening) || !value.ends_with(kClosing) || hash_end == BytesView::npos) return std::nullopt;
  const Bytes landmark = fmt::format(".{}.', STARTKEY => '", value.substr(kOpening.size(), hash_end - kOpening.size()));
  value.remove_prefix(hash_end + kBeforeName.size());
  value.remove_suffix(std::min(kClosing.size(), value.size()));

  const BytesView stem = value.substr(0, value.find(landmark));
  const std::size_t first_comma = stem.find(',');
  const std::size_t last_comma = stem.rfind(',');
  if (first_comma == last_comma) return std::nullopt;
  const BytesView start_key = stem.substr(first_comma + 1, last_comma - first_comma - 1);
  const auto created = parse_integer(stem.substr(last_comma + 1));
  const std::size_t end_key_at = stem.size() + landmark.size() + start_key.size() + kBeforeEndKey.size();
  if (!created || end_key_at > value.size()) return std::nullopt;
  return RegionInfo::make(TableName(stem.substr(0, first_comma)), Bytes(start_key), Bytes(value.substr(end_key_at)),
                          *created);
}

const Bytes* value_of(const Row& row, BytesView family, BytesView qualifier) {
  const auto found = std::ranges::find_if(
      row.cells, [&](const Cell& cell) { return cell.family == family && cell.qualifier == qualifier; });
  return found == row.cells.end() ? nullptr : &found->value;
}

Cell family_marker(BytesView family, Timestamp timestamp) {
  return {.family = Bytes(family), .timestamp = timestamp, .type = CellType::delete_family};
}

}  // namespace

std::string_view name_of(RegionState state) { return kRegionStates.at(static_cast<std::size_t>(state)); }

namespace meta {

Bytes row_key(const RegionInfo& region) { return stored_key(region.name()); }

Bytes shown_key(BytesView row_key) {
  // The comma after the table's name is no escape, whatever follows it.
  const std::size_t start_key_at = row_key.find(',') + 1;
  Bytes shown(row_key.substr(0, start_key_at));
  for (row_key.remove_prefix(start_key_at); !row_key.empty(); row_key.remove_prefix(1)) {
    if (row_key.starts_with(kEscape) && row_key.size() > kEscape.size()) row_key.remove_prefix(kEscape.size());
    shown += row_key.front();
  }
  return shown;
}

Bytes stored_key(BytesView shown_key) {
  const std::size_t first_comma = shown_key.find(',');
  if (first_comma == BytesView::npos) return Bytes(shown_key);
  const BytesView rest = shown_key.substr(first_comma + 1);
  const BytesView start_key = rest.substr(0, rest.rfind(','));
  return Bytes(shown_key.substr(0, first_comma + 1)).append(escaped(start_key)).append(rest.substr(start_key.size()));
}

Mutation put(const MetaEntry& entry, Timestamp timestamp) {
  Mutation mutation{MutationKind::row_mutations, row_key(entry.region), {family_marker(kInfoFamily, timestamp - 1)}};
  const auto add = [&](Bytes qualifier, Bytes value) {
    mutation.cells.push_back({Bytes(kInfoFamily), std::move(qualifier), timestamp, CellType::put, std::move(value)});
  };
  add("regioninfo", region_value(entry.region));
  add("state", Bytes(name_of(entry.state)));
  if (entry.server) {
    add("server", address_of(entry.server));
    add("serverstartcode", std::to_string(entry.server.start_code));
  }
  if (entry.server || entry.open_sequence != 0) {
    add("seqnumDuringOpen", long_to_bytes(static_cast<std::int64_t>(entry.open_sequence)));
  }
  if (entry.target) add("sn", name_of(entry.target));
  for (std::size_t index = 0; index < entry.daughters.size(); ++index) {
    add(index == 0 ? "splitA" : "splitB", region_value(entry.daughters[index]));
  }
  for (std::size_t index = 0; index < entry.merge_parents.size(); ++index) {
    add(fmt::format("merge{:04}", index), region_value(entry.merge_parents[index]));
  }
  return mutation;
}

Mutation remove(const RegionInfo& region, Timestamp timestamp) {
  return {MutationKind::remove, row_key(region), {family_marker(kInfoFamily, timestamp)}};
}

std::optional<MetaEntry> parse_entry(const Row& row) {
  const Bytes* info = value_of(row, kInfoFamily, "regioninfo");
  auto region = info != nullptr ? parse_region(*info) : std::nullopt;
  if (!region) return std::nullopt;
  MetaEntry entry{.region = std::move(*region)};
  for (const Cell& cell : row.cells) {
    const Bytes& column = cell.qualifier;
    if (cell.family != kInfoFamily) continue;
    if (column == "state") entry.state = parse_state<RegionState>(kRegionStates, cell.value).value_or(entry.state);
    if (column == "server")
      entry.server.node = parse_node(cell.value.substr(0, cell.value.find(':'))).value_or(NodeId{});
    if (column == "serverstartcode") entry.server.start_code = parse_integer(cell.value).value_or(0);
    if (column == "seqnumDuringOpen") entry.open_sequence = static_cast<SequenceId>(bytes_to_long(cell.value));
    if (column == "sn") entry.target = parse_server_name(cell.value).value_or(ServerName{});
    if (!column.starts_with("split") && !column.starts_with("merge")) continue;
    if (auto relative = parse_region(cell.value)) {
      (column.starts_with("split") ? entry.daughters : entry.merge_parents).push_back(std::move(*relative));
    }
  }
  return entry;
}

Mutation put_table_state(const TableName& table, TableState state, Timestamp timestamp) {
  const Bytes name(kTableStates.at(static_cast<std::size_t>(state)));
  return {MutationKind::put, table, {{Bytes(kTableFamily), "state", timestamp, CellType::put, name}}};
}

Mutation remove_table_state(const TableName& table, Timestamp timestamp) {
  return {MutationKind::remove, table, {family_marker(kTableFamily, timestamp)}};
}

std::optional<TableState> parse_table_state(const Row& row) {
  const Bytes* name = value_of(row, kTableFamily, "state");
  return name != nullptr ? parse_state<TableState>(kTableStates, *name) : std::nullopt;
}

Scan scan_of_table(const TableName& table) {
  return {.start_row = table + ',', .stop_row = key_after_prefix(table + ','), .columns = {{Bytes(kInfoFamily)}}};
}

Scan scan_to_locate(const TableName& table, BytesView row, bool before) {
  Scan scan = scan_of_table(table);
  std::swap(scan.start_row, scan.stop_row);
  scan.reversed = true;
  scan.include_start = false;
  // After the comma comes a region's creation time, and a colon sorts after every digit.
  if (!before || !row.empty()) scan.start_row = table + ',' + escaped(row) + (before ? "," : ",:");
  return scan;
}

}  // namespace meta
}  // namespace regionlab
