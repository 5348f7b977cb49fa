#include "lab/scenario/overrides.h"

#include <algorithm>

#include "base/strings.h"
#include "base/typed_text.h"
#include "engine/config/configure.h"
#include "engine/config/setting_table.h"

namespace regionlab {
namespace {

constexpr int kMaxSteps = 20;

bool is_one_of(std::string_view key, std::initializer_list<std::string_view> keys) {
  return std::ranges::contains(keys, key);
}

// By its name, or by its position from 0.
Node& entry_of(Node& list, std::string_view step, const Node& change) {
  std::vector<std::string> names;
  for (Node& item : list.items) {
    const Node* name = item.kind == Node::Kind::map ? item.find("name") : nullptr;
    const std::string position = std::to_string(names.size());
    names.push_back(name != nullptr ? name->as_string() : position);
    if (step == names.back() || step == position) return item;
  }
  change.fail(text("`{}` has no entry '{}'.", "`{}` 中没有 '{}' 这一项。", list.key, step) + suggest(step, names));
}

Node& member_of(Node& map, std::string_view key, const Node& change) {
  if (map.kind == Node::Kind::scalar) {
    change.fail(text("`{}` is a single value, so it has no '{}'.", "`{}` 是单个值，其下没有 '{}'。", map.key, key));
  }
  map.kind = Node::Kind::map;
  const auto found = std::ranges::find(map.items, key, &Node::key);
  if (found != map.items.end()) return *found;
  return map.items.emplace_back(Node{.key = std::string(key), .origin = change.origin, .line = change.line});
}

// Removing what is not there changes nothing, so a misspelling would go unnoticed. Names that the author chose may
// differ by a letter on purpose.
void require_no_near_miss(const Node& map, std::string_view key, const Node& removal) {
  if (is_one_of(map.key, {"config", "columns", "fields", "mix", "queries", "variants", "where"})) return;
  std::vector<std::string> keys;
  keys.reserve(map.items.size());
  for (const Node& item : map.items) keys.push_back(item.key);
  if (std::ranges::contains(keys, key) || !near_miss(key, keys)) return;
  removal.fail(text("There is no key '{:.60}' here.", "此处不支持键 '{:.60}'。", key) + did_you_mean(key, keys));
}

void put(Node& parent, std::string_view path, const Node& change, int steps = 0) {
  if (steps > kMaxSteps) change.fail({"The path is too long.", "路径过长。"});
  // The keys of these may have dots of their own.
  const std::size_t dot = is_one_of(parent.key, {"config", "columns"}) ? std::string_view::npos : path.find('.');
  const std::string_view step = path.substr(0, dot);
  if (change.kind == Node::Kind::nothing && parent.kind == Node::Kind::map) require_no_near_miss(parent, step, change);
  Node& target = parent.kind == Node::Kind::list ? entry_of(parent, step, change) : member_of(parent, step, change);
  if (dot != std::string_view::npos) return put(target, path.substr(dot + 1), change, steps + 1);

  if (change.kind == Node::Kind::nothing) {
    parent.items.erase(parent.items.begin() + (&target - parent.items.data()));
  } else if (change.kind == Node::Kind::map && !target.items.empty() &&
             !is_one_of(step, {"mix", "columns", "name", "description"})) {
    for (const Node& item : change.items) put(target, item.key, item, steps + 1);
  } else {
    std::string key = std::move(target.key);
    target = change;
    target.key = std::move(key);
  }
}

// Also if it is misspelt further on, as in zookeeper.sesion.timeout.
bool is_setting(std::string_view path) {
  const std::string_view family = path.substr(0, path.find('.') + 1);
  const auto is_of_family = [&](const SettingInfo& setting) { return setting.key.starts_with(family); };
  return (!family.empty() && std::ranges::any_of(setting_table(), is_of_family)) ||
         status_of_key(path) != KeyStatus::unknown;
}

void put_at_top(Node& scenario, const std::string& path, const Node& change) {
  put(scenario, is_setting(path) ? "config." + path : path, change);
}

void forget_lines(Node& node) {
  node.line = 0;
  for (Node& item : node.items) forget_lines(item);
}

// A pattern such as {user}_{seq} also starts with a brace, but has no "key: value" in it.
bool is_yaml(std::string_view value) {
  return value.starts_with('[') || value.starts_with('"') || value == "{}" || value == "null" ||
         (value.starts_with('\'') && value.ends_with('\'')) || (value.starts_with('{') && value.contains(": "));
}

}  // namespace

void apply_variant(Node& scenario, const Node& variant) {
  for (const Node& change : variant.as_map()) put_at_top(scenario, change.key, change);
}

void apply_override(Node& scenario, const std::string& assignment) {
  const std::size_t equals = assignment.find('=');
  const std::string path(trim(std::string_view(assignment).substr(0, equals)));
  Node change{.kind = Node::Kind::scalar, .key = path, .origin = "--set " + path};
  if (equals == std::string::npos || path.empty()) {
    change.fail(Text{"Write PATH=VALUE, as in cluster.servers=5.", "请写成 PATH=VALUE，如 cluster.servers=5。"} +
                note_on_lookalike(assignment));
  }
  change.scalar = trim(std::string_view(assignment).substr(equals + 1));
  if (is_yaml(change.scalar)) {
    change = parse_document(change.scalar, change.origin);
    forget_lines(change);
  }
  put_at_top(scenario, path, change);
}

}  // namespace regionlab
