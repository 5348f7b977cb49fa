#include "gui/model/panels/sandbox_forms.h"

#include <fmt/format.h>

#include <cmath>

#include "base/strings.h"
#include "engine/config/setting_table.h"
#include "gui/model/metrics/setting_rows.h"
#include "lab/shell/command_table.h"
#include "lab/shell/completion.h"
#include "lab/workload/workload.h"

namespace regionlab::gui {
namespace {

using Amount = FaultKind::Amount;

constexpr KeyPattern kKeyPatterns[] = {
    {{"Hashed", "哈希打散"}, {"Writes spread over all regions.", "写入分散到所有 Region。"}, "{hex(crc32(seq), 8)}"},
    {{"Time first", "时间戳开头"},
     {"Every write goes to one region.", "所有写入都落在一个 Region 上。"},
     "{now}_{seq}"},
    {{"Salted time", "加盐的时间戳"},
     {"Sixteen buckets, each in order of time.", "分成 16 个桶，桶内按时间排序。"},
     "{hex(crc32(seq), 1)}_{now}_{seq}"},
    {{"A few hot rows", "少数热点行"},
     {"Hashed, but some rows are far busier than others.", "虽经哈希，但少数行远比其他行繁忙。"},
     "{hex(crc32(zipf(1000, 1.4)), 8)}"},
};

struct SettingDial {
  std::string_view key;
  Phrase label;
  std::string_view stops;
};

constexpr SettingDial kSettingDials[] = {
    {"hbase.hregion.memstore.flush.size", {"Flush size", "刷写阈值"}, "1MB 2MB 4MB 8MB 16MB 32MB 64MB 128MB"},
    {"hbase.hregion.max.filesize", {"Split size", "分裂阈值"}, "2MB 4MB 8MB 16MB 32MB 64MB 256MB 1GB 10GB"},
    {"hbase.hstore.compaction.min", {"Files before a compaction", "触发合并的文件数"}, "2 3 4 5 6 8 10"},
    {"hbase.hstore.compaction.ratio", {"Compaction ratio", "合并比例"}, "0.2 0.5 0.8 1.0 1.2 1.5 2.0 5.0"},
    {"hbase.hstore.blockingStoreFiles", {"Files that hold up a flush", "阻塞刷写的文件数"}, "2 3 4 6 8 12 16 32 100"},
    {"hfile.block.cache.size", {"Block cache share", "块缓存占比"}, "0 0.01 0.05 0.1 0.2 0.3 0.4"},
    {"hbase.regionserver.handler.count", {"Handlers", "Handler 数"}, "1 2 5 10 20 30 60 100"},
    {"zookeeper.session.timeout", {"Session timeout", "会话超时"}, "1s 2s 4s 6s 10s 20s 40s 90s"},
};

constexpr FaultKind kFaultKinds[] = {
    {"crash", {"Crash", "崩溃"}},
    {"power_off", {"Power off", "主机断电"}},
    {"pause", {"Pause", "停顿"}, 1, Amount::duration},
    {"expire_session", {"Expire session", "会话过期"}},
    {"isolate", {"Isolate", "网络隔离"}},
    {"delay", {"Slow network", "网络延迟"}, 1, Amount::duration},
    {"partition", {"Partition", "网络分区"}, 2},
    {"partition_one_way", {"One-way cut", "单向分区"}, 2},
    {"drop_message", {"Drop a message", "丢弃一条消息"}, 2},
    {"delay_message", {"Delay a message", "延迟一条消息"}, 2, Amount::duration},
    {"slow_disk", {"Slow disk", "磁盘变慢"}, 1, Amount::factor},
    {"slow_cpu", {"Slow CPU", "CPU 变慢"}, 1, Amount::factor},
    {"restart", {"Restart", "重启"}},
    {"heal", {"Heal", "消除故障"}, 0},
};
constexpr std::string_view kDurations[] = {"10ms", "50ms", "200ms", "1s", "3s", "10s", "30s"};
constexpr std::string_view kFactors[] = {"2", "3", "5", "10", "20", "50", "100"};

// As a Ruby string.
std::string in_quotes(std::string_view words) {
  std::string quoted = "'";
  for (const char letter : words) quoted.append(letter == '\'' || letter == '\\' ? "\\" : "").push_back(letter);
  return quoted + "'";
}

double number_of(const SettingInfo& info, Settings& settings) {
  const SettingField field = info.field(settings);
  if (const auto* time = std::get_if<Duration*>(&field)) return (*time)->seconds();
  if (const auto* ratio = std::get_if<double*>(&field)) return **ratio;
  return static_cast<double>(*std::get<std::int64_t*>(field));
}

std::size_t nearest_to(double value, const std::vector<double>& stops) {
  const auto distance = [&](double stop) { return std::abs(stop - value); };
  return static_cast<std::size_t>(std::ranges::min_element(stops, {}, distance) - stops.begin());
}

}  // namespace

std::vector<std::string> user_tables(const World& world) {
  std::vector<std::string> tables = shell::table_names(world.files());
  std::erase_if(tables, [](const std::string& table) { return is_system_table(table); });
  return tables;
}

Action TableForm::action(const World& world) const {
  Action action{{"Create the table", "创建表"}, "create " + in_quotes(trim(name))};
  std::string listed = families;
  std::ranges::replace(listed, ',', ' ');
  for (const std::string_view family : split(listed, ' ')) {
    if (!family.empty()) action.line += ", " + in_quotes(family);
  }
  if (kRegionCounts[regions] > 1)
    action.line += fmt::format(", {{NUMREGIONS => {}, SPLITALGO => 'HexStringSplit'}}", kRegionCounts[regions]);
  if (trim(name).empty() || trim(listed).empty()) {
    action.refusal = {"It needs a name and a column family.", "需要填写表名和列族。"};
  } else if (std::ranges::contains(user_tables(world), trim(name))) {
    action.refusal =
        text("{} exists. For another table, change the name.", "{} 已存在。要再建一张表，请修改表名。", name);
  }
  return action;
}

std::span<const KeyPattern> key_patterns() { return kKeyPatterns; }

std::string WorkloadForm::chosen_table(const World& world) const {
  const std::vector<std::string> tables = user_tables(world);
  return std::ranges::contains(tables, table) ? table : tables.empty() ? "" : tables.front();
}

Action WorkloadForm::action(const World& world) const {
  std::string name;
  for (int number = 1; name.empty() || world.given_names().contains(name); ++number)
    name = fmt::format("load{}", number);
  const int gets = kReadPercents[reads];
  const std::string target = chosen_table(world);
  return {{"Start the workload", "启动负载"},
          fmt::format("add_workload '{}', {{table: {}, key: {}, rate: '{}/s', value_size: {}{}}}", name,
                      in_quotes(target), in_quotes(key), kRates[rate], kValueSizes[value_size],
                      gets == 0 ? "" : fmt::format(", mix: {{put: {}, get: {}}}", 100 - gets, gets)),
          target.empty() ? Text{"Create a table first.", "请先创建一张表。"} : Text{}};
}

std::string Dial::line(std::size_t stop) const { return fmt::format("set {}, '{}'", in_quotes(path), stops[stop]); }

std::vector<Dial> rate_dials(const World& world) {
  std::vector<Dial> dials;
  for (const NodeId node : world.nodes(Role::workload)) {
    const WorkloadSpec& spec = world.process<Workload>(node).spec();
    Dial dial{fmt::format("workloads.{}.rate", spec.name),
              Text::verbatim(spec.name),
              {"Operations that arrive each second.", "每秒到达的操作数。"}};
    for (const int rate : kRates) dial.stops.push_back(fmt::format("{}/s", rate));
    dial.nearest = spec.rate == 0 ? kRates.size() - 1 : nearest_to(spec.rate, {kRates.begin(), kRates.end()});
    dial.value = spec.rate == 0 ? Text{"flat out", "全速"} : text("{:g}/s", "{:g}/s", spec.rate);
    dials.push_back(std::move(dial));
  }
  return dials;
}

std::vector<Dial> setting_dials(const World& world) {
  std::vector<Dial> dials;
  Settings in_force = world.settings();
  Settings tried = in_force;
  for (const SettingDial& setting : kSettingDials) {
    const SettingInfo& info = *std::ranges::find(setting_table(), setting.key, &SettingInfo::key);
    Dial dial{std::string(setting.key), Text::of(setting.label),
              text("{} HBase's default is {}.", "{}HBase 的默认值是 {}。", info.meaning, info.production)};
    std::vector<double> numbers;
    for (const std::string_view stop : split(setting.stops, ' ')) {
      invariant(configure(tried, setting.key, stop).has_value(), "a slider's stops are values of its setting");
      dial.stops.emplace_back(stop);
      numbers.push_back(number_of(info, tried));
    }
    dial.nearest = nearest_to(number_of(info, in_force), numbers);
    dial.value = Text::verbatim(shown_value(info, in_force));
    dials.push_back(std::move(dial));
  }
  return dials;
}

std::span<const FaultKind> fault_kinds() { return kFaultKinds; }
std::span<const std::string_view> FaultKind::stops() const { return amount == Amount::factor ? kFactors : kDurations; }
Phrase FaultKind::meaning() const { return shell::find_command(command)->help; }

Action FaultForm::action(const ClusterModel& cluster, const World& world) const {
  const FaultKind& fault = kFaultKinds[kind];
  Action action{Text::of(fault.name), std::string(fault.command)};
  for (std::size_t index = 0; index < fault.nodes; ++index)
    action.line += (index == 0 ? " " : ", ") + in_quotes(nodes[index]);
  if (fault.amount == Amount::duration) action.line += ", " + in_quotes(fault.stops()[amount]);
  if (fault.amount == Amount::factor) action.line.append(", ").append(fault.stops()[amount]);

  if (fault.nodes == 2 && nodes[0] == nodes[1])
    action.refusal = {"Choose two different nodes.", "请选择两个不同的节点。"};
  Selection target;
  for (const NodeCard* card : cluster.nodes()) {
    if (fault.nodes > 0 && card->name == nodes[0]) target = card->node;
  }
  for (const Action& offered : actions_for(target, cluster, world)) {
    if (split(offered.line, ' ').front() == fault.command) action.refusal = offered.refusal;
  }
  return action;
}

}  // namespace regionlab::gui
