// The commands that read rows, and `explain`, which tells what such a read did with each file.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "engine/client/snapshot_scanner.h"
#include "engine/store/filter/filter_language.h"
#include "engine/store/filter/filter_objects.h"
#include "lab/shell/command_table.h"
#include "lab/shell/commands/read_options.h"

namespace regionlab::shell {
namespace {

Phrase verdict_on(FileUse use) {
  switch (use) {
    case FileUse::read: return {"read", "已读取"};
    case FileUse::read_after_bloom_maybe:
      return {"read: its Bloom filter said maybe", "已读取：布隆过滤器认为可能存在"};
    case FileUse::skipped_by_time_range: return {"skipped: outside the time range", "已跳过：不在时间范围内"};
    case FileUse::skipped_as_expired: return {"skipped: every cell is past its TTL", "已跳过：所有单元格都超过了 TTL"};
    case FileUse::skipped_by_key_range: return {"skipped: outside the key range", "已跳过：不在行键范围内"};
    case FileUse::skipped_by_bloom: return {"skipped: its Bloom filter said no", "已跳过：布隆过滤器判定不存在"};
    default: return {"skipped: newer data answered first (lazy seek)", "已跳过：更新的数据已经给出答案（延迟定位）"};
  }
}

void explain(Command& command, const ReadReport& report) {
  const FileVisit* previous = nullptr;
  for (const FileVisit& visit : report.visits) {
    if (previous == nullptr || previous->region_start != visit.region_start || previous->family != visit.family) {
      command.say(text("Region from '{}', family {}:", "起始行键为 '{}' 的 Region，列族 {}：",
                       to_string_binary(visit.region_start), to_string_binary(visit.family)));
    }
    previous = &visit;
    Text line =
        text("  {:<32}  {}", "  {:<32}  {}", visit.file.empty() ? "MemStore" : visit.file, verdict_on(visit.use));
    if (visit.file.empty()) {
      line = line + text("; {} cell(s)", "；{} 个单元格", visit.cells_read);
    } else if (visit.data_blocks > 0) {
      line =
          line + text("; {} block(s), {} from the cache; {} cell(s)", "；{} 个数据块，其中 {} 个来自缓存；{} 个单元格",
                      visit.data_blocks, visit.cache_hits, visit.cells_read);
    }
    command.say(line);
  }
  const ReadCost& cost = report.cost;
  command.say(text(
      "In all: {} row(s) and {} cell(s) looked at, {} file(s) read, {} data block(s), {} Bloom block(s); {} cache "
      "hit(s), {} miss(es).",
      "合计：查看了 {} 行、{} 个单元格，读取了 {} 个文件、{} 个数据块、{} 个布隆块；缓存命中 {} 次，未命中 {} 次。",
      cost.rows_read, cost.cells_read, cost.files_read, cost.data_blocks, cost.bloom_blocks, cost.cache_hits,
      cost.cache_misses));
}

// A scan that takes several calls reports on a file in each of them.
void add_to(ReadReport& total, const ReadReport& more) {
  total.cost += more.cost;
  for (const FileVisit& visit : more.visits) {
    auto same = total.visits.rbegin();
    while (same != total.visits.rend() && same->region_start == visit.region_start &&
           (same->family != visit.family || same->file != visit.file)) {
      ++same;
    }
    if (same == total.visits.rend() || same->region_start != visit.region_start) {
      total.visits.push_back(visit);
      continue;
    }
    same->use = std::min(same->use, visit.use);
    same->data_blocks += visit.data_blocks;
    same->cache_hits += visit.cache_hits;
    same->cells_read += visit.cells_read;
  }
}

Value get(Command& command) {
  const auto [scan, format] = read_get(command);
  const Result* result = command.get(command.table(), scan);
  if (result == nullptr) return {};
  command.say_header("COLUMN", "CELL");
  for (const Cell& cell : result->row.cells) {
    command.say_row(format.column(command.heap(), cell), format.contents(command.heap(), cell));
  }
  command.say_footer(result->row.cells.empty() ? 0 : 1);
  if (scan.explain) explain(command, result->report);
  return {};
}

const Result* get_cell(Command& command) {
  Column column = column_name(command.heap(), command.argument(2)).column;
  column.qualifier = column.qualifier.value_or("");
  Scan scan = Scan::of_row(row_key(command.heap(), command.argument(1)));
  scan.columns = {column};
  return command.get(command.table(), std::move(scan));
}

Value get_value(Command& command) {
  const Result* result = get_cell(command);
  return result == nullptr || result->row.cells.empty() ? Value{}
                                                        : command.heap().make_string(result->row.cells[0].value);
}

Value get_counter(Command& command) {
  const Result* result = get_cell(command);
  if (result == nullptr) return {};
  if (result->row.cells.empty()) {
    command.say("No counter found at specified coordinates");
    return {};
  }
  const Bytes& value = result->row.cells[0].value;
  if (value.size() != 8) {
    bad_argument(text("Wrong length: {}, expected 8. A counter is made by incr, not by put.",
                      "值的长度是 {} 字节，而计数器是 8 字节。计数器要用 incr 创建，不能用 put。", value.size()));
  }
  command.say("COUNTER VALUE = " + std::to_string(bytes_to_long(value)));
  return {};
}

// Hands each page to `use` as it comes. True once the scan has ended.
bool for_each_page(Command& command, const Scan& scan, const auto& use) {
  while (const auto* page = command.next_page(command.table(), scan)) {
    use(page->rows);
    command.state().rows += std::ssize(page->rows);
    add_to(command.state().report, page->report);
    if (page->finished) return true;
    command.forget_answers(1);
  }
  return false;
}

void say_metrics(Command& command, const std::vector<Value>& wanted) {
  const CommandState& state = command.state();
  const std::pair<std::string, std::int64_t> metrics[] = {
      {"BYTES_IN_RESULTS", state.result_bytes},
      {"ROWS_FILTERED", std::max<std::int64_t>(state.report.cost.rows_read - state.rows, 0)},
      {"ROWS_SCANNED", state.report.cost.rows_read},
      {"RPC_CALLS", command.calls_made()}};
  command.say("");
  command.say_header("METRIC", "VALUE");
  for (const auto& [name, value] : metrics) {
    const auto names_it = [&](const Value& one) { return to_text(command.heap(), one) == name; };
    if (wanted.empty() || std::ranges::any_of(wanted, names_it)) command.say_row(name, std::to_string(value));
  }
}

void say_rows(Command& command, const CellFormat& format, const std::vector<Row>& rows) {
  Heap& heap = command.heap();
  for (const Row& row : rows) {
    const std::string key = format.key(heap, row.key);
    for (const Cell& cell : row.cells)
      command.say_row(key, "column=" + format.column(heap, cell) + ", " + format.contents(heap, cell));
    command.state().result_bytes += data_size(row.key, row.cells);
  }
}

Value scan(Command& command) {
  Heap& heap = command.heap();
  Options options(heap, command.argument(1));
  const Read read = read_scan(command, options);
  const auto metrics = options.take("METRICS");
  const bool has_metrics = options.take_boolean("ALL_METRICS").value_or(false) || metrics;
  options.warn_of_left_overs(command);
  command.say_header("ROW", "COLUMN+CELL");
  if (!for_each_page(command, read.scan, [&](const auto& rows) { say_rows(command, read.format, rows); })) return {};
  command.say_footer(static_cast<std::size_t>(command.state().rows));
  if (has_metrics) say_metrics(command, items_of(heap, metrics.value_or(Value{})));
  if (read.scan.explain) explain(command, command.state().report);
  return {};
}

// It reads the files itself, so it waits for nothing.
Value scan_snapshot(Command& command) {
  Options options(command.heap(), command.argument(1));
  const Read read = read_scan(command, options);
  options.warn_of_left_overs(command);
  auto scanner = client::SnapshotScanner::open(command.context(), command.string(0), read.scan);
  if (!scanner) command.fail_with(scanner.error());
  command.say_header("ROW", "COLUMN+CELL");
  std::size_t rows = 0;
  for (bool finished = false; !finished;) {
    const auto page = scanner->next(command.context());
    if (!page) command.fail_with(page.error());
    say_rows(command, read.format, page->rows);
    rows += page->rows.size();
    finished = page->finished;
  }
  command.say_footer(rows);
  return {};
}

// One cell of each row is enough to count it.
store::FilterPtr with_first_key_only(const store::FilterPtr& filter) {
  auto first_key = store::new_object("FirstKeyOnlyFilter", {});
  const auto both =
      filter ? store::new_object("FilterList", std::array{store::JavaValue{filter}, *first_key}) : first_key;
  if (!both) bad_argument(both.error(), "FILTER");
  return std::get<store::FilterPtr>(both->value);
}

Value count(Command& command) {
  const auto* bare_interval = std::get_if<std::int64_t>(&command.arguments().back());
  Options options(command.heap(), bare_interval != nullptr ? Value{} : command.argument(1));
  const bool caches_blocks = options.has("CACHE_BLOCKS");
  Read read = read_scan(command, options);
  const std::int64_t interval = loose_integer(
      command.heap(), options.take("INTERVAL").value_or(bare_interval != nullptr ? *bare_interval : 1000));
  options.warn_of_left_overs(command);
  read.scan.filter = with_first_key_only(read.scan.filter);
  read.scan.cache_blocks = read.scan.cache_blocks && caches_blocks;
  if (read.scan.caching == 0) read.scan.caching = 10;
  const bool ended = for_each_page(command, read.scan, [&](const std::vector<Row>& rows) {
    std::int64_t counted = command.state().rows;
    for (const Row& row : rows) {
      if (interval <= 0 || ++counted % interval != 0) continue;
      command.say(fmt::format("Current count: {}, row: {}", counted, read.format.key(command.heap(), row.key)));
    }
  });
  if (!ended) return {};
  command.say_footer(static_cast<std::size_t>(command.state().rows));
  return command.state().rows;
}

Value show_filters(Command& command) {
  for (const std::string_view name : store::filter_names()) command.say(name);
  return {};
}

[[noreturn]] Value misplaced_explain(Command&) {
  bad_argument(text("explain goes before a get or a scan, as in explain get 't', 'r1'.",
                    "explain 要写在 get 或 scan 前面，如 explain get 't', 'r1'。"));
}

constexpr Phrase kExplainHelp{
    "(regionlab only) Before a get or a scan: runs it, then lists each HFile that it read or skipped, and why.",
    "（regionlab 独有）写在 get 或 scan 前面：照常执行，然后列出读取或跳过了哪些 HFile，以及原因。"};

constexpr CommandSpec kReadCommands[] = {
    {"get",
     "TABLE, ROW[, COLUMN..., OPTIONS]",
     get,
     {"Reads one row. Options: COLUMN, VERSIONS, TIMESTAMP, TIMERANGE, FILTER, FORMATTER and MAXLENGTH. A converter "
      "after a column, such as toString or toLong, changes how its value prints.",
      "读取一行。选项：COLUMN、VERSIONS、TIMESTAMP、TIMERANGE、FILTER、FORMATTER、MAXLENGTH。在列名后加转换器（如 "
      "toString、toLong）可以改变值的显示方式；要显示中文，请用 FORMATTER => 'toString'。"},
     "get 't', 'r1'\nget 't', 'r1', 'cf:name:toString'\nget 't', 'r1', {COLUMN => 'cf', VERSIONS => 3}"},
    {"scan",
     "TABLE[, OPTIONS]",
     scan,
     {"Reads rows in key order. It takes the options of get, and STARTROW (included), STOPROW (excluded), "
      "ROWPREFIXFILTER, LIMIT, REVERSED, RAW (also markers and what they hide), BATCH, CACHE, CACHE_BLOCKS, "
      "MAX_RESULT_SIZE and ALL_METRICS.",
      "按行键顺序读取多行。除 get 的选项外，还有 STARTROW（包含）、STOPROW（不包含）、ROWPREFIXFILTER、LIMIT、"
      "REVERSED、RAW（连删除标记和被删的数据一起显示）、BATCH、CACHE、CACHE_BLOCKS、MAX_RESULT_SIZE、ALL_METRICS。"},
     "scan 't', {STARTROW => 'r1', LIMIT => 10}\nscan 't', {RAW => true, VERSIONS => 10}\n"
     "scan 't', {FILTER => \"PrefixFilter('r') AND ValueFilter(=, 'substring:ad')\"}"},
    {"count",
     "TABLE[, OPTIONS]",
     count,
     {"Counts rows by scanning them. It takes the options of scan, and reports every INTERVAL rows.",
      "通过扫描统计行数，选项同 scan；每数 INTERVAL 行报告一次进度。"},
     "count 't'\ncount 't', {ROWPREFIXFILTER => 'r', INTERVAL => 100, CACHE => 1000}"},
    {"scan_snapshot",
     "SNAPSHOT[, OPTIONS]",
     scan_snapshot,
     {"(regionlab only) Scans a snapshot's files directly, with no region server, as TableSnapshotScanner does.",
      "（regionlab 独有）像 TableSnapshotScanner 那样直接扫描快照的文件，不经过 RegionServer。"},
     "scan_snapshot 'monday', {LIMIT => 10}"},
    {"get_counter",
     "TABLE, ROW, COLUMN",
     get_counter,
     {"Reads a counter made by incr.", "读取由 incr 创建的计数器。"},
     "get_counter 't', 'r1', 'cf:visits'"},
    {"get_value",
     "TABLE, ROW, COLUMN",
     get_value,
     {"(regionlab only) Gives a cell's newest value to a script, or nil, and prints nothing.",
      "（regionlab 独有）把单元格的最新值（没有则为 nil）返回给脚本，不打印任何内容。"},
     "put 't', 'r1', 'cf:stock', get_value('t', 'r1', 'cf:stock').to_i + 1"},
    {"explain", "[GET_OR_SCAN...]", misplaced_explain, kExplainHelp,
     "explain get 't', 'r1'\nexplain scan 't', {LIMIT => 5}"},
    {"show_filters",
     "",
     show_filters,
     {"Lists the filters that a FILTER string can use.", "列出 FILTER 字符串里可用的过滤器。"},
     "show_filters"},
};

}  // namespace

std::span<const CommandSpec> read_commands() { return kReadCommands; }

}  // namespace regionlab::shell
