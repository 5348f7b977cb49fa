#include "engine/server/block_fetcher.h"

#include <algorithm>

namespace regionlab::server {
namespace {

bool has_live_replica(const dfs::FileSystem& files, dfs::FileId id) {
  const dfs::File* file = files.find(id);
  return file != nullptr && std::ranges::any_of(file->replicas, [&](const dfs::Replica& replica) {
           return files.datanodes().at(replica.datanode).up;
         });
}

}  // namespace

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

bool BlockFetcher::receive(Context& context, dfs::Client& dfs, store::BlockCache& cache, const Message& message) {
  const auto* next = message.as<FetchNext>();
  if (next == nullptr) return false;
  Fetch& fetch = *fetches_.find(next->fetch);
  const bool failed = context.failure().has_value();
  // The store has put these blocks in the cache already. Those that cannot arrive must not answer the next read.
  if (failed || fetch.asked == 0) {
    for (const FileRead& read : fetch.files) {
      if (failed || !has_live_replica(context.files(), read.file)) cache.evict_file(read.file);
    }
  }
  if (failed || fetch.asked == fetch.files.size()) {
    context.complete(fetches_.take(next->fetch).then, context.answer());
  } else {
    const FileRead& read = fetch.files[fetch.asked++];
    dfs.read(context, read.file, read.seeks, read.bytes, *next);
  }
  return true;
}

}  // namespace regionlab::server
