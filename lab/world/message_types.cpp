#include "lab/world/message_types.h"

#include <algorithm>

#include "base/errors.h"
#include "engine/coordinator/calls.h"
#include "engine/coordinator/client_sessions.h"
#include "engine/coordinator/znode.h"
#include "engine/dfs/datanode_calls.h"
#include "engine/protocol/context.h"
#include "engine/protocol/data_calls.h"
#include "engine/protocol/master_calls.h"
#include "engine/protocol/server_calls.h"
#include "engine/protocol/status_calls.h"

namespace regionlab {
namespace {

template <typename... Payloads>
std::vector<std::string> names_of() {
  return {std::string(Message(Payloads{}).type_name())...};
}

// Requests come first, since an error lists only the first few. Those to the master travel inside a MasterCall.
std::vector<std::string> message_types() {
  using namespace coordinator;
  using namespace dfs;
  std::vector<std::string> names =
      names_of<MutateRequest, GetRequest, MultiRequest, ScanRequest, CloseScanner, MasterCall, AwaitProcedure,
               ServerReport, OpenRegion, CloseRegion, SplitWal, FlushRegion, CompactRegion, SnapshotRegion,
               DescribeRegion, BulkLoadFiles, ClearBlockCache, RollWal, SwitchCompactions, Connect, Ping, Request,
               ReadZnode, CloseSession, OpenClientSession, CloseClientSession, WritePacket, ReadBlocks,
               DataNodeHeartbeat, CopyFile>();
  names.append_range(names_of<Done, Failure, Result, MultiReply, ScanReply, RegionOpened, RegionDescription,
                              BlocksEvicted, SwitchState, ProcedureSubmitted, TableStatus, TableList, NamespaceList,
                              SnapshotList, BalancerRan, JanitorRan, ClusterStatus, ProcedureList, HbckReport,
                              Connected, UnknownSession, Disconnected, Pong, Notice, Znode>());
  return names;
}

}  // namespace

void require_message_type(std::string_view name) {
  const std::vector<std::string> known = message_types();
  if (std::ranges::contains(known, name)) return;
  throw InputError(
      text("No message of the type '{:.60}' crosses the network.", "网络上没有 '{:.60}' 类型的消息。", name) +
      suggest(name, known));
}

}  // namespace regionlab
