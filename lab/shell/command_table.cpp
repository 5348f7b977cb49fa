#include "lab/shell/command_table.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "base/strings.h"

namespace regionlab::shell {
namespace {

[[noreturn]] Value not_simulated(Command& command) {
  fail("NotImplementedError",
       text("'{}' is an HBase command that regionlab does not simulate. `help` lists those it does.",
            "'{}' 是 HBase 的命令，但 regionlab 没有模拟它。用 `help` 查看可用的命令。", command.name()));
}

constexpr CommandSpec kNotSimulated{
    "add_labels add_peer add_rsgroup alter_rsgroup_config append_peer_exclude_namespaces "
    "append_peer_exclude_tableCFs append_peer_namespaces append_peer_tableCFs balance_rsgroup clear_auths "
    "clear_compaction_queues clear_deadservers clear_slowlog_responses close_region compact_rs debug "
    "decommission_regionservers disable_exceed_throttle_quota disable_peer disable_rpc_throttle "
    "disable_table_replication enable_exceed_throttle_quota enable_peer enable_rpc_throttle enable_table_replication "
    "flush_master_store get_auths get_balancer_decisions get_balancer_rejections get_largelog_responses "
    "get_namespace_rsgroup get_peer_config get_rsgroup get_server_rsgroup get_slowlog_responses get_table_rsgroup "
    "grant hbck_chore_run is_in_maintenance_mode list_decommissioned_regionservers list_labels list_locks "
    "list_peer_configs list_peers list_quota_snapshots list_quota_table_sizes list_quotas list_replicated_tables "
    "list_rsgroups list_security_capabilities list_snapshot_sizes list_unknownservers move_namespaces_rsgroup "
    "move_servers_namespaces_rsgroup move_servers_rsgroup move_servers_tables_rsgroup move_tables_rsgroup normalize "
    "normalizer_enabled normalizer_switch processlist recommission_regionserver regioninfo remove_peer "
    "remove_peer_exclude_namespaces remove_peer_exclude_tableCFs remove_peer_namespaces remove_peer_tableCFs "
    "remove_rsgroup remove_servers_rsgroup rename_rsgroup revoke set_auths set_peer_bandwidth "
    "set_peer_exclude_namespaces set_peer_exclude_tableCFs set_peer_namespaces set_peer_replicate_all "
    "set_peer_serial set_peer_tableCFs set_quota set_visibility show_peer_tableCFs show_rsgroup_config "
    "snapshot_cleanup_enabled snapshot_cleanup_switch stop_master stop_regionserver trace truncate_region "
    "update_all_config update_config update_peer_config user_permission zk_dump",
    "[ARGUMENT...]",
    not_simulated,
    {"This HBase command is not simulated.", "这条 HBase 命令没有被模拟。"},
    ""};

using Index = absl::flat_hash_map<std::string_view, const CommandSpec*>;

const Index& index() {
  static const Index kIndex = [] {
    Index all;
    const auto add = [&](const CommandSpec& spec) {
      for (const std::string_view name : split(spec.names, ' ')) all.emplace(name, &spec);
    };
    for (const CommandGroup& group : command_groups()) std::ranges::for_each(group.commands, add);
    add(kNotSimulated);
    return all;
  }();
  return kIndex;
}

}  // namespace

std::span<const CommandGroup> command_groups() {
  static const CommandGroup kGroups[] = {
      {"general", {"General", "通用"}, general_commands()},
      {"ddl", {"Tables", "表"}, table_commands()},
      {"namespace", {"Namespaces", "命名空间"}, namespace_commands()},
      {"writes", {"Writing", "写入"}, write_commands()},
      {"import", {"Importing files (regionlab only)", "导入文件（regionlab 独有）"}, import_commands()},
      {"reads", {"Reading", "读取"}, read_commands()},
      {"regions", {"Regions and their files", "Region 与文件"}, region_commands()},
      {"cluster", {"The cluster", "集群"}, cluster_commands()},
      {"snapshots", {"Snapshots", "快照"}, snapshot_commands()},
      {"lab", {"Faults and time (regionlab only)", "故障与时间（regionlab 独有）"}, lab_commands()},
  };
  return kGroups;
}

const CommandSpec* find_command(std::string_view name) {
  const auto found = index().find(name.substr(name.rfind(' ') + 1));  // "explain get" is a get
  return found == index().end() ? nullptr : found->second;
}

std::vector<std::string> all_command_names() {
  std::vector<std::string> names;
  for (const auto& [name, spec] : index()) {
    if (spec != &kNotSimulated) names.emplace_back(name);
  }
  std::ranges::sort(names);
  return names;
}

void check_usage(const CommandSpec& spec, std::string_view name, std::size_t given) {
  const auto count_in = [](std::string_view list) {
    return list.empty() ? 0 : static_cast<std::size_t>(std::ranges::count(list, ',')) + 1;
  };
  const std::string_view usage = spec.usage;
  try {
    check_arity(name, given, count_in(usage.substr(0, usage.find('['))),
                usage.contains("...") ? kAnyNumber : count_in(usage));
  } catch (const ScriptError& error) {
    fail(kArityError, error.message() + text(" Usage: {} {}.", "用法：{} {}。", name, usage));
  }
}

}  // namespace regionlab::shell
