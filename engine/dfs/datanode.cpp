#include "engine/dfs/datanode.h"

namespace regionlab::dfs {

void DataNode::start(Context& context) {
  context.files().datanode(context.self()).up = true;
  on(context, HeartbeatDue{});
}

void DataNode::crash(Context& context) { context.files().datanode(context.self()).up = false; }

void DataNode::receive(Context& context, const Message& message) {
  message
      .visit<WritePacket, PacketOnDisk, ReadBlocks, BlocksRead, HeartbeatDue, CopyFile, CopyRead, FileCopy, CopyStored>(
          [&](const auto& own) { on(context, own); });
}

void DataNode::on(Context& context, const HeartbeatDue& due) {
  context.send(kNameNode, DataNodeHeartbeat{});
  context.after(context.settings().dfs.heartbeat_period, due);
}

void DataNode::on(Context& context, const WritePacket& packet) {
  const auto growth = context.files().receive(packet.file, context.self(), packet.end, context.now(),
                                              context.costs().disk_writeback_delay);
  if (!growth) return context.reply(Failure{Exception::io, "The block is closed, or its lease has been recovered"});
  const Duration until_written = context.use_disk(packet.ack == Ack::forced ? 1 : 0, *growth);
  if (packet.ack == Ack::in_memory) return context.reply(Done{});
  context.after(until_written, PacketOnDisk{context.caller(), packet});
}

void DataNode::on(Context& context, const PacketOnDisk& written) {
  context.files().force_to_disk(written.packet.file, context.self(), written.packet.end);
  context.reply(written.writer, Done{});
}

void DataNode::on(Context& context, const ReadBlocks& request) {
  context.after(context.use_disk(request.seeks, request.bytes), BlocksRead{context.caller(), request.bytes});
}

void DataNode::on(Context& context, const BlocksRead& read) { context.reply(read.reader, Done{}, read.bytes); }

void DataNode::on(Context& context, const CopyFile& copy) {
  if (const File* file = context.files().find(copy.file))
    context.after(context.use_disk(1, file->size), CopyRead{copy});
}

void DataNode::on(Context& context, const CopyRead& read) {
  const File* file = context.files().find(read.copy.file);
  if (file != nullptr) context.send(read.copy.target, FileCopy{file->id}, file->size);
}

void DataNode::on(Context& context, const FileCopy& copy) {
  const File* file = context.files().find(copy.file);
  if (file != nullptr) context.after(context.use_disk(1, file->size), CopyStored{file->id});
}

void DataNode::on(Context& context, const CopyStored& stored) {
  const File* file = context.files().find(stored.file);
  if (file == nullptr || file->has_replica_on(context.self())) return;
  context.record("replica_copied", {{"file", file->path}, {"size", ByteSize{file->size}}});
  context.files().add_replica(stored.file, context.self());
}

}  // namespace regionlab::dfs
