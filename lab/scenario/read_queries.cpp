#include "lab/scenario/read_queries.h"

#include <algorithm>

#include "base/strings.h"
#include "lab/data/data_set.h"
#include "lab/query/key_parts.h"
#include "lab/query/query_spec.h"
#include "lab/scenario/read/scan_options.h"

namespace regionlab {
namespace {

using Function = Expression::Function;

constexpr std::size_t kMaxQueries = 100;  // in a scenario
constexpr std::size_t kMaxGiven = 20;
constexpr std::int64_t kMaxNewest = 1'000'000;

TableName table_named(const Node& query, std::string_view key) {
  const Node* table = query.find(key);
  if (table == nullptr) return {};
  return read_table_name(*table);
}

// A workload that names no table writes the only one.
std::optional<std::size_t> put_into(const TableName& table, const WorkloadSpec& spec) {
  const auto found = std::ranges::find(spec.puts, table, &PutSpec::table);
  if (found != spec.puts.end()) return static_cast<std::size_t>(found - spec.puts.begin());
  return table.empty() || spec.puts.front().table.empty() ? std::optional<std::size_t>(0) : std::nullopt;
}

bool writes_records(const WorkloadSpec& spec) { return spec.share_of(Operation::put) > 0 || spec.preload > 0; }

bool has_fields(const Node* given, Fields& fields) {
  try {
    if (given != nullptr) read_field_list(*given, fields);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

// The reader itself if it writes the table, or else the first workload that does.
std::size_t writer_for(const Node& query, const TableName& table, std::size_t reader, std::span<WorkloadDraft> all) {
  const auto writes_it = [&](const WorkloadDraft& one) {
    return writes_records(one.spec) && put_into(table, one.spec);
  };
  if (writes_it(all[reader])) return reader;
  auto found = std::ranges::find_if(
      all, [&](WorkloadDraft& other) { return writes_it(other) && has_fields(query.find("given"), other.fields); });
  if (found == all.end() && all[reader].node->find("key") == nullptr) found = std::ranges::find_if(all, writes_it);
  return found == all.end() ? reader : static_cast<std::size_t>(found - all.begin());
}

bool draws(const Expression& part) { return is_draw(part) || std::ranges::any_of(part.arguments, draws); }

// Adds what a reader learns from seeing a part's value.
void read_back(const Expression& part, const std::vector<Expression>& fields, std::vector<Expression>& known) {
  const auto is_it = [&](const Expression& other) { return is_same(other, part); };
  if (part.function == Function::constant || std::ranges::any_of(known, is_it)) return;
  if (!draws(part)) known.push_back(part);
  if (part.function == Function::field) {
    const Expression& definition = fields[static_cast<std::size_t>(part.integer)];
    if (definition.function == Function::join) read_back(definition, fields, known);
  }
  for (const Expression& argument : part.arguments) {
    if (reveals(part, argument)) read_back(argument, fields, known);
  }
}

// An index row tells what its key and its columns spell out. One whose columns are not spelled out holds the row key.
std::vector<Expression> learned_from(const PutSpec& index, const PutSpec& target, const QuerySpec& query) {
  std::vector<Expression> known = query.question.given;
  read_back(index.key, query.fields, known);
  for (const ColumnSpec& column : index.columns) {
    read_back(column.qualifier, query.fields, known);
    if (column.value) read_back(*column.value, query.fields, known);
  }
  if (std::ranges::none_of(index.columns, [](const ColumnSpec& column) { return column.value.has_value(); })) {
    read_back(target.key, query.fields, known);
  }
  return known;
}

void plan_steps(const Node& node, const TableName& table, const WorkloadSpec& writer, QuerySpec& query) {
  const auto no_such_table = [&](const Node& place, const TableName& name) {
    std::vector<std::string> tables;
    tables.reserve(writer.puts.size());
    for (const PutSpec& put : writer.puts) tables.push_back(put.table);
    place.fail(text("The workload '{}' puts nothing into '{:.60}', so its keys there are unknown. Add it to `also`.",
                    "负载 '{}' 不写入表 '{:.60}'，因此无从得知其行键。请把它加入 `also`。", writer.name, name) +
               did_you_mean(name, tables));
  };
  const auto add_step = [&](const TableName& name, std::size_t put, const Question& question) {
    const auto plan = [&] { return plan_query(writer.puts[put].key, query.fields, question); };
    query.steps.push_back({name.empty() ? writer.puts[put].table : name, put, question.given, node.blame(plan)});
  };
  // A table that nobody writes can still be read from end to end.
  const auto target = put_into(table, writer);
  const bool is_foreign = !target || !writes_records(writer);
  if (!target && (writes_records(writer) || !query.question.given.empty())) no_such_table(node, table);
  const Node* via = node.find("via");
  if (via == nullptr) return add_step(table, target.value_or(0), query.question);
  const TableName index_table = table_named(node, "via");
  const auto index = put_into(index_table, writer);
  if (!index || is_foreign) no_such_table(*via, index_table);
  if (index == target) {
    via->fail({"`via` names the index, which must be another table than the one that is read.",
               "`via` 应为索引表，不能与要读取的表相同。"});
  }
  add_step(index_table, *index, query.question);
  add_step(table, *target, {.given = learned_from(writer.puts[*index], writer.puts[*target], query)});
}

QuerySpec read_query(const Node& node, std::size_t reader, std::span<WorkloadDraft> all) {
  node.allow_only({"given", "newest", "by", "last", "via", "table", "options", "cache", "pause"});
  const TableName table = node.find("table") != nullptr ? table_named(node, "table") : all[reader].spec.puts[0].table;
  QuerySpec query{.name = node.key, .writer = writer_for(node, table, reader, all)};
  WorkloadDraft& writer = all[query.writer];
  query.is_borrowed = query.writer != reader;
  query.has_own_clock = writer.spec.data != nullptr && writer.spec.data->time_column();
  query.book = writer.spec.asked_about.size();
  query.question = read_question(node, writer.fields);
  query.fields = writer.spec.fields = writer.fields.compiled();
  plan_steps(node, table, writer.spec, query);
  if (const Node* options = node.find("options")) query.options = read_scan_options(*options);
  if (const Node* cache = node.find("cache")) query.cache = cache->as_duration();
  if (const Node* pause = node.find("pause")) query.pause = pause->as_duration();
  return query;
}

// A table that is only ever asked for the newest record is meant to be written over.
void infer_updates(WorkloadSpec& spec) {
  for (std::size_t put = 0; put < spec.puts.size(); ++put) {
    const Question* question = nullptr;
    bool only_the_newest = !spec.puts[put].updates;
    for (const auto& query : spec.asked_about) {
      if (!std::ranges::contains(query->steps, put, &QueryStep::put)) continue;
      question = &query->question;
      only_the_newest &= question->newest == 1 && query->steps.front().put == put;
    }
    if (question != nullptr && only_the_newest) spec.puts[put].updates = question->given;
  }
}

}  // namespace

TableName read_table_name(const Node& node) {
  const std::string& name = node.as_string();
  return name.starts_with("default:") ? TableName(qualifier_of(name)) : name;
}

std::span<const Node> queries_of(const Node& workload) {
  const Node* queries = workload.find("queries");
  return queries != nullptr ? queries->as_map() : std::span<const Node>();
}

double weight_in(const Node& mix, std::string_view name) {
  const Node* item = mix.find(name);
  if (item == nullptr) return 0;
  const std::string written = item->as_word();
  const double weight = parse_number(written.substr(0, written.size() - (written.ends_with('%') ? 1 : 0))).value_or(-1);
  if (weight < 0 || weight > 1e12) {
    item->fail(text("`{}` cannot be '{:.40}'. It takes a weight of 0 or more.",
                    "`{}` 不能是 '{:.40}'，应为不小于 0 的权重。", item->key, written));
  }
  return weight;
}

std::vector<Expression> read_field_list(const Node& names, Fields& fields) {
  std::vector<Expression> list;
  for (const Node& item : names.as_list(kMaxGiven)) {
    const std::string& name = item.as_string();
    list.push_back(item.blame([&] { return fields.field(trim(name)); }));
  }
  return list;
}

Question read_question(const Node& node, Fields& fields) {
  Question question;
  if (const Node* given = node.find("given")) question.given = read_field_list(*given, fields);
  if (const Node* newest = node.find("newest")) question.newest = newest->as_integer(1, kMaxNewest);
  if (const Node* last = node.find("last")) {
    question.last = last->as_duration();
    if (question.last < 1_ms) last->fail({"`last` takes 1ms or more.", "`last` 不能小于 1ms。"});
  }
  if (const Node* by = node.find("by")) {
    const std::string& name = by->as_string();
    question.by = by->blame([&] { return fields.as_number(fields.field(trim(name))); });
  }
  return question;
}

void read_queries(std::span<WorkloadDraft> workloads, std::vector<Text>& notes) {
  std::vector<std::string> names;
  std::size_t count = 0;
  for (std::size_t reader = 0; reader < workloads.size(); ++reader) {
    const Node* mix = workloads[reader].node->find("mix");
    double total = 0;
    for (const Node& item : mix != nullptr ? mix->as_map() : std::span<const Node>())
      total += weight_in(*mix, item.key);
    for (const Node& node : queries_of(*workloads[reader].node)) {
      if (++count > kMaxQueries) node.fail(text("There may be {} queries.", "最多只能有 {} 个查询。", kMaxQueries));
      if (std::ranges::contains(operation_names().first(WorkloadSpec().mix.size()), node.key)) {
        node.fail(text("`{}` is an operation. Give the query another name.", "`{}` 是操作的名称，请给查询换个名字。",
                       node.key));
      }
      QuerySpec query = read_query(node, reader, workloads);
      if (!std::ranges::contains(names, query.name)) names.push_back(query.name);
      query.number = static_cast<std::uint8_t>(std::ranges::find(names, query.name) - names.begin() + 1);
      query.share = mix != nullptr ? weight_in(*mix, query.name) / total : 0;
      if (mix == nullptr || mix->find(query.name) == nullptr) {
        notes.push_back(text("{}: the query '{}' is not in `mix`, so it never runs",
                             "{}：查询 '{}' 不在 `mix` 中，不会执行", node.place(), query.name));
      }
      const auto shared = std::make_shared<const QuerySpec>(std::move(query));
      workloads[reader].spec.queries.push_back(shared);
      workloads[shared->writer].spec.asked_about.push_back(shared);
    }
  }
  for (WorkloadDraft& workload : workloads) infer_updates(workload.spec);
}

}  // namespace regionlab
