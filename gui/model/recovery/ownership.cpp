#include "gui/model/recovery/ownership.h"

#include <algorithm>

#include "engine/master/master.h"
#include "engine/server/region_server.h"
#include "gui/model/store/region_sight.h"
#include "lab/shell/session.h"
#include "lab/workload/workload.h"

namespace regionlab::gui {
namespace {

using Party = Belief::Party;

class Survey {
 public:
  Survey(const RegionInfo& region, const Workspace& workspace)
      : region_(region), world_(workspace.run().world()), sight_(look_at_hosted(world_, region)) {}

  Status clients() const {
    std::vector<NodeId> cached;
    const auto note = [&](const client::Client& client) {
      const NodeId server = client.cached_server(region_.table, region_.start_key);
      if (server && !std::ranges::contains(cached, server)) cached.push_back(server);
    };
    for (const NodeId node : world_.nodes(Role::workload)) note(world_.process<Workload>(node).client());
    for (const NodeId node : world_.nodes(Role::shell)) note(world_.process<shell::Session>(node).client());
    return cached.empty() ? Status{{"not cached", "没有缓存"}, Tone::muted} : naming(cached);
  }

  Status meta() const {
    if (region_.is_meta()) return {{"see ZooKeeper", "记录在 ZooKeeper 中"}, Tone::muted};
    const RegionSight meta = look_at_hosted(world_, RegionInfo::meta());
    if (meta.region == nullptr || !meta.region->is_serving())
      return {{"is offline itself", "自身已离线"}, Tone::danger};
    store::ReadContext context{world_.clock(), meta.region->mvcc.read_point()};
    const auto row = store::get(*meta.stores, Scan::of_row(meta::row_key(region_)), context);
    const auto entry = row ? meta::parse_entry(*row) : std::nullopt;
    return entry ? of_entry(*entry) : Status{{"has no such row", "没有这一行"}, Tone::muted};
  }

  Status master() const {
    const std::optional<NodeId> active = active_master(world_);
    if (!active) return {{"none is active", "没有活跃的 Master"}, Tone::danger};
    const auto& master = world_.process<master::Master>(*active);
    const master::RegionNode* node = master.region_states().find(region_.id);
    if (node == nullptr) return {{"does not know it", "不知道它"}, Tone::muted};
    if (node->location() && master.servers().dead().contains(node->location()))
      return {text("{} is dead", "{} 已宕机", name_of(node->location().node)), Tone::busy};
    return of_entry(*node);
  }

  Status servers() const {
    std::vector<NodeId> claimants;
    bool is_serving = false;
    for (const NodeId node : world_.nodes(Role::server)) {
      const server::ServerState& state = world_.process<server::RegionServer>(node).state();
      const server::Region* held = state.regions.find(region_.id);
      if (held == nullptr || state.aborting) continue;
      claimants.push_back(node);
      is_serving = is_serving || held->is_serving();
    }
    if (claimants.empty()) return {{"none claims it", "无人认领"}, Tone::muted};
    return is_serving || sight_.region == nullptr ? naming(claimants) : Status{sight_.status().text, Tone::busy};
  }

  Status truth() const {
    if (sight_.region == nullptr) return {{"nobody", "无人负责"}, Tone::danger};
    const std::string name = name_of(sight_.server);
    if (!sight_.region->is_serving()) return {{"nobody, for now", "暂时无人服务"}, Tone::warning};
    if (world_.kernel().is_paused(sight_.server)) return {text("{}, paused", "{}，但已停顿", name), Tone::warning};
    if (world_.kernel().network_faults().is_isolated(sight_.server))
      return {text("{}, cut off", "{}，但已被隔离", name), Tone::warning};
    return {Text::verbatim(name), Tone::good};
  }

 private:
  Status naming(const std::vector<NodeId>& servers) const {
    Status status;
    for (const NodeId server : servers) {
      const bool is_stale = server != sight_.server;
      if (is_stale) status.tone = Tone::warning;
      if (!status.text.empty()) status.text = status.text + Text{", ", "、"};
      status.text = status.text +
                    (is_stale ? text("{} (stale)", "{}（已过时）", name_of(server)) : Text::verbatim(name_of(server)));
    }
    return status;
  }

  Status of_entry(const MetaEntry& entry) const {
    if (entry.state == RegionState::open) return naming({entry.server.node});
    const std::string_view state = name_of(entry.state);
    const bool is_in_transition = entry.state == RegionState::opening || entry.state == RegionState::closing;
    return {is_in_transition && entry.target ? text("{} on {}", "{} · {}", state, name_of(entry.target.node))
                                             : Text::verbatim(state),
            Tone::busy};
  }

  const RegionInfo& region_;
  const World& world_;
  RegionSight sight_;
};

}  // namespace

std::vector<Belief> beliefs_about(const RegionInfo& region, const Workspace& workspace) {
  const Survey survey(region, workspace);
  return {
      {Party::client,
       {"Clients' caches", "客户端缓存"},
       survey.clients(),
       {"A client remembers where a region was, and asks hbase:meta again only after a call has failed.",
        "客户端会记住 Region 的位置，只有调用失败后才重新查询 hbase:meta。"}},
      {Party::meta,
       Text::verbatim("hbase:meta"),
       survey.meta(),
       {"The region's row in hbase:meta, which clients look up. Only the master changes it.",
        "该 Region 在 hbase:meta 中的那一行，供客户端查询，只有 Master 会修改它。"}},
      {Party::master,
       {"Master", "Master"},
       survey.master(),
       {"What the active master has in memory. It learns of a death only when the server's session expires.",
        "活跃 Master 内存中的状态。只有会话过期，它才会得知服务器已宕机。"}},
      {Party::server,
       {"Region servers", "RegionServer"},
       survey.servers(),
       {"The servers that take the region for theirs. One that was paused or cut off may not know that it has lost it.",
        "自认为拥有该 Region 的服务器。停顿或被隔离过的服务器可能还不知道自己已失去它。"}},
      {Party::truth,
       {"In truth", "实际上"},
       survey.truth(),
       {"The server that holds the region and may still write to its WAL. Only the simulator can see this.",
        "持有该 Region 且仍能写 WAL 的服务器。只有模拟器看得到这一点。"}}};
}

}  // namespace regionlab::gui
