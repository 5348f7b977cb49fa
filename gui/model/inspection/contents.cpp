// Store files, rows and cells.
#include "engine/server/region.h"
#include "gui/model/data/cell_words.h"
#include "gui/model/data/read_trace.h"
#include "gui/model/data/whereabouts.h"
#include "gui/model/inspection/parts.h"
#include "gui/model/store/file_anatomy.h"

namespace regionlab::gui {
namespace {

Fact region_fact(const RegionInfo& region) { return {{"Region", "Region"}, {title_of(region)}, region.id}; }

Section contents_of(const RegionSight& sight, const store::StoreFile& file, const World& world) {
  const store::FileInfo& info = file.info();
  Section section{.facts = {region_fact(sight.info), fact({"Family", "列族"}, legible(info.family)),
                            fact({"Size", "大小"}, format_size(file.size())),
                            fact({"Cells", "单元格"}, format_count(info.cell_count))}};
  section.facts.push_back({{"Edits up to", "最大序列号"},
                           {Text::verbatim(format_count(count_of(file.max_sequence_id())))},
                           {},
                           {"The highest sequence id in it. A replay skips the WAL's edits up to this one.",
                            "其中最大的序列号。回放时会跳过 WAL 中不超过它的修改。"}});
  if (info.cell_count > 0) {
    section.facts.push_back(fact({"First row", "首行"}, legible(info.first_row)));
    section.facts.push_back(fact({"Last row", "末行"}, legible(info.last_row)));
    section.facts.push_back(fact({"Oldest cell", "最早时间戳"}, format_timestamp(info.min_timestamp)));
    section.facts.push_back(fact({"Newest cell", "最晚时间戳"}, format_timestamp(info.max_timestamp)));
  }
  if (const dfs::File* stored = world.files().find(file.origin())) {
    std::string holders;
    for (const dfs::Replica& replica : stored->replicas)
      holders += (holders.empty() ? "" : " ") + name_of(replica.datanode);
    const bool is_remote = sight.server && !stored->has_replica_on(datanode_beside(sight.server));
    section.facts.push_back(fact(
        {"Replicas", "副本"}, Text::verbatim(holders) + (is_remote ? Text{" (none local)", "（均不在本机）"} : Text{}),
        is_remote ? Tone::warning : Tone::plain));
  }
  return section;
}

Inspection inspect_row(const Workspace& workspace, const SelectedCell& row, const RegionInfo* region) {
  Inspection inspection{.kind = {"ROW", "行"}, .title = Text::verbatim(legible(row.row)), .view = "data"};
  if (region == nullptr) return inspection;
  const World& world = workspace.run().world();
  const ReadTrace trace = trace_read(look_at_hosted(world, *region), Scan::of_row(row.row), world.clock());
  Section sources{trace.title};
  for (const TracedSource& source : trace.sources) {
    const bool is_file = !source.file.name.empty();
    sources.facts.push_back({Text::verbatim(is_file ? short_name(source.file.name) : "MemStore"), source.verdict,
                             is_file ? Selection(source.file) : Selection{}});
  }
  inspection.prose = trace.outcome.text;
  inspection.sections = {{.facts = {region_fact(*region)}}};
  if (!sources.facts.empty()) inspection.sections.push_back(std::move(sources));
  return inspection;
}

}  // namespace

Inspection inspect_file(const Workspace& workspace, const RegionInfo& region, const SelectedFile& selected) {
  const Run& run = workspace.run();
  const StoreHistory& history = workspace.chronicle().stores();
  const RegionSight sight = RegionReader().look_at(run.world(), region, workspace.history());
  Inspection inspection{.kind = {"STORE FILE", "HFILE"}, .title = title_of_file(selected.name), .view = "store"};
  if (const store::StoreFile* file = find_file(sight, selected)) {
    inspection.status = {{"in use", "使用中"}, Tone::good};
    if (is_borrowed_name(selected.name)) {
      inspection.prose = {
          "A tiny file that points into another region's. The numbers are those of the whole file that it points at.",
          "一个指向其他 Region 文件的小文件。下面的数字属于它所指向的整个文件。"};
    }
    inspection.details.push_back(contents_of(sight, *file, run.world()));
    const Event* maker = is_borrowed_name(selected.name)
                             ? history.latest(region.id, {"split_started", "merge_started"}, run.journal())
                             : history.maker_of(selected.name, run.journal());
    if (maker != nullptr) explain(inspection, {"Why was it written?", "它为什么被写出？"}, workspace, maker->id);
    return inspection;
  }
  inspection.status = {{"not in use at this moment", "此刻不在使用中"}, Tone::muted};
  inspection.details = {{.facts = {region_fact(region)}}};
  for (const EventId id : history.events_of(region.id, run.journal())) {
    const Event& event = run.journal().event(id);
    if (event.kind == "compaction_finished" && std::ranges::contains(listed_in(event, "inputs"), selected.name))
      explain(inspection, {"Why was it replaced?", "它为什么被取代？"}, workspace, id);
  }
  return inspection;
}

Inspection inspect_cell(const Workspace& workspace, const SelectedCell& cell) {
  const Run& run = workspace.run();
  const StoreHistory& history = workspace.chronicle().stores();
  if (cell.family.empty())
    return inspect_row(workspace, cell, region_of_row(history, run.world(), run.journal(), cell.table, cell.row));

  Inspection inspection{.kind = {"CELL", "单元格"}, .title = Text::verbatim(legible(cell.row)), .view = "data"};
  Section key{.facts = {fact({"Column", "列"}, column_of(cell.family, cell.qualifier, cell.type)),
                        fact({"Timestamp", "时间戳"}, std::to_string(cell.timestamp))}};
  RegionReader reader;
  if (const auto found = find_cell(cell, run, history, reader, workspace.history())) {
    inspection.status = label_of(found->standing);
    inspection.prose = found->explanation;
    key.facts.push_back(cell.type == CellType::put ? fact({"Value", "值"}, found->value)
                                                   : fact({"Type", "类型"}, std::string(name_of(cell.type))));
    key.facts.push_back(found->file.empty() ? fact({"Lives in", "存放位置"},
                                                   text("the memstore of {}", "{} 的 MemStore", name_of(found->server)))
                                            : Fact{{"Lives in", "存放位置"},
                                                   {title_of_file(found->file)},
                                                   SelectedFile{found->region.id, cell.family, found->file}});
    key.facts.push_back(region_fact(found->region));
  } else {
    inspection.status = {{"in no memstore or file at this moment", "此刻不在任何 MemStore 或 HFile 中"}, Tone::warning};
  }
  inspection.details.push_back(std::move(key));
  return inspection;
}

}  // namespace regionlab::gui
