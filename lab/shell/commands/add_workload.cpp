#include "lab/shell/commands/add_workload.h"

#include <algorithm>

#include "base/strings.h"
#include "lab/scenario/read_workload.h"
#include "lab/scenario/scenario.h"
#include "lab/shell/arguments.h"

namespace regionlab::shell {
namespace {

using Document = regionlab::Node;  // the shell has a Node of its own

constexpr int kMaxDepth = 5;
constexpr std::string_view kOrigin = "add_workload";

Document node_of(Heap& heap, std::string key, const Value& value, int depth) {
  if (depth > kMaxDepth) bad_argument(text("the options are nested too deeply.", "选项的嵌套层数过多。"));
  Document node{.key = std::move(key), .origin = std::string(kOrigin)};
  if (const Hash* hash = heap.find<Hash>(value)) {
    node.kind = Document::Kind::map;
    for (const auto& [name, item] : hash->entries()) {
      const std::string word = to_text(heap, name);
      node.items.push_back(node_of(heap, depth == 0 ? to_lower(word) : word, item, depth + 1));
    }
  } else if (const Array* array = heap.find<Array>(value)) {
    node.kind = Document::Kind::list;
    for (const Value& item : array->items) node.items.push_back(node_of(heap, node.key, item, depth + 1));
  } else if (!is_nil(value)) {
    node.kind = Document::Kind::scalar;
    node.scalar = to_text(heap, value);
    node.quoted = heap.find<String>(value) != nullptr;
  }
  return node;
}

std::shared_ptr<const WorkloadSpec> read_spec(Command& command) {
  expect_hash(command.heap(), command.argument(1));
  Document workload = node_of(command.heap(), "workloads", command.argument(1), 0);
  workload.items.push_back(node_of(command.heap(), "name", command.argument(0), 1));
  for (const std::string_view key : {"data", "during", "preload"}) {
    if (workload.find(key) != nullptr)
      bad_argument(text("only a scenario's own workloads can have `{}`.", "只有场景自带的负载才能使用 `{}`。", key));
  }
  if (workload.find("table") == nullptr)
    bad_argument(text("name a table, as in {{table: 't'}}.", "请指定表，如 {{table: 't'}}。"));
  try {
    std::vector<Text> notes;
    const Document list{.kind = Document::Kind::list, .key = "workloads", .items = {std::move(workload)}};
    ScenarioSource no_files{.sealed = true};
    return read_workloads(list, no_files, command.context().settings(), notes).front();
  } catch (const InputError& error) {
    bad_argument(error.message());
  }
}

}  // namespace

Value add_workload(Command& command) {
  intervention::AddWorkload add{read_spec(command)};
  if (add.spec->borrows_rows) {
    bad_argument(
        text("it would have no rows to read. Add `put` to its mix.", "它没有可读的行，请在 mix 中加上 `put`。"));
  }
  for (const PutSpec& put : add.spec->puts) {
    const auto* status = command.ask_master<TableStatus>(DescribeTable{put.table});
    if (status == nullptr) return {};
    for (const ColumnSpec& column : put.columns) {
      if (!column.family.empty() && status->descriptor.family(column.family) == nullptr)
        bad_argument(text("the table '{}' has no family '{}'.", "表 '{}' 没有列族 '{}'。", put.table, column.family));
    }
    add.first_families.push_back(status->descriptor.families.front().name);
  }
  const std::string name = add.spec->name;
  if (command.intervene(std::move(add)) != nullptr) command.say(text("Started {}", "已启动 {}", name));
  return {};
}

}  // namespace regionlab::shell
