#include "gui/model/cluster/cluster_model.h"

#include <algorithm>

namespace regionlab::gui {

std::int64_t RegionChip::bytes() const {
  std::int64_t total = memstore;
  for (const FileBlock& file : files) total += file.size;
  return total;
}

std::vector<const NodeCard*> ClusterModel::nodes() const {
  std::vector<const NodeCard*> all;
  all.reserve(servers.size());
  for (const ServerCard& server : servers) all.push_back(&server);
  for (const NodeGroup* group : {&masters, &coordinators, &storage.datanodes, &clients}) {
    for (const NodeCard& card : group->members) all.push_back(&card);
  }
  return all;
}

const NodeCard* ClusterModel::find(NodeId node) const {
  if (role_of(node) == Role::server) return node.number <= servers.size() ? &servers[node.number - 1] : nullptr;
  for (const NodeGroup* group : {&clients, &masters, &coordinators, &storage.datanodes}) {
    const auto found = std::ranges::find(group->members, node, &NodeCard::node);
    if (found != group->members.end()) return &*found;
  }
  return nullptr;
}

std::pair<const ServerCard*, const RegionChip*> ClusterModel::find(RegionId region) const {
  for (const ServerCard& server : servers) {
    for (const RegionChip& chip : server.regions) {
      if (chip.info.id == region && chip.state != RegionChip::State::stale) return {&server, &chip};
    }
  }
  return {};
}

Window recent_window(const Run& run) {
  const auto& frames = run.journal().metrics().frames();
  if (frames.empty()) return {{}, {}};
  const Duration end = frames.back().end;
  return {frames[frames.partition_point([&](const Frame& frame) { return frame.end <= end - 1_s; })].start, end};
}

double per_second(std::int64_t count, const Run& run) {
  const Window window = recent_window(run);
  return count == 0 ? 0 : static_cast<double>(count) / (window.to - window.from).seconds();
}

}  // namespace regionlab::gui
