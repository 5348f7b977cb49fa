#include "gui/model/cluster/cluster_survey.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <ranges>

#include "engine/coordinator/ensemble.h"
#include "engine/dfs/layout.h"
#include "engine/master/master.h"
#include "engine/server/region_server.h"
#include "gui/model/cluster/traffic.h"
#include "gui/model/geometry.h"
#include "gui/model/panels/event_list.h"
#include "lab/workload/workload.h"

namespace regionlab::gui {
namespace {

// Of the last second, by the number of the server; 0 stands for none.
std::vector<Service> recent_services(const Run& run) {
  std::vector<Service> services(run.world().nodes(Role::server).size() + 1);
  run.journal().metrics().for_each_frame(recent_window(run), [&](const Frame& frame) {
    for (const auto& [series, service] : frame.services) services[series.server.number] += service;
  });
  return services;
}

struct Sight {
  const Run& run;
  const Chronicle& chronicle;
  const std::vector<Service>& services;
  const World& world = run.world();
  const sim::Kernel& kernel = world.kernel();
};

Text how_it_died(const Sight& sight, NodeId node) {
  const bool powered = sight.kernel.host(sight.kernel.host_of(node)).powered;
  if (!powered) return {"no power", "已断电"};
  const std::span<const EventId> story = sight.chronicle.story_of(node, sight.run);
  for (const EventId id : std::views::reverse(story)) {
    const Event& event = sight.run.journal().event(id);
    const double ago = (sight.world.now() - event.time).seconds();
    if (event.kind == "node_crashed") return text("crashed · {:.1f} s ago", "已崩溃 · {:.1f} 秒前", ago);
    if (event.kind.ends_with("_aborted")) return text("aborted · {:.1f} s ago", "已中止 · {:.1f} 秒前", ago);
  }
  return {"down", "已停止"};
}

// Its status is `when_well` unless a fault has struck it.
NodeCard card_of(const Sight& sight, NodeId node, Text when_well) {
  NodeCard card{node, label_of(sight.world, node), Health::up, {std::move(when_well), Tone::muted}};
  if (const auto session = session_left(sight.world, node)) card.session = session->share;
  const sim::Host& host = sight.kernel.host(sight.kernel.host_of(node));
  if (!sight.kernel.is_up(node)) {
    card.health = Health::down;
    card.status = {how_it_died(sight, node), Tone::danger};
  } else if (sight.kernel.is_paused(node)) {
    card.health = Health::paused;
    card.status = {{"paused", "停顿中"}, Tone::warning};
  } else if (sight.kernel.network_faults().is_isolated(node)) {
    card.health = Health::isolated;
    card.status = {{"cut off", "已被隔离"}, Tone::warning};
  } else if (host.disk.slowdown() > 1) {
    card.status = {text("disk {:g}× slower", "磁盘慢 {:g} 倍", host.disk.slowdown()), Tone::warning};
  } else if (host.cpu.slowdown() > 1) {
    card.status = {text("CPU {:g}× slower", "CPU 慢 {:g} 倍", host.cpu.slowdown()), Tone::warning};
  }
  return card;
}

Text operations_text(const Service& service, const Run& run) {
  return text("{} ops/s", "{} 次/秒", format_count(std::llround(per_second(service.succeeded(), run))));
}

NodeGroup look_at_clients(const Sight& sight) {
  NodeGroup group;
  std::int64_t busy = 0;
  std::int64_t threads = 0;
  for (const NodeId node : sight.world.nodes(Role::workload)) {
    const auto& workload = sight.world.process<Workload>(node);
    busy += workload.busy_clients();
    threads += workload.spec().clients;
    group.members.push_back(
        card_of(sight, node,
                text("{} of {} threads busy", "{} / {} 个线程忙碌", workload.busy_clients(), workload.spec().clients)));
  }
  Service service;
  for (const Service& of_server : sight.services) service += of_server;
  if (group.members.empty()) {
    group.summary = {{"only the shell", "只有 shell"}, Tone::muted};
  } else if (busy == threads && service.succeeded() == 0 && sight.run.now() > 1_s) {
    group.summary = {text("all {} are waiting", "{} 个线程全在等待", threads), Tone::danger};
  } else {
    group.summary = {operations_text(service, sight.run) + text(" · {} of {} busy", " · {} / {} 忙碌", busy, threads),
                     Tone::muted};
  }
  return group;
}

NodeGroup look_at_masters(const Sight& sight, const std::vector<RecoveryProgress>& recoveries) {
  NodeGroup group{{{"none is active", "没有活跃的 Master"}, Tone::danger}};
  const std::optional<NodeId> active = active_master(sight.world);
  for (const NodeId node : sight.world.nodes(Role::master)) {
    group.members.push_back(card_of(sight, node, node == active ? Text{"active", "活跃"} : Text{"backup", "备用"}));
    group.members.back().leading = node == active;
  }
  if (!active) return group;
  const auto noticed = std::ranges::find_if(recoveries, [](const RecoveryProgress& recovery) {
    return !recovery.finished && recovery.phase != Phase::detect;
  });
  if (noticed != recoveries.end()) {
    group.summary = {text("recovering {}", "正在恢复 {}", name_of(noticed->server)), Tone::warning};
  } else if (!sight.world.process<master::Master>(*active).is_initialized()) {
    group.summary = {text("{} is taking over", "{} 正在接管", name_of(*active)), Tone::warning};
  } else {
    group.summary = {text("{} is active", "{} 活跃", name_of(*active)), Tone::muted};
  }
  return group;
}

NodeGroup look_at_group(const Sight& sight, Role role) {
  NodeGroup group;
  for (const NodeId node : sight.world.nodes(role))
    group.members.push_back(card_of(sight, node, {"running", "运行中"}));
  const auto well = std::ranges::count(group.members, Health::up, &NodeCard::health);
  group.summary = {text("{} of {} up", "{} / {} 正常", well, group.members.size()),
                   well == std::ssize(group.members) ? Tone::muted : Tone::warning};
  return group;
}

NodeGroup look_at_coordinators(const Sight& sight) {
  NodeGroup group = look_at_group(sight, Role::coordinator);
  const bool quorum = sight.world.process<coordinator::Ensemble>(group.members.front().node).has_quorum();
  group.summary = quorum ? Status{Text{"quorum · ", "多数派 · "} + group.summary.text, group.summary.tone}
                         : Status{{"no quorum", "失去多数派"}, Tone::danger};
  return group;
}

void add_file(FileTotal& total, const dfs::File& file) {
  ++total.files;
  total.bytes += std::max(file.size, file.bytes.size());
}

Storage look_at_storage(const Sight& sight) {
  Storage storage{look_at_group(sight, Role::datanode)};
  storage.datanodes.summary.text = Text{"datanodes: ", "DataNode："} + storage.datanodes.summary.text;
  const dfs::FileSystem& files = sight.world.files();
  for (const dfs::FileId id : files.files_under(dfs::kWalsDirectory)) add_file(storage.wals, *files.find(id));
  files.for_each_name_under(dfs::kDataDirectory, [&](std::string_view path, dfs::FileId id) {
    const dfs::File& file = *files.find(id);
    if (file.replicas.empty()) return;  // metadata
    add_file(path.contains("/recovered.edits/") ? storage.recovered_edits : storage.store_files, file);
  });
  return storage;
}

// A log keeps no count of its unflushed entries, so they are counted from its regions' sequence ids.
WalStrip strip_of_running(const server::ServerState& state) {
  WalStrip strip;
  std::int64_t entries = 0;
  absl::flat_hash_map<std::uint64_t, SequenceId> newest_edits;
  const auto add = [&](const server::WalFile& file) {
    strip.total.files += file.id != 0 ? 1 : 0;
    strip.total.bytes += file.size;
    entries += file.entries;
    for (const auto& [region, edit] : file.newest_edits) {
      SequenceId& newest = newest_edits[region.value];
      newest = std::max(newest, edit);
    }
  };
  for (const server::Wal* wal : {&state.wal, &state.meta_wal}) {
    add(wal->current_file());
    std::ranges::for_each(wal->closed_files(), add);
  }
  SequenceId unflushed = 0;
  for (const auto& [id, newest] : newest_edits) {
    if (const server::Region* region = state.regions.find(RegionId{id}))
      unflushed += newest - std::min(newest, region->flushed_sequence_id());
  }
  strip.unflushed = share_of(unflushed, entries);
  return strip;
}

// Of a dead server, nobody knows what was flushed until its log has been read.
WalStrip strip_left_behind(const World& world, NodeId node) {
  WalStrip strip{.unflushed = 1, .split = split_progress(world, node).share};
  for (const std::string& directory : world.files().list(dfs::kWalsDirectory)) {
    if (!directory.starts_with(name_of(node) + ",")) continue;
    strip.fenced = strip.fenced || directory.ends_with(dfs::kSplittingSuffix);
    for (const dfs::FileId id : world.files().files_under(dfs::join(dfs::kWalsDirectory, directory))) {
      add_file(strip.total, *world.files().find(id));
    }
  }
  if (strip.total.files == 0) return {};
  return strip;
}

ServerCard look_at_server(const Sight& sight, NodeId node) {
  const auto& process = sight.world.process<server::RegionServer>(node);
  const Service& service = sight.services[node.number];
  Text load{"idle", "空闲"};
  if (service.latency.count() > 0) {
    load = operations_text(service, sight.run) +
           Text::verbatim(" · p99 " + format_duration(service.latency.percentile(0.99)));
  }
  const ServerName& life = process.state().name;
  ServerCard card{card_of(sight, node, life ? load : Text{"starting", "启动中"})};
  const bool deposed = life && !card.session && !sight.world.files().exists(dfs::wal_directory(life));
  if (card.health == Health::up && deposed && !process.state().regions.ids().empty()) {
    card.health = Health::deposed;
    card.status = {{"given up for dead", "已被判定宕机"}, Tone::danger};
  } else if (card.health == Health::up && process.splitter().splits().size() > 0) {
    card.status = {{"splitting a WAL", "正在切分 WAL"}, Tone::busy};
  }
  card.wal = life && !deposed ? strip_of_running(process.state()) : strip_left_behind(sight.world, node);
  return card;
}

}  // namespace

bool ClusterSurvey::work(const Timeline& timeline, const Chronicle& chronicle) {
  const Run& run = timeline.run();
  const Sight sight{run, chronicle, services_};
  switch (stage_) {
    case Stage::groups:
      services_ = recent_services(run);
      cluster_.recoveries = look_at_recoveries(run, chronicle);
      cluster_.clients = look_at_clients(sight);
      cluster_.masters = look_at_masters(sight, cluster_.recoveries);
      cluster_.coordinators = look_at_coordinators(sight);
      break;
    case Stage::servers:
      cluster_.servers.push_back(look_at_server(sight, node_of(Role::server, cluster_.servers.size() + 1)));
      chips_.add_held(cluster_.servers.back(), run.world());
      if (cluster_.servers.size() + 1 < services_.size()) return false;
      break;
    case Stage::absences: chips_.add_absent(cluster_, run, chronicle); break;
    case Stage::storage: cluster_.storage = look_at_storage(sight); break;
    case Stage::traffic:
      cluster_.links = look_at_links(timeline);
      cluster_.messages = look_at_messages(run.world());
      return true;
  }
  stage_ = static_cast<Stage>(std::to_underlying(stage_) + 1);
  return false;
}

}  // namespace regionlab::gui
