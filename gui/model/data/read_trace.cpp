#include "gui/model/data/read_trace.h"

#include <algorithm>

#include "engine/server/region_server.h"
#include "engine/store/read/source.h"
#include "gui/model/data/cell_words.h"
#include "gui/model/store/file_anatomy.h"

namespace regionlab::gui {
namespace {

constexpr std::int64_t kMostCellsScanned = 2000;
constexpr std::int64_t kMostBytesRead = 2 * kMegabyte;

Text count_blocks(std::int64_t count) { return counted(count, "block", "blocks", "个数据块"); }

// Whether a file or memstore has any cell of the row, though the read may have had no use for it.
bool has_row(store::Source source, BytesView row) {
  store::ReadContext context;
  source.seek(store::first_on_row(row), context);
  return source.position() == store::Source::Position::on_cell && source.cell().row == row;
}

void describe_reading(TracedSource& source, const FileVisit& visit, bool in_vain) {
  source.was_read = true;
  const Text blocks = count_blocks(visit.data_blocks);
  source.verdict = in_vain ? Status{text("read in vain: {}", "白读 {}", blocks), Tone::warning}
                   : visit.cells_read == 0
                       ? Status{text("read: {}, none used", "读取 {}，未用到", blocks), Tone::plain}
                       : Status{text("read: {}, {}", "读取 {}、{}", blocks, count_cells(visit.cells_read)), Tone::good};
  source.why = visit.use == FileUse::read_after_bloom_maybe
                   ? (in_vain ? Text{"Its Bloom filter said \"maybe\", which was a false positive.",
                                     "布隆过滤器回答“可能在”，结果是误判。"}
                              : Text{"Its Bloom filter said \"maybe\".", "布隆过滤器回答“可能在”。"})
                   : Text{"Its keys overlap the read, and no Bloom filter applies.",
                          "其行键范围与本次读取重叠，且没有可用的布隆过滤器。"};
  source.why = source.why + text(" Blocks from the block cache: {}; from disk: {}.",
                                 "来自 BlockCache 的数据块 {} 个，来自磁盘的 {} 个。", visit.cache_hits,
                                 visit.data_blocks - visit.cache_hits);
}

void describe_file(TracedSource& source, const FileVisit& visit, const store::StoreFile& file, const Scan& read) {
  const store::FileInfo& info = file.info();
  const auto skip = [&](Phrase ground, Text why) {
    source.verdict = {text("skipped: {}", "跳过：{}", ground), Tone::muted};
    source.why = std::move(why);
  };
  switch (visit.use) {
    case FileUse::skipped_by_time_range:
      return skip({"time range", "时间范围不符"},
                  text("Its timestamps run from {} to {}, outside what the read asks for.",
                       "其时间戳从 {} 到 {}，不在读取的时间范围内。", format_timestamp(info.min_timestamp),
                       format_timestamp(info.max_timestamp)));
    case FileUse::skipped_as_expired:
      return skip({"all expired", "已全部过期"},
                  {"Even its newest cell is older than the TTL.", "其中最新的单元格也已超过 TTL。"});
    case FileUse::skipped_by_key_range:
      if (info.cell_count == 0) return skip({"empty", "空文件"}, {"It has no cells.", "其中没有单元格。"});
      return skip(
          {"key range", "行键范围不符"},
          text("Its rows run from {} to {}, so it cannot hold what is wanted.",
               "其行键从 {} 到 {}，不可能包含要读的行。", legible(std::max<BytesView>(info.first_row, file.from_row())),
               legible(file.until_row().empty() ? info.last_row
                                                : std::min<BytesView>(info.last_row, file.until_row()))));
    case FileUse::skipped_by_bloom:
      return skip({"Bloom filter", "布隆过滤器"},
                  {"Its Bloom filter says that the row is certainly not in it.", "布隆过滤器断定该行肯定不在其中。"});
    case FileUse::spared_by_lazy_seek:
      return skip({"not needed", "无需读取"},
                  {"Newer data had answered before its turn came.", "还没轮到它，更新的数据就已给出了答案。"});
    default:
      describe_reading(source, visit, read.is_get() && !has_row({file, {}, store::kLatestSequenceId}, read.start_row));
  }
}

TracedSource describe_visit(const RegionSight& sight, const FileVisit& visit, const Scan& read) {
  TracedSource source{{sight.info.id, visit.family, visit.file}, visit.use};
  if (!visit.file.empty()) {
    describe_file(source, visit, *find_file(sight, source.file), read);
    return source;
  }
  const store::Store& store = *sight.stores->find(visit.family);
  const bool lacks_row = read.is_get() ? !has_row({store.active(), store::kLatestSequenceId}, read.start_row) &&
                                             !has_row({store.frozen(), store::kLatestSequenceId}, read.start_row)
                                       : store.heap_size() == 0;
  source.was_read = visit.cells_read > 0;
  source.verdict = source.was_read ? Status{text("read: {}", "读取 {}", count_cells(visit.cells_read)), Tone::good}
                   : lacks_row     ? Status{{"nothing there", "其中没有"}, Tone::muted}
                                   : Status{{"searched, none used", "已查找，未用到"}, Tone::muted};
  source.why = {"The memstore is always searched. It is in memory, so that costs next to nothing.",
                "MemStore 总是会被查找。它在内存中，几乎没有开销。"};
  return source;
}

struct Yield {
  std::int64_t cells = 0;
  bool was_cut = false;
};

// A get is a scan of one row. Either is stopped early, since a row may have a million cells.
std::expected<Yield, Failure> perform(const store::RegionStores& stores, const Scan& read,
                                      store::ReadContext& context) {
  auto scanner = store::RegionScanner::open(stores, read, context);
  if (!scanner) return std::unexpected(scanner.error());
  const std::int64_t rows = read.is_get() ? 1 : read.limit > 0 ? read.limit : store::ScanLimits::kNone;
  const auto page =
      scanner->next({.rows = rows, .heap_size = kMostBytesRead, .cells_read = kMostCellsScanned}, context);
  if (!page) return std::unexpected(page.error());
  context.report.visits = scanner->visits();
  Yield yield{.was_cut = !page->exhausted && !page->filter_done && page->rows < rows};
  for (const Row& row : page->results) yield.cells += std::ssize(row.cells);
  return yield;
}

}  // namespace

ReadTrace trace_read(const RegionSight& sight, Scan read, Timestamp clock) {
  ReadTrace trace{read.is_get()            ? text("A get of {}", "get {}", legible(read.start_row))
                  : read.start_row.empty() ? text("A scan of {}", "scan {}", title_of(sight.info))
                                           : text("A scan from {}", "从 {} 开始的 scan", legible(read.start_row))};
  if (sight.region == nullptr || !sight.region->is_serving()) {
    trace.outcome = {
        {"The region is not open, so the client has to wait and retry.", "Region 未上线，客户端只能等待并重试。"},
        Tone::danger};
    return trace;
  }
  read.explain = true;
  store::BlockCache cache = sight.host->state().block_cache;
  store::ReadContext context{clock, sight.region->mvcc.read_point(), &cache};
  const auto yield = perform(*sight.stores, read, context);
  if (!yield) {
    trace.outcome = {Text::verbatim(to_string(yield.error())), Tone::danger};
    return trace;
  }
  std::int64_t files = 0;
  for (const FileVisit& visit : context.report.visits) {
    trace.sources.push_back(describe_visit(sight, visit, read));
    if (!visit.file.empty()) ++files;
  }
  const std::int64_t cells_read = std::min(context.report.cost.cells_read, kMostCellsScanned);
  const Text answer = yield->was_cut      ? text("In its first {} it", "仅前 {}就", count_cells(cells_read))
                      : yield->cells == 0 ? Text{"Finds nothing, and", "没有找到数据，"}
                                          : text("Returns {}, and", "返回 {}，", count_cells(yield->cells));
  trace.outcome = {context.report.cost.files_read == 0
                       ? text("{} reads no file.", "{}未读取任何文件。", answer)
                       : text("{} reads {} of {}.", "{0}读取了 {2}中的 {1} 个。", answer,
                              context.report.cost.files_read, count_files(files))};
  return trace;
}

}  // namespace regionlab::gui
