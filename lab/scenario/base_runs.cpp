#include "lab/scenario/base_runs.h"

#include <algorithm>

#include "lab/scenario/measures.h"

namespace regionlab {
namespace {

std::vector<const Term*> base_terms_of(const Scenario& scenario) {
  std::vector<const Term*> terms;
  for (const Expectation& expectation : scenario.expectations) terms.append_range(measured_terms(expectation.claim));
  std::erase_if(terms, [](const Term* term) { return !subject_of(*term).of_base; });
  return terms;
}

std::shared_ptr<const Scenario> base_of(const Scenario& scenario) {
  ScenarioSource source = scenario.source;
  source.variant.clear();
  source.answer.reset();
  source.sealed = false;
  return load_scenario(std::move(source));
}

// Only a whole ledger can tell who overwrote a row, and when.
bool needs_whole_ledger(const Term& claim) {
  bool needs = false;
  claim.visit([&](const Term& term) { needs |= term.measure != nullptr && term.measure->name == "overwritten_rows"; });
  return needs;
}

// `asked` are the terms that it is to be asked for, beside those of its own expectations.
Ending run_to_end(const std::shared_ptr<const Scenario>& scenario, std::uint64_t seed, const Watchdog& watchdog,
                  std::span<const Term> asked = {}) {
  Run run(scenario, seed, watchdog);
  if (std::ranges::none_of(scenario->expectations, needs_whole_ledger, &Expectation::claim) &&
      std::ranges::none_of(asked, needs_whole_ledger)) {
    run.allow_thinning();
  }
  run.finish();
  return Ending(run);
}

}  // namespace

BaseRuns::BaseRuns(std::span<const std::shared_ptr<const Scenario>> scenarios) {
  for (const auto& scenario : scenarios) {
    for (const Term* term : base_terms_of(*scenario)) {
      if (!std::ranges::contains(terms_, term->source, &Term::source)) terms_.push_back(*term);
    }
  }
}

Ending BaseRuns::finish(const std::shared_ptr<const Scenario>& scenario, std::uint64_t seed, const Watchdog& watchdog) {
  if (terms_.empty() || !is_base(*scenario)) return run_to_end(scenario, seed, watchdog);
  Slot& slot = slot_of(seed);
  const std::scoped_lock lock(slot.filling);
  return fill(slot, scenario, seed);
}

Verdict BaseRuns::verdict_of(const Ending& ending) {
  const Scenario& scenario = ending.run().scenario();
  if (is_base(scenario) || base_terms_of(scenario).empty()) return ending.verdict({});
  const std::uint64_t seed = ending.run().world().seed();
  Slot& slot = slot_of(seed);
  std::unique_lock lock(slot.filling);
  if (!slot.readings) fill(slot, base_of(scenario), seed);
  const BaseReadings readings = *slot.readings;
  lock.unlock();
  return ending.verdict(readings);
}

BaseRuns::Slot& BaseRuns::slot_of(std::uint64_t seed) {
  const std::scoped_lock lock(finding_slot_);
  return slots_[seed];
}

Ending BaseRuns::fill(Slot& slot, const std::shared_ptr<const Scenario>& base, std::uint64_t seed) const {
  Ending ending = run_to_end(base, seed, {}, terms_);
  BaseReadings readings;
  for (const Term& term : terms_) readings[term.source] = read_term(term, ending.observed());
  slot.readings = std::move(readings);
  return ending;
}

}  // namespace regionlab
