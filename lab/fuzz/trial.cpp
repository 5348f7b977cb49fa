#include "lab/fuzz/trial.h"

#include <algorithm>

#include "lab/journal/catalog.h"
#include "lab/scenario/run.h"

namespace regionlab::fuzz {
namespace {

// Healing and restarts are of the same topic, and are no faults.
bool is_strike(const Event& event) {
  return role_of(event.node) == Role::shell && event.kind != "healed" && event.kind != "node_restarted" &&
         event.kind != "server_added" && find_event_kind(event.kind)->topic == Topic::fault;
}

void judge(const Run& run, Trial& trial) {
  Verdict verdict = run.verdict();
  trial.tally.operations = verdict.operations;
  std::ranges::stable_sort(verdict.checks, {}, &Outcome::evidence);
  for (const Outcome& check : verdict.checks) {
    if (!check.failed()) continue;
    const bool seen_live = check.evidence != 0 && check.evidence <= run.journal().events().size();
    const Duration time = seen_live ? run.since_zero(run.journal().event(check.evidence).time) : run.now();
    trial.breaches.push_back({check.name, check.detail, time, check.proof});
  }
}

}  // namespace

void Tally::add(const Tally& more) {
  digest.add(more.digest.value());
  steps += more.steps;
  operations += more.operations;
  faults += more.faults;
  for (std::size_t index = 0; index < more.situations.size(); ++index) situations[index] += more.situations[index];
}

const Breach* Trial::find(std::string_view check) const {
  const auto found = std::ranges::find(breaches, check, &Breach::check);
  return found == breaches.end() ? nullptr : &*found;
}

Trial run_trial(Node document, const std::string& origin, std::int64_t most_steps) {
  Trial trial;
  std::optional<Run> run;
  const auto breach = [&](std::string_view check, Text detail) {
    trial.breaches.push_back({std::string(check), std::move(detail), run ? run->now() : 0_s});
  };
  try {
    const auto scenario = load_scenario({.origin = origin}, std::move(document));
    run.emplace(scenario, scenario->seed);
    run->limit_steps(most_steps);
    run->finish();
    judge(*run, trial);
  } catch (const InputError& error) {
    breach(kRefused, error.message());
  } catch (const EndlessRun&) {
    breach(kEndless, text("the run was still going after {} steps", "运行了 {} 步仍未结束", format_count(most_steps)));
  } catch (const std::exception& error) {
    breach(kInvariant, Text::verbatim(error.what()));
  }
  if (!run) return trial;
  trial.tally.digest.add(run->digest());
  trial.tally.steps = run->moment().steps;
  for (const Event& event : run->journal().events()) trial.tally.faults += is_strike(event) ? 1 : 0;
  trial.tally.situations = count_situations(run->journal(), run->zero());
  return trial;
}

}  // namespace regionlab::fuzz
