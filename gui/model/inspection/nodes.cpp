// The cluster as a whole, and its nodes.
#include <algorithm>
#include <cmath>

#include "engine/master/master.h"
#include "engine/server/region_server.h"
#include "gui/model/inspection/parts.h"

namespace regionlab::gui {
namespace {

constexpr std::size_t kMostProcedures = 6;

Section service_of(const Run& run, NodeId node) {
  const Service service = run.journal().metrics().total(recent_window(run), {.node = node});
  const auto latency = [&](double share) { return format_duration(service.latency.percentile(share)); };
  Section section{{"In the last second", "最近一秒"},
                  {fact({"Operations", "完成的操作"}, format_count(std::llround(per_second(service.succeeded(), run)))),
                   fact({"Latency p50 · p99", "延迟 p50 · p99"},
                        service.latency.count() == 0 ? "–" : latency(0.5) + " · " + latency(0.99))}};
  if (service.failed > 0)
    section.facts.push_back(fact({"Failed", "失败"}, Text::verbatim(format_count(service.failed)), Tone::danger));
  return section;
}

Section server_facts(const World& world, const ServerCard& card) {
  const server::ServerState& state = world.process<server::RegionServer>(card.node).state();
  Section section{.facts = {fact({"WAL files", "WAL 文件"}, files_text(card.wal.total))}};
  if (!state.name) return section;
  section.facts.push_back(fact({"Regions", "Region 数"}, format_count(std::ssize(state.regions.ids()))));
  section.facts.push_back(fact({"Memstores", "MemStore 总量"}, format_size(state.memstore_size)));
  section.facts.push_back(
      fact({"Busy handlers", "忙碌的 Handler"},
           text("{} of {}", "{} / {}", state.handlers.busy_handlers(), world.settings().server.handlers)));
  const std::int64_t queued = state.handlers.queued_calls();
  if (queued > 0)
    section.facts.push_back(fact({"Queued calls", "排队的请求"}, Text::verbatim(format_count(queued)), Tone::warning));
  return section;
}

Section procedures_of(const master::Master& master) {
  const std::vector<ProcedureSummary> procedures = master.procedures();
  Section section{text("Procedures under way: {}", "进行中的 Procedure：{}", procedures.size())};
  for (const ProcedureSummary& procedure : std::span(procedures).first(std::min(procedures.size(), kMostProcedures))) {
    section.facts.push_back(
        {Text::verbatim(procedure.name), {Text::verbatim(procedure.step)}, SelectedProcedure{count_of(procedure.id)}});
  }
  return section;
}

Section replicas_of(const World& world, NodeId datanode) {
  FileTotal total;
  for (const dfs::FileId id : world.files().files_under("/hbase")) {
    for (const dfs::Replica& replica : world.files().find(id)->replicas) {
      if (replica.datanode == datanode) total = {total.files + 1, total.bytes + replica.length};
    }
  }
  return {.facts = {fact({"Replicas", "副本"}, files_text(total)),
                    fact({"Shares a host with", "同主机的服务器"}, name_of(node_of(Role::server, datanode.number)))}};
}

}  // namespace

Inspection inspect_run(const Workspace& workspace) {
  const Run& run = workspace.run();
  Inspection inspection{.kind = {"SCENARIO", "场景"}, .title = run.scenario().name};
  std::int64_t regions = 0;
  std::int64_t serving = 0;
  for (const ServerCard& server : workspace.cluster().servers) {
    regions += std::ranges::count_if(server.regions,
                                     [](const RegionChip& chip) { return chip.state != RegionChip::State::stale; });
    serving += std::ranges::count(server.regions, RegionChip::State::serving, &RegionChip::state);
  }
  inspection.status = regions_open(serving, regions);
  inspection.sections.push_back(service_of(run, {}));
  const EventId headline = last_of(workspace.chronicle().headlines(run));
  if (headline != 0 && run.journal().event(headline).time > run.zero()) {
    explain(inspection, {"What just happened, and why?", "刚刚发生了什么？为什么？"}, workspace, headline);
  } else {
    inspection.prose = run.scenario().description;
    for (const Text& note : run.scenario().notes) inspection.prose = inspection.prose + Text::verbatim("\n") + note;
  }
  return inspection;
}

Inspection inspect_node(const Workspace& workspace, const NodeCard& card) {
  const Run& run = workspace.run();
  const World& world = run.world();
  Inspection inspection{.title = Text::verbatim(card.name), .status = card.status};
  switch (role_of(card.node)) {
    case Role::server:
      inspection.kind = {"REGION SERVER", "REGIONSERVER"};
      inspection.sections = {server_facts(world, static_cast<const ServerCard&>(card))};
      break;
    case Role::master:
      inspection.kind = {"MASTER", "MASTER"};
      inspection.sections = {procedures_of(world.process<master::Master>(card.node))};
      break;
    case Role::datanode:
      inspection.kind = {"DATANODE", "DATANODE"};
      inspection.sections = {replicas_of(world, card.node)};
      break;
    case Role::workload:
      inspection.kind = {"WORKLOAD", "负载"};
      inspection.sections = {service_of(run, card.node)};
      break;
    default: inspection.kind = {"ZOOKEEPER", "ZOOKEEPER"};
  }
  if (const auto session = session_left(world, card.node); session && !inspection.sections.empty()) {
    auto& facts = inspection.sections.front().facts;
    facts.insert(facts.begin(),
                 fact({"Session ends in", "会话剩余"}, text("{:.1f} s", "{:.1f} 秒", session->time.seconds())));
  }
  explain(inspection, kWhatHappenedLast, workspace, last_of(workspace.chronicle().story_of(card.node, run)));
  return inspection;
}

}  // namespace regionlab::gui
