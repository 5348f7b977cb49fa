// What is asked of datanodes. Only lengths travel: the bytes themselves are in the FileSystem.
#pragma once

#include <cstdint>

#include "engine/dfs/file_system.h"

namespace regionlab::dfs {

// When a datanode answers a write.
enum class Ack : std::uint8_t {
  in_memory,  // hflush
  written,    // once the disk has kept up, which is what paces a large file
  forced,     // hsync
};

// A call. Done, or a Failure if the writer's lease is gone.
struct WritePacket {
  FileId file = 0;
  std::int64_t end : 56 = 0;  // the file's length with this packet; narrow, so that the message needs no allocation
  Ack ack : 8 = Ack::in_memory;
};

// A call. Done.
struct ReadBlocks {
  std::int64_t seeks = 0;
  std::int64_t bytes = 0;
};

// To and from the namenode.
struct DataNodeHeartbeat {};
struct CopyFile {
  FileId file = 0;
  NodeId target;
};

}  // namespace regionlab::dfs
