#include "gui/model/panels/actions.h"

#include <fmt/format.h>

#include "engine/server/region_server.h"

namespace regionlab::gui {
namespace {

Text unless(bool possible, Text why) { return possible ? Text{} : std::move(why); }
Text first_of(std::initializer_list<Text> refusals) {
  const auto found = std::ranges::find_if_not(refusals, &Text::empty);
  return found == refusals.end() ? Text{} : *found;
}

Text if_down(const NodeCard& card) {
  return unless(card.health != Health::down, text("{} is not running.", "{} 未在运行。", card.name));
}

Text if_no_master(const World& world) {
  return unless(active_master(world).has_value(), {"No master is active.", "当前没有活跃的 Master。"});
}

Text if_not_serving(const RegionChip& chip) {
  return unless(chip.state == RegionChip::State::serving, {"The region is not open.", "该 Region 未上线。"});
}

// Long enough to outlast the session, which is what makes a pause interesting.
std::int64_t pause_seconds(const World& world) {
  return world.settings().coordinator.session_timeout.scaled(1.5) / 1_s + 1;
}

Action heal_action(const World& world) {
  const sim::Kernel& kernel = world.kernel();
  const auto is_slow = [&](NodeId node) {
    const sim::Host& host = kernel.host(kernel.host_of(node));
    return host.cpu.slowdown() != 1 || host.disk.slowdown() != 1;
  };
  bool is_needed = kernel.network_faults().any();
  for (const Role role : {Role::server, Role::master, Role::coordinator, Role::workload})
    is_needed = is_needed || std::ranges::any_of(world.nodes(role), is_slow);
  return {{"Heal links and hosts", "恢复网络与主机速度"},
          "heal",
          unless(is_needed, {"Nothing is cut off or slow.", "没有被切断或变慢的部分。"})};
}

std::vector<Action> node_actions(const NodeCard& card, const World& world) {
  const sim::Kernel& kernel = world.kernel();
  const Role role = role_of(card.node);
  const auto line = [&](std::string_view command) { return fmt::format("{} '{}'", command, card.name); };
  const std::int64_t seconds = pause_seconds(world);
  std::vector<Action> actions{
      {{"Crash", "崩溃"}, line("crash"), if_down(card)},
      {text("Pause for {} s", "停顿 {} 秒", seconds), fmt::format("{}, '{}s'", line("pause"), seconds),
       first_of({if_down(card), unless(!kernel.is_paused(card.node), {"It is already paused.", "它已处于停顿中。"})})},
  };
  if (role == Role::server || role == Role::master) {
    actions.push_back({{"Expire its session", "使会话过期"},
                       line("expire_session"),
                       unless(card.session.has_value(), {"It has no ZooKeeper session.", "它没有 ZooKeeper 会话。"})});
  }
  if (kernel.network_faults().is_isolated(card.node)) {
    actions.push_back(heal_action(world));
  } else {
    actions.push_back({{"Isolate", "网络隔离"}, line("isolate"), if_down(card)});
  }
  actions.push_back({{"Slow its network", "网络变慢"}, line("delay") + ", '200ms'"});
  actions.push_back({{"Slow its disk", "磁盘变慢"}, line("slow_disk") + ", 10"});
  actions.push_back({{"Slow its CPU", "CPU 变慢"}, line("slow_cpu") + ", 10"});
  actions.push_back({{"Power off its host", "主机断电"},
                     line("power_off"),
                     unless(kernel.host(kernel.host_of(card.node)).powered, {"It is already off.", "主机已断电。"})});
  actions.push_back({{"Restart", "重启"}, line("restart")});
  return actions;
}

std::vector<Action> region_actions(const RegionChip& chip, const World& world) {
  const auto line = [&](std::string_view command) { return fmt::format("{} '{}'", command, chip.info.encoded_name()); };
  const Text closed = if_not_serving(chip);
  const Text system = unless(!is_system_table(chip.info.table), {"System tables stay whole.", "系统表不分裂。"});
  const Text references =
      unless(std::ranges::none_of(chip.files, &FileBlock::reference),
             {"It still refers to its parent's files. Compact it first.", "它仍引用父 Region 的文件，请先合并。"});
  return {
      {{"Flush", "刷写"},
       line("flush"),
       first_of({closed, unless(chip.memstore > 0, {"Its memstore is empty.", "它的 MemStore 为空。"})})},
      {{"Major compact", "大合并"},
       line("major_compact"),
       first_of({closed, unless(!chip.files.empty(), {"It has no store file.", "它还没有 HFile。"})})},
      {{"Split", "分裂"}, line("split"), first_of({closed, system, references, if_no_master(world)})},
      {{"Move", "迁移"}, line("move"), first_of({closed, if_no_master(world)})},
  };
}

}  // namespace

std::vector<Action> actions_for(const Selection& selection, const ClusterModel& cluster, const World& world) {
  if (const auto* node = std::get_if<NodeId>(&selection)) {
    if (const NodeCard* card = cluster.find(*node)) return node_actions(*card, world);
  }
  if (const auto* region = std::get_if<RegionId>(&selection)) {
    if (const RegionChip* chip = cluster.find(*region).second) return region_actions(*chip, world);
  }
  return {
      {{"Add a server", "添加 RegionServer"}, "add_server"},
      {{"Run the balancer", "运行负载均衡"}, "balancer", if_no_master(world)},
      heal_action(world),
  };
}

Action move_action(RegionId region, const ServerCard& destination, const ClusterModel& cluster, const World& world) {
  Action action{text("Move to {}", "迁移到 {}", destination.name)};
  const auto [source, chip] = cluster.find(region);
  if (chip == nullptr) return {action.label, "", {"The region no longer exists.", "该 Region 已不存在。"}};
  action.line = fmt::format("move '{}', '{}'", chip->info.encoded_name(),
                            name_of(world.process<server::RegionServer>(destination.node).state().name));
  action.refusal =
      first_of({unless(source != &destination, text("It is already on {}.", "它已在 {} 上。", source->name)),
                if_not_serving(*chip), if_down(destination), if_no_master(world)});
  return action;
}

}  // namespace regionlab::gui
