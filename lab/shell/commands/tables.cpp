// The commands that make, change, list and remove tables.
#include <fmt/format.h>

#include <algorithm>

#include "engine/model/describe.h"
#include "lab/shell/command_table.h"
#include "lab/shell/commands/descriptors.h"

namespace regionlab::shell {
namespace {

// Nothing while it waits.
std::optional<TableState> existing_state(Command& command, const TableName& table) {
  const auto* answer = command.table_state(table);
  if (answer != nullptr && !answer->state) command.fail_with({Exception::table_not_found, table});
  return answer == nullptr ? std::nullopt : answer->state;
}

// HBase sorts by namespace first, and leaves out its own tables.
std::vector<TableStatus> matching_tables(const TableList& list, const Pattern& pattern) {
  std::vector<TableStatus> tables;
  for (const TableStatus& table : list.tables) {
    const TableName& name = table.descriptor.name;
    const bool matches =
        pattern.matches_whole(name) || (!name.contains(':') && pattern.matches_whole("default:" + name));
    if (matches && !is_system_table(name)) tables.push_back(table);
  }
  std::ranges::sort(tables, {}, [](const TableStatus& table) {
    return std::pair(namespace_of(table.descriptor.name), qualifier_of(table.descriptor.name));
  });
  return tables;
}

Value create(Command& command) {
  if (command.ask_master(read_new_table(command)) == nullptr) return {};
  command.say("Created table " + to_text(command.heap(), command.argument(0)));
  return table_object(command.heap(), command.table());
}

Value describe(Command& command) {
  const auto* status = command.ask_master<TableStatus>(DescribeTable{command.table()});
  if (status == nullptr) return {};
  const std::string name = to_text(command.heap(), command.argument(0));
  command.say(fmt::format("Table {} is {}", name, status->state == TableState::enabled ? "ENABLED" : "DISABLED"));
  command.say(name + attributes_to_string(status->descriptor) + "\nCOLUMN FAMILIES DESCRIPTION");
  for (const FamilyDescriptor& family : status->descriptor.families) command.say(to_string(family) + "\n");
  command.say_footer(status->descriptor.families.size());
  command.say("Quota is disabled");
  return {};
}

Value alter_status(Command& command) {
  const auto state = existing_state(command, command.table());
  const auto regions = state ? command.read_meta(meta::scan_of_table(command.table())) : std::nullopt;
  if (!regions) return {};
  // HBase counts split parents too, until the janitor removes them.
  const auto updated = std::ranges::count_if(*regions, [](const MetaEntry& entry) {
    return entry.state == RegionState::open || entry.state == RegionState::split;
  });
  command.say(state == TableState::enabled ? fmt::format("{}/{} regions updated.", updated, regions->size())
                                           : "All regions updated.");
  command.say("Done.");
  return {};
}

Value alter(Command& command) {
  const auto* status = command.ask_master<TableStatus>(DescribeTable{command.table()});
  if (status == nullptr || command.ask_master(ModifyTable{read_alterations(command, status->descriptor)}) == nullptr)
    return {};
  if (command.name() == "alter_async") return {};
  command.say("Updating all regions with the new schema...");
  return alter_status(command);
}

Value list(Command& command) {
  const Pattern pattern = command.name() == "list" ? name_pattern(command, 0) : Pattern(".*");
  const auto* all = command.ask_master<TableList>(ListTables{});
  if (all == nullptr) return {};
  command.say("TABLE");
  std::vector<std::string> names;
  for (const TableStatus& table : matching_tables(*all, pattern)) {
    if (command.name() != "list" && (table.state == TableState::enabled) != command.name().contains("enabled"))
      continue;
    command.say(names.emplace_back(table.descriptor.name));
  }
  command.say_footer(names.size());
  return command.heap().make_strings(names);
}

Value exists(Command& command) {
  const auto* answer = command.table_state(command.table());
  if (answer == nullptr) return {};
  command.say(
      fmt::format("Table {} does {}exist", to_text(command.heap(), command.argument(0)), answer->state ? "" : "not "));
  return answer->state.has_value();
}

Value is_in_state(Command& command) {
  const auto state = existing_state(command, command.table());
  if (!state) return {};
  const bool is_so = state == (command.name() == "is_enabled" ? TableState::enabled : TableState::disabled);
  command.say(is_so ? "true" : "false");
  return is_so;
}

// The request that enables, disables or drops; nothing if the table is that way already.
std::optional<Message> change_of_state(std::string_view verb, const TableName& table, TableState state) {
  if (verb == "enable") return state == TableState::enabled ? std::nullopt : std::optional<Message>(EnableTable{table});
  if (verb == "disable")
    return state == TableState::disabled ? std::nullopt : std::optional<Message>(DisableTable{table});
  if (state == TableState::enabled) {
    bad_argument(
        text("Table {0} is enabled. Disable it first.", "表 {0} 处于启用状态，请先执行 disable '{0}'。", table));
  }
  return DeleteTable{table};
}

Value change_state(Command& command) {
  const auto state = existing_state(command, command.table());
  const auto request = state ? change_of_state(command.name(), command.table(), *state) : std::nullopt;
  if (request) command.ask_master(*request);
  return {};
}

Value change_all(Command& command) {
  const std::string verb(command.name().substr(0, command.name().find('_')));
  const Pattern pattern = name_pattern(command, 0);
  const auto* all = command.ask_master<TableList>(ListTables{});
  if (all == nullptr) return {};
  const std::vector<TableStatus> tables = matching_tables(*all, pattern);
  if (tables.empty()) {
    command.say("No tables matched the regex " + pattern.source());
    return {};
  }
  for (const TableStatus& table : tables) command.say(table.descriptor.name);
  const char initial = verb == "enable" ? 'E' : 'D';
  const auto* answer =
      command.ask_user(fmt::format("\n{}{} the above {} tables (y/n)?", initial, verb.substr(1), tables.size()));
  if (answer == nullptr || !answer->agreed) return {};

  std::size_t changed = 0;
  std::string refused;
  for (const auto& [descriptor, state] : tables) {
    if (state == (verb == "disable" ? TableState::enabled : TableState::disabled)) {
      command.ask_master(*change_of_state(verb, descriptor.name, state));
      ++changed;
    } else {
      refused += (refused.empty() ? "" : ",") + descriptor.name;
    }
  }
  const std::string done = verb == "drop" ? "dropped" : verb + "d";
  command.say(fmt::format("{} tables successfully {}", changed, done));
  if (!refused.empty())
    command.say(fmt::format("{} tables not {} due to an exception: {}", tables.size() - changed, done, refused));
  return {};
}

Value truncate(Command& command) {
  const TableName table = command.table();
  command.say("Truncating '" + to_text(command.heap(), command.argument(0)) + "' table (it may take a while):");
  const auto state = existing_state(command, table);
  if (!state) return {};
  if (state == TableState::enabled) {
    command.say("Disabling table...");
    if (command.ask_master(DisableTable{table}) == nullptr) return {};
  }
  command.say("Truncating table...");
  command.ask_master(TruncateTable{table, command.name() == "truncate_preserve"});
  return {};
}

Value clone_table_schema(Command& command) {
  const auto* source = command.ask_master<TableStatus>(DescribeTable{command.table()});
  const auto* list = source != nullptr ? command.regions(command.table()) : nullptr;
  if (list == nullptr) return {};
  CreateTable request{source->descriptor};
  request.table.name = command.table(1);
  if (!command.has(2) || loose_boolean(command.heap(), command.argument(2))) {
    for (const MetaEntry& entry : std::span(list->regions).subspan(1))
      request.split_keys.push_back(entry.region.start_key);
  }
  command.ask_master(std::move(request));
  return {};
}

constexpr CommandSpec kTableCommands[] = {
    {"create",
     "NEW_TABLE[, FAMILY..., OPTIONS]",
     create,
     {"Makes a table. A family is a name, or a hash of NAME and any of VERSIONS, MIN_VERSIONS, TTL (seconds), "
      "KEEP_DELETED_CELLS, BLOOMFILTER, COMPRESSION, DATA_BLOCK_ENCODING, BLOCKSIZE, BLOCKCACHE, IN_MEMORY and "
      "CONFIGURATION. A hash without NAME is about the table: SPLITS, or NUMREGIONS with SPLITALGO; DURABILITY, "
      "MAX_FILESIZE, MEMSTORE_FLUSHSIZE, READONLY, SPLIT_POLICY, CONFIGURATION and METADATA.",
      "建表。列族可以只写名字，也可以写成哈希：NAME 加上 VERSIONS、MIN_VERSIONS、TTL（秒）、KEEP_DELETED_CELLS、"
      "BLOOMFILTER、COMPRESSION、DATA_BLOCK_ENCODING、BLOCKSIZE、BLOCKCACHE、IN_MEMORY、CONFIGURATION。不含 NAME "
      "的哈希设置整张表：SPLITS，或 NUMREGIONS 加 SPLITALGO；DURABILITY、MAX_FILESIZE、MEMSTORE_FLUSHSIZE、READONLY、"
      "SPLIT_POLICY、CONFIGURATION、METADATA。"},
     "create 'books', 'info', 'loans'\ncreate 'prices', {NAME => 'p', VERSIONS => 3}, SPLITS => ['g', 'p']\n"
     "create 'events', 'cf', {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit'}"},
    {"describe desc",
     "TABLE",
     describe,
     {"Shows whether a table is enabled, and its attributes and families.", "显示表是否启用，以及它的属性和列族。"},
     "describe 't'"},
    {"alter alter_async",
     "TABLE, CHANGE[, CHANGE...]",
     alter,
     {"Adds, changes or deletes families, and sets or unsets attributes. It takes the options of create. The regions "
      "reopen.",
      "增加、修改或删除列族，设置或取消表的属性，选项同 create。各 Region 会重新打开。"},
     "alter 't', {NAME => 'cf', VERSIONS => 5}, 'extra'\n"
     "alter 't', 'delete' => 'extra'\n"
     "alter 't', MAX_FILESIZE => '1GB'\n"
     "alter 't', METHOD => 'table_att_unset', NAME => 'MAX_FILESIZE'"},
    {"alter_status",
     "TABLE",
     alter_status,
     {"Tells how many regions have the present schema.", "显示有多少 Region 已经用上当前的表结构。"},
     "alter_status 't'"},
    {"list list_enabled_tables list_disabled_tables",
     "[REGEX]",
     list,
     {"Lists the tables, or those whose whole name matches.", "列出所有表，或名字与正则表达式完全匹配的表。"},
     "list\nlist 'shop:.*'"},
    {"exists", "TABLE", exists, {"Tells whether a table exists.", "判断表是否存在。"}, "exists 't'"},
    {"is_enabled is_disabled",
     "TABLE",
     is_in_state,
     {"Tells whether a table is in that state.", "判断表是否处于该状态。"},
     "is_enabled 't'\nis_disabled 't'"},
    {"disable enable drop",
     "TABLE",
     change_state,
     {"disable flushes and closes a table's regions, enable opens them again, and drop removes a disabled table for "
      "good.",
      "disable 刷写并关闭表的所有 Region，enable 重新打开它们，drop 永久删除一张已禁用的表。"},
     "disable 't'\nenable 't'\ndisable 't'; drop 't'"},
    {"disable_all enable_all drop_all",
     "REGEX",
     change_all,
     {"Does so for every table whose name matches. It asks first; in a script, put y on the next line.",
      "对名字匹配的每张表执行该操作。执行前会询问；在脚本里，请在下一行写 y。"},
     "disable_all 't.*'\ny\nenable_all 't.*'\ny\ndrop_all 'old_.*'"},
    {"truncate truncate_preserve",
     "TABLE",
     truncate,
     {"Empties a table. truncate leaves one region; truncate_preserve keeps the split points.",
      "清空表。truncate 之后只剩一个 Region；truncate_preserve 保留分区点。"},
     "truncate_preserve 't'\ntruncate 't'"},
    {"clone_table_schema",
     "TABLE, NEW_TABLE[, KEEP_SPLITS]",
     clone_table_schema,
     {"Makes an empty table with the same families and split points.", "建一张列族和分区点都相同的空表。"},
     "clone_table_schema 't', 't2'"},
    {"get_table",
     "NAME",
     [](Command& command) { return table_object(command.heap(), command.table()); },
     {"Gives an object that has the table's commands as its methods.", "返回表对象，与这张表有关的命令都是它的方法。"},
     "table = get_table 't'\ntable.put 'r1', 'cf:a', 'v'\ntable.scan"},
};

}  // namespace

std::span<const CommandSpec> table_commands() { return kTableCommands; }

}  // namespace regionlab::shell
