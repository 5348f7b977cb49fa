// How a run is judged. The work is done on copies, so the run itself could go on as if nobody had asked.
#include <algorithm>

#include "lab/checks/healing.h"
#include "lab/scenario/base_runs.h"
#include "lab/scenario/ending.h"
#include "lab/scenario/record_measures.h"
#include "lab/shell/session.h"
#include "lab/workload/workload.h"
#include "lab/world/intervene.h"

namespace regionlab {
namespace {

// How long a copy gets to finish its commands.
constexpr Duration kPatience = 30_min;
constexpr Duration kRound = 250_ms;
// How long workloads get to send what is left in their buffers.
constexpr Duration kTimeToDrain = 1_min;

bool any_term(const Scenario& scenario, auto&& matches) {
  bool found = false;
  for (const Expectation& expectation : scenario.expectations) {
    expectation.claim.visit([&](const Term& term) { found = found || matches(term); });
  }
  return found;
}

void excuse_expected_failures(const Scenario& scenario, std::vector<Outcome>& checks) {
  for (Outcome& check : checks) {
    const auto expects_it = [&](const Term& term) {
      return term.kind == Term::Kind::violates && !term.of_base && term.word == check.name;
    };
    check.expected = check.failed() && any_term(scenario, expects_it);
  }
}

std::vector<Text> notes_on_unsent_records(const World& world) {
  std::vector<Text> notes;
  for (const NodeId node : world.nodes(Role::workload)) {
    const auto& workload = world.process<Workload>(node);
    if (workload.unsent_records() == 0) continue;
    notes.push_back(text("{}: workload '{}' still held {} record(s) at the end, which it had no chance to send",
                         "{}：结束时负载 '{}' 还有 {} 条记录没有机会发送", workload.spec().place, workload.spec().name,
                         format_count(workload.unsent_records())));
  }
  return notes;
}

}  // namespace

Ending::Ending(const Run& run)
    : run_(run),
      drained_(with_buffers_sent(run)),
      ended_(drained_.with_last_frame_closed()),
      settled_(drained_),
      notes_(settled_.settle()) {}

// As an application that shuts down closes its BufferedMutator. Meanwhile no workload starts anything new.
Run Ending::with_buffers_sent(const Run& run) {
  Run drained = run;
  const auto workload = [&](NodeId node) -> const Workload& { return drained.world_.process<Workload>(node); };
  std::vector<NodeId> senders = run.world_.nodes(Role::workload);
  std::erase_if(senders, [&](NodeId node) { return workload(node).unsent_records() == 0; });
  if (senders.empty() || !run.finished()) return drained;
  for (const NodeId node : run.world_.nodes(Role::workload)) drained.world_.post(node, Workload::Stop{});
  const auto is_sending = [&](NodeId node) { return !workload(node).finished_at(); };
  while (std::ranges::any_of(senders, is_sending) && drained.now() < run.now() + kTimeToDrain) drained.step();
  return drained;
}

Run Run::with_last_frame_closed() const {
  Run ended = *this;
  const auto& frames = journal_.metrics().frames();
  if (frames.empty() || frames.back().end < now()) ended.close_frame();
  return ended;
}

std::vector<Outcome> Run::checks() const {
  std::vector<Outcome> outcomes = checks_.outcomes();
  if (std::ranges::any_of(scenario_->timeline, [](const TimelineEntry& entry) { return entry.command.has_value(); })) {
    outcomes.push_back(schedule_.commands_outcome());
  }
  return outcomes;
}

Verdict Run::verdict() const { return BaseRuns({&scenario_, 1}).verdict_of(Ending(*this)); }

Verdict Ending::verdict(const BaseReadings& base) const {
  const Observed own = observed();
  Verdict verdict{.checks = settled_.checks(), .notes = notes_};
  verdict.notes.append_range(notes_on_wrong_answers(own));
  excuse_expected_failures(run_.scenario(), verdict.checks);
  for (const Expectation& expectation : run_.scenario().expectations) {
    verdict.expectations.push_back(judge(expectation.claim, own, base));
  }
  verdict.expectations.append_range(settled_.schedule_.shows_outcomes());
  verdict.passed =
      std::ranges::none_of(verdict.checks, [](const Outcome& check) { return check.failed() && !check.expected; }) &&
      std::ranges::none_of(verdict.expectations, &Outcome::failed);
  for (const Measure& measure : measures()) {
    if (const auto value = measure.take({own})) verdict.metrics.emplace_back(measure.name, *value);
  }
  verdict.operations = ended_.journal_.metrics().total({}).latency.count();
  return verdict;
}

std::vector<Text> Run::settle() {
  std::vector<Text> notes = scenario_->notes;
  notes.append_range(schedule_.notes());
  notes.append_range(notes_on_unsent_records(world_));
  for (const NodeId node : world_.nodes(Role::workload)) world_.kernel().crash(node);
  schedule_.stop();
  load_ = {};
  frame_end_ = next_typing_ = Time::forever();
  take_news();
  for (const Time limit = world_.now() + kPatience; schedule_.busy() && world_.now() < limit;) step();
  if (schedule_.busy()) {
    notes.push_back({"a command of the timeline was still running at the end", "结束时，时间线中仍有命令未执行完"});
  }
  for (const NodeId session : world_.nodes(Role::shell)) {
    if (world_.process<shell::Session>(session).busy()) world_.kernel().crash(session);
  }

  checks_.look_at_regions(world_, journal_);
  const bool had_hole = checks_.coverage().has_hole();
  const Time began = world_.now();
  if (had_hole || checks_.has_seen_faults()) heal();
  if (had_hole) {
    notes.push_back(
        text("some regions were offline at the end, so the audit is of a copy that was healed and given {} more",
             "结束时有 Region 不在线，因此核对的是一个副本：它排除了故障，并多运行了 {}",
             format_duration(world_.now() - began)));
  }
  checks_.audit_everything(world_, journal_);
  return notes;
}

// Does what an operator would: ends the faults, starts what is down, and brings back what was taken offline.
void Run::heal() {
  intervene(world_, journal_, intervention::Heal{});
  stage_hand_ = shell::add_session(world_);
  const Time limit = world_.now() + patience_for_recovery(world_.settings());
  const auto stuck = [&] { return unrecovered(world_, checks_.coverage(), journal_.metrics()); };
  // It takes rounds, since a server may only now find that its session has expired, and abort.
  do {
    revive_nodes(world_, journal_);
    take_news();
    if (!world_.process<shell::Session>(stage_hand_).busy() && checks_.coverage().has_hole()) {
      world_.post(stage_hand_, shell::ShellInput{reopening_commands(world_, checks_.wiretap().closures()), false});
    }
    advance_to({now() + kRound});
    checks_.look_at_regions(world_, journal_);
  } while (stuck() && world_.now() < limit);
  checks_.judge_recovery(stuck(), world_, journal_);
}

}  // namespace regionlab
