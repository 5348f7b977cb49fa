#include "gui/model/store/amplification.h"

#include <algorithm>

#include "gui/model/background/deadline.h"
#include "gui/model/data/cell_words.h"

namespace regionlab::gui {
namespace {

constexpr std::int64_t kSmallRegion = 256 * kKilobyte;
constexpr Duration kReadWindow = 5_s;

Text times(std::int64_t part, std::int64_t whole) {
  if (whole == 0) return Text::verbatim(part == 0 ? "–" : "∞");
  const double ratio = static_cast<double>(part) / static_cast<double>(whole);
  return ratio < 99.95 ? text("{:.1f}×", "{:.1f}×", ratio) : text("{:.0f}×", "{:.0f}×", ratio);
}

Amplification of_writes(const TableName& table, const StoreHistory& history, const Run& run) {
  const BytesWritten bytes = history.bytes_written(table, run.journal());
  return {{"Write amplification", "写放大"},
          {"Write amp.", "写放大"},
          times(bytes.flushed == 0 ? 0 : bytes.flushed + bytes.compacted, bytes.flushed),
          text("Bytes written to store files for each byte flushed. In all of {}, flushes have written {} and "
               "compactions {} more. The WAL and the replicas come on top.",
               "每刷写一个字节，写入 HFile 的总字节数。整张表 {} 至今刷写了 {}，合并又写了 {}。WAL 和副本另计。", table,
               format_size(bytes.flushed), format_size(bytes.compacted))};
}

Amplification of_reads(const RegionSight& sight, const Run& run) {
  std::int64_t files = 0;
  if (sight.stores) {
    for (const store::Store& store : sight.stores->stores()) files += std::ssize(store.files());
  }
  Amplification reads{{"Read amplification", "读放大"},
                      {"Read amp.", "读放大"},
                      count_files(files),
                      {"The most files that a read of this region may have to look in. Key ranges and Bloom filters "
                       "spare it some.",
                       "读取该 Region 时最多需要查看的文件数。行键范围和布隆过滤器可以排除其中一部分。"}};
  const Metrics& metrics = run.journal().metrics();
  const auto table = std::ranges::find(metrics.tables(), sight.info.table) - metrics.tables().begin();
  std::int64_t count = 0;
  std::int64_t files_read = 0;
  metrics.for_each_frame({run.now() - kReadWindow}, [&](const Frame& frame) {
    for (const Frame::ServiceRow& row : frame.services) {
      if (row.series.table != table) continue;
      count += row.service.reads;
      files_read += row.service.cost.files_read;
    }
  });
  if (count == 0) return reads;
  reads.reckoning =
      reads.reckoning + text(" In the last {}, a read of {} took {:.1f} on average.",
                             "最近 {} 内，对 {} 的每次读取平均读了 {:.1f} 个。", format_duration(kReadWindow),
                             sight.info.table, static_cast<double>(files_read) / static_cast<double>(count));
  return reads;
}

Amplification of_space(const SpaceMeter& space) {
  const SpaceMeter::Weight weight = space.weight().value_or({});
  return {{"Space amplification", "空间放大"},
          {"Space amp.", "空间放大"},
          times(weight.stored, weight.readable),
          text("The region holds {} of cells, of which reads can still return {}. The rest is old versions, deleted or "
               "expired cells, and markers.",
               "该 Region 共有 {} 的单元格，其中仍可读到的有 {}。其余是旧版本、已删除或过期的单元格，以及删除标记。",
               format_size(weight.stored), format_size(weight.readable))};
}

}  // namespace

SpaceMeter::Contents SpaceMeter::contents_of(const store::RegionStores& stores, Timestamp clock) {
  Contents contents{.region = stores.info().id, .memstore = stores.heap_size()};
  for (const store::Store& store : stores.stores()) {
    for (const store::StoreFile& file : store.files()) contents.files += file.name();
    if (store.family().ttl_seconds != kForever) contents.second = clock / 1000;
  }
  return contents;
}

bool SpaceMeter::work(const RegionSight& sight, Timestamp clock, bool playing) {
  if (!sight.stores || sight.info.id != weighed_.region) *this = {};
  if (!sight.stores) return true;
  if (!weighing_) {
    Contents contents = contents_of(*sight.stores, clock);
    const bool is_large = sight.stores->file_size() + sight.stores->data_size() > kSmallRegion;
    if (weight_ && (contents == weighed_ || (playing && is_large && contents.files == weighed_.files))) return true;
    weighed_ = std::move(contents);
    weighing_ = sight.stores;
    clock_ = clock;
    next_store_ = 0;
    sum_ = {};
  }
  for (const std::int64_t enough = sum_.stored + kBytesPerSlice; sum_.stored < enough;) {
    if (walk_ && !walk_->done()) {
      sum_.stored += walk_->cell().data_size();
      if (is_readable(walk_->standing())) sum_.readable += walk_->cell().data_size();
      walk_->next();
    } else if (next_store_ < weighing_->stores().size()) {
      walk_.emplace(weighing_->stores()[next_store_++], BytesView{}, clock_);
    } else {
      weight_ = sum_;
      weighing_.reset();
      walk_.reset();
      break;
    }
  }
  return false;
}

std::array<Amplification, 3> amplification_of(const RegionSight& sight, const SpaceMeter& space,
                                              const StoreHistory& history, const Run& run) {
  return {of_writes(sight.info.table, history, run), of_reads(sight, run), of_space(space)};
}

}  // namespace regionlab::gui
