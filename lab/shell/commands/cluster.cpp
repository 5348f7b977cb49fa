// The commands that look at the whole cluster and steer its housekeeping.
#include <fmt/format.h>

#include <map>

#include "base/calendar.h"
#include "lab/shell/arguments.h"
#include "lab/shell/command_table.h"

namespace regionlab::shell {
namespace {

Value say_boolean(Command& command, bool value, const std::string& prefix = "") {
  command.say(prefix + (value ? "true" : "false"));
  return value;
}

std::string process_line(const ServerName& server) {
  return fmt::format("{} {}", address_of(server), server.start_code);
}

std::string load_line(std::span<const RegionLoad> regions) {
  RegionLoad sum;
  for (const RegionLoad& load : regions) {
    sum.store_files += load.store_files;
    sum.store_file_size += load.store_file_size;
    sum.memstore_size += load.memstore_size;
    sum.read_requests += load.read_requests;
    sum.write_requests += load.write_requests;
  }
  return fmt::format(
      "numberOfStorefiles={}, storefileSizeMB={}, memstoreSizeMB={}, readRequestsCount={}, writeRequestsCount={}",
      sum.store_files, sum.store_file_size / kMegabyte, sum.memstore_size / kMegabyte, sum.read_requests,
      sum.write_requests);
}

void say_servers(Command& command, const ClusterStatus& status, bool with_regions) {
  std::map<RegionId, const RegionInfo*> regions;
  for (const RegionInfo& region : status.regions) regions[region.id] = &region;
  command.say("active master:  " + process_line(status.active_master));
  command.say(fmt::format("{} backup masters", status.backup_masters.size()));
  for (const ServerName& master : status.backup_masters) command.say("    " + process_line(master));
  command.say(fmt::format("{} live servers", status.servers.size()));
  for (const ServerReport& report : status.servers) {
    command.say("    " + process_line(report.server));
    command.say(fmt::format("        numberOfOnlineRegions={}, {}", report.regions.size(), load_line(report.regions)));
    for (const RegionLoad& load : report.regions) {
      if (!with_regions || !regions.contains(load.region)) continue;
      command.say(fmt::format("        \"{}\"\n            {}, completeSequenceId={}, dataLocality={:.1f}",
                              to_string_binary(regions[load.region]->name()), load_line({&load, 1}),
                              load.flushed_sequence, load.locality));
    }
  }
  command.say(fmt::format("{} dead servers", status.dead_servers.size()));
  for (const ServerName& server : status.dead_servers) command.say("    " + name_of(server));
}

Value status(Command& command) {
  const std::string form = command.optional_string(0).value_or("summary");
  choose(form, "FORM", {"summary", "simple", "detailed"});
  const auto* status = command.ask_master<ClusterStatus>(GetClusterStatus{});
  if (status == nullptr) return {};
  std::size_t regions = 0;
  for (const ServerReport& report : status->servers) regions += report.regions.size();
  if (form == "summary") {
    const double average =
        status->servers.empty() ? 0 : static_cast<double>(regions) / static_cast<double>(status->servers.size());
    command.say(fmt::format("1 active master, {} backup masters, {} servers, {} dead, {:.4f} average load",
                            status->backup_masters.size(), status->servers.size(), status->dead_servers.size(),
                            average));
    return {};
  }
  if (form == "detailed") {
    command.say(fmt::format("{} regionsInTransition", status->in_transition.size()));
    for (const RegionInfo& region : status->in_transition) command.say("    " + to_string_binary(region.name()));
  }
  say_servers(command, *status, form == "detailed");
  if (form == "simple") command.say(fmt::format("Aggregate regions: {}", regions));
  return {};
}

Value list_from_status(Command& command) {
  const auto* status = command.ask_master<ClusterStatus>(GetClusterStatus{});
  if (status == nullptr) return {};
  std::vector<std::string> names;
  if (command.name() == "rit") {
    for (const RegionInfo& region : status->in_transition) names.push_back(to_string_binary(region.name()));
  } else if (command.name() == "list_deadservers") {
    for (const ServerName& server : status->dead_servers) names.push_back(name_of(server));
  } else {
    for (const ServerReport& report : status->servers) names.push_back(name_of(report.server));
  }
  if (command.name() != "rit") command.say("SERVERNAME");
  for (const std::string& name : names) command.say(name);
  command.say_footer(names.size());
  return command.heap().make_strings(names);
}

Value list_procedures(Command& command) {
  const auto* list = command.ask_master<ProcedureList>(ListProcedures{});
  if (list == nullptr) return {};
  command.say(" PID Parent Name State Submitted Parameters");
  for (const ProcedureSummary& one : list->procedures) {
    command.say(fmt::format(" {} {} {} {} {} {}", one.id, one.parent == 0 ? "-" : std::to_string(one.parent), one.name,
                            one.step, format_time(one.submitted, kRubyTimeFormat), one.subject));
  }
  command.say_footer(list->procedures.size());
  return {};
}

Value hbck(Command& command) {
  const auto* report = command.ask_master<HbckReport>(RunHbck{});
  if (report == nullptr) return {};
  command.say(
      text("Checked {} table(s) and {} region(s).", "检查了 {} 张表、{} 个 Region。", report->tables, report->regions));
  for (const Text& problem : report->problems) command.say(Text::verbatim("  ") + problem);
  command.say(fmt::format("{} inconsistencies detected.\nStatus: {}", report->problems.size(),
                          report->problems.empty() ? "OK" : "INCONSISTENT"));
  return report->problems.empty();
}

// Serves every NAME_switch and NAME_enabled of the master.
Value master_switch(Command& command) {
  const std::string_view name = command.name();
  SetSwitch request;
  if (name.starts_with("catalogjanitor")) request.which = MasterSwitch::janitor;
  if (name.starts_with("cleaner")) request.which = MasterSwitch::cleaner;
  if (name.starts_with("splitormerge")) {
    request.which =
        choose(command.string(0), "TYPE", {"SPLIT", "MERGE"}) == 0 ? MasterSwitch::split : MasterSwitch::merge;
  }
  if (name.ends_with("switch")) request.on = loose_boolean(command.heap(), command.arguments().back());
  const auto* state = command.ask_master<SwitchState>(request);
  if (state == nullptr) return {};
  return say_boolean(command, state->was_on, name == "balance_switch" ? "Previous balancer state : " : "");
}

Value balancer(Command& command) {
  if (command.has(0)) choose(command.string(0), "balancer", {"force"});
  const auto* answer = command.ask_master<BalancerRan>(RunBalancer{command.has(0)});
  return answer == nullptr ? Value{} : say_boolean(command, answer->ran);
}

Value run_janitor(Command& command) {
  const auto* answer = command.ask_master<JanitorRan>(RunJanitor{});
  return answer == nullptr ? Value{} : Value(answer->regions_removed);
}

Value run_cleaner(Command& command) {
  command.ask_master(RunCleaner{});
  return {};
}

Value compaction_switch(Command& command) {
  const SwitchCompactions request{loose_boolean(command.heap(), command.argument(0))};
  std::vector<NodeId> servers;
  for (const Value& name : flatten(command.heap(), {command.arguments().begin() + 1, command.arguments().end()})) {
    servers.push_back(server_node(command, to_text(command.heap(), name)));
  }
  if (servers.empty()) {
    const auto* status = command.ask_master<ClusterStatus>(GetClusterStatus{});
    if (status == nullptr) return {};
    for (const ServerReport& report : status->servers) servers.push_back(report.server.node);
  }
  std::vector<const SwitchState*> states(servers.size());
  for (std::size_t i = 0; i < servers.size(); ++i) states[i] = command.ask_server<SwitchState>(servers[i], request);
  if (command.waiting()) return {};
  command.say_header("SERVER", "PREV_STATE");
  for (std::size_t i = 0; i < servers.size(); ++i)
    command.say_row(name_of(servers[i]), states[i]->was_on ? "true" : "false");
  command.say_footer(servers.size());
  return {};
}

Value wal_roll(Command& command) {
  command.ask_server(server_node(command, command.string(0)), RollWal{});
  return {};
}

constexpr Phrase kSwitchHelp{"Turns it on or off, and gives its previous state.", "打开或关闭它，并返回之前的状态。"};

constexpr CommandSpec kClusterCommands[] = {
    {"status",
     "[FORM]",
     status,
     {"Shows the masters and servers as the active master sees them: 'summary', 'simple' or 'detailed'.",
      "显示活动 Master 眼中的集群状态，有 'summary'、'simple'、'detailed' 三种详略。"},
     "status\nstatus 'detailed'"},
    {"list_liveservers list_deadservers rit",
     "",
     list_from_status,
     {"Lists the live servers, the dead ones, or the regions in transition.",
      "列出存活的服务器、已宕机的服务器，或处于迁移中（RIT）的 Region。"},
     "list_liveservers\nlist_deadservers\nrit"},
    {"list_procedures",
     "",
     list_procedures,
     {"Lists the master's unfinished procedures.", "列出 Master 尚未完成的 Procedure。"},
     "list_procedures"},
    {"hbck",
     "",
     hbck,
     {"(regionlab only) Looks for holes, overlaps, and regions that are stuck or on the wrong server.",
      "（regionlab 独有）检查 Region 是否有空洞、重叠、卡住或分配错误。"},
     "hbck"},
    {"balancer",
     "[FORCE]",
     balancer,
     {"Runs the balancer now, and tells whether it ran. 'force' runs it while regions are in transition.",
      "立即运行负载均衡，并显示是否真的运行了。加 'force' 则在有 Region 迁移时也运行。"},
     "balancer"},
    {"balance_switch catalogjanitor_switch cleaner_chore_switch", "ON", master_switch, kSwitchHelp,
     "balance_switch false\ncatalogjanitor_switch true\ncleaner_chore_switch true"},
    {"balancer_enabled catalogjanitor_enabled cleaner_chore_enabled",
     "",
     master_switch,
     {"Tells whether it is on.", "显示它是否开启。"},
     "balancer_enabled\ncatalogjanitor_enabled\ncleaner_chore_enabled"},
    {"splitormerge_switch",
     "TYPE, ON",
     master_switch,
     {"Allows or forbids 'SPLIT' or 'MERGE' in the whole cluster, and gives the previous state.",
      "在整个集群允许或禁止 'SPLIT' 或 'MERGE'，并返回之前的状态。"},
     "splitormerge_switch 'SPLIT', false"},
    {"splitormerge_enabled",
     "TYPE",
     master_switch,
     {"Tells whether 'SPLIT' or 'MERGE' is allowed.", "显示是否允许 'SPLIT' 或 'MERGE'。"},
     "splitormerge_enabled 'MERGE'"},
    {"compaction_switch",
     "ON[, SERVER...]",
     compaction_switch,
     {"Turns compactions on or off, on those servers or on all.", "在指定的（或所有）RegionServer 上打开或关闭合并。"},
     "compaction_switch false, 'rs1'"},
    {"catalogjanitor_run",
     "",
     run_janitor,
     {"Removes split and merged parents that nothing refers to any more.",
      "清理已经不再被引用的父 Region（分裂或合并留下的）。"},
     "catalogjanitor_run"},
    {"cleaner_chore_run",
     "",
     run_cleaner,
     {"Deletes old WALs and archived HFiles that are no longer needed.", "删除不再需要的旧 WAL 和已归档的 HFile。"},
     "cleaner_chore_run"},
    {"wal_roll hlog_roll",
     "SERVER",
     wal_roll,
     {"Makes a server start a new WAL file.", "让 RegionServer 滚动到新的 WAL 文件。"},
     "wal_roll 'rs1'"},
};

}  // namespace

std::span<const CommandSpec> cluster_commands() { return kClusterCommands; }

}  // namespace regionlab::shell
