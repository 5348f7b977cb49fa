// All that happens before time zero.
#include <algorithm>

#include "base/errors.h"
#include "lab/scenario/document.h"
#include "lab/scenario/named_files.h"
#include "lab/scenario/run.h"
#include "lab/shell/session.h"
#include "lab/workload/workload.h"

namespace regionlab {
namespace {

constexpr std::int64_t kMaxSetupSteps = 30'000'000;
constexpr std::int64_t kMaxStepsOfAnAnswer = 500'000;  // in its setup
constexpr Duration kMaxSetupTime = 60_min * 24 * 366;

}  // namespace

// The clock has to read start_time when setup ends, and must neither jump far nor run backwards, or what setup wrote
// would seem old or from the future. So setup is rehearsed to learn how long it takes, and then started that early.
Run Run::rehearsed(const std::shared_ptr<const Scenario>& scenario, std::uint64_t seed, const Watchdog& watchdog) {
  constexpr int kMostAttempts = 5;
  std::int64_t lead = 0;
  for (int attempt = 1;; ++attempt) {
    Run run(scenario, seed, scenario->start_time - lead, watchdog);
    if (run.world_.clock() < scenario->start_time - 1 || attempt == kMostAttempts) return run;
    lead = run.world_.now().millis() + (run.world_.now().millis() / 100 + 20) * attempt * attempt;
  }
}

Run::Run(std::shared_ptr<const Scenario> scenario, std::uint64_t seed, Timestamp birth, Watchdog watchdog)
    : scenario_(std::move(scenario)),
      watchdog_(std::move(watchdog)),
      world_(seed, scenario_->settings, birth, scenario_->disabled) {
  journal_.metrics().table_index(TableName(kMetaTable));  // so that it can always be a scope
  Node{.origin = scenario_->source.origin}.blame([&] { start_cluster(world_, journal_, scenario_->cluster); });
  console_ = shell::add_session(world_, {.interactive = true});
  stage_hand_ = shell::add_session(world_);
  const Script& setup = scenario_->setup;
  const auto error = perform({.text = setup.text,
                              .first_line = setup.first_line,
                              .files = attachments_of(setup, scenario_),
                              .only_creates = setup.only_creates},
                             &Run::step_in_setup);
  if (error) throw InputError(text("{}: `setup` failed.\n{}", "{}：`setup` 执行失败。\n{}", setup.place, *error));
}

void Run::step_in_setup() {
  step();
  if (scenario_->setup.only_creates && steps_ > kMaxStepsOfAnAnswer) {
    throw InputError(text("{}: `setup` creates too many tables or regions for an answer.",
                          "{}：作为答案，`setup` 创建的表或 Region 太多了。", scenario_->setup.place));
  }
  if (steps_ < kMaxSetupSteps && world_.now() < kMaxSetupTime) return;
  throw InputError(text("{}: `setup` does not end. To write many rows, use a workload's `preload`.",
                        "{}：`setup` 迟迟不结束。要写入大量数据，请使用负载的 `preload`。", scenario_->setup.place));
}

std::optional<Text> Run::perform(shell::ShellInput input, void (Run::*take_step)()) {
  const auto session = [&]() -> const shell::Session& { return world_.process<shell::Session>(stage_hand_); };
  const std::int64_t done = session().inputs_done();
  world_.post(stage_hand_, std::move(input));
  while (session().inputs_done() == done) (this->*take_step)();
  return session().last_error();
}

Run::Run(const std::shared_ptr<const Scenario>& scenario, std::uint64_t seed, const Watchdog& watchdog)
    : Run(rehearsed(scenario, seed, watchdog)) {
  load_ = Load(*scenario_, world_);
  for (const NodeId node : world_.nodes(Role::workload)) preload(node);
  const Time zero = Duration::from_millis(world_.now().millis() + 1);
  while (world_.next_time() < zero) step_with_clock_held();
  world_.kernel().idle_until(zero);
  world_.set_clock(scenario_->start_time);
  require_known_scopes();

  zero_ = zero;
  steps_ = 0;
  checks_.start_clock(world_, journal_.metrics());
  Frame unmeasured;
  sampler_.sample(world_, checks_.coverage().census(), journal_.metrics(), unmeasured);
  journal_.metrics().discard_open_frame();
  frame_end_ = zero_ + scenario_->frame_interval;
  load_.start_clock(world_);
  schedule_ = Schedule(scenario_, world_, stage_hand_);
  plan_typing();
  take_news();
}

// A preload may be large, so it is not rehearsed. The clock stands still instead, just short of start_time.
void Run::step_with_clock_held() {
  world_.kernel().idle_until(std::min(world_.next_time(), next_chore_));
  world_.set_clock(scenario_->start_time - 1);
  step();
}

void Run::preload(NodeId node) {
  const WorkloadSpec& spec = world_.process<Workload>(node).spec();
  if (spec.preload == 0) return;
  std::string flushes;
  for (const Target& target : Load::start_preload(node, scenario_->start_time, world_, journal_.metrics(), ledger())) {
    flushes += "flush '" + target.table + "'\n";
  }
  while (!world_.process<Workload>(node).has_preloaded()) step_with_clock_held();
  if (const auto error = perform({flushes}, &Run::step_with_clock_held)) {
    throw InputError(
        text("{}: the preloaded rows cannot be flushed.\n{}", "{}：无法刷写预加载的数据。\n{}", spec.place, *error));
  }
  // It starts afresh, with its own settings and an empty cache, as a workload without a preload does.
  world_.kernel().crash(node);
  world_.forget_memory(node, journal_);
  world_.start(node, {});
}

}  // namespace regionlab
