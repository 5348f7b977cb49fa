// The inputs of a finished compaction. They leave the store's list at once, but stay on disk until no scanner reads
// them and a chore, HBase's CompactedHFilesDischarger, moves them to the archive.
#pragma once

#include <span>

#include "engine/server/server_state.h"

namespace regionlab::server {

void replace_files(Context& context, const Region& region, store::Store& store,
                   std::span<const store::StoreFile> inputs, std::span<const store::StoreFile> outputs);

void archive_compacted_files(Context& context, ServerState& server, RegionId region);

}  // namespace regionlab::server
