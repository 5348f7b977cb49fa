// A datanode: it takes packets and serves blocks at the pace of its host's disk, which it shares with nobody else, so
// that flushes, compactions, logs and reads all compete here.
#pragma once

#include "engine/dfs/datanode_calls.h"
#include "engine/protocol/context.h"
#include "engine/protocol/process.h"

namespace regionlab::dfs {

class DataNode : public CopyableProcess<DataNode> {
 public:
  void start(Context& context) override;
  void receive(Context& context, const Message& message) override;
  void crash(Context& context) override;

 private:
  struct HeartbeatDue {};
  struct PacketOnDisk {
    Caller writer;
    WritePacket packet;
  };
  struct BlocksRead {
    Caller reader;
    std::int64_t bytes = 0;
  };
  struct CopyRead {
    CopyFile copy;
  };
  struct FileCopy {
    FileId file = 0;
  };
  struct CopyStored {
    FileId file = 0;
  };

  static void on(Context& context, const WritePacket& packet);
  static void on(Context& context, const PacketOnDisk& written);
  static void on(Context& context, const ReadBlocks& request);
  static void on(Context& context, const BlocksRead& read);
  static void on(Context& context, const HeartbeatDue& due);
  static void on(Context& context, const CopyFile& copy);
  static void on(Context& context, const CopyRead& read);
  static void on(Context& context, const FileCopy& copy);
  static void on(Context& context, const CopyStored& stored);
};

}  // namespace regionlab::dfs
