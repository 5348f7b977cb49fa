#include "lab/scenario/scenario.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <filesystem>
#include <numeric>

#include "base/files.h"
#include "base/strings.h"
#include "engine/config/site_file.h"
#include "engine/protocol/safeguard.h"
#include "lab/data/csv_table.h"
#include "lab/data/dates.h"
#include "lab/scenario/answer.h"
#include "lab/scenario/named_files.h"
#include "lab/scenario/overrides.h"
#include "lab/scenario/read_data.h"
#include "lab/scenario/read_workload.h"
#include "lab/scenario/view_name.h"
#include "lab/shell/imported_files.h"
#include "lab/shell/ruby/reader.h"
#include "lab/shipped/library.h"
#include "lab/shipped/shipped.h"
#include "lab/workload/workload_spec.h"

namespace regionlab {
namespace {

constexpr Duration kMaxDuration = 60_min * 24 * 366;
constexpr std::size_t kMaxEntries = 1000;  // of the timeline, and of `expect`
constexpr std::size_t kMaxTyped = 10'000;
constexpr std::int64_t kMaxPoints = 1'000'000;
// A class's answers run side by side, and any of them may be a runaway.
constexpr std::int64_t kAnswersMemoryLimit = 512 * kMegabyte;
constexpr std::int64_t kMaxMasters = 9;
constexpr std::int64_t kMaxCoordinators = 9;

Timestamp read_start_time(const Node& node) {
  constexpr Timestamp kStartOf1972 = 63'072'000'000;
  if (const auto time = WrittenTime(node.as_string()).certain_millis(); time >= kStartOf1972) return *time;
  node.fail(text("`start_time` cannot be '{:.40}'. It takes a time from 1972 on, such as 2027-01-01T00:00:00Z.",
                 "`start_time` 不能是 '{:.40}'，应为 1972 年以后的时间，如 2027-01-01T00:00:00Z。", node.scalar));
}

void read_cluster(const Node& node, Scenario& scenario) {
  node.allow_only({"servers", "masters", "coordinators", "profile"});
  ClusterShape& shape = scenario.cluster;
  if (const Node* servers = node.find("servers")) shape.servers = servers->as_integer(1, kMaxServers);
  if (const Node* masters = node.find("masters")) shape.masters = masters->as_integer(1, kMaxMasters);
  if (const Node* members = node.find("coordinators")) shape.coordinators = members->as_integer(1, kMaxCoordinators);
  if (const Node* profile = node.find("profile")) {
    scenario.profile = static_cast<Profile>(profile->as_choice({"production", "classroom"}));
  }
}

void read_site_file(const Node& node, Scenario& scenario) {
  const std::string& name = node.as_string();
  const std::string path = path_of_named_file(scenario.source, name);
  const auto entries =
      parse_site_file(node.blame([&] { return read_named_file(scenario.source, name, kMaxDocumentSize); }));
  if (!entries)
    Node{.origin = path, .line = static_cast<std::size_t>(entries.error().line)}.fail(entries.error().message);
  Node config{.kind = Node::Kind::map, .origin = path};
  for (const auto& [key, value, line] : *entries) {
    config.items.push_back({.kind = Node::Kind::scalar,
                            .key = key,
                            .scalar = value,
                            .origin = path,
                            .line = static_cast<std::size_t>(line)});
  }
  read_config(config, scenario.settings, scenario.notes);
}

void read_settings(const Node& root, Scenario& scenario) {
  scenario.settings = settings_of(scenario.profile);
  const Node* file = root.find("config_file");
  const Node* config = root.find("config");
  if (file != nullptr) read_site_file(*file, scenario);
  if (config != nullptr) read_config(*config, scenario.settings, scenario.notes);
  if (const auto sound = check_together(scenario.settings); !sound) {
    (config != nullptr ? *config : file != nullptr ? *file : root).fail(sound.error());
  }
}

void read_disabled(const Node& root, Scenario& scenario) {
  std::vector<Safeguard>& disabled = scenario.disabled;
  for (const std::string& name : scenario.source.disabled) disabled.push_back(parse_safeguard(name));
  if (const Node* list = root.find("disable")) {
    for (const Node& item : list->as_list(kMaxEntries)) {
      const std::string& name = item.as_string();
      disabled.push_back(item.blame([&] { return parse_safeguard(name); }));
    }
  }
  std::ranges::sort(disabled);
  disabled.erase(std::ranges::unique(disabled).begin(), disabled.end());
  for (const Safeguard safeguard : disabled) {
    const SafeguardInfo& info = info_of(safeguard);
    scenario.notes.push_back(text("The safeguard {} is off. {}", "已关闭保护机制 {}。{}", info.name, info.without));
  }
}

// One text, or a list of lines.
Script read_script(const Node& node, ScenarioSource& source) {
  Script script{.place = node.place(), .first_line = std::max<std::size_t>(node.line, 1)};
  for (const Node& part : node.as_list(kMaxEntries)) script.text += part.as_string() + '\n';
  if (node.line > 0 && (node.kind == Node::Kind::list || node.scalar.contains('\n'))) ++script.first_line;
  if (const auto sound = shell::check_syntax(std::string(script.first_line - 1, '\n') + script.text); !sound) {
    node.fail(sound.error());
  }
  for (const std::string& name : shell::imported_files(script.text)) {
    node.blame([&] { read_named_file(source, name, kMaxDataFileSize); });
  }
  return script;
}

void read_trigger(const Node& node, TimelineEntry& entry) {
  const Node* at = node.find("at");
  const Node* when = node.find("when");
  const Node* after = node.find("after");
  const Node* every = node.find("every");
  if ((at != nullptr && when != nullptr) || (at == nullptr && when == nullptr && every == nullptr)) {
    node.fail(
        {"A timeline entry takes either `at`, `when` or `every`.", "时间线条目需要 `at`、`when` 或 `every` 之一。"});
  }
  for (const Node* detail : {after, node.find("nth"), node.find("where")}) {
    if (detail != nullptr && when == nullptr) {
      detail->fail(text("`{}` goes with `when`.", "`{}` 只能与 `when` 一起使用。", detail->key));
    }
  }
  if (every != nullptr) {
    entry.every = every->as_duration();
    if (entry.every < 1_ms) every->fail({"`every` takes 1ms or more.", "`every` 不能小于 1ms。"});
  }
  if (when != nullptr) {
    entry.when = when->as_string();
    when->blame([&] { require_event_kind(entry.when); });
    if (after != nullptr) entry.delay = after->as_duration();
    if (const Node* nth = node.find("nth")) entry.nth = nth->as_integer(1, INT32_MAX);
    if (const Node* where = node.find("where")) {
      for (const Node& field : where->as_map()) entry.where[field.key] = field.as_string();
    }
  } else {
    entry.delay = at != nullptr ? at->as_duration() : *entry.every;
  }
}

TimelineEntry read_entry(const Node& node, ScenarioSource& source) {
  node.allow_only({"at", "when", "where", "nth", "after", "every", "mark", "do", "shows", "may_fail", "hidden"});
  TimelineEntry entry{.place = node.place()};
  read_trigger(node, entry);
  if (const Node* mark = node.find("mark")) entry.mark = mark->as_string();
  if (const Node* command = node.find("do")) entry.command = read_script(*command, source);
  if (const Node* may_fail = node.find("may_fail")) entry.may_fail = may_fail->as_choice({"false", "true"}) == 1;
  if (const Node* hidden = node.find("hidden")) entry.hidden = hidden->as_choice({"false", "true"}) == 1;
  const Node* shows = node.find("shows");
  if (!entry.command && (entry.mark.empty() || shows != nullptr)) {
    node.fail({"This timeline entry needs a `do`.", "这个时间线条目缺少 `do`。"});
  }
  if (shows != nullptr) {
    entry.shows = shows->as_string();
    if (const RE2 pattern(*entry.shows, RE2::Quiet); !pattern.ok()) {
      shows->fail(
          text("`shows` takes a regular expression ({}). Put a backslash before any ( or [ that is meant as it is.",
               "`shows` 应为正则表达式（{}）。要匹配 ( 或 [ 本身，请在前面加反斜杠。", pattern.error()));
    }
  }
  return entry;
}

// Its text is kept exactly, slips and all, since those too were part of the run.
TypedEntry read_typed(const Node& node, ScenarioSource& source) {
  node.allow_only({"at", "do", "go_on", "interrupt"});
  const Node* at = node.find("at");
  const Node* command = node.find("do");
  if (at == nullptr || (command == nullptr) == (node.find("interrupt") == nullptr)) {
    node.fail({"An entry of `typed` takes `at`, and either `do` or `interrupt: true`.",
               "`typed` 的条目需要 `at`，以及 `do` 或 `interrupt: true` 之一。"});
  }
  TypedEntry entry{.at = at->as_duration()};
  if (command != nullptr) entry.command = {command->as_string(), node.place()};
  for (const std::string& name : shell::imported_files(command != nullptr ? command->scalar : "")) {
    std::error_code mistyped;
    if (!std::filesystem::is_regular_file(path_of_named_file(source, name), mistyped)) continue;
    node.blame([&] { read_named_file(source, name, kMaxDataFileSize); });
  }
  if (const Node* go_on = node.find("go_on")) entry.goes_on = go_on->as_choice({"false", "true"}) == 1;
  return entry;
}

double read_points(const Node& node) {
  const std::optional<double> points = parse_number(node.as_string());
  if (points && *points >= 0 && *points <= kMaxPoints) return *points;
  node.fail(text("`points` cannot be '{:.40}'. It takes a number from 0 to {}.",
                 "`points` 不能是 '{:.40}'，应为 0 到 {} 之间的数。", node.scalar, format_count(kMaxPoints)));
}

// A claim alone, or {that: CLAIM, points: 30, title: TEXT}.
Expectation read_expectation(const Node& node, std::span<const std::string> workloads) {
  Expectation expectation{.place = node.place()};
  const Node* claim = &node;
  if (node.kind == Node::Kind::map) {
    node.allow_only({"that", "points", "title"});
    claim = node.find("that");
    if (claim == nullptr) {
      node.fail({"This expectation needs a `that`, as in {that: \"p99 < 50ms\", points: 30}.",
                 "这条期望缺少 `that`，写法如 {that: \"p99 < 50ms\", points: 30}。"});
    }
    if (const Node* title = node.find("title")) expectation.title = title->as_text();
    if (const Node* points = node.find("points")) expectation.points = read_points(*points);
  }
  const std::string& source = claim->as_string();
  expectation.claim = claim->blame([&] { return parse_claim(source, workloads); });
  return expectation;
}

void read_expectations(const Node& node, Scenario& scenario) {
  std::vector<std::string> workloads;
  workloads.reserve(scenario.workloads.size());
  for (const auto& workload : scenario.workloads) workloads.push_back(workload->name);
  for (const Node& item : node.as_list(kMaxEntries)) scenario.expectations.push_back(read_expectation(item, workloads));
}

// Short enough for a run to have a few hundred frames, and for the windows of expectations to end where frames do.
Duration frame_interval_of(const Scenario& scenario) {
  constexpr std::int64_t kUsualFrames = 1800;
  constexpr std::int64_t kMostFrames = 20'000;
  Duration interval = 100_ms;
  for (const std::int64_t factor : {5, 2, 5, 2, 6, 5, 2, 6, 6}) {
    if (scenario.duration / interval > kUsualFrames) interval = interval * factor;
  }
  const auto fit = [&](Duration edge) {
    const Duration finer{std::gcd(interval.nanos, edge.nanos)};
    if (edge < scenario.duration && scenario.duration / finer <= kMostFrames && finer >= 1_ms) interval = finer;
  };
  for (const Expectation& expectation : scenario.expectations) {
    expectation.claim.visit([&](const Term& term) {
      fit(term.width);
      if (term.window) std::ranges::for_each(std::array{term.window->from, term.window->to}, fit);
    });
  }
  return interval;
}

Node resolve(Node root, Scenario& scenario) {
  const ScenarioSource& source = scenario.source;
  if (root.kind != Node::Kind::map) {
    root.fail({"A scenario is keys with values, and needs at least `duration: 60s`.",
               "场景应由键值对组成，至少要有 `duration: 60s`（冒号须为半角，其后要有空格）。"});
  }
  const Node variants = root.find("variants") != nullptr ? *root.find("variants") : Node{};
  for (const Node& variant : variants.as_map()) {
    if (variant.key == "base" || variant.key == "all") {
      variant.fail(text("A variant cannot be called '{}'.", "变体不能命名为 '{}'。", variant.key));
    }
    scenario.variants.push_back(variant.key);
  }
  if (!source.variant.empty()) {
    const auto variant = std::ranges::find(variants.items, source.variant, &Node::key);
    if (variant == variants.items.end()) {
      Node{.origin = source.origin}.fail(text("There is no variant '{}'.", "没有名为 '{}' 的变体。", source.variant) +
                                         suggest(source.variant, scenario.variants));
    }
    apply_variant(root, *variant);
  }
  for (const std::string& assignment : source.overrides) apply_override(root, assignment);
  scenario.editable = read_editable(root);
  if (source.answer) {
    scenario.memory_limit = kAnswersMemoryLimit;
    apply_answer(root, *source.answer);
  }
  return root;
}

std::string read_topic(const Node& node) {
  std::vector<std::string> names;
  for (const LibraryTopic& topic : library_topics()) names.emplace_back(topic.name);
  std::string name = to_lower(trim(node.as_string()));
  if (std::ranges::contains(names, name)) return name;
  node.fail(text("There is no topic '{:.40}'.", "没有名为 '{:.40}' 的主题。", name) + suggest(name, names));
}

void read_basics(const Node& root, Scenario& scenario) {
  root.allow_only({"name", "description", "seed", "duration", "start_time", "memory_limit", "cluster", "config",
                   "topic", "view", "config_file", "setup", "workloads", "timeline", "expect", "variants", "disable",
                   "editable", "typed"});
  const Node* name = root.find("name");
  scenario.name =
      name != nullptr ? name->as_text() : Text::verbatim(std::filesystem::path(scenario.source.origin).stem().string());
  if (const Node* description = root.find("description")) scenario.description = description->as_text();
  if (const Node* topic = root.find("topic")) scenario.topic = read_topic(*topic);
  if (const Node* view = root.find("view")) scenario.view = read_view_name(*view);
  if (const Node* seed = root.find("seed")) scenario.seed = static_cast<std::uint64_t>(seed->as_integer(0, INT64_MAX));
  const Node* duration = root.find("duration");
  if (duration == nullptr)
    root.fail({"`duration` is missing. Add a line such as duration: 60s.",
               "缺少 `duration`，请加上一行，如 duration: 60s。"});
  scenario.duration = duration->as_duration();
  if (scenario.duration < 1_ms || scenario.duration > kMaxDuration) {
    duration->fail({"`duration` takes from 1ms to 366d.", "`duration` 必须在 1ms 到 366d 之间。"});
  }
  if (const Node* start = root.find("start_time")) scenario.start_time = read_start_time(*start);
  if (const Node* limit = root.find("memory_limit")) scenario.memory_limit = limit->as_size(64 * kGigabyte);
  if (const Node* cluster = root.find("cluster")) read_cluster(*cluster, scenario);
}

}  // namespace

ScenarioSource find_scenario(const std::string& path_or_name) {
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path_or_name, error);
  for (const std::string_view folder : {"scenarios", "scenarios/challenges", "scenarios/drills"}) {
    const ShippedFile* shipped = find_shipped_file(fmt::format("{}/{}.yaml", folder, path_or_name));
    if (shipped != nullptr && !is_regular_file(status)) return {path_or_name, std::string(shipped->text)};
  }
  if (exists(status)) return {path_or_name, read_file(path_or_name, kMaxDocumentSize)};
  throw InputError(
      text("There is no file or shipped scenario '{}'.", "没有名为 '{}' 的文件或内置场景。", path_or_name) +
      did_you_mean(path_or_name, shipped_scenarios()) +
      Text{" `regionlab list` shows those that are shipped.", "可用 `regionlab list` 查看内置场景。"});
}

std::shared_ptr<const Scenario> load_scenario(ScenarioSource source) {
  Node document = parse_document(source.text, source.origin);
  return load_scenario(std::move(source), std::move(document));
}

Node resolved_document(const Scenario& scenario) {
  Scenario scratch{.source = scenario.source};
  return resolve(parse_document(scenario.source.text, scenario.source.origin), scratch);
}

std::shared_ptr<const Scenario> load_scenario(ScenarioSource source, Node document) {
  if (source.variant == "base") source.variant.clear();
  Scenario scenario{.source = std::move(source)};
  const Node root = resolve(std::move(document), scenario);
  read_basics(root, scenario);
  read_settings(root, scenario);
  read_disabled(root, scenario);
  if (const Node* setup = root.find("setup")) {
    scenario.setup = read_script(*setup, scenario.source);
    scenario.setup.only_creates = scenario.source.answer && owes_to(*setup, *scenario.source.answer);
  }
  if (const Node* workloads = root.find("workloads")) {
    scenario.workloads = read_workloads(*workloads, scenario.source, scenario.settings, scenario.notes);
    scenario.notes.append_range(notes_on_unplayed_data(scenario));
  }
  if (const Node* timeline = root.find("timeline")) {
    for (const Node& entry : timeline->as_list(kMaxEntries))
      scenario.timeline.push_back(read_entry(entry, scenario.source));
  }
  if (const Node* typed = root.find("typed")) {
    for (const Node& entry : typed->as_list(kMaxTyped)) scenario.typed.push_back(read_typed(entry, scenario.source));
    std::ranges::stable_sort(scenario.typed, {}, &TypedEntry::at);
  }
  if (const Node* expect = root.find("expect")) read_expectations(*expect, scenario);
  scenario.frame_interval = frame_interval_of(scenario);
  return std::make_shared<const Scenario>(std::move(scenario));
}

std::shared_ptr<const Scenario> load_scenario(const std::string& path_or_name, const std::string& variant,
                                              const std::vector<std::string>& overrides) {
  ScenarioSource source = find_scenario(path_or_name);
  source.variant = variant;
  source.overrides = overrides;
  return load_scenario(std::move(source));
}

}  // namespace regionlab
