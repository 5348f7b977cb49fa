#include "lab/scenario/read/timeline_slips.h"

#include <algorithm>

#include "base/errors.h"
#include "base/strings.h"
#include "engine/protocol/nodes.h"
#include "lab/scenario/document.h"
#include "lab/shell/command_table.h"
#include "lab/shell/ruby/constants.h"
#include "lab/shell/ruby/methods.h"
#include "lab/shell/ruby/script_error.h"
#include "lab/shell/ruby/survey.h"
#include "lab/workload/workload_spec.h"
#include "lab/world/roster.h"

namespace regionlab {
namespace {

using shell::Mention;

bool must_succeed(const TimelineEntry& entry) { return entry.command && !entry.may_fail && !entry.shows; }

// What a command's usage, such as "NODE, DURATION", calls one of its arguments.
std::string_view parameter_of(const shell::CommandSpec& command, std::size_t index) {
  const std::vector<std::string_view> parameters = split(command.usage, ',');
  const std::string_view parameter = index < parameters.size() ? trim(parameters[index]) : "";
  return parameter.substr(0, parameter.find_first_of("[]."));
}

std::string plain_table_name(std::string_view name) {
  return std::string(name.starts_with("default:") ? qualifier_of(name) : name);
}

// All that a scenario's scripts could come to know, whichever of them runs first.
class Proofreader {
 public:
  explicit Proofreader(const Scenario& scenario) : scenario_(scenario), roster_{scenario.cluster} {
    for (const auto& workload : scenario.workloads) roster_.workloads.push_back(workload->name);
    learn(scenario.setup);
    for (const TimelineEntry& entry : scenario.timeline) {
      mentions_.push_back(entry.command ? learn(*entry.command) : std::vector<Mention>{});
    }
    for (const TypedEntry& entry : scenario.typed) {
      if (entry.command) learn(*entry.command);
    }
    own_names_ = survey_.own_names();
    own_names_.insert({"event_node", "event_server", "event_region"});
  }

  void check() const {
    for (std::size_t index = 0; index < mentions_.size() && survey_.is_complete(); ++index) {
      const TimelineEntry& entry = scenario_.timeline[index];
      if (!may_be_left_out(entry)) check_where(entry);
      if (!must_succeed(entry)) continue;
      for (Mention mention : mentions_[index]) {
        mention.is_conditional |= may_be_left_out(entry);
        check(mention, *entry.command);
      }
    }
  }

 private:
  // A run that --set or a variant has made shorter or smaller need not have the nodes of an entry that it never
  // reaches.
  bool may_be_left_out(const TimelineEntry& entry) const {
    const ScenarioSource& source = scenario_.source;
    const bool is_altered = !source.overrides.empty() || !(source.variant.empty() || source.variant == "base");
    return entry.delay > scenario_.duration || (is_altered && !entry.when.empty());
  }

  std::vector<Mention> learn(const Script& script) {
    std::vector<Mention> mentions = survey_.take_in(script.text);
    for (const Mention& call : mentions) {
      const shell::CommandSpec* command = shell::find_command(call.name);
      grows_ |= call.name == "add_server";
      for (std::size_t index = 0; command != nullptr && index < call.arguments.size(); ++index) {
        const Mention::Argument& argument = call.arguments[index];
        if (parameter_of(*command, index) == "NEW_TABLE") {
          knows_tables_ &= argument.is_written_out;
          for (const std::string& name : argument.texts) tables_.push_back(plain_table_name(name));
        } else if (call.name == "add_workload" && index == 0) {
          knows_workloads_ &= argument.is_written_out;
          roster_.workloads.append_range(argument.texts);
        }
      }
    }
    return mentions;
  }

  void check_where(const TimelineEntry& entry) const {
    for (const auto& [field, value] : entry.where) {
      // These fields also hold other things than the nodes that commands know.
      const bool names_node =
          (field == "node" || field == "server") && (parse_node(value) || !roster_.near_miss_of(value).empty());
      const Text slip = names_node ? slip_in_node(value) : field == "table" ? slip_in_table(value) : Text{};
      if (!slip.empty()) Node{.origin = entry.place}.fail(slip);
    }
  }

  void check(const Mention& mention, const Script& script) const {
    if (mention.is_rescued || own_names_.contains(mention.name)) return;
    const Text slip = mention.is_constant ? slip_in_constant(mention.name) : slip_in_call(mention);
    if (slip.empty()) return;
    const shell::Source source{script.text, script.first_line};
    Node{.origin = script.place}.fail(slip + Text::verbatim("\n") + source.point_at(mention.offset));
  }

  static Text slip_in_constant(const std::string& name) {
    if (shell::Heap heap; shell::builtin_constant(heap, name)) return {};
    const Text meant = did_you_mean(name, shell::constant_names());
    return text("There is no constant '{:.60}'.", "没有名为 '{:.60}' 的常量。", name) +
           (meant.empty() ? Text{" If it is text, put it in quotes.", "如果它是文本，请加引号。"} : meant);
  }

  Text slip_in_call(const Mention& call) const {
    if (shell::find_function(call.name) != nullptr) return {};
    const shell::CommandSpec* command = shell::find_command(call.name);
    if (command == nullptr) return unknown_command(call);
    if (call.spreads || call.is_conditional) return {};
    try {
      shell::check_usage(*command, call.name, call.arguments.size());
    } catch (const shell::ScriptError& error) {
      return error.message();
    }
    if (call.name == "set") return slip_in_setting(call.arguments[0], call.arguments[1]);
    for (std::size_t index = 0; index < call.arguments.size() && call.name != "exists"; ++index) {
      for (const std::string& written : call.arguments[index].texts) {
        if (Text slip = slip_in_argument(parameter_of(*command, index), written); !slip.empty()) return slip;
      }
    }
    return {};
  }

  Text unknown_command(const Mention& call) const {
    if (call.arguments.empty() && roster_.has(call.name)) {
      return text("A node's name needs quotes: '{}'.", "节点名必须加引号：'{}'。", call.name);
    }
    std::vector<std::string> known = shell::all_command_names();
    known.append_range(shell::function_names());
    known.append_range(own_names_);
    const Text meant = did_you_mean(call.name, known);
    return text("There is no command, method or variable '{:.60}'.", "没有名为 '{:.60}' 的命令、方法或变量。",
                call.name) +
           (meant.empty() ? Text{" If it is text, put it in quotes. The shell's `help` lists the commands.",
                                 "如果它是文本，请加引号。全部命令见 shell 的 `help`。"}
                          : meant);
  }

  Text slip_in_argument(std::string_view parameter, const std::string& written) const {
    if (parameter.starts_with("NODE") || parameter == "FROM" || parameter == "TO") return slip_in_node(written);
    if (parameter.starts_with("TABLE")) return slip_in_table(written);
    if (parameter != "DURATION" || parse_duration(written, 1_s)) return {};
    return text("'{:.40}' is no duration. Write one such as '200ms', '8s' or '2min'.",
                "'{:.40}' 不是有效的时长，应写成 '200ms'、'8s' 或 '2min' 的形式。", written);
  }

  Text slip_in_node(const std::string& name) const {
    const std::optional<Role> role = node_in_name(name).transform(role_of);
    const bool may_come = role == Role::server || role == Role::datanode ? grows_ : !knows_workloads_;
    return may_come || roster_.has(name) ? Text{} : roster_.no_such_node(name);
  }

  // A name that is like no table's may be a region's, or a system table's.
  Text slip_in_table(const std::string& written) const {
    const std::string name = plain_table_name(written);
    if (!knows_tables_ || std::ranges::contains(tables_, name) || is_system_table(name)) return {};
    const Text meant = did_you_mean(name, tables_);
    return meant.empty()
               ? meant
               : text("Nothing creates a table '{:.60}'.", "场景中没有创建名为 '{:.60}' 的表。", name) + meant;
  }

  Text slip_in_setting(const Mention::Argument& path, const Mention::Argument& value) const {
    constexpr std::string_view kConfig = "config.";
    if (path.texts.size() != 1) return {};
    std::string_view key = path.texts.front();
    if (const std::vector<std::string_view> steps = split(key, '.'); steps.front() == "workloads") {
      if (steps.size() < 2 || !knows_workloads_ || std::ranges::contains(roster_.workloads, steps[1])) return {};
      return text("There is no workload '{:.60}'.", "没有名为 '{:.60}' 的负载。", steps[1]) +
             suggest(steps[1], roster_.workloads);
    }
    if (key.starts_with(kConfig)) key.remove_prefix(kConfig.size());
    if (value.texts.size() != 1 && status_of_key(key) != KeyStatus::unknown) return {};
    Settings scratch = scenario_.settings;
    return configure(scratch, key, value.texts.empty() ? "" : value.texts.front()).error_or(Text{});
  }

  const Scenario& scenario_;
  shell::Survey survey_;
  std::vector<std::vector<Mention>> mentions_;  // of each entry
  std::set<std::string> own_names_;
  Roster roster_;
  std::vector<std::string> tables_;
  bool grows_ = false;  // by add_server
  bool knows_tables_ = true;
  bool knows_workloads_ = true;
};

}  // namespace

void require_sound_timeline(const Scenario& scenario) {
  const auto can_be_checked = [](const TimelineEntry& entry) { return must_succeed(entry) || !entry.where.empty(); };
  if (std::ranges::any_of(scenario.timeline, can_be_checked)) Proofreader(scenario).check();
}

}  // namespace regionlab
