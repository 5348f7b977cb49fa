#include "lab/journal/catalog.h"

namespace regionlab {
namespace {

using enum Importance;

constexpr EventKind kDfsEvents[] = {
    {"datanode_dead",
     Topic::storage,
     headline,
     {"The namenode declares {datanode} dead: silent for {silence} > {limit}. Its files will be copied again",
      "NameNode 判定 {datanode} 宕机：已 {silence} 没有心跳，超过 {limit}。其上的文件将重新复制"}},
    {"datanode_returned",
     Topic::storage,
     step,
     {"{datanode} is back, and its replicas count again", "{datanode} 已恢复，其上的副本重新生效"}},
    {"replica_copied",
     Topic::storage,
     detail,
     {"{node} now holds a replica of {file} ({size})", "{node} 新增了 {file} 的副本（{size}）"}},
};

}  // namespace

CatalogPart dfs_events() { return {kDfsEvents, {}}; }

}  // namespace regionlab
