#include "engine/server/region_admin.h"

#include <algorithm>

#include "engine/dfs/layout.h"
#include "engine/dfs/region_files.h"
#include "engine/server/split_requests.h"

namespace regionlab::server {
namespace {

// The flush that a request began with is over.
struct AfterFlush {
  Caller caller;
  Message request;
};

class RegionAdmin {
 public:
  RegionAdmin(Context& context, ServerState& server, const Compactor& compactor, Region& region, const Caller& caller)
      : context_(context), server_(server), compactor_(compactor), region_(region), caller_(caller) {}

  void begin(const FlushRegion& request) {
    if (request.family && region_.stores.find(*request.family) == nullptr) return reply(Done{});
    flush_first(request, FlushCause::user, request.family);
  }
  void finish(const FlushRegion& request) {
    if (request.may_compact) context_.complete(CompactionWanted{region_.id(), {"compact_after_flush"}});
    reply(Done{});
  }

  void begin(const SnapshotRegion& request) {
    request.flush ? flush_first(request, FlushCause::snapshot) : finish(request);
  }
  void finish(const SnapshotRegion& request) {
    const dfs::RegionManifest manifest{region_.info(), dfs::list_store_files(context_.files(), region_.info())};
    dfs::write_manifest(context_.files(), request.snapshot, manifest, context_.clock());
    context_.record(
        "region_snapshotted",
        {{"region", region_.info()}, {"snapshot", request.snapshot}, {"files", count_of(manifest.files.size())}});
    reply(Done{});
  }

  void begin(const DescribeRegion& request) {
    const bool nothing_to_go_by = request.find_split_row && !has_references(region_) && !find_split_row(region_);
    nothing_to_go_by ? flush_first(request, FlushCause::split_point) : finish(request);
  }
  void finish(const DescribeRegion& request) {
    RegionDescription description{.has_references = has_references(region_)};
    if (request.find_split_row) description.split_row = find_split_row(region_);
    for (const Compaction& compaction : compactor_.compactions()) {
      description.compacting |= compaction.region == region_.id();
      description.compacting_major |= compaction.region == region_.id() && compaction.selection.major;
    }
    for (const store::Store& store : region_.stores.stores()) {
      for (const store::StoreFile& file : store.files()) {
        description.files.push_back({store.family().name, file.name(), file.size(), file.info().cell_count,
                                     file.max_sequence_id(), file.info().first_row, file.info().last_row,
                                     file.is_reference(), file.is_link(),
                                     locality_of(file, context_.files(), datanode_beside(context_.self()))});
      }
    }
    reply(std::move(description));
  }

  void begin(const BulkLoadFiles& request) {
    if (const auto verdict = settle_without_loading(request)) return reply(*verdict);
    flush_first(request, FlushCause::bulk_load);
  }
  // The files take the flush's sequence id, so they win ties with all that was written before.
  void finish(const BulkLoadFiles& request) {
    if (const auto verdict = settle_without_loading(request)) return reply(*verdict);
    std::int64_t size = 0;
    std::int64_t cells = 0;
    for (const BulkLoadFiles::File& staged : request.files) {
      const auto file =
          commit_store_file(context_, region_.info(), staged.family, staged.path, context_.answer<Flushed>()->flush_id);
      if (!file) return reply(file.error());
      region_.stores.find(staged.family)->add_file(*file);
      size += file->size();
      cells += file->info().cell_count;
    }
    context_.record("bulk_loaded", {{"region", region_.info()},
                                    {"files", count_of(request.files.size())},
                                    {"size", ByteSize{size}},
                                    {"cells", cells}});
    server_.log_marker(context_, region_, store::WalEntryKind::bulk_load);
    context_.complete(CompactionWanted{region_.id(), {"compact_after_bulk_load"}});
    reply(Done{});
  }

 private:
  void reply(Message answer) { context_.reply(caller_, std::move(answer)); }

  void flush_first(Message request, FlushCause cause, std::optional<Bytes> family = {}) {
    context_.complete(FlushWanted{region_.id(), cause, std::move(family), 0, AfterFlush{caller_, std::move(request)}});
  }

  // A Failure if a file does not belong here, or Done if an earlier try has taken them all.
  std::optional<Message> settle_without_loading(const BulkLoadFiles& request) {
    for (const BulkLoadFiles::File& staged : request.files) {
      if (region_.stores.find(staged.family) == nullptr) return region_.stores.no_such_family(staged.family);
      const dfs::File* data = context_.files().find(staged.path);
      if (data == nullptr) return Done{};
      const auto file = dfs::open_store_file(context_.files(), {.data = data->id});
      if (!file) return file.error();
      if (!region_.info().contains(file->info().first_row) || !region_.info().contains(file->info().last_row)) {
        return Failure{Exception::not_serving_region,
                       "WrongRegionException: " + staged.path + " does not fit inside " + region_.info().label()};
      }
    }
    return std::nullopt;
  }

  Context& context_;
  ServerState& server_;
  const Compactor& compactor_;
  Region& region_;
  const Caller& caller_;
};

}  // namespace

bool receive_region_admin(Context& context, ServerState& server, const Compactor& compactor, const Message& message) {
  const auto* flushed = message.as<AfterFlush>();
  const Caller& caller = flushed != nullptr ? flushed->caller : context.caller();
  const Message& request = flushed != nullptr ? flushed->request : message;
  return request.visit<FlushRegion, SnapshotRegion, DescribeRegion, BulkLoadFiles>([&](const auto& payload) {
    const auto region = server.serving(context, payload.region);
    if (!region) return context.reply(caller, region.error());
    if (const auto failure = context.failure()) return context.reply(caller, *failure);
    if (server.is_fenced(context))
      return context.reply(caller, Failure{Exception::damaged_wal, "The WAL directory is gone"});
    RegionAdmin admin(context, server, compactor, **region, caller);
    flushed != nullptr ? admin.finish(payload) : admin.begin(payload);
  });
}

}  // namespace regionlab::server
