#include "engine/store/rewrite.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/errors.h"
#include "engine/store/file/store_file_writer.h"
#include "engine/store/read/key_value_heap.h"
#include "engine/store/retention.h"

namespace regionlab::store {
namespace {

constexpr std::int64_t kStepSize = 256 * kKilobyte;

void count(DroppedCells& dropped, DropReason reason) {
  switch (reason) {
    case DropReason::expired: ++dropped.expired; break;
    case DropReason::surplus_version: ++dropped.surplus_versions; break;
    case DropReason::deleted: ++dropped.deleted; break;
    case DropReason::marker: ++dropped.markers; break;
  }
}

// Joins the reads of consecutive blocks.
std::vector<DiskRead> joined(std::vector<DiskRead> reads) {
  std::ranges::stable_sort(reads, {}, &DiskRead::origin);
  std::vector<DiskRead> runs;
  for (const DiskRead& read : reads) {
    if (!runs.empty() && runs.back().origin == read.origin && runs.back().offset + runs.back().bytes == read.offset) {
      runs.back().bytes += read.bytes;
    } else {
      runs.push_back(read);
    }
  }
  return runs;
}

}  // namespace

struct Rewrite::State {
  Store store;  // keeps the frozen memstore alive
  FileStamp stamp;
  Retention retention;
  std::vector<Source> unopened;
  std::vector<Timestamp> boundaries;

  KeyValueHeap heap;
  std::map<std::ptrdiff_t, StoreFileWriter> writers;  // by window; each starts with its first cell
  DroppedCells dropped;
  std::int64_t cells_written = 0;
  std::int64_t bytes_written = 0;
  std::vector<SharedBytes> outputs;

  void open_inputs(ReadContext& context) {
    for (Source& source : unopened) source.seek(first_on_row({}), context);
    heap = KeyValueHeap(std::exchange(unopened, {}), false, context);
  }

  StoreFileWriter& writer_for(Timestamp timestamp) {
    const std::ptrdiff_t window = std::ranges::upper_bound(boundaries, timestamp) - boundaries.begin();
    return writers.try_emplace(window, store.family(), store.settings()).first->second;
  }

  // Even with no cells there is a file, because it carries the sequence id that a replay starts after.
  void finish() {
    if (writers.empty()) writer_for(0);
    for (auto& [window, writer] : writers) outputs.push_back(writer.finish(stamp));
  }

  std::int64_t output_size() const {
    std::int64_t size = 0;
    for (const auto& [window, writer] : writers) size += writer.size();
    return size;
  }
};

Rewrite Rewrite::flush(const Store& store, SequenceId flush_id, const RewriteOptions& options) {
  return Rewrite(Cow<State>({
      .store = store,
      .stamp = {.max_sequence_id = flush_id, .created = options.now},
      .retention = {store.family(), {options.now, options.smallest_read_point}},
      .unopened = {Source(store.frozen(), kLatestSequenceId)},
  }));
}

Rewrite Rewrite::compaction(const Store& store, CompactionInputs inputs, const RewriteOptions& options) {
  FileStamp stamp{.created = options.now, .major = inputs.all_files};
  RetentionRules rules{options.now, options.smallest_read_point, inputs.all_files,
                       store.settings().time_to_purge_deletes, kLatestTimestamp};
  std::vector<Source> sources;
  for (const StoreFile& file : inputs.files) {
    stamp.max_sequence_id = std::max(stamp.max_sequence_id, file.max_sequence_id());
    rules.earliest_put = std::min(rules.earliest_put, file.info().earliest_put);
    sources.emplace_back(file, CacheUse{}, kLatestSequenceId);
  }
  // An empty store of the same family, so that a long compaction does not keep memstores alive.
  return Rewrite(Cow<State>({Store(store.family(), store.settings()), stamp, Retention(store.family(), rules),
                             std::move(sources), std::move(inputs.boundaries)}));
}

std::expected<RewriteStep, Failure> Rewrite::step() {
  invariant(!done(), "a finished flush or compaction takes no more steps");
  State& state = state_.edit();
  ReadContext context;
  if (!state.unopened.empty()) state.open_inputs(context);

  RewriteStep step;
  for (std::int64_t bytes = 0; bytes < kStepSize && state.heap.top() != nullptr; state.heap.next(context)) {
    const CellView& cell = state.heap.top()->cell();
    bytes += cell.data_size();
    ++step.cells_read;
    if (const auto reason = state.retention.judge(cell)) {
      count(state.dropped, *reason);
    } else {
      state.writer_for(cell.timestamp).append(cell);
      ++step.cells_written;
    }
  }
  if (context.damage) return std::unexpected(*context.damage);
  if (state.heap.top() == nullptr) state.finish();

  const std::int64_t size = state.output_size();
  step.bytes_written = size - std::exchange(state.bytes_written, size);
  step.disk_reads = joined(std::move(context.disk_reads));
  state.cells_written += step.cells_written;
  return step;
}

bool Rewrite::done() const { return !outputs().empty(); }

const std::vector<SharedBytes>& Rewrite::outputs() const { return state_->outputs; }

const DroppedCells& Rewrite::dropped() const { return state_->dropped; }

std::int64_t Rewrite::cells_written() const { return state_->cells_written; }

}  // namespace regionlab::store
