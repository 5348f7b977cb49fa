#include "gui/model/messages/captions.h"

#include <algorithm>

#include "engine/coordinator/calls.h"
#include "engine/dfs/datanode_calls.h"
#include "engine/protocol/context.h"
#include "engine/protocol/meta_table.h"
#include "gui/model/messages/requests.h"

namespace regionlab::gui {
namespace {

struct TypeCaption {
  std::string_view type;
  Phrase label, meaning;
};

// clang-format off
constexpr TypeCaption kByType[] = {
  {"WritePacket", {"WAL packet", "WAL 数据包"},
   {"Every datanode that holds the log gets its own copy, at the same time.", "存放该日志的每个 DataNode 同时各收到一份。"}},
  {"ScanRequest", {"Next rows", "取下一批行"}, {"The scanner is open already.", "Scanner 已经打开。"}},
  {"OpenRegion", {"Open the region", "打开 Region"},
   {"The server loads the region's files, and replays any recovered edits.", "服务器加载该 Region 的文件，并回放待恢复的修改。"}},
  {"CloseRegion", {"Close the region", "关闭 Region"},
   {"The server flushes the region and stops serving it.", "服务器刷写该 Region 并停止服务。"}},
  {"SplitWal", {"Split this WAL", "切分这个 WAL"},
   {"A live server sorts the dead one's log by region.", "由一台存活的服务器把宕机者的日志按 Region 分拣。"}},
  {"FlushRegion", {"Flush", "刷写"}, {"The memstores become store files.", "把 MemStore 写成 HFile。"}},
  {"CompactRegion", {"Compact", "合并"}, {"The server only queues it.", "服务器只是把它放入队列。"}},
  {"SnapshotRegion", {"Snapshot the region", "为 Region 做快照"},
   {"The server lists the region's files; it copies none.", "服务器只记下该 Region 的文件名，不复制数据。"}},
  {"DescribeRegion", {"Describe the region", "查询 Region 状态"},
   {"Its files, its middle row, and whether it still has references.", "它的文件、中间行，以及是否还有引用文件。"}},
  {"SplitRegion", {"Please split", "请求分裂"},
   {"Only the master may change which regions there are.", "只有 Master 能改变 Region 的划分。"}},
  {"AwaitProcedure", {"Is it finished?", "完成了吗？"},
   {"The master answers when the procedure ends.", "Procedure 结束时 Master 才会回复。"}},
  {"ServerReport", {"Reports", "状态汇报"},
   {"A server tells the master its load. It is not what keeps it alive.", "服务器向 Master 汇报负载；存活与否不由它判定。"}},
  {"Ping", {"Heartbeats", "心跳"},
   {"They keep the ZooKeeper session alive. When they stop, it times out.", "心跳维持 ZooKeeper 会话；心跳一停，会话就会超时。"}},
  {"Notice", {"Watch fires", "Watch 触发"},
   {"ZooKeeper tells a watcher that a znode has changed.", "ZooKeeper 通知监听者：znode 发生了变化。"}},
  {"Relay", {"Pass it on", "转发"},
   {"It reaches a client through the member that the client is connected to.", "消息经由客户端所连接的那个 ZooKeeper 节点送达。"}},
  {"Disconnected", {"Connection closed", "连接已关闭"},
   {"This member of ZooKeeper no longer serves the client.", "这个 ZooKeeper 节点不再为该客户端服务。"}},
  {"Request", {"Update a znode", "更新 znode"}, {"Others learn of it through their watches.", "其他节点通过 Watch 得知。"}},
  {"ReadZnode", {"Where is hbase:meta?", "hbase:meta 在哪？"},
   {"ZooKeeper knows the one server that holds hbase:meta.", "ZooKeeper 记录着 hbase:meta 所在的服务器。"}},
};
// clang-format on

Caption caption_of_data(const Exchange& exchange, const Request& request) {
  if (request.region == RegionInfo::meta().id) {
    if (!is_read(request.operation)) {
      return {{"Update hbase:meta", "更新 hbase:meta"},
              {"The master writes the new state where clients look it up.", "Master 把新状态写到客户端查询的地方。"}};
    }
    if (request.operation == Operation::get) {
      return {{"Is the table enabled?", "表是否可用？"},
              {"Before it retries, a client checks the table's state.", "重试之前，客户端先确认表的状态。"}};
    }
    if (!is_client(exchange.from)) return {{"Read hbase:meta", "读取 hbase:meta"}, {}};
    return {{"Which server has the row?", "这一行在哪台服务器？"},
            {"hbase:meta lists every region and its server.", "hbase:meta 记录着每个 Region 及其所在的服务器。"}};
  }
  if (request.batch > 1) {
    return {text("Batch of {}", "批量请求（{} 项）", request.batch),
            {"All that is meant for one server travels in one call.", "发往同一台服务器的操作合并为一次调用。"}};
  }
  return {Text::verbatim(operation_names()[static_cast<std::size_t>(request.operation)]),
          {"The client goes straight to the row's server. The master takes no part.",
           "客户端直接访问该行所在的服务器，Master 不参与。"}};
}

Phrase meaning_of(Exception exception) {
  switch (exception) {
    case Exception::connect: return {"The host is up, but the process is not.", "主机还在，但进程已经不在了。"};
    case Exception::connection_closed:
      return {"The process died during the call, so its fate is unknown.", "进程在调用期间退出，结果无从得知。"};
    case Exception::not_serving_region:
    case Exception::region_moved: return {"The client's cached location is out of date.", "客户端缓存的位置已经过时。"};
    case Exception::region_opening: return {"The region is here, but not open yet.", "Region 已分配到此，但尚未上线。"};
    case Exception::region_too_busy:
      return {"The memstore is full, and its flush is not done.", "MemStore 已满，而刷写尚未完成。"};
    case Exception::call_queue_too_big:
      return {"Every handler is busy, and the queue is full.", "所有 Handler 都在忙，队列也满了。"};
    default: return {"The call failed.", "调用失败。"};
  }
}

Caption caption_of_rows(const Exchange& exchange, const ScanReply& reply) {
  const auto entry = is_lookup(exchange) && !reply.rows.empty() ? meta::parse_entry(reply.rows.front()) : std::nullopt;
  if (entry && entry->server) {
    return {Text::verbatim(name_of(entry->server.node)),
            {"The client caches the answer until a call fails.", "客户端缓存这个答案，直到某次调用失败。"}};
  }
  return {text(reply.rows.size() == 1 ? "{} row" : "{} rows", "{} 行", reply.rows.size()),
          reply.scanner != 0 ? Phrase{"The scanner stays open for more.", "Scanner 保持打开，以便继续读取。"}
                             : Phrase{"That is all from this region.", "这个 Region 的结果已全部返回。"}};
}

}  // namespace

Caption caption_of_request(const Exchange& exchange) {
  const auto* wrapped = exchange.request.message.as<MasterCall>();
  const Message& message = wrapped != nullptr ? wrapped->request : exchange.request.message;
  if (const auto request = request_in(message)) return caption_of_data(exchange, *request);
  if (const auto* read = message.as<dfs::ReadBlocks>()) {
    return {
        text("Read {}", "读取 {}", format_size(read->bytes)),
        {"A block that is not in the cache comes from a datanode's disk.", "不在缓存中的块要从 DataNode 的磁盘读取。"}};
  }
  if (const auto* read = message.as<coordinator::ReadZnode>();
      read != nullptr && read->path == coordinator::kMasterZnode)
    return {{"Who is the master?", "Master 是谁？"}, {}};
  const auto* known = std::ranges::find(kByType, message.type_name(), &TypeCaption::type);
  if (known == std::end(kByType)) return {Text::verbatim(message.type_name()), {}};
  return {Text::of(known->label), known->meaning};
}

Caption caption_of_reply(const Exchange& exchange) {
  const Message& reply = exchange.reply.message;
  if (const auto failure = failure_in(exchange))
    return {Text::verbatim(name_of(failure->exception)), meaning_of(failure->exception)};
  if (const auto* rows = reply.as<ScanReply>()) return caption_of_rows(exchange, *rows);
  if (const auto* znode = reply.as<coordinator::Znode>(); znode != nullptr && is_lookup(exchange)) {
    if (const auto server = parse_server_name(znode->data.value_or("")))
      return {Text::verbatim(name_of(server->node)), {}};
  }
  if (const auto* packet = exchange.request.message.as<dfs::WritePacket>()) {
    return {{"ack", "确认"},
            packet->ack == dfs::Ack::in_memory
                ? Phrase{"It has the bytes in memory, not yet on disk.", "数据已在它的内存中，尚未落盘。"}
                : Phrase{"It has the bytes on disk.", "数据已写入它的磁盘。"}};
  }
  if (exchange.request.message.as<dfs::ReadBlocks>() != nullptr) return {{"blocks", "数据块"}, {}};
  const auto request = is_client_data(exchange) ? request_in(exchange.request.message) : std::nullopt;
  if (!request) return {{"done", "完成"}, {}};
  if (!is_read(request->operation))
    return {{"done", "完成"}, {"Only now does the write count as acknowledged.", "到这一刻，写入才算得到确认。"}};
  const auto* result = reply.as<Result>();
  return {result != nullptr && result->row.cells.empty() ? Text{"no such row", "没有这一行"} : Text{"result", "结果"},
          {"The newest versions, from wherever they were.", "返回最新的版本，不论它们存放在哪里。"}};
}

Phrase meaning_of(sim::Fate fate) {
  switch (fate) {
    case sim::Fate::dropped: return {"Lost on the way.", "在途中丢失。"};
    case sim::Fate::partitioned: return {"The network is cut here.", "网络在此处中断。"};
    case sim::Fate::parked: return {"Its addressee is paused, and reads nothing.", "接收方已暂停，读不到任何消息。"};
    case sim::Fate::unclaimed: return {"Its addressee is dead.", "接收方已经不在了。"};
    case sim::Fate::too_late: return {"Too late: the caller has given up.", "来得太晚：调用方已经放弃。"};
    default: return {};
  }
}

}  // namespace regionlab::gui
