#include "gui/model/cluster/chip_placer.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/line_breaks.h"
#include "engine/master/master.h"
#include "engine/server/region_server.h"
#include "gui/model/cluster/region_chips.h"
#include "gui/model/geometry.h"
#include "lab/world/regions_by_server.h"

namespace regionlab::gui {
namespace {

using State = RegionChip::State;

constexpr std::size_t kMostDepartures = 8;
constexpr std::size_t kMostWithRates = 1000;  // no screen has room for more chips that show one

Status activity_of(const server::Region& region, const server::RegionServer& host) {
  const auto is_running_here = [&](const server::Compaction& compaction) {
    return compaction.region == region.id() && compaction.thread != server::Compaction::Thread::none;
  };
  if (region.too_busy) return {{"refusing writes", "拒绝写入"}, Tone::danger};
  if (region.flushing) return {{"flushing", "刷写中"}, Tone::busy};
  if (std::ranges::any_of(host.compactor().compactions(), is_running_here))
    return {{"compacting", "合并中"}, Tone::busy};
  return {};
}

RegionChip chip_of(const server::Region& region, const server::RegionServer& host) {
  RegionChip chip{.info = region.info(),
                  .state = region.is_serving() ? State::serving : State::changing,
                  .refuses_writes = region.too_busy,
                  .memstore = region.stores.heap_size(),
                  .flush_size = region.stores.settings().flush_size};
  for (const store::Store& store : region.stores.stores()) {
    for (const store::StoreFile& file : store.files()) chip.files.push_back({file.size(), file.is_reference()});
  }
  switch (region.phase) {
    case server::RegionPhase::loading: chip.status = {{"opening", "正在打开"}, Tone::busy}; break;
    case server::RegionPhase::replaying:
      chip.progress = share_of(region.replay.bytes, region.replay.total_bytes);
      chip.status = {*chip.progress < 1
                         ? text("replaying · {} edits", "回放中 · {} 条", format_count(region.replay.applied))
                         : text("flushing {} edits", "刷写 {} 条修改", format_count(region.replay.applied)),
                     Tone::warning};
      break;
    case server::RegionPhase::closing: chip.status = {{"closing", "正在关闭"}, Tone::busy}; break;
    default: chip.status = activity_of(region, host);
  }
  return chip;
}

Status absence_on(const ClusterModel& cluster, NodeId server) {
  const auto recovery = std::ranges::find(cluster.recoveries, server, &RecoveryProgress::server);
  if (recovery == cluster.recoveries.end() || recovery->finished) return {{"offline", "已下线"}, Tone::warning};
  if (recovery->phase == Phase::detect) return {{"offline · unnoticed", "离线 · 尚未发现"}, Tone::danger};
  if (recovery->phase < Phase::assign) return {{"offline · awaits edits", "离线 · 等待 WAL"}, Tone::warning};
  return {{"offline · assigning", "离线 · 正在分配"}, Tone::warning};
}

// The regions that should be open, each with the server that last had it.
std::vector<std::pair<const RegionInfo*, NodeId>> expected_regions(const Run& run, const Chronicle& chronicle) {
  std::vector<std::pair<const RegionInfo*, NodeId>> expected;
  const std::optional<NodeId> active = active_master(run.world());
  if (active && run.world().process<master::Master>(*active).is_initialized()) {
    const master::RegionStates& states = run.world().process<master::Master>(*active).region_states();
    for (const auto& [id, node] : states.all()) {
      const TableStatus* table = states.find_table(node.region.table);
      const bool disabled = table != nullptr && table->state != TableState::enabled;
      const ServerName place = node.location() ? node.location() : node.server;
      if (node.server && !node.is_retired() && !disabled) expected.emplace_back(&node.region, place.node);
    }
  } else {
    for (const Event* opening : chronicle.standing_openings(run)) {
      expected.emplace_back(opening->find<RegionInfo>("region"), opening->node);
    }
  }
  return expected;
}

// A region that is closed on purpose should not look as if it had been lost.
void name_transitions(ClusterModel& cluster, const World& world) {
  const std::optional<NodeId> active = active_master(world);
  if (!active) return;
  const master::RegionStates& states = world.process<master::Master>(*active).region_states();
  for (ServerCard& server : cluster.servers) {
    for (RegionChip& chip : server.regions) {
      if (server.health != Health::up || chip.state == State::serving || chip.progress) continue;
      const master::RegionNode* node = states.find(chip.info.id);
      if (node == nullptr) continue;
      if (node->state == RegionState::splitting) chip.status = {{"splitting", "正在分裂"}, Tone::busy};
      if (node->state == RegionState::merging) chip.status = {{"merging", "正在合并"}, Tone::busy};
      if (node->state == RegionState::opening) chip.status = {{"opening", "正在打开"}, Tone::busy};
    }
  }
}

void note_departures(ClusterModel& cluster, const RecoveryProgress& recovery, const ChipPlacer::Homes& homes) {
  ServerCard& dead = cluster.servers[recovery.server.number - 1];
  if (dead.health != Health::down) return;
  for (const RegionId region : recovery.regions) {
    if (dead.departures.size() == kMostDepartures) return;
    const auto home = homes.find(region.value);
    if (home == homes.end() || home->second == dead.node) continue;
    const ServerCard& card = cluster.servers[home->second.number - 1];
    const RegionInfo& info =
        std::ranges::find(card.regions, region, [](const RegionChip& chip) { return chip.info.id; })->info;
    dead.departures.push_back(Text::verbatim(info.table + " ") + short_range(info) +
                              Text::verbatim("  →  " + card.name));
  }
}

void add_request_rates(ClusterModel& cluster, const Run& run) {
  const auto requests = run.journal().metrics().requests_by_region(recent_window(run));
  for (ServerCard& server : cluster.servers) {
    for (RegionChip& chip : server.regions) {
      if (const auto found = requests.find(chip.info.id); found != requests.end())
        chip.requests_per_second = per_second(found->second, run);
    }
  }
}

// Chips are large, so their places are sorted, and each is then moved once.
void sort_chips(std::vector<RegionChip>& chips) {
  std::vector<RegionChip*> order;
  order.reserve(chips.size());
  for (RegionChip& chip : chips) order.push_back(&chip);
  const auto is_before = [](const RegionChip* left, const RegionChip* right) {
    return is_listed_before(*left, *right);
  };
  if (std::ranges::is_sorted(order, is_before)) return;
  std::ranges::stable_sort(order, is_before);
  std::vector<RegionChip> sorted;
  sorted.reserve(chips.size());
  for (RegionChip* chip : order) sorted.push_back(std::move(*chip));
  chips = std::move(sorted);
}

}  // namespace

void ChipPlacer::add_held(ServerCard& card, const World& world) {
  const auto& host = world.process<server::RegionServer>(card.node);
  const bool is_rightful = !is_deposed(world, card.node);
  card.regions.reserve(host.state().regions.all().size());
  for (const Cow<server::Region>& region : host.state().regions.all()) {
    card.regions.push_back(chip_of(*region, host));
    if (is_rightful) homes_.try_emplace(region->id().value, card.node);
    if (card.health == Health::up && region->phase == server::RegionPhase::replaying)
      card.status = {{"replaying edits", "正在回放"}, Tone::busy};
  }
  sort_chips(card.regions);
}

void ChipPlacer::add_absent(ClusterModel& cluster, const Run& run, const Chronicle& chronicle) {
  for (ServerCard& card : cluster.servers) {
    if (!is_deposed(run.world(), card.node)) continue;
    for (RegionChip& chip : card.regions) {
      const bool has_new_home = !homes_.try_emplace(chip.info.id.value, card.node).second;
      chip.state = has_new_home ? State::stale : State::offline;
      chip.status = has_new_home ? Status{{"stale copy", "过期副本"}, Tone::danger} : absence_on(cluster, card.node);
      chip.progress.reset();
    }
  }
  if (homes_.size() <= kMostWithRates) add_request_rates(cluster, run);
  std::set<NodeId> added_to;
  for (const auto& [region, node] : expected_regions(run, chronicle)) {
    if (!homes_.try_emplace(region->id.value, node).second) continue;
    cluster.servers[node.number - 1].regions.push_back({*region, State::offline, absence_on(cluster, node)});
    added_to.insert(node);
  }
  for (const NodeId node : added_to) sort_chips(cluster.servers[node.number - 1].regions);
  name_transitions(cluster, run.world());
  for (const RecoveryProgress& recovery : cluster.recoveries) note_departures(cluster, recovery, homes_);
}

}  // namespace regionlab::gui
