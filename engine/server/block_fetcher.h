// The store reads at once, as its bytes are in this program's memory. This makes the reader wait as long as the work
// would have taken: for the processor, and for each block that had to come from a datanode.
#pragma once

#include <vector>

#include "base/slots.h"
#include "engine/dfs/client.h"
#include "engine/store/block_cache.h"
#include "engine/store/read_context.h"

namespace regionlab::server {

Duration processor_time(const ReadCost& cost, const Costs& costs);

class BlockFetcher {
 public:
  // `then` comes with a Failure if no replica of some block could be reached.
  void fetch(Context& context, Duration work, const std::vector<store::DiskRead>& reads, Message then);
  bool receive(Context& context, dfs::Client& dfs, store::BlockCache& cache, const Message& message);

 private:
  struct FileRead {
    dfs::FileId file = 0;
    std::int64_t seeks = 0;
    std::int64_t bytes = 0;
    std::int64_t end = 0;
  };
  struct Fetch {
    std::vector<FileRead> files;
    Message then;
    std::size_t asked = 0;  // how many of those
  };
  struct FetchNext {
    SlotId fetch = 0;
  };

  Slots<Fetch> fetches_;
};

}  // namespace regionlab::server
