// The namenode's own work: it notices datanodes that have gone silent, and keeps each file at its number of replicas.
#pragma once

#include <map>
#include <vector>

#include "engine/dfs/datanode_calls.h"
#include "engine/protocol/context.h"
#include "engine/protocol/process.h"

namespace regionlab::dfs {

class NameNode : public CopyableProcess<NameNode> {
 public:
  void start(Context& context) override;
  void receive(Context& context, const Message& message) override;
  void crash(Context&) override { *this = {}; }

 private:
  struct CheckDue {};

  void on(Context& context, const DataNodeHeartbeat& heartbeat);
  void on(Context& context, const CheckDue& due);
  void declare_silent_datanodes_dead(Context& context);
  // Each says whether all is now as it should be.
  bool mend_files(Context& context);
  bool mend(Context& context, const File& file, const std::vector<NodeId>& live, std::map<NodeId, int>& orders);

  std::map<FileId, Time> copy_ordered_;
  Time next_full_check_;
  EventId last_change_ = 0;
};

}  // namespace regionlab::dfs
