#include "engine/server/rewriter.h"

#include <algorithm>

#include "engine/dfs/layout.h"
#include "engine/dfs/region_files.h"

namespace regionlab::server {

std::string Rewritten::names() const {
  std::string names;
  for (const std::string& path : paths) names.append(names.empty() ? "" : " ").append(dfs::name_in_directory(path));
  return names;
}

std::string temporary_path(Context& context, const RegionInfo& region) {
  return dfs::join(dfs::temporary_directory(region), hash_name(std::to_string(context.random().next())));
}

SlotId Rewriter::start(Context& context, dfs::Client& dfs, const RegionInfo& region, store::Rewrite rewrite, Pace pace,
                       Message then) {
  std::string path = temporary_path(context, region);
  const dfs::FileId file = dfs.create(context, path);
  const SlotId id = jobs_.add({region, std::move(rewrite), pace, std::move(then), std::move(path), file});
  context.after(context.costs().namenode_call, RewriteNext{id});
  return id;
}

void Rewriter::cancel(Context& context, SlotId job) {
  if (jobs_.find(job) != nullptr) context.files().remove(jobs_.take(job).path);
}

std::int64_t Rewriter::bytes_written(SlotId job) const {
  const Job* running = jobs_.find(job);
  return running == nullptr ? 0 : running->written;
}

bool Rewriter::receive(Context& context, dfs::Client& dfs, BlockFetcher& fetcher, const Message& message) {
  const auto* next = message.as<RewriteNext>();
  if (next == nullptr) return false;
  Job* job = jobs_.find(next->job);
  if (job == nullptr) return true;

  using Stage = RewriteNext::Stage;
  if (const auto failure = context.failure()) {
    fail(context, next->job, *failure);
  } else if (next->stage == Stage::write) {
    job->written += job->step_bytes;
    dfs.write(context, job->file, job->written, job->step_bytes, dfs::Ack::written, dfs::OnLoss::carry_on,
              RewriteNext{next->job, Stage::rest});
  } else if (next->stage == Stage::rest) {
    rest(context, next->job);
  } else if (job->rewrite.done()) {
    finish(context, dfs, next->job);
  } else {
    read(context, fetcher, next->job);
  }
  return true;
}

void Rewriter::read(Context& context, BlockFetcher& fetcher, SlotId id) {
  Job& job = *jobs_.find(id);
  const auto step = job.rewrite.step();
  if (!step) return fail(context, id, step.error());
  job.step_bytes = step->bytes_written;
  job.step_began = context.now();
  fetcher.fetch(context, context.costs().cell_rewrite * step->cells_read, step->disk_reads,
                RewriteNext{id, RewriteNext::Stage::write});
}

void Rewriter::rest(Context& context, SlotId id) {
  const Job& job = *jobs_.find(id);
  Time resume = context.now();
  if (job.pace == Pace::throttled && limit_) {
    const std::int64_t sharers =
        std::ranges::count(jobs_.ids(), Pace::throttled, [&](SlotId other) { return jobs_.find(other)->pace; });
    resume = job.step_began + transfer_time(job.step_bytes * sharers, *limit_);
  }
  context.after(resume - context.now(), RewriteNext{id});
}

// The traffic of all outputs has gone through the first one's datanodes.
void Rewriter::finish(Context& context, dfs::Client& dfs, SlotId id) {
  const Job& job = *jobs_.find(id);
  Rewritten result{.cells = job.rewrite.cells_written(), .dropped = job.rewrite.dropped()};
  for (const SharedBytes& output : job.rewrite.outputs()) {
    const bool first = result.paths.empty();
    result.paths.push_back(first ? job.path : temporary_path(context, job.region));
    result.size += output.size();
    if (!context.files().close(first ? job.file : dfs.create(context, result.paths.back()), output, context.clock())) {
      return fail(context, id, {Exception::io, "FileNotFoundException: " + job.path});
    }
  }
  context.complete(jobs_.take(id).then, std::move(result));
}

void Rewriter::fail(Context& context, SlotId id, const Failure& failure) {
  context.complete(jobs_.find(id)->then, failure);
  cancel(context, id);
}

std::expected<store::StoreFile, Failure> commit_store_file(Context& context, const RegionInfo& region, BytesView family,
                                                           const std::string& path,
                                                           std::optional<SequenceId> loaded_at) {
  const dfs::File* file = context.files().find(path);
  if (file == nullptr) return std::unexpected(Failure{Exception::io, "FileNotFoundException: " + path});
  const std::string_view name = dfs::name_in_directory(path);
  const dfs::StoreFileEntry entry{.name = loaded_at ? dfs::bulk_loaded_name(name, *loaded_at) : std::string(name),
                                  .data = file->id,
                                  .loaded_at = loaded_at};
  context.files().rename(path, dfs::join(dfs::family_directory(region, family), entry.name));
  return dfs::open_store_file(context.files(), entry);
}

}  // namespace regionlab::server
