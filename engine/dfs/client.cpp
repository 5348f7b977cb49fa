#include "engine/dfs/client.h"

#include <algorithm>

namespace regionlab::dfs {
namespace {

// HDFS's dfs.client.max.block.acquire.failures.
constexpr int kReadRounds = 3;

bool is_local(const Context& context, NodeId datanode) {
  return role_of(context.self()) == Role::server && datanode == datanode_beside(context.self());
}

}  // namespace

bool Client::receive(Context& context, const Message& message) {
  return message.visit<PacketAnswered, ReadAnswered, ReadAgain>([&](const auto& own) { on(context, own); });
}

void Client::shun(Context& context, NodeId datanode) { failed_at_[datanode] = context.now(); }

// A datanode that failed this client gets another chance once it has been heard from and some time has passed.
bool Client::is_suspect(Context& context, NodeId datanode) const {
  const DataNodeStatus& status = context.files().datanodes().at(datanode);
  const auto failed = failed_at_.find(datanode);
  const Duration grudge = context.settings().dfs.heartbeat_recheck * 2;
  return status.declared_dead || (failed != failed_at_.end() && status.last_heartbeat < failed->second + grudge);
}

std::vector<NodeId> Client::ranked(Context& context, std::vector<NodeId> datanodes) const {
  context.random().shuffle(datanodes);
  std::ranges::stable_partition(datanodes, [&](NodeId datanode) { return !is_local(context, datanode); });
  std::ranges::stable_partition(datanodes, [&](NodeId datanode) { return is_suspect(context, datanode); });
  return datanodes;
}

FileId Client::create(Context& context, std::string path) {
  std::vector<NodeId> candidates;
  for (const auto& [datanode, status] : context.files().datanodes()) candidates.push_back(datanode);
  const auto is_sound = [&](NodeId datanode) { return !is_suspect(context, datanode); };
  if (std::ranges::none_of(candidates, is_sound)) failed_at_.clear();
  candidates = ranked(context, std::move(candidates));

  std::vector<NodeId> chosen = {candidates.back()};
  for (candidates.pop_back(); !candidates.empty() && is_sound(candidates.back()); candidates.pop_back()) {
    if (std::ssize(chosen) >= context.settings().dfs.replication) break;
    chosen.push_back(candidates.back());
  }
  return context.files().create(std::move(path), chosen, context.clock());
}

void Client::write(Context& context, FileId file, std::int64_t end, std::int64_t bytes, Ack ack, OnLoss on_loss,
                   Message then) {
  const File* target = context.files().find(file);
  if (target == nullptr) {
    return context.complete(std::move(then), Failure{Exception::io, "The file being written no longer exists"});
  }
  const SlotId id = writes_.add({file, on_loss, target->replicas.size(), std::move(then)});
  const Duration timeout = context.settings().dfs.socket_timeout;
  for (const Replica& replica : target->replicas) {
    context.call(replica.datanode, WritePacket{file, end, ack}, timeout, PacketAnswered{id, replica.datanode}, bytes);
  }
}

void Client::on(Context& context, const PacketAnswered& answered) {
  Write* write = writes_.find(answered.write);
  if (write == nullptr) return;  // another datanode has already failed it
  if (context.answer<Done>() == nullptr) {
    const File* file = context.files().find(write->file);
    const bool has_lease = file != nullptr && file->state == File::State::open;
    if (has_lease) shun(context, answered.datanode);
    if (!has_lease || write->on_loss == OnLoss::fail || file->replicas.size() == 1) {
      return context.complete(writes_.take(answered.write).then, *context.failure());
    }
    context.files().remove_replica(write->file, answered.datanode);
  }
  if (--write->awaited == 0) context.complete(writes_.take(answered.write).then);
}

void Client::read(Context& context, FileId file, std::int64_t seeks, std::int64_t bytes, Message then) {
  on(context, ReadAgain{reads_.add({.file = file, .request = {seeks, bytes}, .then = std::move(then)})});
}

void Client::on(Context& context, const ReadAgain& again) {
  Read& read = *reads_.find(again.read);
  const File* file = context.files().find(read.file);
  if (file == nullptr) {
    return context.complete(reads_.take(again.read).then, Failure{Exception::io, "FileNotFoundException"});
  }
  if (file->replicas.empty()) return context.complete(reads_.take(again.read).then);
  if (read.rounds++ == kReadRounds) {
    const Failure missing{Exception::io, "BlockMissingException: Could not obtain block of " + file->path};
    return context.complete(reads_.take(again.read).then, missing);
  }
  for (const Replica& replica : file->replicas) read.untried.push_back(replica.datanode);
  read.untried = ranked(context, std::move(read.untried));
  try_next_replica(context, again.read);
}

void Client::try_next_replica(Context& context, SlotId id) {
  Read& read = *reads_.find(id);
  if (read.untried.empty()) return context.after(context.settings().dfs.heartbeat_period, ReadAgain{id});
  const NodeId datanode = read.untried.back();
  read.untried.pop_back();
  context.call(datanode, read.request, context.settings().dfs.socket_timeout, ReadAnswered{id, datanode});
}

void Client::on(Context& context, const ReadAnswered& answered) {
  if (context.answer<Done>() != nullptr) return context.complete(reads_.take(answered.read).then);
  shun(context, answered.datanode);
  try_next_replica(context, answered.read);
}

}  // namespace regionlab::dfs
