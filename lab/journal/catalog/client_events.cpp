#include "lab/journal/catalog.h"

namespace regionlab {
namespace {

using enum Importance;

constexpr EventKind kClientEvents[] = {
    {"client_retrying",
     Topic::client,
     step,
     {"{node} meets {exception} on attempt {attempt} at {target}, and sleeps {sleep} before the next ({so_far} so far)",
      "{node} 第 {attempt} 次访问 {target} 时遇到 {exception}，等待 {sleep} 后重试（累计 {so_far} 次）"}},
    {"client_gave_up",
     Topic::client,
     headline,
     {"{node} gives up on {target} after {attempts|attempt} in {elapsed}: {exception}, caused by {last} ({so_far} so "
      "far)",
      "{node} 在 {elapsed} 内尝试 {attempts} 次后放弃访问 {target}：{exception}，起因是 {last}（累计 {so_far} 次）"}},
    {"bulk_load_started",
     Topic::table,
     step,
     {"The bulk-load tool sorts {cells|cell} and writes them as HFiles for {table}",
      "批量导入工具将 {cells} 个单元格排序，为 {table} 生成 HFile"}},
    {"bulk_file_cut",
     Topic::table,
     step,
     {"A region border of {table} has appeared at {row}, inside a staged HFile, which is cut into {parts}",
      "{table} 在 {row} 处出现了新的 Region 边界，跨越它的 HFile 被切分为 {parts} 个"}},
    {"bulk_load_finished",
     Topic::table,
     headline,
     {"The bulk load of {table} is complete: {cells|cell} in {files|file} ({size}), past the WAL and the memstore",
      "{table} 的 BulkLoad 完成：{files} 个文件（{size}），共 {cells} 个 Cell，未经过 WAL 和 MemStore"}},
};

}  // namespace

CatalogPart client_events() { return {kClientEvents, {}}; }

}  // namespace regionlab
