#include "lab/grading/grader.h"

#include <algorithm>
#include <chrono>
#include <tuple>

#include "base/errors.h"
#include "lab/grading/explanation.h"
#include "lab/scenario/base_runs.h"

namespace regionlab::grading {
namespace {

Watchdog watchdog_for(const Answer& answer, Duration limit) {
  using Clock = std::chrono::steady_clock;
  return [origin = answer.origin, limit, deadline = Clock::now() + std::chrono::nanoseconds(limit.nanos)] {
    if (Clock::now() < deadline) return;
    throw InputError(text("{}: one run of this answer took more than {}, and was stopped.",
                          "{}：该答案单次运行超过了 {}，已被终止。", origin, format_duration(limit)));
  };
}

Criterion criterion_of(const Outcome& outcome, const RunResult& result, const Ending& ending) {
  Criterion criterion{.claim = outcome.name,
                      .title = Text::verbatim(outcome.name),
                      .met = !outcome.failed(),
                      .measured = outcome.detail};
  if (const Expectation* expectation = result.expectation_of(outcome)) {
    if (!expectation->title.empty()) criterion.title = expectation->title;
    criterion.points = expectation->points;
  }
  if (criterion.met) return criterion;
  criterion.shortfall = shortfall_of(outcome, result, ending.observed());
  criterion.explanation = explain(outcome, result, ending.observed());
  criterion.spot = spot_of(outcome, result);
  return criterion;
}

}  // namespace

bool Grade::is_perfect() const { return !refusal && std::ranges::all_of(criteria, &Criterion::met); }

bool Grade::is_void() const {
  return refusal || std::ranges::any_of(criteria, [](const Criterion& each) { return !each.met && !each.points; });
}

bool Grade::is_worse_than(const Grade& other) const {
  const auto standing = [](const Grade& grade) { return std::tuple(grade.score, !grade.refusal, grade.is_perfect()); };
  return standing(*this) < standing(other);
}

std::shared_ptr<const Scenario> with_answer(const Scenario& challenge, Answer answer) {
  ScenarioSource source = challenge.source;
  source.sealed = true;
  source.answer = std::move(answer);
  return load_scenario(std::move(source));
}

Grader::Grader(std::shared_ptr<const Scenario> challenge, Duration time_limit)
    : challenge_(std::move(challenge)),
      time_limit_(time_limit),
      base_runs_(std::make_shared<BaseRuns>(std::span(&challenge_, 1))) {
  if (challenge_->editable.empty() || out_of() == 0) {
    throw InputError(
        text("{}: to be graded, a scenario needs the paths that answers may change, as in editable: [setup, "
             "workloads.orders.key], and expectations with points, as in {{that: \"p99 < 50ms\", points: 30}}.",
             "{}：用于评分的场景必须写明答案可以修改的路径，如 editable: [setup, workloads.orders.key]，"
             "还要有带分值的期望，如 {{that: \"p99 < 50ms\", points: 30}}。",
             challenge_->source.origin));
  }
}

double Grader::out_of() const {
  double points = 0;
  for (const Expectation& expectation : challenge_->expectations) points += expectation.points.value_or(0);
  return points;
}

Grade Grader::grade(const Answer& answer, std::uint64_t first_seed, std::uint64_t last_seed) const {
  try {
    const std::shared_ptr<const Scenario> answered = with_answer(*challenge_, answer);
    std::optional<Grade> worst;
    for (std::uint64_t seed = first_seed; seed <= last_seed; ++seed) {
      Grade one = grade(answered, base_runs_->finish(answered, seed, watchdog_for(answer, time_limit_)));
      if (!worst || one.is_worse_than(*worst)) worst = std::move(one);
    }
    return *std::move(worst);
  } catch (const InputError& error) {
    return refuse(error.message());
  } catch (const std::exception& error) {
    return refuse(text("{}: regionlab itself has failed on this answer, so mark it by hand: {}",
                       "{}：regionlab 在运行这份答案时自身出错，请人工评分：{}", answer.origin, error.what()));
  }
}

Grade Grader::grade(const std::shared_ptr<const Scenario>& answered, const Run& run) const {
  return grade(answered, Ending(run));
}

Grade Grader::grade(const std::shared_ptr<const Scenario>& answered, const Ending& ending) const {
  const RunResult result(answered, ending, base_runs_->verdict_of(ending));
  Grade grade{.out_of = out_of(), .seed = result.seed, .findings = result.findings};
  for (const Outcome& outcome : result.verdict.expectations) {
    if (result.expectation_of(outcome) != nullptr || outcome.failed())
      grade.criteria.push_back(criterion_of(outcome, result, ending));
  }
  for (const Outcome& check : result.verdict.checks) {
    if (check.failed() && !check.expected) grade.criteria.push_back(criterion_of(check, result, ending));
  }
  if (grade.is_void()) return grade;
  for (const Criterion& criterion : grade.criteria) grade.score += criterion.met ? criterion.points.value_or(0) : 0;
  return grade;
}

}  // namespace regionlab::grading
