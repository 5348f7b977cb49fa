// Leaves out one thing after another, and keeps each change under which the check still fails.
#include "lab/fuzz/shrink.h"

#include <algorithm>

namespace regionlab::fuzz {
namespace {

// Trials are counted in steps, so that a large scenario gets fewer, and the same on every machine.
constexpr std::int64_t kLongestTrialsInBudget = 10;
constexpr std::int64_t kLeastStepsPerTrial = 3000;

constexpr std::int64_t kFewFaults = 4;
constexpr std::int64_t kSeedsForFewFaults = 3;
constexpr std::int64_t kSeedsForManyFaults = 40;

Duration round_up(Duration time, Duration unit) { return unit * ((time + unit - 1_ns) / unit); }

class Shrinker {
 public:
  Shrinker(Failing failing, const std::string& origin, std::int64_t most_steps)
      : best_(std::move(failing)),
        origin_(origin),
        most_steps_(most_steps),
        budget_(most_steps * kLongestTrialsInBudget) {}

  // What saves most work for later trials goes first.
  Failing run() {
    shorten();
    while (drop_incidents(1)) shorten();
    prune([](Plan& plan) { return member(plan.stage, "workloads"); });
    prune([](Plan& plan) { return member(plan.stage, "timeline"); });
    // Leaving a fault out shifts all later timing, which may hide a failure that does not need that fault. Another seed
    // often brings it back.
    while (best_.plan.faults() > 1 &&
           drop_incidents(best_.plan.faults() > kFewFaults ? kSeedsForManyFaults : kSeedsForFewFaults)) {
    }
    simplify_stage();
    drop_incidents(1);
    simplify_incidents();
    show_in_time();
    shorten();
    best_.plan.failure_time = std::min(round_up(best_.breach.time, 1_ms), best_.plan.duration);
    return std::move(best_);
  }

 private:
  bool accepts(Plan candidate, std::int64_t seeds = 1) {
    for (; seeds > 0 && budget_ > 0; --seeds, candidate.seed = (candidate.seed + 1) % INT64_MAX) {
      const Trial trial = run_trial(candidate.document(), origin_, most_steps_);
      budget_ -= std::max(trial.tally.steps, kLeastStepsPerTrial);
      const Breach* breach = trial.find(best_.breach.check);
      if (breach == nullptr || trial.find("timeline") != nullptr) continue;
      best_ = {std::move(candidate), *breach};
      return true;
    }
    return false;
  }

  bool accepts_change(auto&& change, std::int64_t seeds = 1) {
    Plan candidate = best_.plan;
    change(candidate);
    return accepts(std::move(candidate), seeds);
  }

  void shorten() {
    constexpr Duration kUnit = 100_ms;
    const auto ends_at = [&](Duration end) {
      end = round_up(std::max(end, kUnit), kUnit);
      return end < best_.plan.duration && accepts_change([&](Plan& plan) { plan.duration = end; });
    };
    if (best_.breach.time < best_.plan.duration) {
      ends_at(best_.breach.time + kUnit);
      return;
    }
    while (ends_at(best_.plan.duration / 2) || ends_at(best_.plan.duration * 3 / 4)) {
    }
  }

  // A failure that only the audit after the end finds cannot be watched. In a longer run it may show in time.
  void show_in_time() {
    if (best_.breach.time < best_.plan.duration) return;
    const Failing shorter = best_;
    accepts_change([](Plan& plan) { plan.duration = plan.duration * 2 + 20_s; });
    if (best_.breach.time == best_.plan.duration) best_ = shorter;
  }

  bool drop_incidents(std::int64_t seeds) {
    bool dropped = false;
    for (auto index = std::ssize(best_.plan.incidents); index-- > 0;) {
      dropped |= accepts_change([&](Plan& plan) { plan.incidents.erase(plan.incidents.begin() + index); }, seeds);
    }
    return dropped;
  }

  // Removes items from a map or list: all of them, then halves, and so on down to single ones.
  void prune(auto&& locate) {
    const auto size = [&] { return std::ssize(locate(best_.plan)->items); };
    if (locate(best_.plan) == nullptr) return;
    for (std::int64_t chunk = size(); chunk > 0; chunk /= 2) {
      for (std::int64_t end = size(); end > 0; end -= chunk) {
        accepts_change([&](Plan& plan) {
          std::vector<Node>& items = locate(plan)->items;
          items.erase(items.begin() + std::max<std::int64_t>(end - chunk, 0), items.begin() + end);
        });
      }
    }
  }

  void drop_keys(auto&& locate, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys) {
      if (locate(best_.plan) == nullptr || member(*locate(best_.plan), key) == nullptr) continue;
      accepts_change([&](Plan& plan) { remove_members(*locate(plan), {key}); });
    }
  }

  void simplify_stage() {
    prune([](Plan& plan) { return member(plan.stage, "setup"); });
    drop_keys([](Plan& plan) { return member(plan.stage, "cluster"); }, {"coordinators", "masters", "servers"});
    const Node* workloads = member(best_.plan.stage, "workloads");
    for (std::size_t index = workloads == nullptr ? 0 : workloads->items.size(); index-- > 0;) {
      const auto workload = [&](Plan& plan) { return &member(plan.stage, "workloads")->items[index]; };
      drop_keys(workload, {"preload", "write_mode", "batch", "connection", "config", "also", "columns", "clients"});
      prune([&](Plan& plan) { return member(*workload(plan), "mix"); });
    }
    prune([](Plan& plan) { return member(plan.stage, "config"); });
  }

  void simplify_incidents() {
    for (std::size_t index = 0; index < best_.plan.incidents.size(); ++index) {
      const Incident incident = best_.plan.incidents[index];
      const auto simplify = [&](auto&& change) { accepts_change([&](Plan& plan) { change(plan.incidents[index]); }); };
      if (!incident.undo.empty()) simplify([](Incident& one) { one.undo.clear(); });
      if (incident.trigger.nth > 1) simplify([](Incident& one) { one.trigger.nth = 1; });
      const Duration plain = incident.trigger.event.empty() ? round_up(incident.trigger.delay, 100_ms) : 0_s;
      if (plain != incident.trigger.delay) simplify([&](Incident& one) { one.trigger.delay = plain; });
      simplify([](Incident& one) { one.may_fail = false; });
    }
  }

  Failing best_;
  const std::string& origin_;
  std::int64_t most_steps_;
  std::int64_t budget_;
};

}  // namespace

Failing shrink(Failing failing, const std::string& origin, std::int64_t most_steps) {
  // Almost any cut would be refused too, for a reason of its own.
  if (failing.breach.check == kRefused) return failing;
  return Shrinker(std::move(failing), origin, most_steps).run();
}

}  // namespace regionlab::fuzz
