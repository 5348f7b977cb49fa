#include "gui/model/cluster/region_chips.h"

#include <absl/container/flat_hash_map.h>
#include <absl/container/flat_hash_set.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "engine/master/master.h"
#include "engine/server/region_server.h"
#include "gui/model/geometry.h"
#include "lab/world/regions_by_server.h"

namespace regionlab::gui {
namespace {

using State = RegionChip::State;

constexpr std::size_t kShortKey = 4;
constexpr std::size_t kLongestKey = 7;
constexpr std::size_t kMostDepartures = 8;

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

void note_departures(ClusterModel& cluster, const RecoveryProgress& recovery) {
  ServerCard& dead = cluster.servers[recovery.server.number - 1];
  if (dead.health != Health::down) return;
  for (const RegionId region : recovery.regions) {
    const auto [home, chip] = cluster.find(region);
    if (chip == nullptr || home == &dead || dead.departures.size() == kMostDepartures) continue;
    dead.departures.push_back(Text::verbatim(chip->info.table + " ") + short_range(chip->info) +
                              Text::verbatim("  →  " + home->name));
  }
}

absl::flat_hash_map<std::uint64_t, std::int64_t> recent_requests(const Run& run) {
  absl::flat_hash_map<std::uint64_t, std::int64_t> by_region;
  run.journal().metrics().for_each_frame(recent_window(run), [&](const Frame& frame) {
    for (const Frame::RequestRow& row : frame.requests) by_region[row.region.value] += row.count;
  });
  return by_region;
}

}  // namespace

void add_region_chips(ClusterModel& cluster, const Run& run, const Chronicle& chronicle) {
  const World& world = run.world();
  const auto requests = recent_requests(run);
  const std::vector<HostedRegion> all = regions_by_server(world, true);
  absl::flat_hash_set<std::uint64_t> placed;
  std::set<NodeId> deposed;
  for (const ServerCard& server : cluster.servers) {
    if (is_deposed(world, server.node)) deposed.insert(server.node);
  }
  for (const HostedRegion& hosted : all) {
    if (!deposed.contains(hosted.server.node)) placed.insert(hosted.region->id().value);
  }
  for (const HostedRegion& hosted : all) {
    const NodeId node = hosted.server.node;
    RegionChip chip = chip_of(*hosted.region, world.process<server::RegionServer>(node));
    if (const auto found = requests.find(chip.info.id.value); found != requests.end()) {
      chip.requests_per_second = per_second(found->second, run);
    }
    if (deposed.contains(node)) {
      const bool has_new_home = !placed.insert(chip.info.id.value).second;
      chip.state = has_new_home ? State::stale : State::offline;
      chip.status = has_new_home ? Status{{"stale copy", "过期副本"}, Tone::danger} : absence_on(cluster, node);
      chip.progress.reset();
    }
    ServerCard& card = cluster.servers[node.number - 1];
    if (card.health == Health::up && hosted.region->phase == server::RegionPhase::replaying)
      card.status = {{"replaying edits", "正在回放"}, Tone::busy};
    card.regions.push_back(std::move(chip));
  }
  for (const auto& [region, node] : expected_regions(run, chronicle)) {
    if (placed.contains(region->id.value)) continue;
    cluster.servers[node.number - 1].regions.push_back({*region, State::offline, absence_on(cluster, node)});
  }

  const auto rank = [](const RegionChip& chip) {
    return std::tuple(chip.info.table.starts_with("hbase:"), BytesView(chip.info.table),
                      BytesView(chip.info.start_key));
  };
  for (ServerCard& server : cluster.servers) {
    if (!std::ranges::is_sorted(server.regions, {}, rank)) std::ranges::stable_sort(server.regions, {}, rank);
  }
  name_transitions(cluster, world);
  for (const RecoveryProgress& recovery : cluster.recoveries) note_departures(cluster, recovery);
}

Text short_range(const RegionInfo& region) {
  const BytesView start = region.start_key;
  const BytesView end = region.end_key;
  if (start.empty() && end.empty()) return {};
  const auto shared = static_cast<std::size_t>(std::ranges::mismatch(start, end).in1 - start.begin());
  const auto shorten = [&](BytesView key, Phrase if_empty) {
    if (key.empty()) return Text::of(if_empty);
    const std::size_t from = shared < kLongestKey ? 0 : shared - 1;
    BytesView part = key.substr(from, std::max(kShortKey, shared + 1 - from));
    // With no other key to differ from, a number such as a date would be misread by its first digits.
    if (const BytesView number = key.substr(0, kLongestKey + 1);
        (start.empty() || end.empty()) && number.find_first_not_of("0123456789") == BytesView::npos)
      part = number.substr(0, std::max(kShortKey, number.find_last_not_of('0') + 1));
    while (to_string_binary(part).size() > kLongestKey + 1 && from + part.size() > shared + 1) part.remove_suffix(1);
    return Text::verbatim((from > 0 ? "…" : "") + to_string_binary(part));
  };
  return shorten(start, {"start", "起点"}) + Text::verbatim("–") + shorten(end, {"end", "终点"});
}

}  // namespace regionlab::gui
