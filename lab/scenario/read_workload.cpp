#include "lab/scenario/read_workload.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/strings.h"
#include "base/typed_text.h"
#include "engine/config/configure.h"
#include "engine/protocol/nodes.h"
#include "lab/scenario/read/data.h"
#include "lab/scenario/read/settings.h"
#include "lab/scenario/read_queries.h"
#include "lab/workload/rate.h"

namespace regionlab {
namespace {

constexpr std::size_t kMaxWorkloads = 100;
constexpr std::size_t kMaxFields = 100;
constexpr std::size_t kMaxColumns = 1000;
constexpr std::size_t kMaxFurtherPuts = 10;
constexpr std::int64_t kMaxClients = 10'000;
constexpr std::int64_t kMaxBatch = 1'000'000;
constexpr std::int64_t kMaxOperations = 1'000'000'000'000;
constexpr std::int64_t kMaxValueSize = 16 * kMegabyte;
constexpr std::int64_t kMaxBytesInFlight = kGigabyte;

constexpr std::string_view kWorkloadKeys[] = {"name",       "table",      "clients", "rate",    "mix",     "value_size",
                                              "fields",     "key",        "during",  "count",   "preload", "columns",
                                              "timestamp",  "also",       "queries", "updates", "batch",   "scan_rows",
                                              "write_mode", "connection", "config",  "data"};

constexpr std::string_view kDefaultKey = "{hex(crc32(seq), 8)}_{seq}";
constexpr std::string_view kDefaultQualifier = "v";
constexpr std::int64_t kDefaultValueSize = 100;

decltype(WorkloadSpec::mix) read_mix(const Node& node, std::span<const Node> queries) {
  decltype(WorkloadSpec::mix) shares{};
  const auto operations = operation_names().first(shares.size());
  std::vector<std::string> names(operations.begin(), operations.end());
  for (const Node& query : queries) names.push_back(query.key);
  for (const Node& item : node.as_map()) {
    if (std::ranges::contains(names, item.key)) continue;
    item.fail(text("There is no operation or query '{:.60}'.", "没有名为 '{:.60}' 的操作或查询。", item.key) +
              suggest(item.key, names));
  }
  if (std::ranges::none_of(node.items, [&](const Node& item) { return weight_in(node, item.key) > 0; }))
    node.fail({"`mix` needs a weight above 0, as in {put: 100}.", "`mix` 至少要有一个大于 0 的权重，如 {put: 100}。"});
  double total = 0;
  for (std::size_t index = 0; index < shares.size(); ++index) total += shares[index] = weight_in(node, names[index]);
  for (double& share : shares) share = total > 0 ? share / total : 0;
  return shares;
}

Fields read_fields(const Node* node, const std::shared_ptr<const DataSet>& data) {
  if (node == nullptr) return Fields({}, data);
  if (node->as_map().size() > kMaxFields)
    node->fail(text("There may be {} fields.", "最多只能有 {} 个字段。", kMaxFields));
  std::vector<Fields::Definition> definitions;
  definitions.reserve(node->items.size());
  for (const Node& field : node->items) definitions.push_back({field.key, field.as_string()});
  Fields fields(std::move(definitions), data);
  for (const Node& field : node->items) {
    if (field.key == "seq" || field.key == "now") {
      field.fail(
          text("`{}` is built in. Give the field another name.", "`{}` 是内置名称，请给字段换个名字。", field.key));
    }
    field.blame([&] { return fields.field(field.key); });
  }
  return fields;
}

// A value without quotes that reads as a size is one.
ColumnSpec read_column(const Node& node, Fields& fields) {
  const std::size_t colon = std::min(node.key.find(':'), node.key.size());
  ColumnSpec column{.family = node.key.substr(0, colon)};
  if (column.family.empty() || column.family.contains('{') || column.family.contains("：")) {
    node.fail(text("The column '{}' must start with its family, as in \"cf:{{kind}}\".",
                   "列 '{}' 必须以列族开头，如 \"cf:{{kind}}\"。", node.key) +
              note_on_lookalike(column.family));
  }
  column.qualifier = node.blame([&] { return fields.pattern(node.key.substr(std::min(colon + 1, node.key.size()))); });
  const std::string& value = node.as_string();
  if (!node.quoted && (parse_size(value) || parse_number(value))) {
    column.size = static_cast<std::size_t>(node.as_size(kMaxValueSize));
  } else {
    column.value = node.blame([&] { return fields.pattern(value); });
  }
  return column;
}

PutSpec read_put(const Node& node, Fields& fields, std::int64_t value_size) {
  PutSpec put;
  if (const Node* table = node.find("table")) put.table = read_table_name(*table);
  const Node* key = node.find("key");
  const std::string_view pattern = key != nullptr ? key->as_string() : kDefaultKey;
  put.pattern = pattern;
  put.key = (key != nullptr ? *key : node).blame([&] { return fields.pattern(pattern); });
  if (const Node* columns = node.find("columns")) {
    if (columns->as_map().size() > kMaxColumns)
      columns->fail(text("There may be {} columns.", "最多只能有 {} 列。", kMaxColumns));
    for (const Node& column : columns->items) put.columns.push_back(read_column(column, fields));
  }
  if (const Node* updates = node.find("updates")) put.updates = read_field_list(*updates, fields);
  if (put.columns.empty()) {
    put.columns.push_back(
        {.qualifier = fields.pattern(kDefaultQualifier), .size = static_cast<std::size_t>(value_size)});
  }
  return put;
}

Fields read_records(const Node& node, WorkloadSpec& spec) {
  Fields fields = read_fields(node.find("fields"), spec.data);
  const Node* size = node.find("value_size");
  const std::int64_t value_size = size != nullptr ? size->as_size(kMaxValueSize) : kDefaultValueSize;
  spec.puts.push_back(read_put(node, fields, value_size));
  if (const Node* also = node.find("also")) {
    for (const Node& further : also->as_list(kMaxFurtherPuts)) {
      further.allow_only({"table", "key", "columns", "updates"});
      if (further.find("key") == nullptr)
        further.fail({"Each of `also` needs a `key`.", "`also` 的每一项都需要 `key`。"});
      spec.puts.push_back(read_put(further, fields, value_size));
      if (spec.puts.back().table.empty()) spec.puts.back().table = spec.puts.front().table;
    }
  }
  if (const Node* timestamp = node.find("timestamp")) {
    const std::string& source = timestamp->as_string();
    spec.timestamp = timestamp->blame([&] { return fields.as_number(fields.expression(source)); });
  }
  const bool writes_rows = spec.share_of(Operation::put) + spec.share_of(Operation::increment) > 0 || spec.preload > 0;
  spec.reads_records = !writes_rows && spec.data != nullptr && node.find("key") != nullptr;
  spec.borrows_rows = !writes_rows && !spec.reads_records && fields.never_repeats(spec.puts.front().key);
  spec.fields = fields.compiled();
  return fields;
}

void read_pace(const Node& node, WorkloadSpec& spec) {
  if (const Node* rate = node.find("rate")) {
    const std::string& written = rate->as_string();
    spec.rate = rate->blame([&] { return parse_rate(written); });
  }
  if (const Node* count = node.find("count")) spec.count = count->as_integer(0, kMaxOperations);
  if (const Node* preload = node.find("preload")) spec.preload = preload->as_integer(0, kMaxOperations);
  if (const Node* during = node.find("during")) {
    const auto window = parse_window(during->as_word());
    if (!window) {
      during->fail(text("`during` cannot be '{:.40}'. It takes a start and a later end, as in 20s..40s.",
                        "`during` 不能是 '{:.40}'，应为起止时间（先早后晚），如 20s..40s。", during->scalar));
    }
    spec.during = *window;
  }
}

bool is_client_key(std::string_view key) {
  return key.contains(".client.") || key.starts_with("hbase.rpc.") || key.contains("bulkload");
}

void read_client(const Node& node, WorkloadSpec& spec, Settings settings, std::vector<Text>& notes) {
  if (const Node* clients = node.find("clients")) spec.clients = clients->as_integer(1, kMaxClients);
  if (const Node* batch = node.find("batch")) spec.batch = batch->as_integer(1, kMaxBatch);
  if (const Node* rows = node.find("scan_rows")) spec.scan_rows = rows->as_integer(1, kMaxOperations);
  if (const Node* mode = node.find("write_mode")) {
    spec.write_mode = static_cast<WriteMode>(mode->as_choice({"direct", "buffered", "bulk_load"}));
  }
  if (const Node* connection = node.find("connection")) {
    spec.connection_per_request = connection->as_choice({"shared", "per_request"}) == 1;
  }
  const Node* config = node.find("config");
  if (config == nullptr) return;
  read_config(*config, settings, notes);
  spec.settings = settings.client;
  for (const Node& item : config->items) {
    if (status_of_key(item.key) == KeyStatus::simulated && !is_client_key(item.key)) {
      notes.push_back(
          text("{}: a client does not read {}. To change the cluster, put it in the scenario's own `config`.",
               "{}：客户端不会读取 {}。要修改集群配置，请写在场景顶层的 `config` 中。", item.place(), item.key));
    }
  }
}

// Refuses a workload that would exhaust memory before its first write has been counted.
void limit_bytes_in_flight(const Node& node, const WorkloadSpec& spec) {
  constexpr double kCellOverhead = 300;
  double record = 0;
  for (const PutSpec& put : spec.puts) {
    for (const ColumnSpec& column : put.columns) record += static_cast<double>(column.size) + kCellOverhead;
  }
  if (static_cast<double>(std::min(spec.clients * spec.batch, spec.count)) * record <= kMaxBytesInFlight) return;
  node.fail(text("clients × batch × the size of a row comes to more than {}. Lower one of them.",
                 "clients × batch × 单行大小超过了 {}，请调低其中一项。", format_size(kMaxBytesInFlight)));
}

std::string read_name(const Node& node, std::span<const WorkloadDraft> others) {
  const Node* given = node.find("name");
  const std::string name = given != nullptr ? given->as_string() : fmt::format("workload{}", others.size() + 1);
  const bool taken = std::ranges::any_of(others, [&](const auto& other) { return other.spec.name == name; });
  const std::optional<NodeId> namesake = parse_node(name);
  if (taken || name.empty() || name == "active_master" || (namesake && role_of(*namesake) != Role::workload)) {
    (given != nullptr ? *given : node)
        .fail(text("The name '{}' is not free. Choose another.", "名称 '{}' 不可用，请换一个。", name));
  }
  return name;
}

}  // namespace

bool is_workload_key(std::string_view key) { return std::ranges::contains(kWorkloadKeys, key); }

std::optional<Window> parse_window(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) return std::nullopt;
  const std::string_view first = trim(text.substr(0, dots));
  const std::string_view last = trim(text.substr(dots + 2));
  const auto from = first.empty() ? 0_s : parse_duration(first, 1_s);
  const auto to = last.empty() ? Duration::forever() : parse_duration(last, 1_s);
  return from && to && *from < *to ? std::optional(Window{*from, *to}) : std::nullopt;
}

std::vector<std::shared_ptr<const WorkloadSpec>> read_workloads(const Node& workloads, ScenarioSource& source,
                                                                const Settings& cluster, std::vector<Text>& notes) {
  std::vector<WorkloadDraft> drafts;
  for (const Node& node : workloads.as_list(kMaxWorkloads)) {
    if (workloads.kind == Node::Kind::map && !node.items.empty() && node.items[0].kind == Node::Kind::map &&
        !is_workload_key(node.items[0].key)) {
      node.items[0].fail(text("`workloads` is a list. Start each with a dash, as in - name: {:.60}",
                              "`workloads` 是列表，每个负载要以短横线开头，如 - name: {:.60}", node.items[0].key));
    }
    node.allow_only(kWorkloadKeys);
    WorkloadSpec spec{.name = read_name(node, drafts), .place = node.place()};
    if (const Node* mix = node.find("mix")) spec.mix = read_mix(*mix, queries_of(node));
    read_pace(node, spec);
    if (const Node* data = node.find("data")) read_data(*data, source, spec);
    read_client(node, spec, cluster, notes);
    Fields fields = read_records(node, spec);
    limit_bytes_in_flight(node, spec);
    drafts.push_back({&node, std::move(spec), std::move(fields)});
  }
  read_queries(drafts, notes);
  std::vector<std::shared_ptr<const WorkloadSpec>> specs;
  specs.reserve(drafts.size());
  for (WorkloadDraft& draft : drafts) specs.push_back(std::make_shared<const WorkloadSpec>(std::move(draft.spec)));
  return specs;
}

}  // namespace regionlab
