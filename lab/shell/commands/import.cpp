// import_csv: HBase's ImportTsv and completebulkload as one command.
#include <algorithm>

#include "base/strings.h"
#include "lab/shell/arguments.h"
#include "lab/shell/command_table.h"
#include "lab/shell/csv_import.h"

namespace regionlab::shell {
namespace {

const std::vector<std::string> kOptionNames{"COLUMNS",  "KEY",      "FAMILY",    "TIMESTAMP",      "DATE_ORDER",
                                            "HEADER",   "ENCODING", "SEPARATOR", "SKIP_BAD_LINES", "SKIP_EMPTY_COLUMNS",
                                            "BULK_LOAD"};

// ImportTsv's own name serves too: SKIP_BAD_LINES is also 'importtsv.skip.bad.lines'.
std::optional<Value> take_either(Options& options, std::string_view name) {
  std::string property = "importtsv." + to_lower(name);
  std::ranges::replace(property, '_', '.');
  return options.take(options.has(property) ? property : name);
}

void read_columns(Heap& heap, const Value& columns, ImportOptions& import) {
  if (const auto* hash = heap.find<Hash>(columns)) {
    for (const auto& [left, right] : hash->entries())
      import.by_heading.emplace_back(to_text(heap, left), to_text(heap, right));
    return;
  }
  for (const Value& item : flatten(heap, {columns})) {
    const std::string listed = to_text(heap, item);
    for (const std::string_view target : split(listed, ',')) import.targets.emplace_back(trim(target));
  }
}

ImportOptions read_options(const Command& command) {
  Heap& heap = command.heap();
  Options options(heap, command.argument(2));
  const auto flag = [&](std::string_view name) {
    return take_either(options, name).transform([&](const Value& value) { return loose_boolean(heap, value); });
  };
  ImportOptions import{.timestamp = command.context().clock(), .seed = command.context().random().next()};
  if (const auto columns = take_either(options, "COLUMNS")) read_columns(heap, *columns, import);
  import.key_pattern = options.take_string("KEY");
  // Nobody means a constant key, which would write the whole file to one row.
  if (import.key_pattern && !import.key_pattern->contains('{')) import.key_pattern = '{' + *import.key_pattern + '}';
  import.family = options.take_string("FAMILY");
  if (const auto time = take_either(options, "TIMESTAMP")) {
    if (heap.find<String>(*time) != nullptr && !parse_integer(to_text(heap, *time))) {
      import.time_column = to_text(heap, *time);
    } else {
      import.timestamp = loose_integer(heap, *time);
    }
  }
  import.date_order = options.take_string("DATE_ORDER").transform(parse_date_order);
  import.format.has_header = flag("HEADER");
  import.format.encoding = options.take_string("ENCODING").value_or("");
  if (const auto given = take_either(options, "SEPARATOR"))
    import.format.separator = parse_separator(to_text(heap, *given));
  import.format.skips_bad_lines = flag("SKIP_BAD_LINES").value_or(true);
  import.skips_empty_values = flag("SKIP_EMPTY_COLUMNS").value_or(false);
  import.bulk_load = flag("BULK_LOAD").value_or(options.take("importtsv.bulk.output").has_value());
  // Other commands only warn, as HBase's do, but an import that ignored an option would have to be undone.
  for (const auto& [name, value] : options.left_over()) {
    bad_argument(
        text("import_csv has no option {}.", "import_csv 没有选项 {}。", excerpt(name)) + suggest(name, kOptionNames),
        name);
  }
  return import;
}

const std::string& contents_of(const Command& command, const std::string& name) {
  const std::vector<Attachment>& files = command.tools().files;
  const auto file = std::ranges::find(files, name, &Attachment::name);
  if (file != files.end() && file->contents != nullptr) return *file->contents;
  if (file != files.end() && !file->problem.empty()) fail("IOError", file->problem, name);
  fail("IOError",
       text("'{}' was not read. Files are read before a script runs, so write the name in the call itself, as a plain "
            "text in quotes.",
            "没有读取 '{}'。文件在脚本运行之前读取，所以文件名必须以带引号的普通文本直接写在调用里。", excerpt(name)));
}

std::shared_ptr<const CsvImport> prepare(const Command& command, const TableDescriptor& table) {
  try {
    ImportOptions options = read_options(command);
    const std::string& name = command.string(1);
    return std::make_shared<const CsvImport>(contents_of(command, name), name, table, std::move(options));
  } catch (const ScriptError&) {
    throw;
  } catch (const InputError& error) {
    bad_argument(error.message());
  }
}

// True once it has been acknowledged.
bool send_batch(Command& command) {
  const CommandState& state = command.state();
  std::vector<Row> rows = command.has_asked() ? std::vector<Row>() : state.import->batch_from(state.rows);
  if (state.import->is_bulk_load()) return command.bulk_load(command.table(), std::move(rows)) != nullptr;
  std::vector<Mutation> puts;
  puts.reserve(rows.size());
  for (Row& row : rows) puts.push_back({.row = std::move(row.key), .cells = std::move(row.cells)});
  return command.batch(command.table(), std::move(puts)) != nullptr;
}

Value import_csv(Command& command) {
  const auto* table = command.ask_master<TableStatus>(DescribeTable{command.table()});
  if (table == nullptr) return {};
  if (table->state != TableState::enabled) command.fail_with({Exception::table_not_enabled, command.table()});
  CommandState& state = command.state();
  if (state.import == nullptr) state.import = prepare(command, table->descriptor);
  try {
    for (; state.rows < state.import->rows(); state.rows = state.import->end_of_batch(state.rows)) {
      if (!send_batch(command)) return {};
      command.forget_answers(1);
    }
  } catch (const ScriptError& error) {
    fail(error.problem().type, error.message() + text("\nAt least {} of {} row(s) had been imported by then.",
                                                      "\n此前已导入至少 {} 行（共 {} 行）。", format_count(state.rows),
                                                      format_count(state.import->rows())));
  }
  for (const Text& warning : state.import->warnings()) command.warn(warning);
  command.say(state.import->summary());
  return {};
}

constexpr CommandSpec kImportCommands[] = {
    {"import_csv",
     "TABLE, FILE[, OPTIONS]",
     import_csv,
     {"(regionlab only) Loads a CSV or TSV file, as HBase's ImportTsv does. By default the first column is the row "
      "key, and the others go to FAMILY under their headings. COLUMNS maps them by position or by heading to "
      "'family:qualifier', HBASE_ROW_KEY or HBASE_TS_KEY. KEY makes the row key from a pattern. TIMESTAMP is a "
      "number, or a column of times. BULK_LOAD => true writes HFiles in place of puts. Bad lines are skipped and "
      "counted, unless SKIP_BAD_LINES => false. Also: HEADER, SEPARATOR, ENCODING, DATE_ORDER, SKIP_EMPTY_COLUMNS.",
      "（regionlab 独有）像 HBase 的 ImportTsv 那样导入 CSV 或 TSV 文件。默认第一列是行键，其余各列以表头为列名写入 "
      "FAMILY 列族。COLUMNS 按位置或表头把各列映射为 '列族:列名'、HBASE_ROW_KEY 或 HBASE_TS_KEY。KEY "
      "用模式生成行键。TIMESTAMP 是一个数字，或时间所在的列。BULK_LOAD => true 表示直接生成 HFile，不走 Put。"
      "有错的行会被跳过并计数，除非 SKIP_BAD_LINES => false。其他选项：HEADER、SEPARATOR、ENCODING、DATE_ORDER、"
      "SKIP_EMPTY_COLUMNS。"},
     "import_csv 't', 'orders.csv'\n"
     "import_csv 't', 'orders.csv', {COLUMNS => 'HBASE_ROW_KEY,cf:user,cf:created', BULK_LOAD => true}\n"
     "import_csv 't', 'orders.csv', {COLUMNS => {'id' => HBASE_ROW_KEY, 'user' => 'cf:u'}}\n"
     "import_csv 't', 'orders.csv', {KEY => '{user}_{invert(now)}_{id}', TIMESTAMP => 'created'}"},
};

}  // namespace

std::span<const CommandSpec> import_commands() { return kImportCommands; }

}  // namespace regionlab::shell
