#include "lab/fuzz/plan.h"

#include <fmt/format.h>
#include <yaml-cpp/emitter.h>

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
  keys.push_back(quoted("do", incident.script()));
  if (incident.may_fail) keys.push_back(scalar("may_fail", "true"));
  return map_of({}, std::move(keys));
}

bool fits_on_a_line(const Node& node) {
  constexpr std::array<std::string_view, 5> kShort{"cluster", "disable", "mix", "columns", "fields"};
  return std::ranges::contains(kShort, node.key);
}

void emit(YAML::Emitter& out, const Node& node) {
  if (node.kind == Node::Kind::nothing) {
    out << YAML::Null;
  } else if (node.kind == Node::Kind::scalar) {
    if (node.quoted) out << (node.scalar.ends_with('\n') ? YAML::Literal : YAML::DoubleQuoted);
    out << node.scalar;
  } else {
    const bool is_map = node.kind == Node::Kind::map;
    if (fits_on_a_line(node)) out << YAML::Flow;
    out << (is_map ? YAML::BeginMap : YAML::BeginSeq);
    for (const Node& item : node.items) {
      if (is_map && item.key.contains(':')) out << YAML::DoubleQuoted;
      if (is_map) out << item.key;
      if (!is_map && node.key == "timeline") out << YAML::Flow;
      emit(out, item);
    }
    out << (is_map ? YAML::EndMap : YAML::EndSeq);
  }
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

std::string to_yaml(const Node& document) {
  YAML::Emitter out;
  emit(out, document);
  return std::string(out.c_str()) + '\n';
}

Node scalar(std::string key, std::string value) {
  return {.kind = Node::Kind::scalar, .key = std::move(key), .scalar = std::move(value)};
}

Node scalar(std::string key, std::int64_t value) { return scalar(std::move(key), std::to_string(value)); }

Node scalar(std::string key, Duration value) { return scalar(std::move(key), seconds_text(value)); }

Node quoted(std::string key, std::string value) {
  return {.kind = Node::Kind::scalar, .key = std::move(key), .scalar = std::move(value), .quoted = true};
}

Node map_of(std::string key, std::vector<Node> items) {
  return {.kind = Node::Kind::map, .key = std::move(key), .items = std::move(items)};
}

Node list_of(std::string key, std::vector<Node> items) {
  return {.kind = Node::Kind::list, .key = std::move(key), .items = std::move(items)};
}

Node* member(Node& map, std::string_view key) {
  const auto found = std::ranges::find(map.items, key, &Node::key);
  return found == map.items.end() ? nullptr : &*found;
}

void remove_members(Node& map, std::initializer_list<std::string_view> keys) {
  std::erase_if(map.items, [&](const Node& item) { return std::ranges::contains(keys, item.key); });
}

std::string seconds_text(Duration duration) {
  return fmt::format("{}s", static_cast<double>(duration.millis()) / 1000);
}

}  // namespace regionlab::fuzz
