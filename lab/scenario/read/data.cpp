#include "lab/scenario/read/data.h"

#include <algorithm>
#include <ranges>

#include "base/strings.h"
#include "lab/data/data_set.h"
#include "lab/scenario/named_files.h"

namespace regionlab {
namespace {

constexpr double kMaxSpeed = 1e9;

CsvOptions read_format(const Node& data) {
  CsvOptions options;
  if (const Node* encoding = data.find("encoding")) options.encoding = encoding->as_string();
  if (const Node* header = data.find("header")) options.has_header = header->as_flag();
  if (const Node* separator = data.find("separator")) {
    const std::string& written = separator->as_string();
    options.separator = separator->blame([&] { return parse_separator(written); });
  }
  return options;
}

double read_speed(const Node& data, const WorkloadSpec& spec) {
  const Node* speed = data.find("speed");
  const bool has_time = data.find("time") != nullptr;
  const bool takes_records =
      spec.share_of(Operation::put) + spec.share_of(Operation::increment) > 0 || spec.preload == 0;
  if (speed == nullptr) return has_time && spec.rate == 0 && takes_records ? 1 : 0;
  if (!has_time) speed->fail({"`speed` needs `time`, the column of times.", "`speed` 需要配合 `time`（时间列）使用。"});
  if (spec.rate > 0) {
    speed->fail(
        {"`speed` and `rate` both set the pace. Keep one.", "`speed` 和 `rate` 都决定发送速度，请只保留一个。"});
  }
  const std::string written = speed->as_word();
  const double factor = parse_number(written.substr(0, written.find_last_not_of("xX") + 1)).value_or(0);
  if (factor < 1 / kMaxSpeed || factor > kMaxSpeed) {
    speed->fail(
        text("`speed` cannot be '{:.40}'. It takes a number above 0: 60 plays a minute of the file in a second.",
             "`speed` 不能是 '{:.40}'，应为大于 0 的数：60 表示每秒回放文件中的一分钟。", written));
  }
  return factor;
}

}  // namespace

void read_data(const Node& data, ScenarioSource& source, WorkloadSpec& spec) {
  Node map = data;
  if (data.kind == Node::Kind::scalar) {  // short for {file: …}
    map.kind = Node::Kind::map;
    map.items = {data};
    map.items.front().key = "file";
  }
  map.allow_only({"file", "time", "speed", "encoding", "separator", "header", "date_order"});
  const Node* file = map.find("file");
  if (file == nullptr) {
    map.fail({"`data` needs a `file`, as in {file: orders.csv}.", "`data` 缺少 `file`，如 {file: orders.csv}。"});
  }
  spec.speed = read_speed(map, spec);
  std::optional<DateOrder> order;
  if (const Node* given = map.find("date_order")) {
    const std::string& written = given->as_string();
    order = given->blame([&] { return parse_date_order(written); });
  }

  const std::string& name = file->as_string();
  const std::string_view bytes =
      file->blame([&] { return std::string_view(read_named_file(source, name, kMaxDataFileSize)); });
  CsvTable table(bytes, path_of_named_file(source, name), read_format(map));
  std::optional<std::size_t> time_column;
  if (const Node* time = map.find("time")) {
    const std::string& column = time->as_string();
    time_column = time->blame([&] { return table.column(column); });
  }
  spec.data = std::make_shared<const DataSet>(std::move(table), time_column, order);
  if (spec.preload > spec.data->size()) {
    map.fail(text("`preload` is {}, but '{}' has only {} rows.", "`preload` 为 {}，但 '{}' 只有 {} 行。", spec.preload,
                  name, spec.data->size()));
  }
}

std::vector<Text> notes_on_unplayed_data(const Scenario& scenario) {
  std::vector<Text> notes;
  for (const auto& spec : scenario.workloads) {
    if (spec->speed == 0 || spec->count != INT64_MAX || spec->during.to < scenario.duration) continue;
    const auto records = std::views::iota(spec->preload, spec->data->size());
    const auto is_played = [&](std::int64_t record) {
      return spec->during.from + spec->time_of_record(record) < scenario.duration;
    };
    const auto unplayed = std::ranges::distance(std::ranges::partition_point(records, is_played), records.end());
    if (unplayed == 0) continue;
    notes.push_back(
        text("{}: at speed {} the file takes {}, so its last {} record(s) are never sent. Raise `speed` or "
             "`duration`.",
             "{}：按 {} 倍速回放整个文件需要 {}，最后 {} 条记录不会发出。请调高 `speed` 或 `duration`。", spec->place,
             spec->speed, format_duration(spec->time_of_record(records.back())),
             format_count(static_cast<std::int64_t>(unplayed))));
  }
  return notes;
}

}  // namespace regionlab
