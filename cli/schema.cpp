// `regionlab schema`: a JSON Schema of scenarios, by which editors complete and check them. schema/ holds its output.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/commands.h"
#include "cli/schema_keys.h"
#include "engine/config/setting_table.h"
#include "engine/protocol/safeguard.h"
#include "lab/journal/catalog.h"
#include "lab/shipped/library.h"

namespace regionlab::cli {
namespace {

using Json = nlohmann::ordered_json;

// The shapes that are no section's.
constexpr std::string_view kPlainShapes = R"({
  "string": {"type": "string"},
  "number": {"type": "number"},
  "boolean": {"type": "boolean"},
  "scalar": {"type": ["string", "number", "boolean"]},
  "duration": {"type": ["string", "number"], "examples": ["500ms", "20s", "5m"]},
  "size": {"type": ["string", "number"], "examples": [100, "4KB", "2MB"]},
  "rate": {"type": ["string", "number"], "examples": ["2000/s", "30/min"]},
  "date": {"examples": ["2027-01-01T00:00:00Z"]},
  "weight": {"type": ["number", "string"]}
})";

Json reference(std::string_view name) { return {{"$ref", fmt::format("#/definitions/{}", name)}}; }
Json either(Json first, Json second) { return {{"anyOf", Json::array({std::move(first), std::move(second)})}}; }

Json shape_of(std::string_view shape) {
  if (shape.starts_with("[]")) {  // a lone value serves as a list of one
    return either({{"type", "array"}, {"items", shape_of(shape.substr(2))}}, shape_of(shape.substr(2)));
  }
  if (shape.starts_with("{}")) return {{"type", "object"}, {"additionalProperties", shape_of(shape.substr(2))}};
  if (shape.contains('|')) return {{"enum", split(shape, '|')}};
  const std::size_t dots = shape.find("..");
  // In draft 7, whatever stands beside a reference is ignored, and a description is to stand beside this.
  if (dots == std::string_view::npos) return {{"allOf", Json::array({reference(shape)})}};
  // The parser also takes 100_000 and 1e6, which some readers of YAML leave as text.
  Json number{{"type", {"integer", "string"}},
              {"pattern", "^[0-9][0-9_.eE]*$"},
              {"minimum", *parse_integer(shape.substr(0, dots))}};
  if (const auto most = parse_integer(shape.substr(dots + 2))) number["maximum"] = *most;
  return number;
}

Json described(std::string_view shape, std::string_view meaning) {
  Json schema{{"description", meaning}};
  schema.update(shape_of(shape));
  return schema;
}

Json schema_of(const SchemaSection& section, Language language) {
  Json schema{{"type", "object"}, {"additionalProperties", false}};
  if (!section.required.empty()) schema["required"] = Json::array({section.required});
  for (const SchemaKey& key : section.keys)
    schema["properties"][key.name] = described(key.shape, key.meaning.in(language));
  return schema;
}

// Keys that are not simulated are taken too, so that a real cluster's settings can be pasted.
Json config_schema(Language language) {
  Json schema = shape_of("{}scalar");
  for (const SettingInfo& setting : setting_table()) {
    schema["properties"][setting.key] = {{"description", setting.meaning.in(language)},
                                         {"default", setting.production}};
  }
  return schema;
}

Json mix_schema(Language language) {
  constexpr std::pair<std::string_view, Phrase> kOperations[] = {
      {"put", {"Writes a record.", "写入一条记录。"}},
      {"get", {"Reads a row that was written earlier.", "读取先前写入的一行。"}},
      {"scan", {"Reads scan_rows rows from such a row on.", "从先前写入的某一行开始，读取 scan_rows 行。"}},
      {"increment", {"Adds 1 to a counter in the row that key gives.", "给 key 对应行中的计数器加 1。"}},
      {"delete", {"Removes a row that was written earlier.", "删除先前写入的一行。"}}};
  Json schema = shape_of("{}weight");
  for (const auto& [name, meaning] : kOperations)
    schema["properties"][name] = described("weight", meaning.in(language));
  return schema;
}

// Its keys are paths, and a value may be a part of what it changes, or null. So the scenario's keys are only offered.
Json variant_schema(Language language) {
  Json schema{{"type", {"object", "null"}}};
  for (const SchemaKey& key : schema_sections().front().keys) {
    schema["properties"][key.name] = {{"description", key.meaning.in(language)}};
    schema["properties"][key.name].update(either(shape_of(key.shape), {{"type", {"object", "null"}}}));
  }
  return schema;
}

Json scenario_schema(Language language) {
  Json definitions = Json::parse(kPlainShapes);
  for (const SchemaSection& section : schema_sections().subspan(1))
    definitions[section.name] = schema_of(section, language);
  definitions["text"] = either(reference("scalar"), reference("translations"));
  definitions["expectation"] = either(reference("string"), reference("graded_expectation"));
  definitions["data_or_file"] = either(reference("data"), reference("string"));
  // The shell's spelling serves too: {CACHE_BLOCKS => false}, with or without quotes, or in capitals.
  definitions["scan_options"]["patternProperties"]["^[A-Z]"] = Json::object();
  definitions["scan_options_or_text"] = either(reference("scan_options"), reference("string"));
  definitions["mix"] = mix_schema(language);
  definitions["variant"] = variant_schema(language);
  definitions["config"] = config_schema(language);
  definitions["event"]["enum"] = event_kind_names();
  for (const SafeguardInfo& safeguard : safeguards()) definitions["safeguard"]["enum"].push_back(safeguard.name);
  for (const LibraryTopic& topic : library_topics()) {
    if (!topic.name.empty()) definitions["topic"]["enum"].push_back(topic.name);
  }
  Json schema{{"$schema", "http://json-schema.org/draft-07/schema#"},
              {"title", Phrase{"A regionlab scenario", "regionlab 场景"}.in(language)}};
  schema.update(schema_of(schema_sections().front(), language));
  schema["definitions"] = std::move(definitions);
  return schema;
}

}  // namespace

void add_schema_command(Command program) {
  const Command command = program.add_command(
      "schema", {"Print a JSON Schema of scenarios, for editors", "输出场景的 JSON Schema，供编辑器补全和检查"});
  command.add_example("regionlab schema > scenario.schema.json",
                      {"Save it for your editor's YAML extension", "保存下来，供编辑器的 YAML 插件使用"});
  command.on_run([=] {
    fmt::println("{}", scenario_schema(program.language()).dump(2));
    return kPassed;
  });
}

}  // namespace regionlab::cli
