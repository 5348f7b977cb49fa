#include "lab/scenario/scenario.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/files.h"
#include "base/strings.h"
#include "lab/data/dates.h"
#include "lab/scenario/answer.h"
#include "lab/scenario/overrides.h"
#include "lab/scenario/read/data.h"
#include "lab/scenario/read/expectations.h"
#include "lab/scenario/read/settings.h"
#include "lab/scenario/read/timeline.h"
#include "lab/scenario/read/timeline_slips.h"
#include "lab/scenario/read/yaml_advice.h"
#include "lab/scenario/read_workload.h"
#include "lab/scenario/view_name.h"
#include "lab/shipped/library.h"
#include "lab/shipped/shipped.h"
#include "lab/workload/workload_spec.h"

namespace regionlab {
namespace {

constexpr Duration kMaxDuration = 60_min * 24 * 366;
// A class's answers run side by side, and any of them may be a runaway.
constexpr std::int64_t kAnswersMemoryLimit = 512 * kMegabyte;
constexpr std::int64_t kMaxMasters = 9;
constexpr std::int64_t kMaxCoordinators = 9;
constexpr std::int64_t kMaxMemoryLimit = 64 * kGigabyte;

constexpr std::string_view kTopKeys[] = {"name",         "description", "seed",      "duration", "start_time",
                                         "memory_limit", "cluster",     "config",    "topic",    "view",
                                         "config_file",  "setup",       "workloads", "timeline", "expect",
                                         "variants",     "disable",     "editable",  "typed"};
constexpr std::string_view kClusterKeys[] = {"servers", "masters", "coordinators", "profile"};

Timestamp read_start_time(const Node& node) {
  constexpr Timestamp kStartOf1972 = 63'072'000'000;
  if (const auto time = WrittenTime(node.as_word()).certain_millis(); time >= kStartOf1972) return *time;
  node.fail(text("`start_time` cannot be '{:.40}'. It takes a time from 1972 on, such as 2027-01-01T00:00:00Z.",
                 "`start_time` 不能是 '{:.40}'，应为 1972 年以后的时间，如 2027-01-01T00:00:00Z。", node.scalar));
}

void read_cluster(const Node& node, Scenario& scenario) {
  node.allow_only(kClusterKeys);
  ClusterShape& shape = scenario.cluster;
  if (const Node* servers = node.find("servers")) shape.servers = servers->as_integer(1, kMaxServers);
  if (const Node* masters = node.find("masters")) shape.masters = masters->as_integer(1, kMaxMasters);
  if (const Node* members = node.find("coordinators")) shape.coordinators = members->as_integer(1, kMaxCoordinators);
  if (const Node* profile = node.find("profile")) {
    scenario.profile = static_cast<Profile>(profile->as_choice({"production", "classroom"}));
  }
}

Node resolve(Node root, Scenario& scenario) {
  const ScenarioSource& source = scenario.source;
  if (root.kind == Node::Kind::nothing) {
    root.fail({"The file is empty. A scenario needs at least `duration: 60s`.",
               "文件是空的。场景至少要有 `duration: 60s`。"});
  }
  if (root.kind != Node::Kind::map) {
    root.fail(Text{"A scenario is keys with values, and needs at least `duration: 60s`.",
                   "场景应由键值对组成，至少要有 `duration: 60s`。"} +
              advice_on_line(root.scalar));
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
                                         (scenario.variants.empty()
                                              ? Text{" The scenario has none.", "该场景没有任何变体。"}
                                              : suggest(source.variant, scenario.variants)));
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
  return names[node.as_choice(names)];
}

// A key that has lost its indentation is no misspelling.
void require_top_keys(const Node& root) {
  for (const Node& item : root.items) {
    if (std::ranges::contains(kTopKeys, item.key)) continue;
    if (std::ranges::contains(kClusterKeys, item.key) || status_of_key(item.key) != KeyStatus::unknown) {
      item.fail(text("`{0}` belongs under `{1}`. Indent it there; for --set, its path is {1}.{0}.",
                     "`{0}` 应写在 `{1}` 之下，请缩进到那里；用 --set 时路径为 {1}.{0}。", item.key,
                     item.key.contains('.') ? "config" : "cluster"));
    }
    if (const std::string_view first = split(item.key, '.').front(); std::ranges::contains(kTopKeys, first)) {
      item.fail(text("A path with dots is for variants and --set. Here, write `{0}:` and indent the rest below it.",
                     "带点的路径只用于变体和 --set。此处请写 `{0}:`，再把其余部分缩进写在下面。", first));
    }
    if (is_workload_key(item.key)) {
      item.fail(text("`{0}` belongs to a workload. Indent it there; for --set, its path is workloads.NAME.{0}.",
                     "`{0}` 应写在某个负载之下，请缩进到那里；用 --set 时路径为 workloads.NAME.{0}。", item.key));
    }
  }
  root.allow_only(kTopKeys);
}

// Writing them would take minutes, only to end at the memory limit. This is the least that they could take.
void require_room_for_preloads(const Scenario& scenario) {
  constexpr double kLeastPerRow = 32;
  const bool may_compress = to_lower(scenario.setup.text).contains("compression");
  double bytes = 0;
  for (const auto& workload : scenario.workloads) {
    for (const PutSpec& put : workload->puts) {
      double row = kLeastPerRow;
      if (put.pattern.contains("{seq}") && !may_compress) {  // so no row is written over another
        for (const ColumnSpec& column : put.columns) row += static_cast<double>(column.size);
      }
      bytes += row * static_cast<double>(workload->preload);
    }
    if (bytes <= static_cast<double>(scenario.memory_limit)) continue;
    Node{.origin = workload->place}.fail(
        text("A `preload` of {} rows does not fit into the memory limit of {}, since a run really stores what is "
             "written. Preload fewer or smaller rows, or raise `memory_limit`.",
             "`preload` 的 {} 行超出了内存上限 {}（写入的数据都会真实存储）。请减少行数或缩小每行的数据，或调高 "
             "`memory_limit`。",
             format_count(workload->preload), format_size(scenario.memory_limit)));
  }
}

void read_basics(const Node& root, Scenario& scenario) {
  require_top_keys(root);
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
  if (const Node* limit = root.find("memory_limit")) scenario.memory_limit = limit->as_size(kMaxMemoryLimit);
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
  const Text file_meant = did_you_mean_file(path_or_name);
  throw InputError(
      text("There is no file or shipped scenario '{}'.", "没有名为 '{}' 的文件或内置场景。", path_or_name) +
      (file_meant.empty() ? did_you_mean(path_or_name, shipped_scenarios()) : file_meant) +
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
    require_room_for_preloads(scenario);
  }
  if (const Node* timeline = root.find("timeline")) read_timeline(*timeline, scenario);
  if (const Node* typed = root.find("typed")) read_typed(*typed, scenario);
  require_sound_timeline(scenario);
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
