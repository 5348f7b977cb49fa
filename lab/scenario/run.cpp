// How a run moves on: the world's steps, and between them the run's own chores. See also prepare.cpp and verdict.cpp.
#include "lab/scenario/run.h"

#include <algorithm>

#include "base/errors.h"
#include "engine/dfs/region_files.h"
#include "engine/server/region_server.h"
#include "lab/scenario/named_files.h"
#include "lab/shell/session.h"

namespace regionlab {
namespace {

// Memory is weighed after this many steps, or when clients have written this much.
constexpr std::int64_t kStepsBetweenWeighings = 1 << 19;
constexpr std::int64_t kBytesBetweenWeighings = 32 * kMegabyte;
constexpr std::int64_t kStepsBetweenWatches = 16;
constexpr std::int64_t kFramesOfOvertime = 2000;

}  // namespace

Duration Run::next_time() const { return since_zero(std::min({world_.next_time(), next_chore_, next_typing_})); }

bool Run::advance_to(Moment moment, std::int64_t max_steps) {
  for (; next_time() <= moment.time && steps_ < moment.steps; step()) {
    if (max_steps-- <= 0) return false;
  }
  if (next_time() >= moment.time) world_.kernel().idle_until(zero_ + moment.time);
  return true;
}

void Run::step() {
  if (steps_ >= most_steps_) throw EndlessRun();
  if (steps_ % kStepsBetweenWatches == 0 && watchdog_) watchdog_();
  bool has_news = true;
  if (next_typing_ < std::min(world_.next_time(), next_chore_)) {
    retype();
  } else if (world_.next_time() < next_chore_) {
    if (world_.take(in_hand_)) {
      checks_.overhear(world_, in_hand_, journal_);
      world_.deliver(in_hand_, journal_);
    }
    has_news = role_of(in_hand_.to) == Role::shell;
  } else {
    world_.kernel().idle_until(next_chore_);
    do_chores();
  }
  if (has_news || journal_.events().size() > events_seen_ || checks_.has_news() || load_.has_rows_to_lend(ledger())) {
    take_news();
  }
  if (++steps_ % kStepsBetweenWeighings == 0 || checks_.wiretap().bytes_written() >= next_weighing_) limit_memory();
}

void Run::do_chores() {
  if (frame_end_ <= world_.now()) close_frame();
  if (checks_.next_audit() <= world_.now()) checks_.audit_recovered(world_, journal_);
  load_.start_due(world_, journal_.metrics(), ledger());
  schedule_.start_due(world_, journal_);
}

void Run::retype() {
  world_.kernel().idle_until(next_typing_);
  const TypedEntry& entry = scenario_->typed[retyped_++];
  plan_typing();
  if (!entry.command) return world_.post(console_, shell::Interrupt{});
  world_.post(console_, shell::ShellInput{.text = entry.command->text,
                                          .stops_at_error = !entry.goes_on,
                                          .files = attachments_of(*entry.command, scenario_)});
}

void Run::plan_typing() {
  next_typing_ = retyped_ < scenario_->typed.size() ? zero_ + scenario_->typed[retyped_].at : Time::forever();
}

void Run::take_news() {
  checks_.take_news(world_, journal_);
  schedule_.collect(world_, journal_);
  while (events_seen_ < journal_.events().size()) {
    const Event event = journal_.events()[events_seen_++];  // a copy, since noticing it may add events
    checks_.notice(event, world_, journal_);
    schedule_.notice(event);
  }
  if (load_.has_rows_to_lend(ledger())) load_.plan_loan(world_.now());
  next_chore_ = std::min({frame_end_, checks_.next_audit(), load_.next_time(), schedule_.next_time()});
}

void Run::close_frame() {
  Metrics& metrics = journal_.metrics();
  Frame frame{
      .start = metrics.frames().empty() ? 0_s : metrics.frames().back().end, .end = now(), .digest = digest_value()};
  checks_.look_at_regions(world_, journal_);
  frame.outages = checks_.take_outages(world_);
  sampler_.sample(world_, checks_.coverage().census(), metrics, frame);
  metrics.close_frame(std::move(frame));
  // Past its duration a run may go on for ever, so there the frames grow with it.
  const Duration interval = scenario_->frame_interval;
  frame_end_ = world_.now() + (finished() ? interval * (1 + now() / interval / kFramesOfOvertime) : interval);
}

Input Run::input_of(std::string text) const {
  std::vector<Attachment> files = read_attachments(text, scenario_);
  return {moment(), std::move(text), std::move(files)};
}

void Run::give(Input input) {
  input.moment = moment();
  inputs_.push_back(input);
  if (input.text == kInterrupt) return world_.post(console_, shell::Interrupt{});
  world_.post(console_, shell::ShellInput{.text = std::move(input.text), .files = std::move(input.files)});
}

Digest Run::digest_value() const {
  Digest digest = world_.kernel().digest();
  digest.add(ledger().digest().value());
  return digest;
}

MemoryParts Run::memory_parts() const {
  constexpr std::int64_t kBytesPerEvent = 600;
  constexpr std::int64_t kBytesPerShellLine = 400;
  MemoryParts parts{.records = ledger().memory() + load_.memory(world_) + journal_.metrics().memory() +
                               count_of(journal_.events().size()) * kBytesPerEvent +
                               count_of(journal_.shell_lines().size()) * kBytesPerShellLine,
                    .files = world_.files().bytes_held()};
  for (const NodeId node : world_.nodes(Role::server)) {
    const server::ServerState& state = world_.process<server::RegionServer>(node).state();
    parts.memstores += state.memstore_size;
    parts.regions += std::ssize(state.regions.ids());
  }
  for (const Census::Server& server : checks_.coverage().census().servers()) {
    for (const Census::Holding& holding : *server.holdings) parts.memstore_cells += holding.memstore_cells;
  }
  return parts;
}

void Run::thin_out() {
  load_.note_dropped(checks_.thin_ledger(world_, load_.entries_done_with(world_), journal_.metrics()));
  dfs::discard_unpinned_archive(world_.files());
}

void Run::limit_memory() {
  next_weighing_ =
      checks_.wiretap().bytes_written() + std::min(kBytesBetweenWeighings, scenario_->memory_limit / 8 + 1);
  if (may_thin_) thin_out();
  if (memory() <= scenario_->memory_limit) return;
  const Text when =
      zero_ == Time{} ? Text{"Before time zero", "在零时刻之前"} : text("At {}", "在 {} 时", format_duration(now()));
  throw InputError(text(
      "{}: {} the run outgrew its memory limit of {}, since it really stores what is written. Write fewer or smaller "
      "rows, or raise `memory_limit`.",
      "{}：{}，运行所需内存超过了上限 {}（写入的数据都会真实存储）。请减少行数或缩小每行的数据，或调高 "
      "`memory_limit`。",
      scenario_->source.origin, when, format_size(scenario_->memory_limit)));
}

}  // namespace regionlab
