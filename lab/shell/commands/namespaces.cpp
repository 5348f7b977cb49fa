// The commands for namespaces.
#include <algorithm>

#include "lab/shell/arguments.h"
#include "lab/shell/command_table.h"

namespace regionlab::shell {
namespace {

// Null while it waits.
const Namespace* existing_namespace(Command& command) {
  const std::string& name = command.string(0);
  const auto* list = command.ask_master<NamespaceList>(ListNamespaces{});
  if (list == nullptr) return nullptr;
  const auto found = std::ranges::find(list->namespaces, name, &Namespace::name);
  if (found == list->namespaces.end()) command.fail_with({Exception::namespace_not_found, name});
  return &*found;
}

Value say_names(Command& command, std::string_view heading, std::vector<std::string> names) {
  std::ranges::sort(names);
  command.say(heading);
  for (const std::string& name : names) command.say(name);
  command.say_footer(names.size());
  return command.heap().make_strings(names);
}

Value create_namespace(Command& command) {
  Namespace space{command.string(0)};
  for (const Value& hash : command.arguments().subspan(1))
    space.properties.merge(Options(command.heap(), hash).to_properties());
  command.ask_master(CreateNamespace{std::move(space)});
  return {};
}

Value alter_namespace(Command& command) {
  const Namespace* before = existing_namespace(command);
  if (before == nullptr) return {};
  Namespace space = *before;
  for (const Value& change : command.arguments().subspan(1)) {
    Options options(command.heap(), change);
    if (choose(options.take_string("METHOD").value_or(""), "METHOD", {"set", "unset"}) == 0) {
      for (const auto& [key, value] : options.to_properties()) space.properties[key] = value;
    } else {
      space.properties.erase(options.take_string("NAME").value_or(""));
    }
  }
  command.ask_master(ModifyNamespace{std::move(space)});
  return {};
}

Value describe_namespace(Command& command) {
  const Namespace* space = existing_namespace(command);
  if (space == nullptr) return {};
  std::string description = "{NAME => '" + space->name + "'";
  for (const auto& [key, value] : space->properties)
    description.append(", ").append(key).append(" => '").append(value) += "'";
  command.say("DESCRIPTION\n" + description + "}\nQuota is disabled");
  return {};
}

Value list_namespace(Command& command) {
  const Pattern pattern = name_pattern(command, 0);
  const auto* list = command.ask_master<NamespaceList>(ListNamespaces{});
  if (list == nullptr) return {};
  std::vector<std::string> names;
  for (const Namespace& space : list->namespaces) {
    if (!pattern.search(space.name).empty()) names.push_back(space.name);
  }
  return say_names(command, "NAMESPACE", std::move(names));
}

Value list_namespace_tables(Command& command) {
  const Namespace* space = existing_namespace(command);
  const auto* list = space != nullptr ? command.ask_master<TableList>(ListTables{}) : nullptr;
  if (list == nullptr) return {};
  std::vector<std::string> names;
  for (const TableStatus& table : list->tables) {
    if (namespace_of(table.descriptor.name) == space->name) names.emplace_back(qualifier_of(table.descriptor.name));
  }
  return say_names(command, "TABLE", std::move(names));
}

Value drop_namespace(Command& command) {
  command.ask_master(DeleteNamespace{command.string(0)});
  return {};
}

constexpr CommandSpec kNamespaceCommands[] = {
    {"create_namespace",
     "NAMESPACE[, PROPERTIES...]",
     create_namespace,
     {"Makes a namespace. Its tables are named 'namespace:table'.", "创建命名空间。其中的表写作 '命名空间:表名'。"},
     "create_namespace 'shop'\ncreate 'shop:orders', 'cf'"},
    {"alter_namespace",
     "NAMESPACE, CHANGE[, CHANGE...]",
     alter_namespace,
     {"Sets or unsets a namespace's properties.", "设置或取消命名空间的属性。"},
     "alter_namespace 'ns', {METHOD => 'set', 'owner' => 'ops'}\nalter_namespace 'ns', {METHOD => 'unset', NAME => "
     "'owner'}"},
    {"describe_namespace",
     "NAMESPACE",
     describe_namespace,
     {"Shows a namespace's properties.", "显示命名空间的属性。"},
     "describe_namespace 'default'"},
    {"list_namespace", "[REGEX]", list_namespace, {"Lists the namespaces.", "列出命名空间。"}, "list_namespace"},
    {"list_namespace_tables",
     "NAMESPACE",
     list_namespace_tables,
     {"Lists a namespace's tables.", "列出命名空间里的表。"},
     "list_namespace_tables 'default'"},
    {"drop_namespace",
     "NAMESPACE",
     drop_namespace,
     {"Removes a namespace that has no tables.", "删除一个没有表的命名空间。"},
     "drop_namespace 'ns'"},
};

}  // namespace

std::span<const CommandSpec> namespace_commands() { return kNamespaceCommands; }

}  // namespace regionlab::shell
