// The HDFS client inside a process: it moves a file's bytes to and from datanodes, and steers around those that fail.
// Each operation ends with `then`, answered with Done or a Failure.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "base/slots.h"
#include "engine/dfs/datanode_calls.h"
#include "engine/protocol/context.h"

namespace regionlab::dfs {

// What a write does when one of its datanodes fails.
enum class OnLoss : std::uint8_t {
  carry_on,  // with the others, as an ordinary output stream does
  fail,      // as the WAL's own writer does, which rolls instead
};

class Client {
 public:
  // True if the message was the library's own.
  bool receive(Context& context, const Message& message);

  // The first replica is on this host, if it has a datanode.
  FileId create(Context& context, std::string path);

  // Sends the last `bytes` of the file's first `end` to all its datanodes at once, and waits for each. The contents go
  // in with FileSystem::append() beforehand, or with FileSystem::close() afterwards.
  void write(Context& context, FileId file, std::int64_t end, std::int64_t bytes, Ack ack, OnLoss on_loss,
             Message then);

  // From this host's replica if there is one.
  void read(Context& context, FileId file, std::int64_t seeks, std::int64_t bytes, Message then);

 private:
  struct Write {
    FileId file = 0;
    OnLoss on_loss = OnLoss::carry_on;
    std::size_t awaited = 0;
    Message then;
  };
  struct Read {
    FileId file = 0;
    ReadBlocks request;
    std::vector<NodeId> untried;  // the best last
    int rounds = 0;
    Message then;
  };
  struct PacketAnswered {
    SlotId write = 0;
    NodeId datanode;
  };
  struct ReadAnswered {
    SlotId read = 0;
    NodeId datanode;
  };
  struct ReadAgain {
    SlotId read = 0;
  };

  void on(Context& context, const PacketAnswered& answered);
  void on(Context& context, const ReadAnswered& answered);
  void on(Context& context, const ReadAgain& again);
  void try_next_replica(Context& context, SlotId id);
  void shun(Context& context, NodeId datanode);
  // The datanodes, least promising first.
  std::vector<NodeId> ranked(Context& context, std::vector<NodeId> datanodes) const;
  bool is_suspect(Context& context, NodeId datanode) const;

  Slots<Write> writes_;
  Slots<Read> reads_;
  std::map<NodeId, Time> failed_at_;
};

}  // namespace regionlab::dfs
