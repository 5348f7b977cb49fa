#include "lab/journal/catalog.h"

namespace regionlab {
namespace {

using enum Importance;

constexpr EventKind kLabEvents[] = {
    {"workload_started",
     Topic::client,
     headline,
     {"The workload {workload} starts on {table}", "负载 {workload} 开始访问表 {table}"}},
    {"workload_finished",
     Topic::client,
     headline,
     {"The workload {workload} ends after {operations|operation} in {took}",
      "负载 {workload} 结束：共 {operations} 次操作，用时 {took}"}},
    {"query_planned",
     Topic::client,
     headline,
     {"The query {query} reads {table}. {how}", "查询 {query} 读取表 {table}。{how}"}},
    {"client_buffer_lost",
     Topic::client,
     headline,
     {"{workload} loses {writes|write} that it had buffered and never sent",
      "{workload} 缓冲区中尚未发送的 {writes} 次写入丢失"}},
    {"timeline_command", Topic::client, detail, {"The timeline runs: {command}", "时间线执行：{command}"}},
    {"recovery_audited",
     Topic::check,
     headline,
     {"Audit of {regions|recovered region}: of {writes|acknowledged write}, none is lost",
      "核对 {regions} 个已恢复的 Region：{writes} 次已确认的写入无一丢失"}},
    {"writes_lost",
     Topic::check,
     headline,
     {"Audit of {regions|recovered region}: {lost} of {writes|acknowledged write} lost",
      "核对 {regions} 个已恢复的 Region：{writes} 次已确认的写入中丢失 {lost} 次"}},
    {"stale_read", Topic::check, headline, {"The first stale read: {what}", "首次读到旧数据：{what}"}},
    {"increment_repeated",
     Topic::check,
     headline,
     {"An increment has counted twice, as no nonce could stop its retry: {what}",
      "一次 increment 被重复计入（没有 nonce 能识别它的重试）：{what}"}},
    {"answer_outdated",
     Topic::check,
     headline,
     {"A retried increment is answered with an older value, as a flush has dropped its own: {what}",
      "重试的 increment 得到了较旧的值（它自己写入的版本已在刷写时被丢弃）：{what}"}},
    {"put_repeated",
     Topic::check,
     step,
     {"A put to {what} was sent again after an attempt of unknown fate, and may have been applied twice",
      "对{what} 的一次 put 在结果未知后被重发，可能被执行了两次"}},
    {"check_failed", Topic::check, headline, {"The check {check} fails: {what}", "检查 {check} 未通过：{what}"}},
};

}  // namespace

CatalogPart lab_events() { return {kLabEvents, {}}; }

}  // namespace regionlab
