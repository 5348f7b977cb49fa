// Regions and tables.
#include <algorithm>

#include "engine/master/table_files.h"
#include "engine/model/describe.h"
#include "gui/model/data/cell_words.h"
#include "gui/model/inspection/parts.h"
#include "gui/model/panels/event_list.h"
#include "gui/model/recovery/ownership.h"
#include "gui/model/store/region_sight.h"

namespace regionlab::gui {
namespace {

Section owners_of(const RegionInfo& region, const Workspace& workspace) {
  Section section{{"Who serves it?", "谁在为它服务？"}};
  for (const Belief& belief : beliefs_about(region, workspace))
    section.facts.push_back({belief.who, belief.says, {}, belief.meaning});
  return section;
}

// Each leads to its own "why?".
Section decisions_on(const RegionInfo& region, const Workspace& workspace) {
  constexpr std::pair<std::string_view, Phrase> kDecisions[] = {
      {"flush_started", {"Flush", "刷写"}},
      {"flush_delayed", {"Flush held back", "推迟刷写"}},
      {"region_too_busy", {"Writes refused", "拒绝写入"}},
      {"compaction_started", {"Compaction", "合并"}},
      {"compaction_skipped", {"Compaction declined", "放弃合并"}},
      {"split_started", {"Split", "分裂"}},
      {"region_opening", {"Opening", "上线"}}};
  const Run& run = workspace.run();
  Section section{{"The latest decisions: why?", "最近的决定：为什么？"}};
  for (const auto& [kind, label] : kDecisions) {
    if (const Event* event = workspace.chronicle().stores().latest(region.id, {kind}, run.journal()))
      section.facts.push_back({Text::of(label), {format_clock(run.since_zero(event->time))}, event->id});
  }
  return section;
}

Section contents_of(const RegionSight& sight) {
  const auto key = [](const Bytes& bytes, Phrase if_empty) {
    return bytes.empty() ? Text::of(if_empty) : Text::verbatim(legible(bytes));
  };
  Section section{.facts = {fact({"Table", "表"}, sight.info.table, SelectedTable{sight.info.table}),
                            fact({"From", "起始行键"}, key(sight.info.start_key, {"the first row", "第一行"})),
                            fact({"Up to", "结束行键"}, key(sight.info.end_key, {"the last row", "最后一行"}))}};
  if (!sight.stores) return section;
  FileTotal files;
  for (const store::Store& store : sight.stores->stores())
    files = {files.files + std::ssize(store.files()), files.bytes + store.file_size()};
  if (sight.region != nullptr) {
    section.facts.push_back(
        fact({"Memstore", "MemStore"}, text("{} of {}", "{} / {}", format_size(sight.stores->heap_size()),
                                            format_size(sight.stores->settings().flush_size))));
  }
  section.facts.push_back(fact({"Store files", "HFile"}, files_text(files)));
  return section;
}

Section section_of(const FamilyDescriptor& family) {
  Section section{text("Family {}", "列族 {}", legible(family.name)),
                  {fact({"VERSIONS", "VERSIONS"}, std::to_string(family.versions))}};
  if (family.ttl_seconds != kForever)
    section.facts.push_back(fact({"TTL", "TTL"}, format_duration(1_s * family.ttl_seconds)));
  section.facts.push_back(fact({"BLOOMFILTER", "BLOOMFILTER"}, name_of(family.bloom)));
  section.facts.push_back(fact({"BLOCKSIZE", "BLOCKSIZE"}, format_size(family.block_size)));
  return section;
}

}  // namespace

Inspection inspect_region(const Workspace& workspace, const RegionInfo& region) {
  const Run& run = workspace.run();
  const RegionSight sight = RegionReader().look_at(run.world(), region, workspace.history());
  Inspection inspection{.kind = {"REGION", "REGION"},
                        .title = title_of(region),
                        .sections = {owners_of(region, workspace)},
                        .view = "store"};
  const RegionChip* chip = workspace.cluster().find(region.id).second;
  inspection.status = chip == nullptr || chip->status.text.empty() ? sight.status() : chip->status;
  const auto& recoveries = workspace.cluster().recoveries;
  const auto recovery = std::ranges::find_if(recoveries, [&](const RecoveryProgress& one) {
    return !one.finished && std::ranges::contains(one.regions, region.id);
  });
  if (sight.region == nullptr && recovery != recoveries.end()) {
    explain(inspection, {"Why is it offline?", "它为什么离线？"}, workspace, recovery->latest);
    inspection.details.push_back(contents_of(sight));
    inspection.view = "recovery";
    return inspection;
  }
  if (Section decisions = decisions_on(region, workspace); !decisions.facts.empty())
    inspection.sections.push_back(std::move(decisions));
  inspection.sections.push_back(contents_of(sight));
  explain(inspection, kWhatHappenedLast, workspace, last_of(workspace.chronicle().story_of(region.id, run)));
  return inspection;
}

std::optional<Inspection> inspect_table(const Workspace& workspace, const TableName& table) {
  const Run& run = workspace.run();
  const auto descriptor = table == kMetaTable ? meta_descriptor() : master::read_descriptor(run.world().files(), table);
  if (!descriptor) return {};
  Inspection inspection{.kind = {"TABLE", "表"}, .title = Text::verbatim(table), .view = "data"};
  std::int64_t regions = 0;
  std::int64_t serving = 0;
  std::int64_t memstores = 0;
  FileTotal files;
  for (const ServerCard& server : workspace.cluster().servers) {
    for (const RegionChip& chip : server.regions) {
      if (chip.info.table != table || chip.state == RegionChip::State::stale) continue;
      ++regions;
      serving += chip.state == RegionChip::State::serving ? 1 : 0;
      memstores += chip.memstore;
      for (const FileBlock& file : chip.files) files = {files.files + 1, files.bytes + file.size};
    }
  }
  const BytesWritten written = workspace.chronicle().stores().bytes_written(table, run.journal());
  inspection.status = regions_open(serving, regions);
  inspection.sections.push_back({.facts = {fact({"Memstores", "MemStore 总量"}, format_size(memstores)),
                                           fact({"Store files", "HFile"}, files_text(files)),
                                           fact({"Flushed so far", "累计刷写"}, format_size(written.flushed)),
                                           fact({"Compacted so far", "累计合并"}, format_size(written.compacted))}});
  for (const FamilyDescriptor& family : descriptor->families) inspection.sections.push_back(section_of(family));
  return inspection;
}

}  // namespace regionlab::gui
