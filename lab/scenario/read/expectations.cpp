#include "lab/scenario/read/expectations.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/strings.h"
#include "lab/workload/workload_spec.h"

namespace regionlab {
namespace {

constexpr std::size_t kMaxExpectations = 1000;
constexpr std::int64_t kMaxPoints = 1'000'000;

double read_points(const Node& node) {
  const std::optional<double> points = parse_number(node.as_word());
  if (points && *points >= 0 && *points <= kMaxPoints) return *points;
  node.fail(text("`points` cannot be '{:.40}'. It takes a number from 0 to {}.",
                 "`points` 不能是 '{:.40}'，应为 0 到 {} 之间的数。", node.scalar, format_count(kMaxPoints)));
}

// A claim alone, or {that: CLAIM, points: 30, title: TEXT}.
Expectation read_expectation(const Node& node, std::span<const std::string> workloads) {
  Expectation expectation{.place = node.place()};
  const Node* claim = &node;
  if (node.kind == Node::Kind::map) {
    if (node.items.size() == 1 && std::ranges::contains(measures(), node.items[0].key, &Measure::name)) {
      node.fail(
          text("An expectation is a comparison, as in {} == 0.", "期望应写成比较式，如 {} == 0。", node.items[0].key));
    }
    node.allow_only({"that", "points", "title"});
    claim = node.find("that");
    if (claim == nullptr) {
      node.fail({"This expectation needs a `that`, as in {that: \"p99 < 50ms\", points: 30}.",
                 "这条期望缺少 `that`，写法如 {that: \"p99 < 50ms\", points: 30}。"});
    }
    if (const Node* title = node.find("title")) expectation.title = title->as_text();
    if (const Node* points = node.find("points")) expectation.points = read_points(*points);
  }
  const std::string& source = claim->as_string();
  expectation.claim = claim->blame([&] { return parse_claim(source, workloads); });
  return expectation;
}

}  // namespace

void read_expectations(const Node& expect, Scenario& scenario) {
  std::vector<std::string> workloads;
  workloads.reserve(scenario.workloads.size());
  for (const auto& workload : scenario.workloads) workloads.push_back(workload->name);
  for (const Node& item : expect.as_list(kMaxExpectations))
    scenario.expectations.push_back(read_expectation(item, workloads));
}

Duration frame_interval_of(const Scenario& scenario) {
  constexpr std::int64_t kUsualFrames = 1800;
  constexpr std::int64_t kMostFrames = 20'000;
  Duration interval = 100_ms;
  for (const std::int64_t factor : {5, 2, 5, 2, 6, 5, 2, 6, 6}) {
    if (scenario.duration / interval > kUsualFrames) interval = interval * factor;
  }
  const auto fit = [&](Duration edge) {
    const Duration finer{std::gcd(interval.nanos, edge.nanos)};
    if (edge < scenario.duration && scenario.duration / finer <= kMostFrames && finer >= 1_ms) interval = finer;
  };
  for (const Expectation& expectation : scenario.expectations) {
    expectation.claim.visit([&](const Term& term) {
      fit(term.width);
      if (term.window) std::ranges::for_each(std::array{term.window->from, term.window->to}, fit);
    });
  }
  return interval;
}

}  // namespace regionlab
