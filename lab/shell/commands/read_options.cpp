#include "lab/shell/commands/read_options.h"

#include <algorithm>
#include <array>

#include "base/calendar.h"
#include "base/characters.h"
#include "engine/store/filter/filter_language.h"
#include "engine/store/filter/filter_objects.h"
#include "lab/shell/ruby/java.h"
#include "lab/shell/ruby/pasted_text.h"

namespace regionlab::shell {
namespace {

std::string convert(Heap& heap, std::string_view converter, BytesView bytes) {
  if (converter.empty()) return to_string_binary(bytes);
  // The long form is c(org.apache.hadoop.hbase.util.Bytes).toInt.
  return to_text(heap, decode_bytes(heap, converter.substr(converter.rfind('.') + 1), bytes));
}

std::string_view name_of(CellType type) {
  switch (type) {
    case CellType::delete_version: return "Delete";
    case CellType::delete_family_version: return "DeleteFamilyVersion";
    case CellType::delete_column: return "DeleteColumn";
    default: return "DeleteFamily";
  }
}

// For a filter string that was pasted with curly quotes or full-width punctuation.
std::string straightened(std::string_view source) {
  std::string straight;
  while (!source.empty()) {
    std::size_t length = std::max<std::size_t>(blank_length(source), 1);
    const auto closer = quote_at(source) && source[0] != '"' ? find_loose_closing_quote(source) : std::nullopt;
    if (closer) {
      const std::size_t opener = quote_at(source)->typed.size();
      straight += "'" + std::string(source.substr(opener, *closer - opener)) + "'";
      length = *closer + quote_at(source.substr(*closer))->typed.size();
    } else if (const auto lookalike = punctuation_lookalike(source)) {
      straight += lookalike->meant;
      length = lookalike->typed.size();
    } else {
      straight += length > 1 ? ' ' : source[0];
    }
    source.remove_prefix(length);
  }
  return straight;
}

store::FilterPtr filter_from_string(const std::string& source) {
  const auto filter = store::parse_filter(source);
  if (filter) return *filter;
  constexpr std::size_t kLongestPasted = 4096;
  if (const auto mended = store::parse_filter(straightened(source.substr(0, kLongestPasted)));
      mended && source.size() <= kLongestPasted) {
    return *mended;
  }
  const Text where = Source{source}.point_at(filter.error().offset);
  const auto without_heading = [](const std::string& lines) { return lines.substr(lines.find('\n')); };
  bad_argument(text("Incorrect filter string: {}", "过滤器字符串有误：{}", filter.error().message) +
                   Text{without_heading(where.en), without_heading(where.zh)},
               "FILTER");
}

store::FilterPtr read_filter(const Command& command, const Value& value) {
  Heap& heap = command.heap();
  if (auto object = filter_object(heap, value)) return object;
  const auto* source = heap.find<String>(value);
  if (source == nullptr) wrong_type(heap, value, {"a filter string or object", "过滤器字符串或过滤器对象"});
  Tools& tools = command.tools();
  if (tools.filter == nullptr || tools.filter_source != source->bytes) {
    tools.filter = filter_from_string(source->bytes);
    tools.filter_source = source->bytes;
  }
  return tools.filter;
}

void read_columns(Heap& heap, const std::vector<Value>& columns, Read& read) {
  for (const Value& item : flatten(heap, columns)) {
    if (is_nil(item)) continue;
    const auto [column, converter] = column_name(heap, item);
    if (!converter.empty()) read.format.by_column[{column.family, *column.qualifier}] = converter;
    read.scan.columns.push_back(column);
  }
}

TimeRange read_time_range(Heap& heap, const Value& value) {
  const std::vector<Value>& bounds = expect_array(heap, value).items;
  if (bounds.size() < 2) wrong_type(heap, value, {"two timestamps, as in [1000, 2000]", "两个时间戳，如 [1000, 2000]"});
  const TimeRange range{timestamp(heap, bounds[0]), timestamp(heap, bounds[1])};
  if (range.max < range.min) {
    bad_argument(text("maxStamp is smaller than minStamp. Put the earlier time first.",
                      "结束时间早于开始时间，请把较早的写在前面。"),
                 "TIMERANGE");
  }
  return range;
}

// What get and scan have in common.
void read_shared_options(const Command& command, Options& options, Read& read) {
  Heap& heap = command.heap();
  for (const char* key : read.scan.is_get() ? std::array{"COLUMN", "COLUMNS"} : std::array{"COLUMNS", "COLUMN"}) {
    if (const auto columns = options.take(key); columns && read.scan.columns.empty())
      read_columns(heap, {*columns}, read);
  }
  const std::int64_t versions = options.take_integer("VERSIONS").value_or(1);
  read.scan.versions = static_cast<std::int32_t>(std::clamp<std::int64_t>(versions, 1, kForever));
  if (const auto exact = options.take("TIMESTAMP")) {
    const Timestamp time = std::min(timestamp(heap, loose_integer(heap, *exact)), kLatestTimestamp - 1);
    read.scan.time_range = {time, time + 1};
  }
  if (const auto range = options.take("TIMERANGE")) read.scan.time_range = read_time_range(heap, *range);
  if (const auto filter = options.take("FILTER")) read.scan.filter = read_filter(command, *filter);
  read.format.converter = options.take_string("FORMATTER").value_or("");
  if (const auto most = options.take_integer("MAXLENGTH"); most && *most >= 0) read.format.max_length = *most;
  // These change nothing that a single, unsecured cluster would show.
  for (const char* key :
       {"FORMATTER_CLASS", "ATTRIBUTES", "AUTHORIZATIONS", "CONSISTENCY", "READ_TYPE", "ISOLATION_LEVEL"})
    options.take(key);
}

Read start_read(const Command& command) {
  return {{.explain = command.name().starts_with("explain")},
          {.of_meta = to_text(command.heap(), command.argument(0)) == kMetaTable}};
}

Bytes stored_key(const Read& read, const Bytes& key) { return read.format.of_meta ? meta::stored_key(key) : key; }

}  // namespace

std::string CellFormat::key(Heap& heap, BytesView row) const {
  return convert(heap, converter, of_meta ? meta::shown_key(row) : Bytes(row));
}

std::string CellFormat::column(Heap& heap, const Cell& cell) const {
  return convert(heap, converter, cell.family) + ":" + convert(heap, converter, cell.qualifier);
}

std::string CellFormat::contents(Heap& heap, const Cell& cell) const {
  std::string shown = "timestamp=" + format_timestamp(cell.timestamp);
  if (cell.type != CellType::put) {
    shown.append(", type=").append(name_of(cell.type));
  } else {
    const auto own = by_column.empty() ? by_column.end() : by_column.find({cell.family, cell.qualifier});
    const std::string& chosen = own != by_column.end() ? own->second : converter;
    // Without a converter each byte gives at least one character, so those past MAXLENGTH cannot show.
    const std::size_t needed = chosen.empty() ? max_length.value_or(SIZE_MAX) : SIZE_MAX;
    shown.append(", value=").append(convert(heap, chosen, BytesView(cell.value).substr(0, needed)));
  }
  if (max_length) shown.resize(character_slice(shown, 0, *max_length).size());
  return shown;
}

Read read_get(Command& command) {
  Heap& heap = command.heap();
  Read read = start_read(command);
  read.scan.start_row = read.scan.stop_row = stored_key(read, row_key(heap, command.argument(1)));
  read.scan.include_stop = true;
  if (heap.find<Hash>(command.argument(2)) == nullptr) {
    read_columns(heap, {command.arguments().begin() + 2, command.arguments().end()}, read);
    return read;
  }
  Options options(heap, command.argument(2));
  const bool selects =
      std::ranges::any_of(std::array{"COLUMN", "COLUMNS", "TIMESTAMP", "TIMERANGE", "ATTRIBUTES", "AUTHORIZATIONS"},
                          [&](const char* key) { return options.has(key); });
  if (options.has("VERSIONS") && !selects) {
    bad_argument(
        text("HBase's get takes VERSIONS only beside columns or times, as in {{COLUMN => 'cf', VERSIONS => 3}}.",
             "HBase 的 get 要求 VERSIONS 和列或时间一起给出，如 {{COLUMN => 'cf', VERSIONS => 3}}。"),
        "VERSIONS");
  }
  if (Options(options).take_integer("VERSIONS").value_or(1) <= 0) {
    bad_argument(text("versions must be positive.", "VERSIONS 必须大于 0。"), "VERSIONS");
  }
  read_shared_options(command, options, read);
  if (!options.left_over().empty() && !selects) {
    const std::string& key = options.left_over()[0].first;
    bad_argument(text("get has no option {}. `help 'get'` lists those it has.",
                      "get 没有选项 {}。用 `help 'get'` 查看可用的选项。", excerpt(key)),
                 key);
  }
  options.warn_of_left_overs(command);
  return read;
}

Read read_scan(Command& command, Options& options) {
  Read read = start_read(command);
  read_shared_options(command, options, read);
  Scan& scan = read.scan;
  scan.start_row = stored_key(read, options.take_string("STARTROW").value_or(""));
  scan.stop_row = stored_key(read, options.take_string("STOPROW").value_or(""));
  scan.include_stop = !scan.start_row.empty() && scan.start_row == scan.stop_row;
  if (const auto prefix = options.take_string("ROWPREFIXFILTER")) {
    scan.start_row = stored_key(read, *prefix);
    scan.stop_row = key_after_prefix(scan.start_row);
    scan.include_stop = false;
  }
  scan.reversed = options.take_boolean("REVERSED").value_or(false);
  scan.raw = options.take_boolean("RAW").value_or(false);
  scan.cache_blocks = options.take_loose_boolean("CACHE_BLOCKS").value_or(true);
  const auto take_limit = [&](std::string_view key) {
    return std::max<std::int64_t>(options.take_integer(key).value_or(0), 0);
  };
  scan.limit = take_limit("LIMIT");
  scan.batch = take_limit("BATCH");
  scan.caching = take_limit("CACHE");
  scan.max_result_size = take_limit("MAX_RESULT_SIZE");
  if (scan.batch > 0 && scan.filter && scan.filter->root->has_filter_row()) {
    bad_argument(
        text("Cannot set batch on a scan using a filter that returns true for filter.hasFilterRow. This filter "
             "needs whole rows, so leave out BATCH.",
             "这个过滤器需要看到整行（hasFilterRow），不能和 BATCH 一起用。请去掉 BATCH。"),
        "BATCH");
  }
  return read;
}

}  // namespace regionlab::shell
