#include "lab/world/intervene.h"

#include <algorithm>

#include "base/errors.h"
#include "base/strings.h"
#include "engine/config/configure.h"
#include "engine/coordinator/ensemble.h"
#include "engine/server/region.h"
#include "lab/workload/rate.h"
#include "lab/workload/workload.h"
#include "lab/world/cluster.h"
#include "lab/world/message_types.h"
#include "lab/world/node_names.h"

namespace regionlab {
namespace {

using namespace intervention;

constexpr double kMaxSlowdown = 1e6;

// Each operator checks first and throws InputError, so that a refused intervention changes nothing.
class Intervener {
 public:
  Intervener(World& world, Journal& journal) : world_(world), kernel_(world.kernel()), journal_(journal) {}

  Message operator()(const Crash& crash) {
    const NodeId node = running(crash.node);
    record("node_crashed", node);
    kernel_.crash(node);
    world_.forget_memory(node, journal_);
    return Done{};
  }

  Message operator()(const Restart& restart) {
    const NodeId node = resolve(restart.node);
    if (kernel_.is_up(node)) (*this)(Crash{restart.node});
    const bool whole_host = !kernel_.host(kernel_.host_of(node)).powered;
    record("node_restarted", node);
    for (const NodeId starting : whole_host ? on_host_of(node) : std::vector{node}) {
      world_.start(starting, world_.settings().costs.process_start);
    }
    return Done{};
  }

  Message operator()(const PowerOff& power_off) {
    const NodeId node = resolve(power_off.node);
    std::vector<NodeId> victims = on_host_of(node);
    std::int64_t unwritten = 0;
    for (const NodeId victim : victims) {
      if (role_of(victim) == Role::datanode) unwritten += world_.files().lose_power(victim, world_.now());
    }
    record("power_lost", node, {{"unwritten", ByteSize{unwritten}}});
    std::erase_if(victims, [&](NodeId victim) { return !kernel_.is_up(victim); });
    kernel_.power_off(kernel_.host_of(node));
    for (const NodeId victim : victims) {
      tell_coordinator(coordinator::FaultNotice{victim});
      world_.forget_memory(victim, journal_);
    }
    return Done{};
  }

  Message operator()(const Pause& pause) {
    const NodeId node = running(pause.node);
    record("node_paused", node, {{"length", pause.length}});
    kernel_.pause(node, pause.length);
    return Done{};
  }

  Message operator()(const ExpireSession& expire) {
    const NodeId node = resolve(expire.node);
    if (role_of(node) != Role::server && role_of(node) != Role::master) {
      throw InputError(text("{} has no session to expire. Name a region server or a master.",
                            "{} 没有会话。请指定 RegionServer 或 Master。", expire.node));
    }
    record("session_killed", node);
    tell_coordinator(coordinator::ExpireSessionOf{node});
    return Done{};
  }

  Message operator()(const Partition& partition) {
    const std::vector<NodeId> senders = resolve(partition.from);
    const std::vector<NodeId> receivers = resolve(partition.to);
    for (const NodeId sender : senders) {
      if (!std::ranges::contains(receivers, sender)) continue;
      throw InputError(text("{} is on both sides of the partition. Take it out of one.",
                            "{} 同时出现在分区的两侧，请从其中一侧移除。", label(sender)));
    }
    world_.record(journal_, partition.one_way ? "network_cut_one_way" : "network_partitioned",
                  {{"from", labels(senders)}, {"to", labels(receivers)}});
    for (const NodeId sender : senders) {
      for (const NodeId receiver : receivers) {
        kernel_.network_faults().cut(sender, receiver);
        if (!partition.one_way) kernel_.network_faults().cut(receiver, sender);
      }
    }
    for (const auto& side : {senders, receivers}) {
      for (const NodeId node : side) tell_coordinator(coordinator::FaultNotice{node});
    }
    return Done{};
  }

  Message operator()(const Isolate& isolate) {
    const NodeId node = resolve(isolate.node);
    record("node_isolated", node);
    kernel_.network_faults().isolate(node);
    return Done{};
  }

  Message operator()(const Delay& delay) {
    const NodeId node = resolve(delay.node);
    record("network_delayed", node, {{"delay", delay.extra}});
    kernel_.network_faults().delay(node, delay.extra);
    return Done{};
  }

  Message operator()(const TrapMessage& trap) {
    const NodeId from = resolve(trap.from);
    const NodeId to = resolve(trap.to);
    if (!trap.type.empty()) require_message_type(trap.type);
    world_.record(journal_, "message_trapped",
                  {{"from", label(from)},
                   {"to", label(to)},
                   {"message", trap.type.empty() ? Text{"message", "消息"} : Text::verbatim(trap.type)},
                   {"fate", Reason{trap.delay ? "message_late" : "message_lost"}},
                   {"delay", trap.delay.value_or(Duration{})}});
    kernel_.network_faults().set_trap({from, to, trap.type, trap.delay});
    return Done{};
  }

  Message operator()(const SlowDisk& slow) {
    return slow_down("disk_slowed", slow.node, &sim::Host::disk, slow.factor);
  }
  Message operator()(const SlowCpu& slow) { return slow_down("cpu_slowed", slow.node, &sim::Host::cpu, slow.factor); }

  Message operator()(const Heal&) {
    world_.record(journal_, "healed", {});
    kernel_.heal_network();
    for (const NodeId node : named_nodes(world_)) {
      kernel_.host(kernel_.host_of(node)).cpu.slow_down(1);
      kernel_.host(kernel_.host_of(node)).disk.slow_down(1);
    }
    return Done{};
  }

  Message operator()(const AddServer&) {
    const std::size_t servers = world_.nodes(Role::server).size();
    if (count_of(servers) >= kMaxServers) {
      throw InputError(text("A cluster has at most {} servers.", "一个集群最多有 {} 台服务器。", kMaxServers));
    }
    world_.record(journal_, "server_added", {{"target", node_of(Role::server, servers + 1)}});
    return NodeName{name_of(add_server(world_))};
  }

  Message operator()(const AddWorkload& add) {
    const WorkloadSpec& spec = *add.spec;
    if (world_.given_names().contains(spec.name)) {
      throw InputError(text("There is already a workload '{}'. Choose another name.",
                            "已经有名为 '{}' 的负载，请换一个名字。", spec.name));
    }
    std::vector<Target> targets;
    targets.reserve(spec.puts.size());
    for (const PutSpec& put : spec.puts)
      targets.push_back({put.table, journal_.metrics().table_index(put.table), add.first_families[targets.size()]});
    const EventId cause = kernel_.cause();
    const NodeId node =
        world_.add_process(Role::workload, world_.add_host(), std::make_shared<Workload>(add.spec, world_.seed()));
    world_.give_name(node, spec.name);
    QueryRunner::Tables tables;
    for (const auto& query : spec.queries) {
      tables.emplace_back();
      for (const QueryStep& step : query->steps)
        tables.back().push_back({targets[step.put].table, targets[step.put].index});
    }
    world_.post(node, Workload::Begin{std::move(targets), std::move(tables)}, cause);
    return Done{};
  }

  Message operator()(const Set& set) {
    constexpr std::string_view kConfig = "config.";
    const std::vector<std::string_view> path = split(set.key, '.');
    if (path.size() == 3 && path[0] == "workloads" && path[2] == "rate") return set_rate(std::string(path[1]), set);
    if (path[0] == "workloads" || path[0] == "cluster" || path[0] == "timeline") {
      throw InputError(text("'{:.80}' cannot change during a run. `set` takes KEY, config.KEY or workloads.NAME.rate.",
                            "'{:.80}' 不能在运行中修改。`set` 只接受 KEY、config.KEY 或 workloads.NAME.rate。",
                            set.key));
    }
    return set_setting(set.key.substr(set.key.starts_with(kConfig) ? kConfig.size() : 0), set.value);
  }

  Message operator()(const ActiveMaster&) { return NodeName{name_of(resolve("active_master"))}; }

  Message operator()(const ServerOf& query) {
    for (const HostedRegion& hosted : hosted_regions(world_)) {
      const RegionInfo& region = hosted.region->info();
      if (region.table == query.table && region.contains(query.row)) return NodeName{name_of(hosted.server.node)};
    }
    throw InputError(text("No server holds row '{}' of '{}' just now. Check the table's name, or wait for its region.",
                          "当前没有服务器持有表 '{1}' 的行 '{0}'。请检查表名，或等待其 Region 上线。",
                          to_string_binary(query.row), query.table));
  }

 private:
  Message set_setting(const std::string& key, const std::string& value) {
    Settings settings = world_.settings();
    const auto accepted = configure(settings, key, value).and_then([&] { return check_together(settings); });
    if (!accepted) throw InputError(accepted.error());
    if (status_of_key(key) == KeyStatus::not_simulated) {
      return Remark{text("{} is a real setting, but it is not simulated, so nothing has changed.",
                         "{} 是真实存在的配置项，但未被模拟，因此没有任何变化。", key)};
    }
    world_.record(journal_, "setting_changed", {{"key", key}, {"value", value}});
    world_.set_settings(settings);
    return Done{};
  }

  Message set_rate(const std::string& workload, const Set& set) {
    std::vector<std::string> known;
    for (const NodeId node : world_.nodes(Role::workload)) known.push_back(label(node));
    if (!std::ranges::contains(known, workload)) {
      throw InputError(text("There is no workload '{:.80}'.", "没有名为 '{:.80}' 的负载。", workload) +
                       suggest(workload, known));
    }
    const double rate = parse_rate(set.value);
    const NodeId node = running(workload);
    if (!world_.is_running(node)) {
      throw InputError(text("{} is still starting. Sleep a little first.", "{} 还在启动，请先 sleep 片刻。", workload));
    }
    if (world_.process<Workload>(node).finished_at()) {
      return Remark{text("{} has finished, so nothing has changed.", "{} 已经结束，因此没有任何变化。", workload)};
    }
    const EventId cause = world_.record(journal_, "setting_changed", {{"key", set.key}, {"value", set.value}});
    world_.post(node, Workload::SetRate{rate, world_.now()}, cause);
    return Done{};
  }

  std::vector<NodeId> on_host_of(NodeId node) const {
    std::vector<NodeId> nodes = named_nodes(world_);
    std::erase_if(nodes, [&](NodeId other) { return kernel_.host_of(other) != kernel_.host_of(node); });
    return nodes;
  }

  std::string label(NodeId node) const { return label_of(world_, node); }

  std::string labels(const std::vector<NodeId>& nodes) const {
    std::string all;
    for (const NodeId node : nodes) all += (all.empty() ? "" : ", ") + label(node);
    return all;
  }

  NodeId resolve(const std::string& name) const { return resolve_node(world_, name); }

  std::vector<NodeId> resolve(const std::vector<std::string>& names) const {
    if (names.empty()) throw InputError(text("Name at least one node on each side.", "每一侧至少要指定一个节点。"));
    std::vector<NodeId> nodes;
    nodes.reserve(names.size());
    for (const std::string& name : names) nodes.push_back(resolve(name));
    return nodes;
  }

  NodeId running(const std::string& name) const {
    const NodeId node = resolve(name);
    if (kernel_.is_up(node)) return node;
    throw InputError(
        text("{0} is not running. Start it with: restart '{0}'", "{0} 未在运行。启动它：restart '{0}'", label(node)));
  }

  Message slow_down(std::string_view event, const std::string& name, sim::Resource sim::Host::* part, double factor) {
    const NodeId node = resolve(name);
    if (!(factor > 0 && factor <= kMaxSlowdown)) {
      throw InputError(text("The factor must be above 0 and at most a million; 1 is normal speed.",
                            "倍数必须大于 0 且不超过一百万；1 表示正常速度。"));
    }
    record(event, node, {{"factor", factor}});
    (kernel_.host(kernel_.host_of(node)).*part).slow_down(factor);
    return Done{};
  }

  void record(std::string_view kind, NodeId target, std::vector<Field> fields = {}) {
    fields.push_back({"target", label(target)});
    fields.push_back({"target_node", target});
    world_.record(journal_, kind, std::move(fields));
    tell_coordinator(coordinator::FaultNotice{target});
  }

  void tell_coordinator(const Message& message) {
    for (const NodeId member : world_.nodes(Role::coordinator)) world_.post(member, message, kernel_.cause());
  }

  World& world_;
  sim::Kernel& kernel_;
  Journal& journal_;
};

}  // namespace

Message intervene(World& world, Journal& journal, const Intervention& intervention) {
  try {
    return std::visit(Intervener(world, journal), intervention);
  } catch (const InputError& error) {
    return Refusal{error.message()};
  }
}

}  // namespace regionlab
