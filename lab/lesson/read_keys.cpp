#include "lab/lesson/read_keys.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/strings.h"
#include "lab/scenario/measures.h"
#include "lab/scenario/view_name.h"
#include "lab/shell/ruby/reader.h"

namespace regionlab::lesson {
namespace {

constexpr std::size_t kMaxEntries = 100;

std::string in_double_quotes(std::string_view words) {
  std::string escaped;
  for (const char letter : words) {
    if (letter == '"' || letter == '\\' || letter == '\n') escaped += '\\';
    escaped += letter == '\n' ? 'n' : letter;
  }
  return '"' + escaped + '"';
}

std::vector<Edit> read_edits(const Node& map) {
  std::vector<Edit> edits;
  for (const Node& item : map.as_map()) edits.push_back({item.key, to_override(item)});
  return edits;
}

Written read_written(const Node& node) { return {std::string(trim(node.as_string())), node.place()}; }

Written read_pattern(const Node& node) {
  if (const RE2 pattern(filled(node.as_string(), {}), RE2::Quiet); !pattern.ok()) {
    node.fail(text("`{}` takes a regular expression ({}). Put a backslash before any ( or [ that is meant as it is.",
                   "`{}` 应为正则表达式（{}）。要匹配 ( 或 [ 本身，请在前面加反斜杠。", node.key, pattern.error()));
  }
  return {node.as_string(), node.place()};
}

std::vector<Written> read_each(const Node* list, Written (*read)(const Node&)) {
  std::vector<Written> all;
  if (list == nullptr) return all;
  for (const Node& item : list->as_list(kMaxEntries)) all.push_back(read(item));
  return all;
}

// One text, or a list of lines.
Written read_script(const Node& node) {
  Written script{.place = node.place()};
  for (const Node& part : node.as_list(kMaxEntries)) script.text += part.as_string() + '\n';
  const bool starts_below = node.kind == Node::Kind::list || node.scalar.contains('\n');
  require_sound_script(script.text, node, node.line + (starts_below ? 1 : 0));
  return script;
}

bool read_flag(const Node* node) { return node != nullptr && node->as_flag(); }

std::string read_note_name(const Node& note) {
  static const RE2 kName("[a-z][a-z0-9_]*");
  if (RE2::FullMatch(note.key, kName) && !std::ranges::contains(measures(), note.key, &Measure::name)) return note.key;
  note.fail(text("A note cannot be called '{:.40}'. Use small letters and _, and not the name of a metric.",
                 "记录不能命名为 '{:.40}'。请使用小写字母和下划线，且不要与指标同名。", note.key));
}

}  // namespace

SetupReader::SetupReader(const Node& front_matter) : scenario_{.place = front_matter.place()}, current_(scenario_) {
  if (read(front_matter)) scenario_ = current_;
}

std::optional<Setup> SetupReader::read(const Node& keys) {
  const Node* scenario = keys.find("scenario");
  const Node* variant = keys.find("variant");
  const Node* changes = keys.find("set");
  const Node* seed = keys.find("seed");
  if (scenario == nullptr && variant == nullptr && changes == nullptr && seed == nullptr) return std::nullopt;
  if (scenario != nullptr && scenario->kind == Node::Kind::map) {
    scenario->fail({"`scenario` takes a name or a file. Put a scenario of your own in a block marked `yaml scenario`.",
                    "`scenario` 应为名称或文件。自己编写的场景请放在标为 `yaml scenario` 的代码块中。"});
  }
  current_ = scenario != nullptr ? Setup{.scenario = read_written(*scenario).text} : scenario_;
  current_.place = (scenario != nullptr ? *scenario : variant != nullptr ? *variant : keys).place();
  if (variant != nullptr) current_.variant = read_written(*variant).text;
  if (changes != nullptr) current_.changes.append_range(read_edits(*changes));
  if (seed != nullptr) current_.seed = static_cast<std::uint64_t>(seed->as_integer(0, INT64_MAX));
  if (scenario != nullptr) scenario_ = current_;
  return current_;
}

Cue read_cue(const Node& keys) {
  Cue cue;
  if (const Node* view = keys.find("view")) cue.view = read_view_name(*view);
  if (const Node* select = keys.find("select")) cue.select = read_written(*select).text;
  if (const Node* point = keys.find("point")) cue.point = read_written(*point).text;
  return cue;
}

Action read_action(const Node& keys) {
  Action action{.may_fail = read_flag(keys.find("may_fail")),
                .expect = read_each(keys.find("expect"), read_written),
                .shows = read_each(keys.find("shows"), read_pattern)};
  if (const Node* rewind = keys.find("rewind")) action.rewind = read_written(*rewind);
  if (const Node* script = keys.find("do")) action.script = read_script(*script);
  if (const Node* until = keys.find("until")) action.until = read_written(*until);
  if (const Node* after = keys.find("after")) {
    if (!action.until) after->fail({"`after` goes with `until`.", "`after` 只能与 `until` 一起使用。"});
    action.after = after->as_duration();
  }
  if (const Node* speed = keys.find("speed")) {
    action.speed = parse_number(speed->as_string());
    if (!(action.speed >= 0.0001 && action.speed <= 1e6)) {
      speed->fail({"`speed` takes simulated seconds for each real one, such as 0.01 or 5.",
                   "`speed` 应为每真实一秒所播放的模拟秒数，如 0.01 或 5。"});
    }
  }
  if (const Node* notes = keys.find("note")) {
    for (const Node& note : notes->as_map()) action.notes.emplace_back(read_note_name(note), read_written(note));
  }
  return action;
}

void read_conditions(const Node& keys, Goal& goal) {
  if (const Node* event = keys.find("event")) goal.event = read_written(*event);
  goal.expect = read_each(keys.find("expect"), read_written);
  goal.shows = read_each(keys.find("shows"), read_pattern);
  if (const Node* typed = keys.find("typed")) goal.typed = read_pattern(*typed);
  goal.rewound = read_flag(keys.find("rewound"));
  if (const Node* marks = keys.find("marks")) goal.marks = marks->as_integer(1, 1'000'000);
}

Attempt read_attempt(const Node& node) {
  if (node.kind == Node::Kind::map) return {.edits = read_edits(node), .place = node.place()};
  return {.script = read_script(node).text, .place = node.place()};
}

void require_sound_script(std::string_view script, const Node& where, std::size_t first_line) {
  Values stand_ins;
  for (const std::string& blank : blanks_in(script)) stand_ins[blank] = Text::verbatim("1");
  const std::string lines_before(std::max<std::size_t>(first_line, 1) - 1, '\n');
  if (const auto sound = shell::check_syntax(lines_before + filled(script, stand_ins)); !sound)
    where.fail(sound.error());
}

std::string to_flow_yaml(const Node& node) {
  static const RE2 kPlain(R"([\w./-]+)");
  const auto word = [](const std::string& words, bool was_quoted) {
    return !was_quoted && RE2::FullMatch(words, kPlain) ? words : in_double_quotes(words);
  };
  if (node.kind == Node::Kind::nothing) return "null";
  if (node.kind == Node::Kind::scalar) return word(node.scalar, node.quoted);
  const bool is_map = node.kind == Node::Kind::map;
  std::vector<std::string> items;
  items.reserve(node.items.size());
  for (const Node& item : node.items)
    items.push_back((is_map ? word(item.key, false) + ": " : "") + to_flow_yaml(item));
  return fmt::format("{}{}{}", is_map ? '{' : '[', fmt::join(items, ", "), is_map ? '}' : ']');
}

std::string to_override(const Node& value) {
  return value.kind == Node::Kind::scalar ? std::string(trim(value.scalar)) : to_flow_yaml(value);
}

}  // namespace regionlab::lesson
