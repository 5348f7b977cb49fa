// The JSON Schema says what the parser does. tests/cli/ checks that the file is what `regionlab schema` prints.
#include <fmt/format.h>

#include <set>

#include "base/files.h"
#include "base/strings.h"
#include "lab/scenario/document.h"
#include "lab/shipped/shipped.h"
#include "tests/lab/scenarios.h"

namespace regionlab::test {
namespace {

using NameSet = std::set<std::string>;

// JSON is YAML.
const Node& schema() {
  static const Node kSchema = parse_document(read_file("schema/scenario.schema.json", kMaxDocumentSize), "schema");
  return kSchema;
}

const Node& definition(std::string_view name) {
  return name.empty() ? schema() : *schema().find("definitions")->find(name);
}

std::span<const Node> list_at(const Node& rule, std::string_view key) {
  return rule.find(key) != nullptr ? rule.find(key)->as_list(SIZE_MAX) : std::span<const Node>();
}

bool is_of_type(const Node& value, std::string_view type) {
  if (value.kind != Node::Kind::scalar)
    return type == std::array{"null", "", "array", "object"}[std::size_t(value.kind)];
  if (!value.quoted && parse_number(value.scalar))
    return type == "number" || (type == "integer" && parse_integer(value.scalar));
  return type == (!value.quoted && parse_boolean(value.scalar) ? "boolean" : "string");
}

// As much of JSON Schema as ours relies on.
bool fits(const Node& value, const Node& rule) {
  if (rule.kind == Node::Kind::scalar) return rule.scalar == "true";
  if (const Node* target = rule.find("$ref")) return fits(value, definition(split(target->scalar, '/').back()));
  const auto any = [&](std::string_view key, auto&& holds) {
    return rule.find(key) == nullptr || std::ranges::any_of(list_at(rule, key), holds);
  };
  const auto fits_other = [&](const Node& other) { return fits(value, other); };
  const auto part_fits = [&](const Node& part) {
    const Node* own = rule.find("properties") != nullptr ? rule.find("properties")->find(part.key) : nullptr;
    if (value.kind == Node::Kind::list || own == nullptr) {
      own = rule.find(value.kind == Node::Kind::list ? "items" : "additionalProperties");
    }
    const bool is_shell_spelling = rule.find("patternProperties") != nullptr && part.key != to_lower(part.key);
    return own == nullptr || is_shell_spelling || fits(part, *own);
  };
  return any("type", [&](const Node& type) { return is_of_type(value, type.scalar); }) &&
         any("enum", [&](const Node& choice) { return choice.scalar == value.scalar; }) && any("anyOf", fits_other) &&
         any("required", [&](const Node& key) { return value.find(key.scalar) != nullptr; }) &&
         std::ranges::all_of(list_at(rule, "allOf"), fits_other) && std::ranges::all_of(value.items, part_fits);
}

// Given something that it does not know, the parser lists what it does.
NameSet offered_for(const std::string& yaml) {
  const std::string message = complaint([&] { scenario_of(yaml, {"duration=1s"}); });
  constexpr std::string_view kOpening = "Choose from: ";
  REQUIRE_MESSAGE(message.contains(kOpening), message);
  const std::string_view listed = std::string_view(message).substr(message.find(kOpening) + kOpening.size());
  NameSet names;
  for (const std::string_view name : split(listed.substr(0, listed.size() - 1), ',')) names.emplace(trim(name));
  return names;
}

TEST_CASE("the schema has each key and each choice that the parser takes, and no other") {
  const std::map<std::string, std::string> places{
      {"", "{@}"},
      {"translations", "name: {@}"},
      {"cluster", "cluster: {@}"},
      {"workload", "workloads: {@}"},
      {"mix", "workloads: {mix: {@}}"},
      {"data", "workloads: {data: {file: docs/examples/orders.csv, @}}"},
      {"further_put", "workloads: {also: {@}}"},
      {"query", "workloads: {queries: {q: {@}}}"},
      {"scan_options", "workloads: {queries: {q: {options: {@}}}}"},
      {"timeline_entry", "timeline: {@}"},
      {"typed_entry", "typed: {@}"},
      {"graded_expectation", "expect: {that: p99 > 0, @}"},
  };
  for (const auto& [section, place] : places) {
    INFO(section);
    const auto with = [&](const std::string& key) {
      return std::string(place).replace(place.find('@'), 1, key + ": zzzzzz");
    };
    NameSet keys;
    for (const Node& key : definition(section).find("properties")->items) {
      keys.insert(key.key);
      CHECK(key.find("description") != nullptr);
      NameSet choices;
      for (const Node& choice : list_at(key, "enum")) choices.insert(choice.scalar);
      if (!choices.empty()) CHECK(offered_for(with(key.key)) == choices);
    }
    CHECK(offered_for(with("zzzzzz")) == keys);
  }
}

TEST_CASE("every shipped scenario fits the schema, and a slip does not") {
  for (const std::string_view folder : {"scenarios", "scenarios/challenges", "scenarios/drills"}) {
    for (const ShippedFile& file : shipped_files(folder, ".yaml")) {
      CHECK_MESSAGE(fits(parse_document(std::string(file.text), "file"), schema()), file.path);
    }
  }
  for (const char* slip : {"seed: 1", "{duration: 1s, workloads: [{client: 5}]}", "{duration: 1s, disable: [wal]}",
                           "{duration: 1s, workloads: [{key: {user}}]}", "{duration: 1s, timeline: [{when: crash}]}"}) {
    CHECK_FALSE_MESSAGE(fits(parse_document(slip, "slip"), schema()), slip);
  }
}

}  // namespace
}  // namespace regionlab::test
