#include "lab/shell/csv_import.h"

#include <algorithm>
#include <numeric>

#include "base/errors.h"
#include "base/strings.h"
#include "lab/data/time_column.h"
#include "lab/shell/ruby/script_error.h"
#include "lab/workload/expression.h"

namespace regionlab::shell {
namespace {

constexpr std::string_view kRowKey = "HBASE_ROW_KEY";
constexpr std::string_view kTimestampKey = "HBASE_TS_KEY";
constexpr std::string_view kCellTtl = "HBASE_CELL_TTL";
// Only coprocessors read these.
constexpr std::string_view kIdleTargets[] = {"", "HBASE_ATTRIBUTES_KEY", "HBASE_CELL_VISIBILITY"};

// A batch of puts is about a client's write buffer. A bulk load takes more at once, so that it makes few files.
constexpr std::int64_t kBytesPerPutBatch = 2 * kMegabyte;
constexpr std::int64_t kBytesPerBulkLoad = 128 * kMegabyte;
constexpr std::int64_t kBytesPerCell = 200;  // in the client's memory, beside its value

bool is_special(std::string_view target) { return to_upper(target).starts_with("HBASE_"); }

std::vector<std::string> family_names(const TableDescriptor& table) {
  std::vector<std::string> names;
  names.reserve(table.families.size());
  for (const FamilyDescriptor& family : table.families) names.push_back(family.name);
  return names;
}

CsvOptions format_of(const ImportOptions& options) {
  CsvOptions format = options.format;
  for (const std::string& target : options.targets) format.columns.push_back(target.substr(target.find(':') + 1));
  return format;
}

}  // namespace

CsvImport::CsvImport(std::string_view bytes, const std::string& file, const TableDescriptor& table,
                     ImportOptions options)
    : options_(std::move(options)),
      data_(std::make_shared<const DataSet>(CsvTable(bytes, file, format_of(options_)))),
      bad_lines_(data_->table().bad_lines()) {
  map_columns(table);
  if (key_column_.has_value() == options_.key_pattern.has_value()) {
    throw InputError({"Give the row key once: as HBASE_ROW_KEY in COLUMNS, or as a pattern such as KEY => '{id}'.",
                      "行键必须且只能指定一次：在 COLUMNS 中写 HBASE_ROW_KEY，或给出 KEY => '{id}' 这样的模式。"});
  }
  if (mappings_.empty()) {
    throw InputError(
        text("No column of '{}' is left to store beside the row key. If its separator was missed, give it "
             "as in SEPARATOR => ';'.",
             "除行键外，'{}' 没有可写入的列。如果是分隔符没有识别出来，请用 SEPARATOR => ';' 这样指明。", file));
  }
  read_lines();
  if (lines_.empty()) {
    throw InputError(text("Every line is bad. The first: {}", "每一行都有错。第一处：{}", bad_lines_.reasons.front()));
  }
  plan_batches();
}

void CsvImport::map_columns(const TableDescriptor& table) {
  for (std::size_t column = 0; column < options_.targets.size(); ++column) {
    map_column(column, options_.targets[column], table);
  }
  for (auto [heading, target] : options_.by_heading) {
    if (!target.contains(':') && !is_special(target) && (heading.contains(':') || is_special(heading))) {
      std::swap(heading, target);
    }
    map_column(file().column(heading), target, table);
  }
  if (options_.time_column) timestamp_column_ = file().column(*options_.time_column);
  if (!options_.targets.empty() || !options_.by_heading.empty()) return;

  const std::vector<std::string>& headings = file().headings();
  const bool has_key = options_.key_pattern || std::ranges::contains(headings, kRowKey, to_upper);
  for (std::size_t column = 0; column < headings.size(); ++column) {
    const std::string& heading = headings[column].empty() ? file().names()[column] : headings[column];
    const bool is_target =
        is_special(heading) || (heading.contains(':') && table.family(heading.substr(0, heading.find(':'))) != nullptr);
    const std::string target = is_target ? heading : options_.family.value_or(table.families[0].name) + ':' + heading;
    map_column(column, column == 0 && !has_key ? kRowKey : target, table);
  }
}

void CsvImport::map_column(std::size_t column, std::string_view target, const TableDescriptor& table) {
  const std::string word = to_upper(target);
  if (std::ranges::contains(kIdleTargets, word)) return;
  std::optional<std::size_t>* const role = word == kRowKey         ? &key_column_
                                           : word == kTimestampKey ? &timestamp_column_
                                           : word == kCellTtl      ? &ttl_column_
                                                                   : nullptr;
  if (role != nullptr) {
    if (std::exchange(*role, column)) throw InputError(text("Only one column can be {}.", "只能有一列是 {}。", word));
    return;
  }
  const std::size_t colon = std::min(target.find(':'), target.size());
  const std::string_view family = target.substr(0, colon);
  if (table.family(family) == nullptr) {
    const std::vector<std::string> words{std::string(kRowKey), std::string(kTimestampKey), std::string(kCellTtl)};
    throw InputError(text("The table '{}' has no family '{}'. A column is written 'family:qualifier'.",
                          "表 '{}' 没有列族 '{}'。列要写成 '列族:列名'。", table.name, excerpt(family)) +
                     suggest(family, is_special(target) ? words : family_names(table)));
  }
  mappings_.push_back({column, Bytes(family), Bytes(target.substr(std::min(colon + 1, target.size())))});
}

void CsvImport::read_lines() {
  Fields fields({}, data_);
  const Expression pattern = fields.pattern(options_.key_pattern.value_or(""));
  Record record(Random(options_.seed, "import_csv"));
  std::optional<TimeColumn> times;
  if (timestamp_column_) times.emplace(file(), *timestamp_column_, options_.date_order);

  const auto read_line = [&](std::size_t row) {
    Line line{row, options_.timestamp};
    if (times) {
      // ImportTsv takes a whole number as the timestamp itself, however small.
      const auto whole = options_.time_column ? std::nullopt : parse_integer(file().value(row, *timestamp_column_));
      line.timestamp = whole ? *whole : times->millis(row);
    }
    if (ttl_column_ && !file().value(row, *ttl_column_).empty()) {
      line.ttl_millis = parse_integer(file().value(row, *ttl_column_)).value_or(-1);
    }
    const auto require = [&](bool holds, Phrase otherwise) {
      if (!holds) throw InputError(file().blame(row, Text::of(otherwise)));
    };
    require(line.timestamp >= 0, {"its timestamp is before 1970.", "时间戳早于 1970 年。"});
    require(line.ttl_millis >= 0, {"its TTL is not a number of milliseconds.", "TTL 不是有效的毫秒数。"});
    const std::int64_t cells = cells_of(row);
    require(cells > 0, {"it has no value to store.", "没有可写入的值。"});
    Bytes key;
    try {
      record.draw(fields.compiled(), static_cast<std::int64_t>(row), line.timestamp);
      key = key_column_ ? Bytes(file().value(row, *key_column_)) : record.text(pattern);
      require_row_key(key);
    } catch (const InputError& error) {
      throw InputError(file().blame(row, error.message()));
    }
    cells_ += cells;
    lines_.push_back(line);
    return key;
  };
  for (std::size_t row = 0; row < file().rows(); ++row) {
    Bytes key;
    try {
      key = read_line(row);
    } catch (const InputError& error) {
      if (!options_.format.skips_bad_lines) throw;
      bad_lines_.add(error.message());
      continue;
    }
    keys_.add(key);
  }
}

bool CsvImport::has_cell(std::size_t row, const Mapping& mapping) const {
  return options_.skips_empty_values ? !file().value(row, mapping.column).empty() : mapping.column < file().width(row);
}

std::int64_t CsvImport::cells_of(std::size_t row) const {
  return std::ranges::count_if(mappings_, [&](const Mapping& mapping) { return has_cell(row, mapping); });
}

// Puts go in the file's order. A bulk load is sorted first, as by MapReduce, so its files do not overlap.
void CsvImport::plan_batches() {
  order_ = keys_.sorted();
  for (std::size_t nth = 1; nth < order_.size(); ++nth) {
    repeated_keys_ += keys_[order_[nth]] == keys_[order_[nth - 1]] ? 1 : 0;
  }
  if (!options_.bulk_load) std::iota(order_.begin(), order_.end(), 0);
  const std::int64_t bytes = cells_ * kBytesPerCell + static_cast<std::int64_t>(keys_.bytes() + file().bytes());
  rows_per_batch_ = 1 + (options_.bulk_load ? kBytesPerBulkLoad : kBytesPerPutBatch) / (bytes / rows());
}

std::vector<Row> CsvImport::batch_from(std::int64_t first) const {
  std::vector<Row> batch;
  batch.reserve(static_cast<std::size_t>(end_of_batch(first) - first));
  for (std::int64_t nth = first; nth < end_of_batch(first); ++nth) {
    const std::uint32_t index = order_[static_cast<std::size_t>(nth)];
    const Line& line = lines_[index];
    Row& row = batch.emplace_back(Bytes(keys_[index]));
    row.cells.reserve(mappings_.size());
    for (const Mapping& mapping : mappings_) {
      if (!has_cell(line.row, mapping)) continue;
      row.cells.push_back({.family = mapping.family,
                           .qualifier = mapping.qualifier,
                           .timestamp = line.timestamp,
                           .value = Bytes(file().value(line.row, mapping.column)),
                           .ttl_millis = line.ttl_millis});
    }
  }
  return batch;
}

std::vector<Text> CsvImport::warnings() const {
  std::vector<Text> warnings;
  warnings.reserve(bad_lines_.reasons.size());
  for (const Text& reason : bad_lines_.reasons) warnings.push_back(text("skipped {}", "已跳过 {}", reason));
  if (file().seems_to_have_header() && !options_.format.has_header && lines_.front().row == 0) {
    warnings.push_back(
        {"the first line looks like a header, but went in as a row, as with ImportTsv. HEADER => true "
         "leaves it out.",
         "第一行像是表头，但已按 ImportTsv 的做法当作数据导入。加上 HEADER => true 可以跳过它。"});
  }
  if (repeated_keys_ > 0) {
    warnings.push_back(text("{} line(s) have the row key of an earlier line, and were written to the same row.",
                            "有 {} 行的行键与前面的行相同，写入了同一行。", format_count(repeated_keys_)));
  }
  return warnings;
}

Text CsvImport::summary() const {
  const Phrase way = options_.bulk_load ? Phrase{"by bulk load", " BulkLoad "} : Phrase{"by puts", " Put "};
  const Text header =
      file().header_line() == 0 ? Text{} : text(" The header is on line {}.", "表头在第 {} 行。", file().header_line());
  return text("Imported {} row(s), {} cell(s), {}.{} Bad lines: {}",
              "已通过{2}导入 {0} 行，共 {1} 个单元格。{3}错误行数：{4}", format_count(rows()), format_count(cells_),
              way, header, format_count(bad_lines_.count));
}

}  // namespace regionlab::shell
