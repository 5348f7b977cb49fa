// The commands that look at regions and their files, and that flush, compact, split, merge and move them.
#include <fmt/format.h>

#include <algorithm>

#include "engine/model/describe.h"
#include "lab/shell/arguments.h"
#include "lab/shell/command_table.h"
#include "lab/shell/commands/named_regions.h"

namespace regionlab::shell {
namespace {

// In the same order. Use them only if the command is not waiting.
std::vector<const RegionDescription*> describe_each(Command& command, const Regions& regions) {
  std::vector<const RegionDescription*> descriptions;
  for (const MetaEntry& entry : regions) {
    descriptions.push_back(command.ask_region<RegionDescription>(entry.region, DescribeRegion{entry.region.id}));
  }
  return descriptions;
}

Value flush(Command& command) {
  if (!is_about_region(command)) {
    command.ask_master(FlushTable{command.table(), command.optional_string(1)});
    return {};
  }
  for (const MetaEntry& entry : open_regions(command)) {
    command.ask_region(entry.region, FlushRegion{entry.region.id, command.optional_string(1), true});
  }
  return {};
}

Value compact(Command& command) {
  if (command.has(2)) choose(command.string(2), "TYPE", {"NORMAL"});
  for (const MetaEntry& entry : open_regions(command)) {
    command.ask_region(entry.region,
                       CompactRegion{entry.region.id, command.optional_string(1), command.name() == "major_compact"});
  }
  return {};
}

Value compaction_state(Command& command) {
  const auto descriptions = describe_each(command, open_regions(command));
  if (command.waiting()) return {};
  const bool major = std::ranges::any_of(descriptions, &RegionDescription::compacting_major);
  const bool minor =
      std::ranges::any_of(descriptions, [](const auto* one) { return one->compacting && !one->compacting_major; });
  constexpr const char* kStates[2][2] = {{"NONE", "MINOR"}, {"MAJOR", "MAJOR_AND_MINOR"}};
  command.say(kStates[major][minor]);
  return command.heap().make_string(kStates[major][minor]);
}

Value split(Command& command) {
  const auto row = command.optional_string(1);
  for (const MetaEntry& entry : chosen_regions(command).value_or(Regions{})) {
    if (row && !entry.region.contains(*row) && !is_about_region(command)) continue;
    if (row == entry.region.start_key) {
      bad_argument(text("should not give a splitkey which equals to startkey! A region starts there already.",
                        "分区点不能等于某个 Region 的起始行键：那里已经是边界了。"),
                   *row);
    }
    command.ask_master(SplitRegion{entry.region.id, row});
  }
  return {};
}

Value merge_region(Command& command) {
  MergeRegions request;
  std::vector<std::string> names;
  for (const Value& argument : flatten(command.heap(), {command.arguments().begin(), command.arguments().end()})) {
    if (const bool* force = std::get_if<bool>(&argument)) {
      request.force = *force;
    } else {
      names.push_back(expect_string(command.heap(), argument).bytes);
    }
  }
  if (names.size() < 2)
    bad_argument(text("Must pass at least 2 regions to merge.", "至少要给出两个 Region 才能合并。"));
  const auto regions = find_regions(command, names);
  if (!regions) return {};
  for (const MetaEntry& entry : *regions) request.regions.push_back(entry.region.id);
  command.ask_master(std::move(request));
  return {};
}

Value reassign(Command& command) {
  const auto regions = find_regions(command, {command.string(0)});
  if (!regions) return {};
  const RegionId region = regions->front().region.id;
  if (command.name() == "move") {
    command.ask_master(MoveRegion{
        region, command.has(1) ? server_node(command, to_text(command.heap(), command.argument(1))) : NodeId{}});
  } else {
    command.ask_master(command.name() == "assign" ? Message(AssignRegion{region}) : Message(UnassignRegion{region}));
  }
  return {};
}

Value get_splits(Command& command) {
  const auto* list = command.regions(command.table());
  if (list == nullptr) return {};
  command.say(fmt::format("Total number of splits = {}", list->regions.size()));
  std::vector<std::string> keys;
  for (const MetaEntry& entry : std::span(list->regions).subspan(1)) {
    command.say(keys.emplace_back(to_string_binary(entry.region.start_key)));
  }
  return command.heap().make_strings(keys);
}

// What Java's HRegionLocation answers to.
Value location_object(Heap& heap, const MetaEntry& entry, const std::string& address) {
  const RegionInfo& info = entry.region;
  const Value region = heap.make(Instance{"RegionInfo",
                                          to_string(info),
                                          {{"EncodedName", heap.make_string(info.encoded_name())},
                                           {"RegionName", heap.make(String{info.name(), true})},
                                           {"RegionNameAsString", heap.make_string(to_string_binary(info.name()))},
                                           {"StartKey", heap.make(String{info.start_key, true})},
                                           {"EndKey", heap.make(String{info.end_key, true})},
                                           {"Table", heap.make_string(info.table)}}});
  return heap.make(Instance{"HRegionLocation",
                            fmt::format("region={}, hostname={}", to_string_binary(info.name()), name_of(entry.server)),
                            {{"Region", region},
                             {"RegionInfo", region},
                             {"Hostname", heap.make_string(name_of(entry.server.node))},
                             {"HostnamePort", heap.make_string(address)},
                             {"ServerName", heap.make_string(name_of(entry.server))}}});
}

Value locate_region(Command& command) {
  const Bytes row = to_bytes_binary(command.string(1));
  const auto* list = command.regions(command.table());
  if (list == nullptr) return {};
  const auto entry =
      std::ranges::find_if(list->regions, [&](const MetaEntry& one) { return one.region.contains(row); });
  if (entry == list->regions.end())
    command.fail_with({Exception::no_server_for_region, "No region holds " + excerpt(row)});
  const std::string address = entry->server ? address_of(entry->server) : "null";
  command.say_header("HOST", "REGION");
  command.say_row(address, to_string(entry->region));
  command.say_footer(1);
  return location_object(command.heap(), *entry, address);
}

// Columns as wide as their contents.
void say_grid(Command& command, const std::vector<std::vector<std::string>>& rows, std::string_view separator) {
  std::vector<std::size_t> widths(rows[0].size());
  for (const auto& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  for (const auto& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) line += fmt::format(" {:<{}}{}", row[i], widths[i], separator);
    command.say(line.erase(line.find_last_not_of(' ') + 1));
  }
}

RegionLoad load_of(const ClusterStatus& status, const MetaEntry& entry) {
  const auto server = std::ranges::find(status.servers, entry.server, &ServerReport::server);
  if (server == status.servers.end()) return {};
  const auto load = std::ranges::lower_bound(server->regions, entry.region.id, {}, &RegionLoad::region);
  return load != server->regions.end() && load->region == entry.region.id ? *load : RegionLoad{};
}

Value list_regions(Command& command) {
  const auto* list = command.regions(command.table());
  const auto* status = command.ask_master<ClusterStatus>(GetClusterStatus{});
  if (command.waiting()) return {};
  std::vector<std::vector<std::string>> rows{
      {"SERVER_NAME", "REGION_NAME", "START_KEY", "END_KEY", "SIZE", "REQ", "LOCALITY"}};
  for (const MetaEntry& entry : list->regions) {
    const RegionLoad load = load_of(*status, entry);
    rows.push_back({entry.state == RegionState::open ? name_of(entry.server) : std::string(name_of(entry.state)),
                    to_string_binary(entry.region.name()), to_string_binary(entry.region.start_key),
                    to_string_binary(entry.region.end_key), std::to_string(load.store_file_size / kMegabyte),
                    std::to_string(load.read_requests + load.write_requests), fmt::format("{:.1f}", load.locality)});
  }
  say_grid(command, rows, " |");
  command.say(fmt::format(" {} rows", list->regions.size()));
  return {};
}

Value store_files(Command& command) {
  const Regions regions = open_regions(command);
  const auto descriptions = describe_each(command, regions);
  if (command.waiting()) return {};
  std::vector<std::vector<std::string>> rows{
      {"REGION", "FAMILY", "FILE", "BYTES", "CELLS", "SEQUENCE", "ROWS", "KIND"}};
  for (std::size_t i = 0; i < regions.size(); ++i) {
    for (const StoreFileSummary& file : descriptions[i]->files) {
      const char* kind = file.link ? "link" : "hfile";
      rows.push_back({"'" + to_string_binary(regions[i].region.start_key) + "'", to_string_binary(file.family),
                      file.name, std::to_string(file.size), std::to_string(file.cells),
                      std::to_string(file.max_sequence), excerpt(file.first_row) + ".." + excerpt(file.last_row),
                      file.reference ? "reference" : kind});
    }
  }
  if (rows.size() > 1) say_grid(command, rows, " ");
  command.say(fmt::format("{} file(s)", rows.size() - 1));
  return count_value(rows.size() - 1);
}

Value clear_block_cache(Command& command) {
  std::int64_t evicted = 0;
  for (const MetaEntry& entry : open_regions(command)) {
    if (const auto* answer = command.ask_region<BlocksEvicted>(entry.region, ClearBlockCache{entry.region.id}))
      evicted += answer->count;
  }
  command.say(fmt::format("CacheEvictionStats{{evictedBlocks={}, failedRegionsSize=0, failedRegions=[]}}", evicted));
  return {};
}

constexpr CommandSpec kRegionCommands[] = {
    {"flush",
     "TABLE_OR_REGION[, FAMILY]",
     flush,
     {"Writes MemStores out as HFiles, and waits for that.", "把 MemStore 刷写成 HFile，并等待完成。"},
     "flush 't'"},
    {"compact major_compact",
     "TABLE_OR_REGION[, FAMILY, TYPE]",
     compact,
     {"Asks for a compaction and returns at once. A minor one needs enough files; a major one rewrites them all, and "
      "drops delete markers and what they hide.",
      "请求一次合并，立即返回。Minor 合并需要足够多的文件；Major 合并会重写所有文件，并清除删除标记和被删的数据。"},
     "compact 't'\nmajor_compact 't', 'cf'; sleep 2"},
    {"compaction_state",
     "TABLE",
     compaction_state,
     {"Tells which kinds of compaction are under way.", "显示正在进行哪种合并。"},
     "compaction_state 't'"},
    {"split",
     "TABLE_OR_REGION[, ROW]",
     split,
     {"Splits at a row, or else each region in the middle of its largest file.",
      "在指定行键处分裂；不给行键则在每个 Region 最大文件的中点分裂。"},
     "split 't', 'g'"},
    {"merge_region",
     "REGIONS[, REGION..., FORCE]",
     merge_region,
     {"Merges neighbouring regions, given by name or encoded name.",
      "合并相邻的 Region，参数是 Region 的名字或编码名。"},
     "names = ['a', 'z'].map { |row| locate_region('t', row).getRegion.getEncodedName }\nmerge_region names"},
    {"move",
     "REGION[, SERVER]",
     reassign,
     {"Moves a region to that server, or to any other.", "把 Region 移到指定的（或任意另一台）RegionServer。"},
     "move locate_region('t', 'r1').getRegion.getEncodedName, 'rs2'"},
    {"unassign assign",
     "REGION[, FORCE]",
     reassign,
     {"unassign closes a region and leaves it closed; assign opens it again.",
      "unassign 关闭 Region 并保持关闭；assign 重新打开它。"},
     "region = locate_region('t', 'r1').getRegion.getEncodedName\nunassign region\nassign region"},
    {"get_splits",
     "TABLE",
     get_splits,
     {"Lists the keys at which a table is split.", "列出表的分区点。"},
     "get_splits 't'"},
    {"locate_region",
     "TABLE, ROW",
     locate_region,
     {"Tells which region and server hold a row.", "显示某一行所在的 Region 和服务器。"},
     "locate_region 't', 'r1'"},
    {"list_regions",
     "TABLE",
     list_regions,
     {"Lists a table's regions with their servers, sizes in MB and requests, as last reported to the master.",
      "列出表的 Region 及其服务器、大小（MB）和请求数，数据来自最近一次向 Master 的汇报。"},
     "list_regions 't'"},
    {"store_files",
     "TABLE_OR_REGION",
     store_files,
     {"(regionlab only) Lists the HFiles, one to a line.", "（regionlab 独有）列出所有 HFile，每行一个。"},
     "store_files 't'"},
    {"clear_block_cache",
     "TABLE",
     clear_block_cache,
     {"Evicts a table's blocks from the block caches.", "把这张表的数据块清出 BlockCache。"},
     "clear_block_cache 't'"},
};

}  // namespace

std::span<const CommandSpec> region_commands() { return kRegionCommands; }

}  // namespace regionlab::shell
