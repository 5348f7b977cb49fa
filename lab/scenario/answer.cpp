#include "lab/scenario/answer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "base/strings.h"
#include "base/typed_text.h"
#include "lab/scenario/overrides.h"
#include "lab/scenario/read/yaml_advice.h"

namespace regionlab {
namespace {

constexpr std::size_t kMaxEditable = 100;

struct Difference {
  std::string path;
  const Node* where;  // in the changed tree
};

std::optional<Difference> first_difference(const Node& original, const Node& changed, const std::string& path = {});

std::optional<Difference> first_difference_of_maps(const Node& original, const Node& changed,
                                                   const std::string& prefix) {
  for (const Node& item : changed.items) {
    const Node* before = original.find(item.key);
    if (auto found = first_difference(before != nullptr ? *before : Node{}, item, prefix + item.key)) return found;
  }
  for (const Node& item : original.items) {
    if (item.kind != Node::Kind::nothing && changed.find(item.key) == nullptr)
      return Difference{prefix + item.key, &changed};
  }
  return std::nullopt;
}

// The order of a map's keys, quotes, and spaces around a value make no difference.
std::optional<Difference> first_difference(const Node& original, const Node& changed, const std::string& path) {
  const std::string prefix = path.empty() ? path : path + '.';
  if (original.kind == Node::Kind::nothing && changed.kind == Node::Kind::map)
    return first_difference_of_maps(original, changed, prefix);
  if (original.kind != changed.kind || trim(original.scalar) != trim(changed.scalar)) return Difference{path, &changed};
  if (original.kind == Node::Kind::map) return first_difference_of_maps(original, changed, prefix);
  if (original.items.size() != changed.items.size()) return Difference{path, &changed};
  for (std::size_t index = 0; index < changed.items.size(); ++index) {
    const Node& before = original.items[index];
    const Node* name = before.kind == Node::Kind::map ? before.find("name") : nullptr;
    const std::string step = name != nullptr && name->kind == Node::Kind::scalar ? name->scalar : std::to_string(index);
    if (auto found = first_difference(before, changed.items[index], prefix + step)) return found;
  }
  return std::nullopt;
}

// What an answer only repeats stays the scenario's own, to the letter.
void keep_unchanged(const Node& original, Node& changed) {
  if (!first_difference(original, changed)) {
    changed = original;
  } else if (original.kind == Node::Kind::map && changed.kind == Node::Kind::map) {
    for (Node& item : changed.items) {
      if (const Node* before = original.find(item.key)) keep_unchanged(*before, item);
    }
  } else if (original.kind == Node::Kind::list && changed.kind == Node::Kind::list &&
             original.items.size() == changed.items.size()) {
    for (std::size_t index = 0; index < changed.items.size(); ++index)
      keep_unchanged(original.items[index], changed.items[index]);
  }
}

// A copy in which every editable part reads alike. Its messages name `place`.
Node masked(Node scenario, std::vector<std::string> editable, const Node& place) {
  const auto lies_within_another = [paths = editable](const std::string& path) {
    return std::ranges::any_of(paths, [&](const std::string& other) { return path.starts_with(other + '.'); });
  };
  std::erase_if(editable, lies_within_another);
  Node masks{.kind = Node::Kind::map};
  for (const std::string& path : editable) {
    masks.items.push_back({.kind = Node::Kind::scalar, .key = path, .origin = place.origin, .line = place.line});
  }
  apply_variant(scenario, masks);
  return scenario;
}

Node without(Node scenario, const std::string& path, const Node& place) {
  apply_variant(scenario,
                {.kind = Node::Kind::map, .items = {{.key = path, .origin = place.origin, .line = place.line}}});
  return scenario;
}

bool has_path(const Node& scenario, const std::string& path) {
  return first_difference(scenario, without(scenario, path, scenario)).has_value();
}

// In a variant, no value means "remove this". In an answer it is a line left unfinished, or one whose colon YAML did
// not take for one, and a key that was removed would give way to the default, which is a good one.
void require_values(const Node& changes, const Node* original) {
  for (std::size_t index = 0; index < changes.items.size(); ++index) {
    const Node& item = changes.items[index];
    const Node* before = nullptr;
    if (original != nullptr && original->kind == changes.kind) {
      const auto same =
          changes.kind == Node::Kind::map
              ? std::ranges::find(original->items, item.key, &Node::key)
              : original->items.begin() + static_cast<std::ptrdiff_t>(std::min(index, original->items.size()));
      if (same != original->items.end()) before = &*same;
    }
    require_values(item, before);
    if (item.kind != Node::Kind::nothing || (before != nullptr && before->kind == Node::Kind::nothing)) continue;
    if (item.line == changes.line && !changes.key.empty()) changes.as_string();  // explains a pattern without quotes
    item.fail(text("`{:.60}` has no value. Write one after an ASCII colon and a space.",
                   "`{:.60}` 没有值。请在半角冒号和一个空格之后写上取值。", item.key) +
              note_on_lookalike(item.key));
  }
}

Node read_changes(const Answer& answer, const Node& scenario, const std::string& editable) {
  Node changes = parse_document(answer.text, answer.origin);
  if (changes.kind != Node::Kind::map) {
    changes.fail(
        (changes.kind == Node::Kind::nothing ? Text{"The answer is empty. ", "答案是空的。"} : Text{}) +
        text("An answer is keys with values, each with an ASCII colon and a space between them. Its keys are: {}.",
             "答案应由键值对组成（冒号须为半角，其后要有空格）。可用的键：{}。", editable) +
        advice_on_line(changes.scalar));
  }
  // These have no bearing on the run, and a student may well sign an answer with `name`.
  std::erase_if(changes.items, [](const Node& item) {
    return item.key == "name" || item.key == "description" || item.key == "variants";
  });
  require_values(changes, &scenario);
  return changes;
}

}  // namespace

std::vector<std::string> read_editable(const Node& scenario) {
  const Node* list = scenario.find("editable");
  if (list == nullptr) return {};
  std::vector<std::string> paths;
  for (const Node& path : list->as_list(kMaxEditable)) paths.emplace_back(trim(path.as_string()));
  // These find a path that leads nowhere, and one that is misspelt.
  masked(scenario, paths, *list);
  for (const std::string& path : paths) without(scenario, path, *list);
  return paths;
}

void apply_answer(Node& scenario, const Answer& answer) {
  const std::vector<std::string> editable = read_editable(scenario);
  if (editable.empty()) {
    Node{.origin = scenario.origin}.fail(
        {"It takes no answers. Name what they may change, as in editable: [setup, workloads.orders.key].",
         "该场景不接受答案。请写明答案可以修改的部分，如 editable: [setup, workloads.orders.key]。"});
  }
  const std::string listed = fmt::to_string(fmt::join(editable, ", "));
  const Node whole_answer{.origin = answer.origin};
  Node changed = scenario;
  apply_variant(changed, read_changes(answer, scenario, listed));
  const Node rest = masked(changed, editable, whole_answer);
  if (const auto difference = first_difference(masked(scenario, editable, whole_answer), rest)) {
    const Node& where = difference->where->origin == answer.origin ? *difference->where : whole_answer;
    where.fail(text("An answer may not change `{:.80}`. It may change only: {}.",
                    "答案不能修改 `{:.80}`，只能修改：{}。", difference->path, listed) +
               did_you_mean(difference->path, editable));
  }
  for (const std::string& path : editable) {
    if (has_path(scenario, path) && !has_path(changed, path)) {
      whole_answer.fail(text("The answer leaves out `{}`.", "答案缺少 `{}`。", path));
    }
  }
  keep_unchanged(scenario, changed);
  scenario = std::move(changed);
}

bool owes_to(const Node& part, const Answer& answer) {
  return part.origin == answer.origin ||
         std::ranges::any_of(part.items, [&](const Node& item) { return owes_to(item, answer); });
}

}  // namespace regionlab
