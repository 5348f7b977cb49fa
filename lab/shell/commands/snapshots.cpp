// The commands for snapshots.
#include <fmt/format.h>

#include "base/calendar.h"
#include "lab/shell/arguments.h"
#include "lab/shell/command_table.h"

namespace regionlab::shell {
namespace {

Value snapshot(Command& command) {
  Options options(command.heap(), command.argument(2));
  const bool skips_flush = options.take_boolean("SKIP_FLUSH").value_or(false);
  options.warn_of_left_overs(command);
  command.ask_master(TakeSnapshot{command.string(1), command.table(), !skips_flush});
  return {};
}

Value use_snapshot(Command& command) {
  const std::string& name = command.string(0);
  if (command.name() == "clone_snapshot") command.ask_master(CloneSnapshot{name, command.table(1)});
  if (command.name() == "restore_snapshot") command.ask_master(RestoreSnapshot{name});
  if (command.name() == "delete_snapshot") command.ask_master(DeleteSnapshot{name});
  return {};
}

// Prints those that the patterns among the arguments pick, and gives their names; nothing while it waits.
std::optional<std::vector<std::string>> say_matching(Command& command) {
  const bool by_table = command.name().contains("table");
  const Pattern tables = by_table ? name_pattern(command, 0) : Pattern(".*");
  const Pattern snapshots = name_pattern(command, by_table ? 1 : 0);
  const auto* list = command.ask_master<SnapshotList>(ListSnapshots{});
  if (list == nullptr) return std::nullopt;
  command.say_header("SNAPSHOT", "TABLE + CREATION TIME");
  std::vector<std::string> names;
  for (const SnapshotSummary& one : list->snapshots) {
    if (!tables.matches_whole(one.table) || !snapshots.matches_whole(one.name)) continue;
    command.say_row(names.emplace_back(one.name), one.table + " (" + format_time(one.created, kRubyTimeFormat) + ")");
  }
  return names;
}

Value list_snapshots(Command& command) {
  const auto names = say_matching(command);
  if (!names) return {};
  command.say_footer(names->size());
  return command.heap().make_strings(*names);
}

Value delete_matching(Command& command) {
  const auto names = say_matching(command);
  if (!names) return {};
  if (names->empty()) {
    command.say("No snapshots matched the regex " + to_text(command.heap(), command.arguments().back()));
    return {};
  }
  const auto* answer = command.ask_user(fmt::format("\nDelete the above {} snapshots (y/n)?", names->size()));
  if (answer == nullptr || !answer->agreed) return {};
  for (const std::string& name : *names) command.ask_master(DeleteSnapshot{name});
  command.say(fmt::format("{} snapshots successfully deleted.", names->size()));
  return {};
}

constexpr CommandSpec kSnapshotCommands[] = {
    {"snapshot",
     "TABLE, SNAPSHOT[, OPTIONS]",
     snapshot,
     {"Flushes a table and records which HFiles it has; no data is copied. With SKIP_FLUSH it misses what is only in "
      "memory.",
      "先刷写，再记下表当前有哪些 HFile，不复制数据。加 SKIP_FLUSH 则不包含还在内存里的数据。"},
     "snapshot 't', 'tuesday'\nsnapshot 't', 'quick', {SKIP_FLUSH => true}"},
    {"list_snapshots", "[REGEX]", list_snapshots, {"Lists the snapshots.", "列出快照。"}, "list_snapshots"},
    {"list_table_snapshots",
     "REGEX_OF_TABLES[, REGEX]",
     list_snapshots,
     {"Lists the snapshots of some tables.", "列出某些表的快照。"},
     "list_table_snapshots 't'"},
    {"clone_snapshot",
     "SNAPSHOT, NEW_TABLE",
     use_snapshot,
     {"Makes a new table that shares the snapshot's files.", "用快照建一张新表，新表与快照共用文件。"},
     "clone_snapshot 'monday', 'copy'"},
    {"restore_snapshot",
     "SNAPSHOT",
     use_snapshot,
     {"Rolls a disabled table's data and schema back to the snapshot.", "把已禁用的表的数据和结构回滚到快照时的状态。"},
     "disable 't'; restore_snapshot 'monday'; enable 't'"},
    {"delete_snapshot", "SNAPSHOT", use_snapshot, {"Removes a snapshot.", "删除快照。"}, "delete_snapshot 'monday'"},
    {"delete_all_snapshot",
     "REGEX",
     delete_matching,
     {"Removes the snapshots that match, after asking.", "删除名字匹配的快照，执行前会询问。"},
     "delete_all_snapshot 'mon.*'\ny"},
    {"delete_table_snapshots",
     "REGEX_OF_TABLES[, REGEX]",
     delete_matching,
     {"Removes the snapshots of some tables, after asking.", "删除某些表的快照，执行前会询问。"},
     "delete_table_snapshots 't'\ny"},
};

}  // namespace

std::span<const CommandSpec> snapshot_commands() { return kSnapshotCommands; }

}  // namespace regionlab::shell
