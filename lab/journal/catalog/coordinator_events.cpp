#include "lab/journal/catalog.h"

namespace regionlab {
namespace {

using enum Importance;

constexpr EventKind kCoordinatorEvents[] = {
    {"session_expired",
     Topic::coordination,
     headline,
     {"The ZooKeeper session of {server} expires: {reason}", "{server} 的 ZooKeeper 会话过期：{reason}"}},
    {"session_closed",
     Topic::coordination,
     step,
     {"{server} closes its ZooKeeper session, so its ephemeral znodes go at once",
      "{server} 主动关闭 ZooKeeper 会话，其临时节点立即删除"}},
    {"coordinator_connection_lost",
     Topic::coordination,
     step,
     {"{node} loses its connection to {member}, last heard {silence} ago, and tries to reconnect",
      "{node} 与 {member} 的连接断开（上次心跳在 {silence} 前），开始重连"}},
    {"coordinator_reconnected",
     Topic::coordination,
     step,
     {"{node} reaches {member} in time and keeps its session", "{node} 及时连上 {member}，会话得以保留"}},
    {"connection_refused",
     Topic::coordination,
     headline,
     {"{node} refuses {client}, which already has the {limit} connections that maxClientCnxns allows ({so_far} so far)",
      "{node} 拒绝了 {client}：它的连接数已达 maxClientCnxns 的上限 {limit}（累计 {so_far} 次）"}},
    {"quorum_lost",
     Topic::coordination,
     headline,
     {"ZooKeeper has no quorum: it needs {needed} of {members|member} in touch. No session expires meanwhile, so no "
      "crash is noticed",
      "ZooKeeper 失去多数派：{members} 个节点中需有 {needed} 个互通。此期间会话不会过期，宕机也无法被发现"}},
    {"quorum_regained",
     Topic::coordination,
     headline,
     {"ZooKeeper has a quorum again (at least {needed} of {members}), and restarts the timer of every session",
      "ZooKeeper 恢复多数派（{members} 个节点中至少 {needed} 个），所有会话重新计时"}},
};

constexpr ReasonWording kCoordinatorReasons[] = {
    {"session_silent", {"silent for {silence} > timeout {timeout}", "已 {silence} 没有心跳，超过超时时间 {timeout}"}},
    {"session_forced", {"it was ended by force", "被强制终止"}},
};

}  // namespace

CatalogPart coordinator_events() { return {kCoordinatorEvents, kCoordinatorReasons}; }

}  // namespace regionlab
