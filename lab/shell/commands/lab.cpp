// The commands that HBase does not have: they break and mend the simulated cluster, and let time pass.
#include <cmath>

#include "lab/shell/arguments.h"
#include "lab/shell/command_table.h"
#include "lab/shell/commands/add_workload.h"

namespace regionlab::shell {
namespace {

constexpr std::int64_t kLongestDays = 366;

std::string node(const Command& command, std::size_t index) { return to_text(command.heap(), command.argument(index)); }

std::vector<std::string> nodes(const Command& command, std::size_t index) {
  std::vector<std::string> names;
  for (const Value& name : flatten(command.heap(), {command.argument(index)}))
    names.push_back(to_text(command.heap(), name));
  return names;
}

// Seconds, or a text such as '200ms'.
Duration duration(const Command& command, std::size_t index) {
  constexpr Duration kLongest = 1_min * 60 * 24 * kLongestDays;
  const Value given = command.argument(index);
  std::optional<Duration> length;
  if (const auto seconds = real_of(command.heap(), given)) {
    if (*seconds >= 0 && *seconds <= kLongest.seconds()) length = Duration{std::llround(*seconds * 1e9)};
  } else {
    length = parse_duration(to_text(command.heap(), given), 1_s);
  }
  if (!length || *length > kLongest) {
    bad_argument(text("a duration is seconds, or a text such as '200ms' or '2min', from 0 to {} days.",
                      "时长写秒数，或 '200ms'、'2min' 这样的文本，范围是 0 到 {} 天。", kLongestDays),
                 to_text(command.heap(), given));
  }
  return *length;
}

// Gives the name of a node, if that is the answer.
Value intervene(Command& command, Intervention intervention) {
  const Message* answer = command.intervene(std::move(intervention));
  const auto* named = answer == nullptr ? nullptr : answer->as<NodeName>();
  return named == nullptr ? Value{} : command.heap().make_string(named->name);
}

template <typename Fault>
Value on_node(Command& command) {
  return intervene(command, Fault{node(command, 0)});
}

template <typename Fault>
Value for_duration(Command& command) {
  return intervene(command, Fault{node(command, 0), duration(command, 1)});
}

template <typename Fault>
Value by_factor(Command& command) {
  return intervene(command, Fault{node(command, 0), expect_real(command.heap(), command.argument(1))});
}

Value partition(Command& command) {
  return intervene(command,
                   intervention::Partition{nodes(command, 0), nodes(command, 1), command.name() != "partition"});
}

Value trap_message(Command& command) {
  const bool delays = command.name() == "delay_message";
  return intervene(command, intervention::TrapMessage{node(command, 0), node(command, 1), node(command, delays ? 3 : 2),
                                                      delays ? std::optional(duration(command, 2)) : std::nullopt});
}

Value add_server(Command& command) {
  const Value name = intervene(command, intervention::AddServer{});
  command.say(text("Started {}", "已启动 {}", to_text(command.heap(), name)));
  return name;
}

Value set(Command& command) { return intervene(command, intervention::Set{node(command, 0), node(command, 1)}); }

Value server_of(Command& command) {
  return intervene(command, intervention::ServerOf{command.table(), to_text(command.heap(), command.argument(1))});
}

// A front end takes a user's `save` for itself, so one that gets here comes from somewhere that must not write files.
Value refuse_to_save(Command&) {
  bad_argument(text("`save 'FILE.yaml'` must be typed on a line of its own. A scenario or a lesson cannot use it.",
                    "`save 'FILE.yaml'` 必须单独一行输入，场景和课程不能使用它。"));
}

Value sleep(Command& command) {
  command.sleep(duration(command, 0));
  return {};
}

constexpr CommandSpec kLabCommands[] = {
    {"sleep",
     "DURATION",
     sleep,
     {"Lets virtual time pass: seconds, fractions too, or a text such as '2min'.",
      "让虚拟时间流逝：写秒数（可带小数），或 '2min' 这样的文本。"},
     "sleep 1.5\nsleep '200ms'"},
    {"crash",
     "NODE",
     on_node<intervention::Crash>,
     {"Kills a process, which loses its memory. Nodes are rs1, master1, zk1, dn1 and so on, and workloads by their "
      "names.",
      "杀死一个进程，它内存里的内容全部丢失。节点名形如 rs1、master1、zk1、dn1，也可以是负载的名字。"},
     "crash 'rs2'\ncrash active_master"},
    {"restart",
     "NODE",
     on_node<intervention::Restart>,
     {"Starts a process again; if it is running, it is killed first.", "重新启动进程；如果它还在运行，就先杀死它。"},
     "restart 'rs2'"},
    {"power_off",
     "NODE",
     on_node<intervention::PowerOff>,
     {"Cuts the power of a node's host, which also loses what was not forced to disk.",
      "切断节点所在主机的电源，还没强制落盘的数据也会丢失。"},
     "power_off 'rs2'"},
    {"pause",
     "NODE, DURATION",
     for_duration<intervention::Pause>,
     {"Freezes a process, as a long garbage collection does.", "冻结进程，如同一次长时间的 GC 停顿。"},
     "pause 'rs2', '8s'"},
    {"expire_session",
     "NODE",
     on_node<intervention::ExpireSession>,
     {"Ends a node's ZooKeeper session at once.", "让节点的 ZooKeeper 会话立即过期。"},
     "expire_session 'rs2'"},
    {"partition partition_one_way",
     "NODES, NODES",
     partition,
     {"Cuts the links between two groups. The one-way form stops only what the first sends to the second.",
      "切断两组节点之间的网络。单向形式只拦截第一组发往第二组的消息。"},
     "partition ['rs1'], ['zk1', 'master1']\npartition_one_way 'rs2', 'zk1'"},
    {"isolate",
     "NODE",
     on_node<intervention::Isolate>,
     {"Cuts a node off from all others.", "把节点与其他所有节点隔离。"},
     "isolate 'rs2'"},
    {"delay",
     "NODE, DURATION",
     for_duration<intervention::Delay>,
     {"Slows every message to or from a node.", "让进出该节点的每条消息都变慢。"},
     "delay 'rs2', '200ms'"},
    {"drop_message",
     "FROM, TO[, TYPE]",
     trap_message,
     {"Loses the next message from one node to another, or the next of that type.",
      "丢弃一个节点发往另一个节点的下一条消息（或下一条该类型的消息）。"},
     "drop_message 'master1', 'rs2', 'OpenRegion'"},
    {"delay_message",
     "FROM, TO, DURATION[, TYPE]",
     trap_message,
     {"Holds up the next message from one node to another, or the next of that type.",
      "延迟一个节点发往另一个节点的下一条消息（或下一条该类型的消息）。"},
     "delay_message 'master1', 'rs2', '5s', 'OpenRegion'"},
    {"slow_disk",
     "NODE, FACTOR",
     by_factor<intervention::SlowDisk>,
     {"Makes a host's disk that many times slower.", "让主机的磁盘变慢若干倍。"},
     "slow_disk 'rs2', 10"},
    {"slow_cpu",
     "NODE, FACTOR",
     by_factor<intervention::SlowCpu>,
     {"Makes a host's processor that many times slower.", "让主机的 CPU 变慢若干倍。"},
     "slow_cpu 'rs2', 4"},
    {"heal",
     "",
     [](Command& command) { return intervene(command, intervention::Heal{}); },
     {"Ends every partition, delay and slowness. It restarts nothing.",
      "消除所有网络分区、延迟和变慢，但不会重启任何进程。"},
     "heal"},
    {"add_server",
     "",
     add_server,
     {"Starts one more region server, with a datanode.", "新增一台 RegionServer（连同一个 DataNode）。"},
     "add_server"},
    {"add_workload",
     "NAME, OPTIONS",
     add_workload,
     {"Starts a load on a table. Its options are those of a scenario's workloads, except data, during and preload.",
      "对一张表启动负载。选项与场景中的负载相同，但不支持 data、during 和 preload。"},
     "add_workload 'clicks', {table: 't', rate: '500/s', key: '{hex(crc32(seq), 8)}', mix: {put: 80, get: 20}}"},
    {"save",
     "FILE",
     refuse_to_save,
     {"Writes all that has been typed so far as a scenario, which `regionlab run` replays.",
      "把到目前为止输入的全部命令保存为场景，可用 `regionlab run` 重放。"},
     "save 'my-lab.yaml'"},
    {"set",
     "PATH, VALUE",
     set,
     {"Changes a setting in the whole running cluster, or a workload's rate. PATH is KEY, config.KEY or "
      "workloads.NAME.rate.",
      "在整个运行中的集群里修改一个配置项，或修改负载的速率。PATH 写作 KEY、config.KEY 或 workloads.NAME.rate。"},
     "set 'hbase.hstore.compaction.min', 5"},
    {"server_of",
     "TABLE, ROW",
     server_of,
     {"Gives the name of the server that holds a row.", "返回某一行所在的 RegionServer 的名字。"},
     "crash server_of('t', 'r1')"},
    {"active_master",
     "",
     [](Command& command) { return intervene(command, intervention::ActiveMaster{}); },
     {"Gives the name of the active master.", "返回当前活动 Master 的名字。"},
     "puts active_master"},
};

}  // namespace

std::span<const CommandSpec> lab_commands() { return kLabCommands; }

}  // namespace regionlab::shell
