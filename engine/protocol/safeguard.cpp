#include "engine/protocol/safeguard.h"

#include <algorithm>
#include <string>
#include <vector>

#include "base/errors.h"

namespace regionlab {
namespace {

constexpr SafeguardInfo kSafeguards[] = {
    {Safeguard::wal_sync,
     "wal_sync",
     {"A write is acknowledged only once the datanodes hold its WAL entry.",
      "WAL 记录同步到 DataNode 之后，才确认写入。"},
     {"A crash loses writes that were acknowledged.", "服务器崩溃时，已确认的写入会丢失。"}},
    {Safeguard::wal_fencing,
     "wal_fencing",
     {"A dead server's WAL is split only after its lease has been taken away.",
      "先收回失效服务器的租约，再切分它的 WAL。"},
     {"A server that was taken for dead goes on acknowledging writes that nobody will replay.",
      "被判定死亡的服务器会继续确认写入，而这些写入不会有人回放。"}},
    {Safeguard::wal_replay,
     "wal_replay",
     {"A region replays its recovered edits before it opens.", "Region 打开之前，先回放恢复出的编辑记录。"},
     {"A crash loses all that was only in the memstore.", "服务器崩溃时，只存在于 MemStore 中的数据全部丢失。"}},
    {Safeguard::wal_retention,
     "wal_retention",
     {"A WAL file is kept until all of its edits have been flushed.", "WAL 文件要保留到其中的编辑全部刷写完毕。"},
     {"A crash loses the unflushed edits from before the last roll.",
      "服务器崩溃时，上一次 WAL 滚动之前尚未刷写的编辑会丢失。"}},
    {Safeguard::nonces,
     "nonces",
     {"A server knows a retried increment or append by its nonce.", "服务器凭 nonce 识别重试的 increment 和 append。"},
     {"An increment whose answer was lost counts twice.", "应答丢失的 increment 会被计入两次。"}},
    {Safeguard::row_locks,
     "row_locks",
     {"A write that reads first has its row to itself.", "先读后写的操作独占该行的行锁。"},
     {"Two increments read the same value, and one of them is lost.",
      "两个 increment 读到同一个值，其中一个就此丢失。"}},
    {Safeguard::atomic_rows,
     "atomic_rows",
     {"The cells of a write share one WAL entry and become visible together.",
      "一次写入的各单元格共用一条 WAL 记录，并同时变为可见。"},
     {"A reader sees half of a write.", "读取方会看到只写了一半的行。"}},
    {Safeguard::delete_markers,
     "delete_markers",
     {"A compaction drops delete markers only if it takes all of a store's files.",
      "只有 Store 的全部文件都参与合并时，才丢弃删除标记。"},
     {"Deleted rows come back from older files.", "已删除的行会从更旧的文件中重新出现。"}},
    {Safeguard::atomic_split,
     "atomic_split",
     {"One change to hbase:meta retires a split parent and adds its daughters.",
      "对 hbase:meta 的同一次修改既让父 Region 下线，又登记两个子 Region。"},
     {"A master that dies in mid-split leaves rows that no region serves.",
      "Master 在分裂中途死亡，会留下没有任何 Region 负责的行。"}},
    {Safeguard::file_retention,
     "file_retention",
     {"The cleaner spares an archived file that a reference, a link or a snapshot points at.",
      "清理器不删除仍被引用文件、链接或快照指向的归档文件。"},
     {"A daughter, a clone or a snapshot loses its data.", "子 Region、克隆表或快照会丢失数据。"}},
    {Safeguard::procedure_store,
     "procedure_store",
     {"A new master takes up the procedures that the old one left unfinished.",
      "新的 Master 会接着执行前任未完成的 Procedure。"},
     {"A region that was moving, splitting or recovering never opens again.",
      "正在迁移、分裂或恢复的 Region 再也不会打开。"}},
};

}  // namespace

std::span<const SafeguardInfo> safeguards() { return kSafeguards; }

const SafeguardInfo& info_of(Safeguard safeguard) {
  return *std::ranges::find(kSafeguards, safeguard, &SafeguardInfo::id);
}

Safeguard parse_safeguard(std::string_view name) {
  std::vector<std::string> names;
  for (const SafeguardInfo& safeguard : kSafeguards) {
    if (safeguard.name == name) return safeguard.id;
    names.emplace_back(safeguard.name);
  }
  throw InputError(text("There is no safeguard '{:.60}'.", "没有名为 '{:.60}' 的保护机制。", name) +
                   suggest(name, names));
}

}  // namespace regionlab
