// Runs a flush's or a compaction's Rewrite a step at a time: read the inputs' blocks, use the processor, send the
// output to the datanodes. New files are written under the region's .tmp directory, where a crash leaves them unseen.
#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <vector>

#include "engine/server/block_fetcher.h"
#include "engine/store/rewrite.h"

namespace regionlab::server {

struct Rewritten {
  std::vector<std::string> paths;
  std::int64_t size = 0;
  std::int64_t cells = 0;
  store::DroppedCells dropped;

  std::string names() const;  // of the files, between spaces
};

class Rewriter {
 public:
  enum class Pace : std::uint8_t { full_speed, throttled };

  // `then` is answered with Rewritten or a Failure, unless the job is cancelled first.
  SlotId start(Context& context, dfs::Client& dfs, const RegionInfo& region, store::Rewrite rewrite, Pace pace,
               Message then);
  void cancel(Context& context, SlotId job);
  bool receive(Context& context, dfs::Client& dfs, BlockFetcher& fetcher, const Message& message);

  // Bytes written per second by all throttled jobs together.
  void limit_throughput(std::optional<std::int64_t> limit) { limit_ = limit; }
  std::int64_t bytes_written(SlotId job) const;

 private:
  struct Job {
    RegionInfo region;
    store::Rewrite rewrite;
    Pace pace = Pace::full_speed;
    Message then;
    std::string path;
    dfs::FileId file = 0;
    std::int64_t written = 0;
    std::int64_t step_bytes = 0;
    Time step_began;
  };
  struct RewriteNext {
    enum class Stage : std::uint8_t { read, write, rest };

    SlotId job = 0;
    Stage stage = Stage::read;
  };

  void read(Context& context, BlockFetcher& fetcher, SlotId id);
  void rest(Context& context, SlotId id);
  void finish(Context& context, dfs::Client& dfs, SlotId id);
  void fail(Context& context, SlotId id, const Failure& failure);

  Slots<Job> jobs_;
  std::optional<std::int64_t> limit_;
};

// Moves a finished file from .tmp, or from a bulk load's staging directory, into its family's directory.
std::expected<store::StoreFile, Failure> commit_store_file(Context& context, const RegionInfo& region, BytesView family,
                                                           const std::string& path,
                                                           std::optional<SequenceId> loaded_at = {});

// A name for a new file in the region's .tmp directory.
std::string temporary_path(Context& context, const RegionInfo& region);

}  // namespace regionlab::server
