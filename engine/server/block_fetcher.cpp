#include "engine/server/block_fetcher.h"

#include <algorithm>

namespace regionlab::server {

Duration processor_time(const ReadCost& cost, const Costs& costs) {
  return costs.cell_read * cost.cells_read + costs.block_read * (cost.data_blocks + cost.bloom_blocks);
}

void BlockFetcher::fetch(Context& context, Duration work, const std::vector<store::DiskRead>& reads, Message then) {
  if (reads.empty()) return context.compute(work, std::move(then));
  std::vector<FileRead> files;
  for (const store::DiskRead& read : reads) {
    auto file = std::ranges::find(files, read.origin, &FileRead::file);
    if (file == files.end()) file = files.insert(file, {.file = read.origin, .end = -1});
    if (read.offset != file->end) ++file->seeks;
    file->bytes += read.bytes;
    file->end = read.offset + read.bytes;
  }
  context.compute(work, FetchNext{fetches_.add({std::move(files), std::move(then)})});
}

bool BlockFetcher::receive(Context& context, dfs::Client& dfs, const Message& message) {
  const auto* next = message.as<FetchNext>();
  if (next == nullptr) return false;
  std::vector<FileRead>& files = fetches_.find(next->fetch)->files;
  if (files.empty() || context.failure()) {
    context.complete(fetches_.take(next->fetch).then, context.answer());
  } else {
    dfs.read(context, files.back().file, files.back().seeks, files.back().bytes, *next);
    files.pop_back();
  }
  return true;
}

}  // namespace regionlab::server
