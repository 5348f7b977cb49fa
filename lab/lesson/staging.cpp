#include "lab/lesson/staging.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <filesystem>

#include "base/files.h"
#include "base/strings.h"
#include "engine/config/setting_table.h"
#include "lab/lesson/read_keys.h"
#include "lab/lesson/shelf.h"
#include "lab/scenario/overrides.h"
#include "lab/shipped/shipped.h"

namespace regionlab::lesson {
namespace {

namespace fs = std::filesystem;

constexpr const char* kAnswerOrigin = "answer";
constexpr std::string_view kSandbox = "duration: 60s\ncluster: {profile: classroom}\n";

ScenarioSource source_of(const Lesson& lesson, const std::string& name) {
  if (name.empty()) return {lesson.origin, lesson.scenario.value_or(std::string(kSandbox))};
  const fs::path path = (fs::path(lesson.origin).parent_path() / name).lexically_normal();
  if (!path.has_extension()) return find_scenario(name);
  if (lesson.is_shipped && *path.begin() == "scenarios") return find_scenario(path.stem().string());
  const std::optional<std::string> yaml = read_if_present(path.string(), lesson.is_shipped);
  if (!yaml) throw InputError(text("There is no file '{}'.", "没有文件 '{}'。", path.string()));
  return {path.string(), *yaml};
}

void add_overrides(ScenarioSource& source, std::span<const Edit> edits) {
  for (const Edit& edit : edits)
    source.overrides.push_back(edit.path + '=' + (edit.value.empty() ? "null" : edit.value));
}

// A key may itself hold dots, as those of `config` do.
const Node* node_at(const Node& parent, std::string_view path) {
  for (std::size_t index = 0; index < parent.items.size(); ++index) {
    const Node& item = parent.items[index];
    const bool is_entry = parent.kind == Node::Kind::list;
    const Node* name = is_entry && item.kind == Node::Kind::map ? item.find("name") : nullptr;
    for (const std::string& step : {is_entry ? std::to_string(index) : item.key, name != nullptr ? name->scalar : ""}) {
      if (path == step) return &item;
      if (path.starts_with(step + '.')) return node_at(item, path.substr(step.size() + 1));
    }
  }
  return nullptr;
}

struct SettingWriter {
  SettingType type;

  std::string operator()(const auto* value) const { return fmt::to_string(*value); }
  std::string operator()(const Duration* value) const { return format_duration(*value); }
  std::string operator()(const std::int64_t* value) const {
    return type == SettingType::size || type == SettingType::rate ? format_size(*value) : fmt::to_string(*value);
  }
};

}  // namespace

std::shared_ptr<const Scenario> scenario_of(const Lesson& lesson, const Setup& setup) {
  const auto load = [&] {
    ScenarioSource source = source_of(lesson, setup.scenario);
    source.variant = setup.variant;
    // Its description gives the answers away, and its expectations may name what a change has removed.
    if (std::ranges::none_of(lesson.steps, &Step::is_marked)) {
      source.overrides.emplace_back("description=null");
      if (!setup.changes.empty()) source.overrides.emplace_back("expect=null");
    }
    add_overrides(source, setup.changes);
    return load_scenario(std::move(source));
  };
  // A mistake in the scenario that is inside the lesson names its own line.
  const bool is_plain = setup.scenario.empty() && setup.variant.empty() && setup.changes.empty();
  return is_plain ? load() : Node{.origin = setup.place}.blame(load);
}

std::shared_ptr<const Scenario> edited(const Scenario& scenario, std::span<const Edit> edits) {
  ScenarioSource source = scenario.source;
  add_overrides(source, edits);
  return load_scenario(std::move(source));
}

std::vector<Edit> values_at(const Scenario& scenario, std::span<const std::string> paths) {
  const Node document = resolved_document(scenario);
  std::vector<Edit> values;
  for (const std::string& path : paths) {
    const Node* node = node_at(document, path);
    const std::string_view key = std::string_view(path).substr(path.starts_with("config.") ? path.find('.') + 1 : 0);
    values.push_back({path, node != nullptr && node->kind != Node::Kind::nothing
                                ? to_override(*node)
                                : value_of_setting(scenario.settings, key).value_or("")});
  }
  return values;
}

std::optional<std::string> value_of_setting(Settings settings, std::string_view key) {
  const auto setting = std::ranges::find(setting_table(), key, &SettingInfo::key);
  if (setting == setting_table().end()) return std::nullopt;
  return std::visit(SettingWriter{setting->type}, setting->field(settings));
}

Answer as_answer(std::span<const Edit> edits) {
  Answer answer{.origin = kAnswerOrigin};
  for (const Edit& edit : edits) {
    // An override has the rule for what is YAML and what is a pattern in braces.
    Node holder{.kind = Node::Kind::map};
    if (!edit.value.empty()) apply_override(holder, "value=" + edit.value);
    answer.text +=
        fmt::format("{}: {}\n", edit.path, to_flow_yaml(holder.items.empty() ? Node{} : holder.items.front()));
  }
  return answer;
}

Text naming_edits(Text message, std::span<const Edit> edits) {
  for (std::size_t index = 0; index < edits.size(); ++index) {
    const RE2 place(fmt::format(R"(^{}:{}\b)", kAnswerOrigin, index + 1));
    for (std::string* words : {&message.en, &message.zh}) RE2::Replace(words, place, edits[index].path);
  }
  return message;
}

SampleAnswers sample_answers(const Scenario& challenge) {
  const std::string& origin = challenge.source.origin;
  const bool is_shipped = !fs::path(origin).has_extension();
  const fs::path folder = is_shipped ? "scenarios/challenges/" + origin : fs::path(origin).replace_extension().string();
  std::vector<Answer> answers;
  if (is_shipped) {
    for (const ShippedFile& file : shipped_files(folder.generic_string(), ".yaml")) {
      answers.push_back({std::string(file.path), std::string(file.text)});
    }
  } else {
    std::error_code absent;
    for (const fs::path& path : fs::directory_iterator(folder, absent)) {
      if (path.extension() == ".yaml") answers.push_back({path.string(), read_file(path.string(), kMaxDocumentSize)});
    }
    std::ranges::sort(answers, {}, &Answer::origin);
  }
  const auto model =
      std::ranges::find(answers, "model", [](const Answer& answer) { return fs::path(answer.origin).stem().string(); });
  if (model == answers.end()) {
    throw InputError(text("A challenge needs its model answer in '{}'.", "设计挑战的参考答案应放在 '{}'。",
                          (folder / "model.yaml").string()));
  }
  SampleAnswers samples{*model};
  answers.erase(model);
  samples.failing = std::move(answers);
  return samples;
}

}  // namespace regionlab::lesson
