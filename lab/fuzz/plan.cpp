#include "lab/fuzz/plan.h"

#include <fmt/format.h>

#include <algorithm>

namespace regionlab::fuzz {
namespace {

constexpr std::string_view kVictim = "NODE";

std::string with_victim(std::string command, std::string_view victim) {
  const std::size_t at = command.find(kVictim);
  return at == std::string::npos ? command : command.replace(at, kVictim.size(), victim);
}

Node entry_of(const Incident& incident) {
  const Trigger& trigger = incident.trigger;
  std::vector<Node> keys{trigger.event.empty() ? scalar("at", trigger.delay) : scalar("when", trigger.event)};
  Node where = map_of("where", {});
  for (const auto& [field, name] : trigger.where) where.items.push_back(scalar(field, name));
  if (!where.items.empty()) keys.push_back(std::move(where));
  if (trigger.nth > 1) keys.push_back(scalar("nth", trigger.nth));
  if (!trigger.event.empty() && trigger.delay > 0_s) keys.push_back(scalar("after", trigger.delay));
  keys.push_back(quoted_scalar("do", incident.script()));
  if (incident.may_fail) keys.push_back(scalar("may_fail", "true"));
  return map_of({}, std::move(keys));
}

}  // namespace

std::string Incident::script() const {
  if (undo.empty()) return with_victim(command, victim);
  // By the time of the undoing, a victim that is looked up may be another node.
  const bool remembers = undo.contains(kVictim) && !victim.starts_with('\'') && !victim.starts_with("event_");
  const std::string_view name = remembers ? std::string_view("node") : victim;
  return fmt::format("{}{}; sleep '{}'; {}", remembers ? "node = " + victim + "; " : "", with_victim(command, name),
                     seconds_text(lasts), with_victim(undo, name));
}

std::int64_t Plan::faults() const { return std::ranges::count_if(incidents, &Incident::is_fault); }

Node Plan::document() const {
  Node root = map_of({}, {scalar("seed", std::to_string(seed)), scalar("duration", duration)});
  Node names = list_of("disable", {});
  for (const Safeguard safeguard : disabled) names.items.push_back(scalar({}, std::string(info_of(safeguard).name)));
  root.items.push_back(std::move(names));
  root.items.append_range(stage.items);

  if (member(root, "timeline") == nullptr) root.items.push_back(list_of("timeline", {}));
  std::vector<Node>& timeline = member(root, "timeline")->items;
  for (const Incident& incident : incidents) timeline.push_back(entry_of(incident));
  if (failure_time) {
    timeline.push_back(map_of({}, {scalar("at", *failure_time), scalar("mark", std::string(kFailureMark))}));
  }
  std::erase_if(root.items, [](const Node& key) { return key.kind != Node::Kind::scalar && key.items.empty(); });
  return root;
}

}  // namespace regionlab::fuzz
