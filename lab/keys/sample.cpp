#include "lab/keys/sample.h"

#include <algorithm>

#include "base/files.h"
#include "base/strings.h"
#include "lab/keys/guesses.h"
#include "lab/workload/rate.h"
#include "lab/world/world.h"

namespace regionlab::keys {
namespace {

constexpr std::int64_t kDefaultRecords = 100'000;
constexpr double kDefaultRate = 2000;
constexpr std::size_t kMaxFields = 100;
// Every part of a date differs after this long.
constexpr Duration kMuchLater = 60_min * (24 * 400 + 7) + 13_min + 17_s;

std::shared_ptr<const DataSet> read_data(const Request& request) {
  if (!request.data) {
    if (!request.time && !request.encoding && !request.separator && !request.date_order && !request.no_header) {
      return nullptr;
    }
    throw InputError(
        {"--time, --encoding, --separator, --date-order and --no-header describe a file. Name it with --data.",
         "--time、--encoding、--separator、--date-order 和 --no-header 都是针对文件的，请用 --data 指定文件。"});
  }
  const auto order = request.date_order.transform(parse_date_order);
  CsvTable table(read_file(*request.data, kMaxDataFileSize), *request.data,
                 {.encoding = request.encoding.value_or(""),
                  .separator = request.separator.transform(parse_separator),
                  .has_header = !request.no_header});
  std::optional<std::size_t> time_column;
  if (request.time != "none") time_column = request.time ? table.column(*request.time) : guess_time_column(table);
  try {
    return std::make_shared<const DataSet>(std::move(table), time_column, order);
  } catch (const InputError& error) {
    if (request.time) throw;
    throw InputError(error.message() +
                     Text{" If that column is not the records' time, name another with --time, or give --time none.",
                          "如果这一列不是记录的时间，请用 --time 另行指定，或写 --time none。"});
  }
}

SampleField read_field(const std::string& assignment, const std::vector<SampleField>& others) {
  const std::size_t equals = assignment.find('=');
  const std::string name(trim(std::string_view(assignment).substr(0, equals)));
  if (equals == std::string::npos || name.empty()) {
    throw InputError({"write NAME=EXPRESSION, as in 'user=zipf(100000, 0.99)'.",
                      "请写成 名称=表达式，如 'user=zipf(100000, 0.99)'。"});
  }
  if (name == "seq" || name == "now" || std::ranges::contains(others, name, &SampleField::name)) {
    throw InputError(text("'{}' is defined already.", "'{}' 已有定义。", name));
  }
  return {name, std::string(trim(std::string_view(assignment).substr(equals + 1)))};
}

}  // namespace

Sample::Sample(const Request& request)
    : data_(read_data(request)),
      size_(data_ ? std::min(data_->size(), request.rows.value_or(INT64_MAX)) : request.rows.value_or(kDefaultRecords)),
      rate_(request.rate ? blame_option("--rate", *request.rate, [&] { return parse_rate(*request.rate); })
                         : kDefaultRate),
      seed_(static_cast<std::uint64_t>(request.seed)) {
  for (const std::string& field : request.fields) {
    definitions_.push_back(blame_option("--field", field, [&] { return read_field(field, definitions_); }));
  }
  if (request.rate && has_own_times()) {
    throw InputError(
        text("--rate has no effect, since the records have their own times, in '{}'. Drop it, or add --time none.",
             "记录自带时间（'{}' 列），--rate 不起作用。请去掉它，或加上 --time none。",
             data_->table().names()[*data_->time_column()]));
  }
}

void Sample::compile(const std::function<void(Fields&)>& use) {
  for (;;) {
    if (definitions_.size() > kMaxFields) {
      throw InputError(text("There may be {} fields.", "最多只能有 {} 个字段。", kMaxFields));
    }
    std::vector<Fields::Definition> definitions;
    std::vector<std::string> given_names;
    for (const SampleField& field : definitions_) {
      definitions.push_back({field.name, field.source});
      if (!field.is_guessed) given_names.push_back(field.name);
    }
    fields_ = Fields(std::move(definitions), data_);
    try {
      for (const SampleField& field : definitions_) {
        blame_option("--field", field.name, [&] { return fields_.field(field.name); });
      }
      return use(fields_);
    } catch (const UnknownField& missing) {
      if (missing.name.size() > 3 && near_miss(missing.name, given_names, 1)) throw;
      definitions_.push_back({missing.name, std::string(guess_field(missing.name)), true});
    }
  }
}

Timestamp Sample::now(std::int64_t index) const {
  if (has_own_times()) return data_->millis(index);
  return kDefaultStartClock + static_cast<Timestamp>(std::min(static_cast<double>(index) * 1000 / rate_, 1e15));
}

double Sample::seconds() const {
  return has_own_times() ? data_->seconds(size_ - 1) : static_cast<double>(size_) / rate_;
}

Record Sample::record(std::int64_t index) const { return draw(index, index, now(index)); }

// A whole number of passes through a file leads to the same row of it.
Record Sample::record_much_later(std::int64_t index) const {
  constexpr std::int64_t kPasses = 370;
  return draw(index, index + kPasses * (data_ ? data_->size() : size_), now(index) + kMuchLater.millis());
}

// Each record has a stream of its own, so what one pattern draws does not change the records of the next.
Record Sample::draw(std::int64_t index, std::int64_t seq, Timestamp now) const {
  Record record(Random(seed_, long_to_bytes(index)));
  try {
    record.draw(fields_.compiled(), seq, now);
  } catch (const InputError& error) {
    throw InputError(blame(index, error.message()));
  }
  return record;
}

}  // namespace regionlab::keys
