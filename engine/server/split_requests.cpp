#include "engine/server/split_requests.h"

#include <algorithm>

#include "engine/protocol/master_calls.h"
#include "engine/store/policy/compaction_policy.h"

namespace regionlab::server {
namespace {

struct AskMasterToSplit {
  MasterCall call;
};
struct SplitAnswered {
  MasterCall call;
};

Reason reason_for(store::SplitReason reason) {
  if (reason == store::SplitReason::busy) return {"split_busy"};
  return {reason == store::SplitReason::over_initial_size ? "split_over_initial_size" : "split_over_max_file_size"};
}

store::SplitFacts facts_of(const ServerState& server, const Region& region, Time now) {
  store::SplitFacts facts{.has_references = has_references(region),
                          .writes = region.requests.writes,
                          .blocked_writes = region.requests.refused_writes,
                          .now = now};
  for (const store::Store& store : region.stores.stores()) facts.store_sizes.push_back(store.file_size());
  facts.table_regions = count_siblings(server, region);
  return facts;
}

bool is_held_back(Context& context, const ServerState& server, const Region& region) {
  const auto is_blocking = [](const store::Store& store) {
    return store::compaction_priority(std::ssize(store.files()), store.settings()) < store::kUserPriority;
  };
  return std::ssize(server.regions.ids()) >= context.settings().server.region_split_limit ||
         std::ranges::any_of(region.stores.stores(), is_blocking);
}

void ask_master(Context& context, ServerState& server, const MasterCall& call) {
  if (!server.master) return context.after(context.settings().server.report_period, AskMasterToSplit{call});
  context.call(server.master, call, context.settings().client.rpc_timeout, SplitAnswered{call});
}

}  // namespace

bool has_references(const Region& region) {
  return std::ranges::any_of(region.stores.stores(), &store::Store::has_references);
}

std::int64_t count_siblings(const ServerState& server, const Region& region) {
  return std::ranges::count_if(server.regions.all(), [&](const Cow<Region>& other) {
    return other->is_serving() && other->info().table == region.info().table;
  });
}

std::optional<Bytes> find_split_row(const Region& region) {
  if (region.info().is_meta() || has_references(region) || region.file_count() == 0) return std::nullopt;
  std::optional<Bytes> row;
  std::int64_t largest = 0;
  for (const store::Store& store : region.stores.stores()) {
    if (store.file_size() <= largest) continue;
    if (auto middle = std::ranges::max_element(store.files(), {}, &store::StoreFile::size)->mid_row()) {
      row = std::move(middle);
      largest = store.file_size();
    }
  }
  if (!row) return std::nullopt;
  const BytesView restricted = store::restrict_split_point(*row, region.stores.settings(), false);
  if (!region.info().contains(restricted) || restricted == region.info().start_key) return std::nullopt;
  return Bytes(restricted);
}

SplitCheck request_split_if_due(Context& context, ServerState& server, Region& region) {
  if (!region.is_serving() || !region.stores.table().split_enabled()) return SplitCheck::not_due;
  const store::SplitDecision decision =
      region.split_policy.check(facts_of(server, region, context.now()), region.stores.settings());
  const std::optional<Bytes> row = decision.split() ? find_split_row(region) : std::nullopt;
  if (!row) return SplitCheck::not_due;
  if (is_held_back(context, server, region)) return SplitCheck::held_back;
  if (std::exchange(region.split_requested, true)) return SplitCheck::requested;

  context.record("split_requested", {{"region", region.info()},
                                     {"why", reason_for(decision.reason)},
                                     {"size", ByteSize{decision.size}},
                                     {"limit", ByteSize{decision.threshold}},
                                     {"share", decision.blocked_share},
                                     {"row", RowKey{*row}}});
  ask_master(context, server, {context.random().next() | 1, SplitRegion{region.id(), row}});
  return SplitCheck::requested;
}

bool receive_split_answer(Context& context, ServerState& server, const Message& message) {
  const auto* again = message.as<AskMasterToSplit>();
  const auto* answered = message.as<SplitAnswered>();
  if (again == nullptr && answered == nullptr) return false;
  const MasterCall& call = again != nullptr ? again->call : answered->call;
  Region* region = server.regions.edit(call.request.as<SplitRegion>()->region);
  if (region == nullptr) return true;

  if (again != nullptr) {
    ask_master(context, server, call);
  } else if (const auto failure = context.failure(); failure && is_retriable(failure->exception)) {
    context.after(context.settings().server.report_period, AskMasterToSplit{call});
  } else {
    region->split_requested = false;
  }
  return true;
}

}  // namespace regionlab::server
