// Tells each step of a compaction, with the numbers of the rule that decided it.
#pragma once

#include <span>

#include "engine/server/region.h"
#include "engine/server/rewriter.h"
#include "engine/store/policy/compaction_policy.h"

namespace regionlab::server {

EventId record_compaction_requested(Context& context, const Region& region, const store::Store& store, Reason why);
void record_expired_files(Context& context, const Region& region, const store::Store& store,
                          std::span<const store::StoreFile> files);
void record_compaction_skipped(Context& context, const Region& region, const store::Store& store,
                               const store::Selection& selection);
EventId record_compaction_started(Context& context, const Region& region, const store::Store& store,
                                  const store::Selection& selection);
void record_compaction_finished(Context& context, const Region& region, const store::Store& store,
                                const store::Selection& selection, std::span<const store::StoreFile> inputs,
                                const Rewritten& written, Duration took);

}  // namespace regionlab::server
