#include "lab/scenario/read/settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/config/site_file.h"
#include "engine/protocol/safeguard.h"
#include "lab/scenario/named_files.h"

namespace regionlab {
namespace {

constexpr std::size_t kMaxSettings = 10'000;  // all of Hadoop's and HBase's together are about 2,500
constexpr std::size_t kMaxDisabled = 1000;

void require_few_settings(const Node& node, std::size_t count) {
  if (count <= kMaxSettings) return;
  node.fail(text("There may be {} settings.", "最多只能有 {} 个配置项。", format_count(kMaxSettings)));
}

void read_site_file(const Node& node, Scenario& scenario) {
  const std::string& name = node.as_string();
  const std::string path = path_of_named_file(scenario.source, name);
  const auto entries =
      parse_site_file(node.blame([&] { return read_named_file(scenario.source, name, kMaxDocumentSize); }));
  if (!entries)
    Node{.origin = path, .line = static_cast<std::size_t>(entries.error().line)}.fail(entries.error().message);
  require_few_settings(node, entries->size());
  Node config{.kind = Node::Kind::map, .origin = path};
  std::vector<std::string_view> foreign;
  for (const auto& [key, value, line] : *entries) {
    // A site has keys of its own, and of its coprocessors. Only one that looks like a slip is refused.
    if (status_of_key(key) == KeyStatus::unknown && !resembles_simulated_key(key)) {
      foreign.push_back(key);
      continue;
    }
    config.items.push_back({.kind = Node::Kind::scalar,
                            .key = key,
                            .scalar = value,
                            .origin = path,
                            .line = static_cast<std::size_t>(line)});
  }
  read_config(config, scenario.settings, scenario.notes);
  if (foreign.empty()) return;
  scenario.notes.push_back(text("{}: not known, so without effect: {}", "{}：以下配置项无法识别，不起作用：{}", path,
                                fmt::to_string(fmt::join(foreign, ", "))));
}

}  // namespace

void read_config(const Node& config, Settings& settings, std::vector<Text>& notes) {
  std::vector<std::string_view> idle;
  require_few_settings(config, config.as_map().size());
  for (const Node& item : config.items) {
    if (item.kind == Node::Kind::map) {
      item.fail({"A setting's key stands whole on one line, as in zookeeper.session.timeout: 6000.",
                 "配置项的键名要完整地写在一行里，如 zookeeper.session.timeout: 6000。"});
    }
    if (const auto done = configure(settings, item.key, item.as_string()); !done) item.fail(done.error());
    if (status_of_key(item.key) == KeyStatus::not_simulated) idle.push_back(item.key);
  }
  if (idle.empty()) return;
  notes.push_back(text("{}: not simulated, so without effect: {}", "{}：以下配置项未被模拟，不起作用：{}",
                       config.place(), fmt::to_string(fmt::join(idle, ", "))));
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
    for (const Node& item : list->as_list(kMaxDisabled)) {
      const std::string name = item.as_word();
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

}  // namespace regionlab
