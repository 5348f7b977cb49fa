#include "engine/master/inspection.h"

#include <algorithm>

#include "engine/dfs/region_files.h"

namespace regionlab::master {
namespace {

constexpr Duration kPatienceWithMeta = 5_s;

struct HbckDue {
  Caller caller;
  Time began;
};

std::optional<Text> problem_of_state(const Context& context, const Services& master, const RegionNode& node) {
  const std::string region = node.region.label();
  if (node.location() && !master.servers.is_alive(node.location())) {
    return text("{} is on {}, which is dead and not yet recovered", "{} 位于已宕机且尚未恢复的 {} 上", region,
                name_of(node.location().node));
  }
  const bool enabled = master.regions.find_table(node.region.table)->state == TableState::enabled;
  if (node.is_open() == enabled || !master.may_transit(node.region)) return std::nullopt;
  if (!enabled) return text("{} is open although its table is disabled", "{} 处于打开状态，但其表已禁用", region);
  if (node.is_newborn()) return std::nullopt;
  return text("{} has been {} for {} although its table is enabled", "{} 处于 {} 状态已有 {}，但其表已启用", region,
              name_of(node.state), format_duration(context.now() - node.since));
}

// A report from before the region's last change proves nothing.
bool contradicts(const ServerRecord& server, const RegionNode& node, const Services& master) {
  return server.is_online() && server.reported > node.since && !master.executor.is_in_transition(node.region.id);
}

void check_region(Context& context, const Services& master, const RegionNode& node, std::vector<Text>& problems) {
  const std::string region = node.region.label();
  if (auto problem = problem_of_state(context, master, node)) problems.push_back(*std::move(problem));
  if (node.is_open() && master.servers.is_alive(node.server)) {
    const ServerRecord& server = master.servers.living().at(node.server);
    if (contradicts(server, node, master) && find_load(server.report.get(), node.region.id) == nullptr) {
      problems.push_back(text("{} should be open on {}, which does not report it",
                              "{} 应在 {} 上打开，但该服务器没有汇报它", region, name_of(node.server.node)));
    }
  }
  if (!master.may_transit(node.region)) return;
  if (!dfs::find_region(context.files(), node.region.id)) {
    problems.push_back(text("{} is in hbase:meta but has no directory", "{} 在 hbase:meta 中，却没有目录", region));
  }
  for (const dfs::StoreFileEntry& file : dfs::list_store_files(context.files(), node.region)) {
    if (context.files().find(file.data) != nullptr) continue;
    problems.push_back(text("{} points at a file that is gone: {}", "{} 指向的文件已不存在：{}", region, file.name));
  }
}

void check_reports(const Services& master, std::vector<Text>& problems) {
  for (const auto& [name, server] : master.servers.living()) {
    if (!server.is_online()) continue;
    for (const RegionLoad& load : server.report->regions) {
      const RegionNode* node = master.regions.find(load.region);
      if (node == nullptr || node->location() == name || !contradicts(server, *node, master)) continue;
      problems.push_back(text("{} serves {}, which is not assigned to it",
                              "{} 正在提供 {} 的服务，但它并未被分配到该服务器", name_of(name.node),
                              node->region.label()));
    }
  }
}

void check_transitions(const Context& context, const Services& master, std::vector<Text>& problems) {
  const Duration limit = context.settings().master.stuck_region_threshold;
  for (const auto& [id, procedure] : master.executor.procedures()) {
    const auto* transit = std::get_if<TransitRegionStateProcedure>(&procedure.state);
    const Duration age = context.now() - procedure.submitted;
    if (transit == nullptr || !procedure.has_locks || age <= limit) continue;
    problems.push_back(text("{} is stuck in transition: {} > {}", "{} 卡在 RIT 状态：{} > {}", transit->region.label(),
                            format_duration(age), format_duration(limit)));
  }
}

// Whether meta should have had the region's row all through the reading.
bool is_settled(const Services& master, const RegionNode& node, Time reading_began) {
  return !node.region.is_meta() && node.since < reading_began && master.may_transit(node.region) && !node.is_newborn();
}

HbckReport hbck(Context& context, const Services& master, const MetaContents* meta, Time began) {
  HbckReport report;
  std::set<RegionId> with_rows;
  if (meta == nullptr) {
    report.problems.push_back(text("hbase:meta cannot be read", "无法读取 hbase:meta"));
  } else {
    for (const MetaEntry& entry : meta->regions) with_rows.insert(entry.region.id);
    for (const Bytes& row : meta->unreadable_rows) {
      report.problems.push_back(text("The row '{:.100}' of hbase:meta describes no region and no table",
                                     "hbase:meta 中的行 '{:.100}' 既不描述 Region，也不描述表", to_string_binary(row)));
    }
  }
  for (const auto& [table, status] : master.regions.tables()) {
    std::vector<RegionInfo> regions = master.regions.regions_of(table);
    const bool is_being_replaced = regions.empty() && master.executor.is_locked(Lock::on_table(table));
    std::erase_if(regions, [&](const RegionInfo& region) {
      return meta != nullptr && !with_rows.contains(region.id) &&
             is_settled(master, *master.regions.find(region.id), began);
    });
    ++report.tables;
    report.regions += std::ssize(regions);
    if (!is_being_replaced) std::ranges::move(holes_and_overlaps(table, regions), std::back_inserter(report.problems));
    for (const RegionInfo& region : regions) {
      check_region(context, master, *master.regions.find(region.id), report.problems);
    }
  }
  check_transitions(context, master, report.problems);
  check_reports(master, report.problems);
  return report;
}

}  // namespace

ClusterStatus cluster_status(const Services& master) {
  ClusterStatus status{.active_master = master.name, .backup_masters = master.backups};
  for (const ServerName& server : master.servers.online()) status.servers.push_back({server});
  for (const auto& [id, node] : master.regions.all()) {
    if (master.executor.is_in_transition(id)) status.in_transition.push_back(node.region);
    const auto server = std::ranges::lower_bound(status.servers, node.server, {}, &ServerReport::server);
    if (!node.is_open() || server == status.servers.end() || server->server != node.server) continue;
    const RegionLoad* load = find_load(master.servers.living().at(node.server).report.get(), id);
    server->regions.push_back(load == nullptr ? RegionLoad{id} : *load);
    status.regions.push_back(node.region);
  }
  // As in HBase, a restart takes a server off the list.
  for (const auto& [server, last_report] : master.servers.dead()) {
    if (!status.dead_servers.empty() && status.dead_servers.back().node == server.node) status.dead_servers.pop_back();
    if (!master.servers.online_at(server.node)) status.dead_servers.push_back(server);
  }
  return status;
}

std::vector<Text> holes_and_overlaps(const TableName& table, const std::vector<RegionInfo>& regions) {
  std::vector<Text> problems;
  const auto add_hole = [&](const Bytes& from, const Bytes& to) {
    problems.push_back(
        text("Hole: no region holds {}", "空洞：没有 Region 负责 {}", RegionInfo{table, from, to}.label()));
  };
  const RegionInfo* furthest = nullptr;
  for (const RegionInfo& region : regions) {
    const Bytes covered = furthest == nullptr ? "" : furthest->end_key;
    const bool is_all_covered = furthest != nullptr && covered.empty();
    if (is_all_covered || region.start_key < covered) {
      problems.push_back(text("Overlap: {} and {}", "重叠：{} 与 {}", furthest->label(), region.label()));
    } else if (region.start_key > covered) {
      add_hole(covered, region.start_key);
    }
    if (!is_all_covered && (region.end_key.empty() || region.end_key > covered)) furthest = &region;
  }
  if (furthest == nullptr || !furthest->end_key.empty()) add_hole(furthest == nullptr ? "" : furthest->end_key, "");
  return problems;
}

void start_hbck(Context& context, Services& master) {
  const HbckDue due{context.caller(), context.now()};
  master.meta.read_all(context, due);
  context.after(kPatienceWithMeta, due);
}

// It comes twice, with meta and without, and the caller takes the first reply.
bool receive_hbck(Context& context, const Services& master, const Message& message) {
  const auto* due = message.as<HbckDue>();
  if (due != nullptr) context.reply(due->caller, hbck(context, master, context.answer<MetaContents>(), due->began));
  return due != nullptr;
}

}  // namespace regionlab::master
