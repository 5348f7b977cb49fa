#include "lab/journal/catalog.h"

namespace regionlab {
namespace {

using enum Importance;

constexpr EventKind kWorldEvents[] = {
    {"node_crashed",
     Topic::fault,
     headline,
     {"{target} crashes, and all that was in its memory is gone", "{target} 崩溃，内存中的内容全部丢失"}},
    {"node_restarted", Topic::fault, headline, {"{target} is started again", "{target} 重新启动"}},
    {"power_lost",
     Topic::fault,
     headline,
     {"The host of {target} loses power, and with it {unwritten} that had not reached its disk",
      "{target} 所在主机断电，尚未落盘的 {unwritten} 数据丢失"}},
    {"node_paused", Topic::fault, headline, {"{target} freezes for {length}", "{target} 停顿 {length}"}},
    {"session_killed",
     Topic::fault,
     headline,
     {"The ZooKeeper session of {target} is ended by force", "{target} 的 ZooKeeper 会话被强制终止"}},
    {"network_partitioned",
     Topic::fault,
     headline,
     {"The network splits between {from} and {to}", "网络分区：{from} 与 {to} 互不可达"}},
    {"network_cut_one_way",
     Topic::fault,
     headline,
     {"Nothing from {from} reaches {to} any more", "单向网络分区：{from} 发往 {to} 的消息不再送达"}},
    {"node_isolated",
     Topic::fault,
     headline,
     {"{target} is cut off from everything else", "{target} 与其他所有节点隔离"}},
    {"network_delayed",
     Topic::fault,
     headline,
     {"Messages to and from {target} take {delay} longer", "{target} 收发的消息增加 {delay} 延迟"}},
    {"message_trapped",
     Topic::fault,
     headline,
     {"The next {message} from {from} to {to} will be {fate}", "{from} 发往 {to} 的下一条 {message} 将{fate}"}},
    {"disk_slowed",
     Topic::fault,
     headline,
     {"The disk of {target} now takes {factor} times as long", "{target} 的磁盘耗时变为 {factor} 倍"}},
    {"cpu_slowed",
     Topic::fault,
     headline,
     {"The processor of {target} now takes {factor} times as long", "{target} 的 CPU 耗时变为 {factor} 倍"}},
    {"healed",
     Topic::fault,
     headline,
     {"The network, disks and processors are back to normal", "网络、磁盘和 CPU 恢复正常"}},
    {"server_added",
     Topic::fault,
     headline,
     {"A new host joins, with {target} and its datanode", "新主机加入，运行 {target} 及其 DataNode"}},
    {"setting_changed", Topic::fault, headline, {"{key} is set to {value}", "{key} 设为 {value}"}},
};

constexpr ReasonWording kWorldReasons[] = {
    {"message_lost", {"lost", "被丢弃"}},
    {"message_late", {"{delay} late", "延迟 {delay}"}},
};

}  // namespace

CatalogPart world_events() { return {kWorldEvents, kWorldReasons}; }

}  // namespace regionlab
