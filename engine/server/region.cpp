#include "engine/server/region.h"

#include <algorithm>

#include "engine/dfs/file_system.h"

namespace regionlab::server {

SequenceId Region::flushed_sequence_id() const {
  SequenceId flushed = mvcc.read_point();
  for (const store::Store& store : stores.stores()) {
    if (const auto lowest = store.lowest_unflushed_sequence_id()) flushed = std::min(flushed, *lowest - 1);
  }
  return flushed;
}

std::int64_t Region::file_count() const {
  std::int64_t count = 0;
  for (const store::Store& store : stores.stores()) count += std::ssize(store.files());
  return count;
}

double Region::locality(const dfs::FileSystem& files, NodeId datanode) const {
  double local = 0;
  for (const store::Store& store : stores.stores()) {
    for (const store::StoreFile& file : store.files()) {
      local += locality_of(file, files, datanode) * static_cast<double>(file.size());
    }
  }
  return local == 0 ? 0 : local / static_cast<double>(stores.file_size());
}

double locality_of(const store::StoreFile& file, const dfs::FileSystem& files, NodeId datanode) {
  const dfs::File* data = files.find(file.origin());
  return data != nullptr && data->has_replica_on(datanode) ? 1 : 0;
}

}  // namespace regionlab::server
