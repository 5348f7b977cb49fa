#include "gui/model/inspection.h"

#include <algorithm>
#include <cmath>

#include "base/strings.h"
#include "engine/master/master.h"
#include "engine/server/region_server.h"
#include "gui/model/event_list.h"
#include "gui/model/region_chips.h"
#include "lab/workload/workload.h"

namespace regionlab::gui {
namespace {

constexpr std::size_t kLongestChain = 8;
constexpr std::size_t kMostProcedures = 6;

Fact fact(Phrase label, const std::string& value) { return {Text::of(label), {Text::verbatim(value)}}; }
Fact fact(Phrase label, Text value, Tone tone = Tone::plain) { return {Text::of(label), {std::move(value), tone}}; }

Text files_text(const FileTotal& total) {
  return text("{} · {}", "{} 个 · {}", format_count(total.files), format_size(total.bytes));
}

void explain(Inspection& inspection, Phrase question, const Journal& journal, EventId effect) {
  if (effect == 0) return;
  inspection.question = question;
  inspection.why = {effect};
  std::vector<const Event*> causes = journal.causes_of(journal.event(effect));
  // A long chain loses its details, then all but its headlines, and at last its middle.
  for (const Importance least : {Importance::step, Importance::headline}) {
    if (causes.size() >= kLongestChain)
      std::erase_if(causes, [&](const Event* cause) { return !test_for(least)(*cause); });
  }
  for (const Event* cause : causes) inspection.why.push_back(cause->id);
  if (inspection.why.size() <= kLongestChain) return;
  inspection.why.erase(inspection.why.begin() + kLongestChain - 2, inspection.why.end() - 2);
  inspection.why[kLongestChain - 3] = 0;
}

EventId last_of(std::span<const EventId> story) { return story.empty() ? 0 : story.back(); }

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
  inspection.status = {text("{} of {} regions are open", "{} / {} 个 Region 在线", serving, regions),
                       serving == regions ? Tone::good : Tone::warning};
  inspection.sections.push_back(service_of(run, {}));
  const EventId headline = last_of(workspace.chronicle().headlines(run));
  if (headline != 0 && run.journal().event(headline).time > run.zero()) {
    explain(inspection, {"What just happened, and why?", "刚刚发生了什么？为什么？"}, run.journal(), headline);
  } else {
    inspection.prose = run.scenario().description;
    for (const Text& note : run.scenario().notes) inspection.prose = inspection.prose + Text::verbatim("\n") + note;
  }
  return inspection;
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
    section.facts.push_back({Text::verbatim(procedure.name), {Text::verbatim(procedure.step)}});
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
  explain(inspection, {"What happened last, and why?", "最近发生了什么？为什么？"}, run.journal(),
          last_of(workspace.chronicle().story_of(card.node, run)));
  return inspection;
}

// Belief beside truth.
Section owners_of(const World& world, const ServerCard& home, const RegionChip& chip) {
  const NodeId truth = chip.state == RegionChip::State::offline ? NodeId{} : home.node;
  const auto belief = [&](NodeId node) {
    if (!node) return Status{{"does not know", "未知"}, Tone::muted};
    if (node == truth) return Status{Text::verbatim(name_of(node))};
    return Status{text("{} (stale)", "{}（已过时）", name_of(node)), Tone::warning};
  };
  Section section{{"Who owns it?", "它归谁管？"}};
  for (const NodeId node : world.nodes(Role::workload)) {
    const NodeId cached = world.process<Workload>(node).client().cached_server(chip.info.table, chip.info.start_key);
    if (cached) section.facts.push_back({text("Cache of {}", "{} 的缓存", label_of(world, node)), belief(cached)});
  }
  const std::optional<NodeId> active = active_master(world);
  const master::RegionNode* known =
      active ? world.process<master::Master>(*active).region_states().find(chip.info.id) : nullptr;
  Status masters = belief(known != nullptr ? known->location().node : NodeId{});
  if (known != nullptr && known->state != RegionState::open) {
    masters = {Text::verbatim(to_lower(name_of(known->state))), Tone::warning};
  }
  section.facts.push_back({{"Master", "Master"}, masters});
  section.facts.push_back(truth ? fact({"In truth", "实际上"}, home.name)
                                : fact({"In truth", "实际上"}, {"nobody", "无人负责"}, Tone::danger));
  return section;
}

Inspection inspect_region(const Workspace& workspace, const ServerCard& home, const RegionChip& chip) {
  const Run& run = workspace.run();
  Inspection inspection{.kind = {"REGION", "REGION"},
                        .title = Text::verbatim(chip.info.table + " ") + short_range(chip.info),
                        .status = chip.status.text.empty() ? Status{{"open", "在线"}, Tone::good} : chip.status,
                        .sections = {owners_of(run.world(), home, chip)}};
  const auto& recoveries = workspace.cluster().recoveries;
  const auto recovery = std::ranges::find(recoveries, home.node, &RecoveryProgress::server);
  if (chip.state == RegionChip::State::offline && recovery != recoveries.end() && !recovery->finished) {
    explain(inspection, {"Why is it offline?", "它为什么离线？"}, run.journal(), recovery->latest);
    return inspection;
  }
  FileTotal files;
  for (const FileBlock& file : chip.files) files = {files.files + 1, files.bytes + file.size};
  const auto key = [](const Bytes& bytes) { return "'" + to_string_binary(bytes) + "'"; };
  inspection.sections.push_back(
      {.facts = {fact({"Keys", "行键"}, key(chip.info.start_key) + " – " + key(chip.info.end_key)),
                 fact({"Memstore", "MemStore"},
                      text("{} of {}", "{} / {}", format_size(chip.memstore), format_size(chip.flush_size))),
                 fact({"Store files", "HFile"}, files_text(files))}});
  explain(inspection, {"What happened last, and why?", "最近发生了什么？为什么？"}, run.journal(),
          last_of(workspace.chronicle().story_of(chip.info.id, run)));
  return inspection;
}

Inspection inspect_event(const Run& furthest, const Event& event) {
  Inspection inspection{.kind = {"EVENT", "事件"}, .title = Text::verbatim(event.kind)};
  inspection.status = {format_clock(furthest.since_zero(event.time), 6), Tone::muted};
  if (event.node)
    inspection.status.text = inspection.status.text + Text::verbatim(" · " + label_of(furthest.world(), event.node));
  explain(inspection, {"Why?", "为什么？"}, furthest.journal(), event.id);
  return inspection;
}

}  // namespace

Inspection inspect(const Workspace& workspace) {
  const Selection& selection = workspace.selection;
  if (const auto* node = std::get_if<NodeId>(&selection)) {
    if (const NodeCard* card = workspace.cluster().find(*node)) return inspect_node(workspace, *card);
  } else if (const auto* region = std::get_if<RegionId>(&selection)) {
    const auto [home, chip] = workspace.cluster().find(*region);
    if (chip != nullptr) return inspect_region(workspace, *home, *chip);
  } else if (const auto* event = std::get_if<EventId>(&selection)) {
    const Run& furthest = workspace.furthest();
    if (*event <= latest_event(furthest)) return inspect_event(furthest, furthest.journal().event(*event));
  }
  return inspect_run(workspace);
}

}  // namespace regionlab::gui
