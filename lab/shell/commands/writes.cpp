// The commands that change rows.
#include <algorithm>

#include "lab/shell/command_table.h"
#include "lab/shell/commands/descriptors.h"

namespace regionlab::shell {
namespace {

bool is_hash(const Command& command, std::size_t index) {
  return command.heap().find<Hash>(command.argument(index)) != nullptr;
}

// HBase's commands end with an optional number and an optional hash, either of which can stand at `index`.
Value number_at(const Command& command, std::size_t index) {
  return is_hash(command, index) ? Value{} : command.argument(index);
}
Options options_from(const Command& command, std::size_t index) {
  return {command.heap(), command.argument(is_hash(command, index) ? index : index + 1)};
}

Timestamp time_or_now(Heap& heap, const Value& value) {
  return is_nil(value) ? kLatestTimestamp : timestamp(heap, value);
}

Cell cell_of(Heap& heap, const Value& column, Bytes value, const Value& time = {}) {
  Column name = column_name(heap, column).column;
  return {std::move(name.family), std::move(name.qualifier).value_or(""), time_or_now(heap, time), CellType::put,
          std::move(value)};
}

// Only the lab's own commands take DURABILITY; HBase's put ignores it.
void apply_options(Command& command, Options options, bool takes_durability, std::span<Mutation> mutations) {
  const std::int64_t ttl_millis = options.take_integer("TTL").value_or(0);
  const auto durability =
      takes_durability ? options.take_string("DURABILITY").transform(read_durability) : std::nullopt;
  options.take("ATTRIBUTES");  // only coprocessors read them
  options.warn_of_left_overs(command);
  for (Mutation& mutation : mutations) {
    mutation.durability = durability.value_or(Durability::use_default);
    for (Cell& cell : mutation.cells) cell.ttl_millis = ttl_millis;
  }
}

const Result* write_cell(Command& command, MutationKind kind, Cell cell, Options options) {
  Mutation mutation{kind, row_key(command.heap(), command.argument(1))};
  mutation.cells.push_back(std::move(cell));
  apply_options(command, std::move(options), false, {&mutation, 1});
  return command.mutate(command.table(), std::move(mutation));
}

// For a command that only wants its one write to succeed. It saves building a large write a second time.
bool has_written(Command& command) { return command.has_asked() && command.mutate({}, {}) != nullptr; }

Value put(Command& command) {
  if (has_written(command)) return {};
  Heap& heap = command.heap();
  write_cell(command, MutationKind::put,
             cell_of(heap, command.argument(2), to_text(heap, command.argument(3)), number_at(command, 4)),
             options_from(command, 4));
  return {};
}

Value increment(Command& command) {
  const Value given = number_at(command, 3);
  const std::int64_t amount = is_nil(given) ? 1 : expect_integer(command.heap(), given);
  const Result* result =
      write_cell(command, MutationKind::increment, cell_of(command.heap(), command.argument(2), long_to_bytes(amount)),
                 options_from(command, 3));
  if (result == nullptr) return {};
  const std::int64_t counter = result->row.cells.empty() ? 0 : bytes_to_long(result->row.cells[0].value);
  command.say("COUNTER VALUE = " + std::to_string(counter));
  return {};
}

Value append(Command& command) {
  Heap& heap = command.heap();
  const Result* result =
      write_cell(command, MutationKind::append, cell_of(heap, command.argument(2), to_text(heap, command.argument(3))),
                 options_from(command, 4));
  if (result != nullptr && !result->row.cells.empty())
    command.say("CURRENT VALUE = " + to_string_binary(result->row.cells[0].value));
  return {};
}

// No column means the whole row.
Mutation removal(Heap& heap, Bytes row, const Value& column, const Value& time, bool all_versions) {
  Mutation mutation{.kind = MutationKind::remove, .row = std::move(row), .row_timestamp = time_or_now(heap, time)};
  if (to_text(heap, column).empty()) return mutation;
  Cell& marker = mutation.cells.emplace_back(cell_of(heap, column, "", time));
  if (column_name(heap, column).column.qualifier) {
    marker.type = all_versions ? CellType::delete_column : CellType::delete_version;
  } else {
    marker.type = all_versions ? CellType::delete_family : CellType::delete_family_version;
  }
  return mutation;
}

Value remove_by_prefix(Command& command, const Mutation& removal_of_each) {
  Options options(command.heap(), command.argument(1));
  const auto prefix = options.take_string("ROWPREFIXFILTER");
  if (!prefix)
    bad_argument(
        text("give a row key, or {{ROWPREFIXFILTER => 'prefix'}}.", "请给出行键，或 {{ROWPREFIXFILTER => '前缀'}}。"));
  const Scan scan{.start_row = *prefix,
                  .stop_row = key_after_prefix(*prefix),
                  .caching = std::max<std::int64_t>(options.take_integer("CACHE").value_or(100), 1)};
  while (const auto* page = command.next_page(command.table(), scan)) {
    std::vector<Mutation> removals(page->rows.size(), removal_of_each);
    for (std::size_t i = 0; i < removals.size(); ++i) removals[i].row = page->rows[i].key;
    if (removals.empty() || command.batch(command.table(), std::move(removals)) == nullptr || page->finished) break;
    command.forget_answers(2);
  }
  return {};
}

Value remove(Command& command) {
  Mutation mutation =
      removal(command.heap(), "", command.argument(2), number_at(command, 3), command.name() == "deleteall");
  if (is_hash(command, 1)) return remove_by_prefix(command, mutation);
  mutation.row = row_key(command.heap(), command.argument(1));
  command.mutate(command.table(), std::move(mutation));
  return {};
}

Value put_row(Command& command) {
  if (has_written(command)) return {};
  Heap& heap = command.heap();
  Mutation mutation{.row = row_key(heap, command.argument(1))};
  for (const auto& [column, value] : expect_hash(heap, command.argument(2)).entries()) {
    mutation.cells.push_back(cell_of(heap, column, to_text(heap, value), number_at(command, 3)));
  }
  if (mutation.cells.empty()) bad_argument(text("No columns to insert.", "没有要写入的列。"));
  apply_options(command, options_from(command, 3), true, {&mutation, 1});
  command.mutate(command.table(), std::move(mutation));
  return {};
}

// None once they have been sent.
std::vector<Mutation> listed_puts(const Command& command) {
  Heap& heap = command.heap();
  std::vector<Mutation> puts;
  if (command.has_asked()) return puts;
  for (const Value& item : expect_array(heap, command.argument(1)).items) {
    const auto* parts = heap.find<Array>(item);
    if (parts == nullptr || parts->items.size() < 3 || parts->items.size() > 4) {
      wrong_type(heap, item, {"[row, column, value] and perhaps a timestamp", " [行键, 列, 值]（可再加时间戳）"});
    }
    const std::vector<Value>& put = parts->items;
    puts.push_back({.row = row_key(heap, put[0])});
    puts.back().cells.push_back(cell_of(heap, put[1], to_text(heap, put[2]), put.size() > 3 ? put[3] : Value{}));
  }
  return puts;
}

Value put_batch(Command& command) {
  std::vector<Mutation> puts = listed_puts(command);
  apply_options(command, {command.heap(), command.argument(2)}, true, puts);
  if (!puts.empty() || command.has_asked()) command.batch(command.table(), std::move(puts));
  return {};
}

Value bulk_load(Command& command) {
  std::vector<Row> rows;
  for (Mutation& put : listed_puts(command)) rows.push_back({std::move(put.row), std::move(put.cells)});
  if (const auto* loaded = command.bulk_load(command.table(), std::move(rows))) {
    command.say(
        text("Loaded {} cell(s) in {} file(s).", "已导入 {} 个单元格，共 {} 个文件。", loaded->cells, loaded->files));
  }
  return {};
}

Value check_and_mutate(Command& command) {
  Heap& heap = command.heap();
  Mutation mutation{.row = row_key(heap, command.argument(1))};
  if (command.name() == "check_and_put") {
    mutation.cells = {cell_of(heap, command.argument(4), to_text(heap, command.argument(5)))};
  } else {
    mutation = removal(heap, mutation.row, command.argument(4), {}, true);
  }
  const Cell checked = cell_of(heap, command.argument(2), to_text(heap, command.argument(3)));
  mutation.condition = {checked.family, checked.qualifier, CompareOperator::equal};
  if (command.has(3)) mutation.condition->value = checked.value;
  const Result* result = command.mutate(command.table(), std::move(mutation));
  if (result == nullptr) return {};
  command.say(result->applied ? "true" : "false");
  return result->applied;
}

constexpr CommandSpec kWriteCommands[] = {
    {"put",
     "TABLE, ROW, COLUMN, VALUE[, TIMESTAMP, OPTIONS]",
     put,
     {"Writes one cell. Keys and values are stored as text; in double quotes, \\xNN is one byte. The timestamp is the "
      "server's clock unless you give one. The option TTL is in milliseconds.",
      "写入一个单元格。行键和值按文本存储；双引号里的 \\xNN 表示一个字节。不给时间戳就用服务器的时钟。选项 TTL "
      "的单位是毫秒。"},
     "put 't', 'r1', 'cf:name', 'Ada'\nput 't', \"r\\x01\", 'cf:name', 'Bo', 1000\nput 't', 'r2', 'cf:code', 4711, "
     "{TTL => 60000}"},
    {"delete",
     "TABLE, ROW, COLUMN[, TIMESTAMP, OPTIONS]",
     remove,
     {"Hides one version of a column: the newest, or the one at that timestamp. An older version may then show again.",
      "删除一列的某一个版本：最新的，或该时间戳上的那个。更旧的版本可能因此重新出现。"},
     "delete 't', 'r1', 'cf:name'"},
    {"deleteall",
     "TABLE, ROW[, COLUMN, TIMESTAMP, OPTIONS]",
     remove,
     {"Hides every version of a row, family or column, up to now or to that timestamp. It writes a marker; the data "
      "goes at a later flush or major compaction.",
      "删除一行、一个列族或一列在当前（或该时间戳）之前的所有版本。它只写入删除标记；数据要等到刷写或 Major "
      "合并时才真正清除。"},
     "deleteall 't', 'r1'\ndeleteall 't', 'r1', 'cf:name'\ndeleteall 't', {ROWPREFIXFILTER => 'r'}"},
    {"incr",
     "TABLE, ROW, COLUMN[, AMOUNT, OPTIONS]",
     increment,
     {"Adds to a counter, atomically. A counter is eight bytes, so a number written with put is not one.",
      "原子地增加计数器。计数器是 8 个字节，所以用 put 写入的数字不是计数器。"},
     "incr 't', 'r1', 'cf:visits'\nincr 't', 'r1', 'cf:visits', 10"},
    {"append",
     "TABLE, ROW, COLUMN, VALUE[, OPTIONS]",
     append,
     {"Adds bytes to the end of a value, atomically.", "原子地在值的末尾追加内容。"},
     "append 't', 'r1', 'cf:log', ',opened'"},
    {"put_row",
     "TABLE, ROW, COLUMNS_AND_VALUES[, TIMESTAMP, OPTIONS]",
     put_row,
     {"(regionlab only) Writes several columns of a row in one atomic Put. Options: TTL and DURABILITY.",
      "（regionlab 独有）用一个 Put 原子地写入一行的多个列。选项：TTL、DURABILITY。"},
     "put_row 't', 'r1', {'cf:a' => 1, 'cf:b' => 2}, {DURABILITY => 'SKIP_WAL'}"},
    {"put_batch",
     "TABLE, PUTS[, OPTIONS]",
     put_batch,
     {"(regionlab only) Sends many puts in one call to each server. They are not atomic together. Options: TTL and "
      "DURABILITY.",
      "（regionlab 独有）批量写入，对每台服务器只发一次请求；整批不是原子的。选项：TTL、DURABILITY。"},
     "put_batch 't', (1..100).map { |n| [\"r#{n}\", 'cf:a', n] }"},
    {"check_and_put",
     "TABLE, ROW, CHECKED_COLUMN, EXPECTED, COLUMN, VALUE",
     check_and_mutate,
     {"(regionlab only) Puts only if a column of that row has the expected value, or for nil is absent. Gives true or "
      "false.",
      "（regionlab 独有）仅当该行某列等于期望值（nil 表示该列不存在）时才写入，返回 true 或 false。"},
     "check_and_put 't', 'seat7', 'cf:owner', nil, 'cf:owner', 'Ada'"},
    {"check_and_delete",
     "TABLE, ROW, CHECKED_COLUMN, EXPECTED[, COLUMN]",
     check_and_mutate,
     {"(regionlab only) Deletes a row or column only if a column of that row has the expected value.",
      "（regionlab 独有）仅当该行某列等于期望值时，才删除该行或某一列。"},
     "check_and_delete 't', 'seat7', 'cf:owner', 'Ada'"},
    {"bulk_load",
     "TABLE, PUTS",
     bulk_load,
     {"(regionlab only) Writes cells straight into HFiles and hands those to the regions, past the WAL and the "
      "MemStore.",
      "（regionlab 独有）把单元格直接写成 HFile 再交给各 Region，不经过 WAL 和 MemStore。"},
     "bulk_load 't', (1..100).map { |n| [\"r#{n}\", 'cf:a', n] }"},
};

}  // namespace

std::span<const CommandSpec> write_commands() { return kWriteCommands; }

}  // namespace regionlab::shell
