#include "engine/dfs/namenode.h"

#include <algorithm>

namespace regionlab::dfs {
namespace {

// HDFS's dfs.namenode.replication.max-streams: what one datanode is asked to copy at each heartbeat.
constexpr int kCopiesPerHeartbeat = 2;

}  // namespace

void NameNode::start(Context& context) { on(context, CheckDue{}); }

void NameNode::receive(Context& context, const Message& message) {
  message.visit<DataNodeHeartbeat, CheckDue>([&](const auto& own) { on(context, own); });
}

void NameNode::on(Context& context, const DataNodeHeartbeat&) {
  DataNodeStatus& status = context.files().datanode(context.caller().node);
  status.last_heartbeat = context.now();
  if (!std::exchange(status.declared_dead, false)) return;
  last_change_ = context.record("datanode_returned", {{"datanode", context.caller().node}});
  next_full_check_ = context.now();
}

void NameNode::on(Context& context, const CheckDue& due) {
  const DfsSettings& settings = context.settings().dfs;
  context.after(settings.heartbeat_period, due);
  declare_silent_datanodes_dead(context);
  context.set_cause(last_change_);
  if (context.now() >= next_full_check_ && mend_files(context)) {
    next_full_check_ = context.now() + settings.heartbeat_recheck;
    copy_ordered_.clear();
  }
}

void NameNode::declare_silent_datanodes_dead(Context& context) {
  const DfsSettings& settings = context.settings().dfs;
  const Duration limit = settings.heartbeat_recheck * 2 + settings.heartbeat_period * 10;
  for (const auto& [datanode, status] : context.files().datanodes()) {
    const Duration silence = context.now() - status.last_heartbeat;
    if (status.declared_dead || silence <= limit) continue;
    context.files().datanode(datanode).declared_dead = true;
    last_change_ = context.record("datanode_dead", {{"datanode", datanode}, {"silence", silence}, {"limit", limit}});
    next_full_check_ = context.now();
  }
}

bool NameNode::mend_files(Context& context) {
  std::vector<NodeId> live;
  for (const auto& [datanode, status] : context.files().datanodes()) {
    if (!status.declared_dead) live.push_back(datanode);
  }
  std::map<NodeId, int> orders;
  bool all_sound = true;
  for (const FileId id : context.files().files_under("")) {
    all_sound &= mend(context, *context.files().find(id), live, orders);
  }
  return all_sound;
}

bool NameNode::mend(Context& context, const File& file, const std::vector<NodeId>& live,
                    std::map<NodeId, int>& orders) {
  if (file.state != File::State::closed) return true;
  std::vector<NodeId> holders;
  for (const Replica& replica : file.replicas) {
    if (std::ranges::binary_search(live, replica.datanode)) holders.push_back(replica.datanode);
  }
  const std::int64_t wanted = std::min<std::int64_t>(context.settings().dfs.replication, std::ssize(live));
  if (holders.empty() || std::ssize(holders) == wanted) return true;
  if (std::ssize(holders) > wanted) {
    context.files().remove_replica(file.id, holders.back());
    return false;
  }

  const auto ordered = copy_ordered_.find(file.id);
  const Duration patience = context.settings().dfs.socket_timeout;
  if (ordered != copy_ordered_.end() && context.now() < ordered->second + patience) return false;
  const NodeId source = context.random().pick(holders);
  if (++orders[source] > kCopiesPerHeartbeat) return false;
  std::vector<NodeId> targets = live;
  std::erase_if(targets, [&](NodeId datanode) { return file.has_replica_on(datanode); });
  context.send(source, CopyFile{file.id, context.random().pick(targets)});
  copy_ordered_[file.id] = context.now();
  return false;
}

}  // namespace regionlab::dfs
