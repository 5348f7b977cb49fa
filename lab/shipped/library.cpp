#include "lab/shipped/library.h"

#include <algorithm>

#include "lab/scenario/scenario.h"
#include "lab/shipped/shipped.h"

namespace regionlab {
namespace {

constexpr LibraryTopic kTopics[] = {
    {"storage", {"Storage", "存储"}, {"How data is stored", "数据如何存储"}},
    {"recovery", {"Recovery", "故障恢复"}, {"Crashes and WAL replay", "崩溃与 WAL 回放"}},
    {"faults", {"Faults", "故障"}, {"Pauses, partitions and failover", "停顿、网络分区与故障切换"}},
    {"splits", {"Splits", "分裂"}, {"Regions and splits", "Region 与分裂"}},
    {"compactions", {"Compactions", "合并"}, {"Flushes, compactions and batch jobs", "刷写、合并与批量作业"}},
    {"keys", {"Row keys", "行键"}, {"Row keys and hot spots", "行键设计与热点"}},
    {"clients", {"Clients", "客户端"}, {"How clients behave", "客户端的行为"}},
};
constexpr LibraryTopic kNoTopic{"", {"Others", "其他"}, {"Other scenarios", "其他场景"}};

// Each builds on those before it. A scenario that is not named here follows them, by its name.
constexpr std::string_view kOrderOfStudy[] = {
    "first-put",
    "read-path",
    "cell-lifetime",
    "scan-bounds",
    "column-families",
    "wal-replay",
    "slow-replay",
    "crash-during-recovery",
    "skip-wal",
    "gc-pause",
    "network-faults",
    "master-failover",
    "noisy-neighbour",
    "region-split",
    "crash-during-split",
    "split-points",
    "too-many-regions",
    "wide-rows",
    "minor-and-major",
    "file-pile-up",
    "write-stall",
    "compaction-storm",
    "bulk-load",
    "snapshots",
    "time-first-keys",
    "behaviour-log",
    "flash-sale",
    "heavy-users",
    "order-table",
    "feature-store",
    "iot-devices",
    "late-events",
    "batched-writes",
    "retry-storm",
    "connection-per-request",
    "runaway-scan",
};

}  // namespace

std::span<const LibraryTopic> library_topics() { return kTopics; }

std::vector<std::string> shipped_scenarios() {
  std::vector<std::string> names;
  for (const ShippedFile& file : shipped_files("scenarios", ".yaml")) names.emplace_back(file.name());
  std::ranges::stable_sort(names, {}, [](const std::string& name) { return std::ranges::find(kOrderOfStudy, name); });
  return names;
}

std::vector<Shelf> library_shelves() {
  std::vector<Shelf> shelves;
  for (const LibraryTopic& topic : kTopics) shelves.push_back({topic});
  shelves.push_back({kNoTopic});
  for (const std::string& name : shipped_scenarios()) {
    // Not by find_scenario(), for which a file of that name in the working folder comes first.
    auto scenario =
        load_scenario(ScenarioSource{name, std::string(find_shipped_file("scenarios/" + name + ".yaml")->text)});
    const auto shelf = std::ranges::find(shelves, scenario->topic, [](const Shelf& one) { return one.topic.name; });
    shelf->scenarios.push_back(std::move(scenario));
  }
  std::erase_if(shelves, [](const Shelf& shelf) { return shelf.scenarios.empty(); });
  return shelves;
}

}  // namespace regionlab
