#include "gui/model/appraisal.h"

#include "gui/model/geometry.h"
#include "lab/timeline/flashback.h"

namespace regionlab::gui {
namespace {

// An audit reads store files, so it is of a run that is made afresh, and shares nothing with the one on show.
Verdict judge_afresh(const ScenarioSource& source, std::uint64_t seed, const std::vector<Input>& inputs,
                     JobState& job) {
  const auto scenario = load_scenario(source);
  Flashback replay(Run(scenario, seed, job.watchdog()), inputs);
  while (!replay.advance_to({scenario->duration}, kStepsBetweenReports))
    job.share = share_of(replay.run().now().nanos, scenario->duration.nanos);
  return replay.run().verdict();
}

}  // namespace

void Appraisal::diagnose(const Player& player, std::uint64_t history, Deadline deadline) {
  const Run& furthest = player.timeline().furthest(player.timeline().current_branch());
  const std::pair wanted{history, furthest.journal().metrics().frames().size()};
  const auto take = [&] {
    auto found = diagnosis_.take(deadline);
    if (found && diagnosed_at_.first == history) findings_ = *std::move(found);
  };
  take();
  if (diagnosed_at_ == wanted || diagnosis_.is_under_way() || player.is_seeking()) return;
  if (player.is_moving() && !diagnosis_.is_rested(deadline)) return;
  diagnosed_at_ = wanted;
  diagnosis_.start({furthest}, [](std::span<const Run> runs) { return diagnosis::diagnose(runs.front()); }, deadline);
  take();
}

void Appraisal::judge(const Player& player, std::uint64_t history, Deadline deadline) {
  const Run& run = player.run();
  if (player.is_moving() || run.now() != run.scenario().duration) return withhold_verdict();
  if (const std::pair wanted{history, run.inputs().size()}; std::exchange(judged_at_, wanted) != wanted) {
    verdict_ = judged_ = std::nullopt;
    give_up_judging();
    if (deadline.is_never()) {
      judged_ = run.verdict();
    } else {
      judging_ = std::make_unique<Job<Verdict>>(
          [source = run.scenario().source, seed = run.world().seed(), inputs = run.inputs()](JobState& job) {
            return judge_afresh(source, seed, inputs, job);
          });
    }
  }
  if (judging_ && (deadline.is_never() || judging_->is_done())) judged_ = std::exchange(judging_, nullptr)->take();
  if (!verdict_) verdict_ = judged_;
}

void Appraisal::withhold_verdict() {
  if (judging_) judged_at_ = {};
  give_up_judging();
  verdict_.reset();
}

void Appraisal::forget() {
  withhold_verdict();
  diagnosis_.abandon(leftovers_);
  findings_.clear();
}

}  // namespace regionlab::gui
