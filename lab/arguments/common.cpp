#include "lab/arguments/common.h"

#include "engine/config/setting_table.h"
#include "engine/protocol/safeguard.h"
#include "lab/lesson/shelf.h"
#include "lab/scenario/scenario.h"
#include "lab/shipped/shipped.h"

namespace regionlab {
namespace {

std::vector<OfferedWord> scenarios_in(std::string_view folder) {
  std::vector<OfferedWord> words;
  for (const ShippedFile& file : shipped_files(folder, ".yaml")) {
    const std::string name(file.name());
    words.push_back({name, load_scenario(ScenarioSource{name, std::string(file.text)})->name});
  }
  return words;
}

// Any part of a scenario has a path. These are the ones that all scenarios share.
std::vector<OfferedWord> offer_paths(const std::string&) {
  std::vector<OfferedWord> words{{"duration="}, {"cluster.servers="}, {"cluster.profile="}, {"memory_limit="}};
  for (const SettingInfo& setting : setting_table())
    words.push_back({std::string(setting.key) + '=', Text::of(setting.meaning)});
  return words;
}

std::vector<OfferedWord> offer_safeguards(const std::string&) {
  std::vector<OfferedWord> words;
  for (const SafeguardInfo& safeguard : safeguards())
    words.push_back({std::string(safeguard.name), Text::of(safeguard.rule)});
  return words;
}

}  // namespace

void add_set(Command command, std::vector<std::string>& overrides) {
  command
      .add("--set", overrides, "PATH=VALUE",
           {"Change a setting or any part of the scenario; may be repeated", "修改配置项或场景的任意部分；可重复指定"})
      .offers(offer_paths);
}

void add_disable(Command command, std::vector<std::string>& names) {
  command
      .add("--disable", names, "SAFEGUARD",
           {"Switch off one of the safeguards below; may be repeated", "关闭下列某项保护机制；可重复指定"})
      .offers(offer_safeguards);
  command.add_word_list({"Safeguards:", "保护机制："}, offer_safeguards);
}

std::vector<OfferedWord> offer_scenarios(const std::string&) { return scenarios_in("scenarios"); }
std::vector<OfferedWord> offer_challenges(const std::string&) { return scenarios_in("scenarios/challenges"); }

std::vector<OfferedWord> offer_lessons(const std::string&) {
  std::vector<OfferedWord> words;
  for (const auto& lesson : lesson::shipped_lessons()) words.push_back({lesson->name, lesson->title});
  return words;
}

std::vector<OfferedWord> offer_variants(const std::string& scenario) {
  std::vector<OfferedWord> words{{"base", {"The scenario as it is written", "场景本身，不加改动"}}};
  if (scenario.empty()) return words;
  const auto loaded = load_scenario(scenario);
  for (const std::string& variant : loaded->variants) words.push_back({variant});
  return words;
}

std::vector<OfferedWord> offer_marks(const std::string& scenario) {
  std::vector<OfferedWord> words;
  const auto loaded = load_scenario(scenario);
  for (const TimelineEntry& entry : loaded->timeline) {
    if (!entry.mark.empty()) words.push_back({entry.mark});
  }
  return words;
}

}  // namespace regionlab
