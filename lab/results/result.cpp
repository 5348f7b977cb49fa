#include "lab/results/result.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/characters.h"
#include "lab/query/query_spec.h"
#include "lab/results/metric_notes.h"
#include "lab/workload/workload_spec.h"

namespace regionlab {
namespace {

bool is_control(char letter) { return (letter >= 0 && letter < ' ') || letter == '\x7F'; }

bool is_plain(char letter) { return is_word_character(letter) || std::string_view("-+=./:,@%").contains(letter); }

// A word with a line break takes the form $'…', so that the command stays on one line.
std::string shell_quoted(std::string_view word) {
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  const bool escapes = std::ranges::any_of(word, is_control);
  std::string quoted = escapes ? "$'" : "'";
  for (const char letter : word) {
    if (escapes && (is_control(letter) || letter == '\\' || letter == '\'')) {
      quoted += fmt::format("\\x{:02X}", letter);
    } else {
      quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    }
  }
  return quoted + '\'';
}

std::string_view view_of_check(std::string_view check) {
  if (check == "durability" || check == "recovery") return "recovery";
  return check == "tiling" || check == "single_writer" ? "cluster" : "timeline";
}

// Only the verdict knows what the base run came to, so a claim that refers to it stays whole.
std::vector<const Term*> faults_of(const Term& failed_claim, const Observed& observed) {
  const auto is_of_base = [](const Term* term) { return subject_of(*term).of_base; };
  if (failed_claim.kind != Term::Kind::infix || failed_claim.word != "and" ||
      std::ranges::any_of(measured_terms(failed_claim), is_of_base)) {
    return {&failed_claim};
  }
  std::vector<const Term*> faults;
  for (const Term& part : failed_claim.parts) {
    if (judge(part, observed).failed()) faults.append_range(faults_of(part, observed));
  }
  return faults;
}

}  // namespace

RunResult::RunResult(std::shared_ptr<const Scenario> of, const Ending& ending, Verdict judged)
    : scenario(std::move(of)),
      seed(ending.run().world().seed()),
      digest(ending.run().digest()),
      duration(ending.run().now()),
      steps(ending.run().moment().steps),
      verdict(std::move(judged)),
      findings(diagnosis::diagnose(ending.observed().run)) {
  for (const Expectation& expectation : scenario->expectations) {
    const bool failed = verdict.expectations[faults_.size()].failed();
    faults_.push_back(failed ? faults_of(expectation.claim, ending.observed()) : std::vector<const Term*>{});
  }
}

std::span<const Term* const> RunResult::faults_in(const Outcome& failure) const {
  const Expectation* expectation = expectation_of(failure);
  if (expectation == nullptr) return {};
  return faults_[static_cast<std::size_t>(expectation - scenario->expectations.data())];
}

Text RunResult::label() const { return text("{}, seed {}", "{}，种子 {}", name_of(scenario->source), seed); }

const Expectation* RunResult::expectation_of(const Outcome& outcome) const {
  for (std::size_t index = 0; index < scenario->expectations.size(); ++index) {
    if (&verdict.expectations[index] == &outcome) return &scenario->expectations[index];
  }
  return nullptr;
}

std::vector<const Outcome*> RunResult::failures() const {
  std::vector<const Outcome*> failed;
  for (const auto* outcomes : {&verdict.checks, &verdict.expectations}) {
    for (const Outcome& outcome : *outcomes) {
      if (outcome.failed() && !outcome.expected) failed.push_back(&outcome);
    }
  }
  return failed;
}

std::string variant_of(const ScenarioSource& source) { return source.variant.empty() ? "base" : source.variant; }

std::string name_of(const ScenarioSource& source) {
  return source.origin + (source.variant.empty() ? "" : " +" + source.variant) +
         (source.answer ? " +" + source.answer->origin : "");
}

std::vector<const QuerySpec*> queries_of(const Scenario& scenario) {
  std::vector<const QuerySpec*> queries;
  for (const auto& workload : scenario.workloads) {
    for (const auto& query : workload->queries) {
      if (!std::ranges::contains(queries, query->name, &QuerySpec::name)) queries.push_back(query.get());
    }
  }
  return queries;
}

Text wording_of_verdict(bool passed) { return passed ? Text{"PASS", "通过"} : Text{"FAIL", "失败"}; }

Text detail_of(const Outcome& outcome) {
  return outcome.expected ? Text{"failed, as expected: ", "按预期失败："} + outcome.detail : outcome.detail;
}

Text caption_of(const Expectation& expectation) {
  if (!expectation.points) return expectation.title;
  const Text points = text("{:.10g} points", "{:.10g} 分", *expectation.points);
  return expectation.title.empty() ? points : text("{} ({})", "{}（{}）", expectation.title, points);
}

Spot spot_of(const Outcome& failure, const RunResult& result) {
  // The final audit is of a copy that has gone on past the end.
  Spot spot{std::clamp(failure.at.value_or(result.duration), 0_s, result.duration), view_of_check(failure.name)};
  if (const auto faults = result.faults_in(failure); !faults.empty()) {
    const std::vector<const Term*> terms = measured_terms(*faults.front());
    if (!terms.empty()) spot.view = note_on(*terms.front()).view;
  }
  return spot;
}

std::string shell_path(const std::string& path) { return shell_quoted(path.starts_with('-') ? "./" + path : path); }

std::string window_command(const RunResult& result) {
  std::vector<Spot> spots;
  const auto is_check = [&](const Outcome* outcome) {
    return std::ranges::contains(result.verdict.checks, outcome->name, &Outcome::name);
  };
  const std::vector<const Outcome*> failures = result.failures();
  for (const Outcome* failure : failures) {
    if (is_check(failure) == is_check(failures.front())) spots.push_back(spot_of(*failure, result));
  }
  return window_command(result.scenario->source, result.seed,
                        spots.empty() ? Spot{result.duration, "cluster"} : std::ranges::min(spots, {}, &Spot::time));
}

std::string window_command(const ScenarioSource& source, std::uint64_t seed, const Spot& spot) {
  std::string command = "regionlab-gui " + shell_path(source.origin);
  const auto add = [&](std::string_view option, std::string_view value) {
    command += fmt::format(" {}{}{}", option, value.starts_with('-') ? '=' : ' ', shell_quoted(value));
  };
  if (!source.variant.empty()) add("--variant", source.variant);
  if (source.answer) add("--answer", source.answer->origin);
  add("--seed", std::to_string(seed));
  for (const std::string& assignment : source.overrides) add("--set", assignment);
  for (const std::string& safeguard : source.disabled) add("--disable", safeguard);
  // Rounded up, so that what failed has happened by then.
  add("--at", fmt::format("{}s", static_cast<double>((spot.time + 1_ms - 1_ns).millis()) / 1000));
  add("--view", spot.view);
  return command;
}

}  // namespace regionlab
