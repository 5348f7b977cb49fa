// Regions that hold nothing, and regions that cannot stop growing.
#include "engine/server/region.h"
#include "engine/store/policy/split_policy.h"
#include "lab/diagnosis/rules.h"
#include "lab/journal/storage_sum.h"

namespace regionlab::diagnosis {
namespace {

// With this much in the average region, one that is empty is not so by chance.
constexpr std::int64_t kTellingRegionSize = 4 * kKilobyte;

// The file in whose middle a region that has outgrown its limit should split. Null if no split is due.
const store::StoreFile* file_to_split(const server::Region& region) {
  const RegionSettings& settings = region.stores.settings();
  if (!region.stores.table().split_enabled() || store::splits_disabled(settings)) return nullptr;
  const auto& stores = region.stores.stores();
  const auto largest = std::ranges::max_element(stores, {}, &store::Store::file_size);
  if (largest->file_size() <= settings.max_file_size || largest->has_references()) return nullptr;
  return &*std::ranges::max_element(largest->files(), {}, &store::StoreFile::size);
}

// When the table first had a region of more than that size.
Duration time_of_outgrowing(const Metrics& metrics, TableIndex table, std::int64_t size) {
  for (const Frame& frame : metrics.frames()) {
    if (sum_storage(frame, {.table = table}).largest_region > size) return frame.start;
  }
  return {};
}

}  // namespace

void find_empty_regions(const Dashboard& dashboard, Findings& findings) {
  if (dashboard.intervals.size() < kSustained) return;
  const Frame& last = dashboard.intervals.back().last();
  for (std::size_t table = 0; table < dashboard.metrics.tables().size(); ++table) {
    const auto index = static_cast<TableIndex>(table);
    const Frame::StorageRow sum = sum_storage(last, {.table = index});
    const std::int64_t bytes = sum.file_bytes + sum.memstore_bytes;
    const bool stands_out = sum.empty_regions >= 2 || 5 * sum.empty_regions >= sum.regions;
    if (sum.empty_regions == 0 || !stands_out || bytes < kTellingRegionSize * sum.regions) continue;
    findings.push_back(
        {.kind = "empty_regions",
         .title = text("Empty regions in {}", "{} 存在空 Region", dashboard.metrics.tables()[index]),
         .evidence = text("Nothing is stored in {} of its {} regions, while the largest has {} of the table's {}.",
                          "{1} 个 Region 中有 {0} 个没有任何数据，而最大的一个占全表 {3} 中的 {2}。", sum.empty_regions,
                          sum.regions, format_percent(ratio(sum.largest_region, bytes)), format_size(bytes)),
         .cure = {"The split points do not match the keys. Take them from a sample of real keys, as `regionlab keys` "
                  "does, or give the keys a prefix that fits them.",
                  "分区点与行键不匹配。请像 `regionlab keys` "
                  "那样从真实行键的样本中选取分区点，或给行键加上与分区点相符的前缀。"},
         .when = {{}, last.end},
         .view = "keys",
         .table = index});
  }
}

void find_wide_rows(const Dashboard& dashboard, Findings& findings) {
  for (const auto& [server, region] : dashboard.regions) {
    const std::optional<TableIndex> table = dashboard.index_of(region->info().table);
    const store::StoreFile* file = table && region->is_serving() ? file_to_split(*region) : nullptr;
    if (file == nullptr || file->mid_row()) continue;
    const std::int64_t limit = region->stores.settings().max_file_size;
    const store::FileInfo& info = file->info();
    const Text culprit = info.first_row == info.last_row
                             ? text("holds only the row '{}'", "里只有 '{}' 这一行", shown_key(info.first_row))
                             : text("is at least half one row, '{}' or '{}'", "至少有一半是同一行：'{}' 或 '{}'",
                                    shown_key(info.first_row), shown_key(info.last_row));
    findings.push_back(
        {.kind = "wide_row",
         .title = text("A row too wide to split in {}", "{} 存在无法分裂的宽行", region->info().table),
         .evidence = text("{0} has outgrown the max file size of {1}, but has no split point: its largest file, of "
                          "{2}, {3}.",
                          "{0} 已超过最大文件大小 {1}，却找不到分裂点：它最大的文件（{2}）{3}。",
                          region->info().label(), format_size(limit), format_size(file->size()), culprit),
         .cure = {"A row is never divided. Make the table tall: move what tells the columns apart, such as the time, "
                  "into the row key.",
                  "一行永远不会被拆开。请改用高表：把用来区分各列的内容（如时间）移到行键里。"},
         .when = {time_of_outgrowing(dashboard.metrics, *table, limit), dashboard.now - dashboard.zero},
         .view = "store",
         .table = table,
         .region = region->id(),
         .node = server.node});
  }
}

}  // namespace regionlab::diagnosis
