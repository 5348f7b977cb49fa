// Events and procedures, and the chain of causes behind any event.
#include <algorithm>

#include "gui/model/inspection/parts.h"
#include "gui/model/panels/event_list.h"
#include "gui/model/store/region_sight.h"

namespace regionlab::gui {
namespace {

constexpr std::size_t kLongestChain = 8;
constexpr std::size_t kMostEffects = 4;
constexpr std::size_t kMostListed = 24;      // of a procedure's steps, and of its children
constexpr EventId kEffectsLookedFor = 4000;  // among the events that follow

// Details are passed through, to what they in turn led to.
std::vector<EventId> effects_of(const Event& cause, const Workspace& workspace) {
  const Journal& journal = workspace.furthest().journal();
  std::vector<EventId> effects;
  std::vector<EventId> causes{cause.id};
  const EventId last = std::min(latest_event(workspace.furthest()), cause.id + kEffectsLookedFor);
  for (EventId id = cause.id + 1; id <= last && effects.size() < kMostEffects; ++id) {
    const Event& event = journal.event(id);
    if (!std::ranges::binary_search(causes, event.cause)) continue;
    (test_for(Importance::step)(event) ? effects : causes).push_back(id);
  }
  return effects;
}

Section subjects_of(const Event& event, const World& world) {
  Section section{{"It concerns", "涉及"}};
  const auto add_node = [&](NodeId node) {
    const bool is_listed = std::ranges::contains(section.facts, Selection(node), &Fact::link);
    if (node && !is_listed && role_of(node) != Role::shell && role_of(node) != Role::namenode)
      section.facts.push_back(fact({"Node", "节点"}, label_of(world, node), node));
  };
  add_node(event.node);
  for (const Field& field : event.fields) {
    if (const auto* node = std::get_if<NodeId>(&field.value)) add_node(*node);
    if (const auto* region = std::get_if<RegionInfo>(&field.value))
      section.facts.push_back({{"Region", "Region"}, {title_of(*region)}, region->id});
  }
  return section;
}

Text title_of(Topic topic) {
  // In the order of Topic.
  constexpr Phrase kTitles[] = {{"Faults", "故障"},
                                {"Sessions and elections", "会话与选举"},
                                {"Recovery", "故障恢复"},
                                {"Tables", "表"},
                                {"Region assignment", "Region 分配"},
                                {"Splits and merges", "Region 分裂与合并"},
                                {"Flushes", "刷写"},
                                {"Compactions", "合并 (Compaction)"},
                                {"Storage", "存储"},
                                {"Clients", "客户端"},
                                {"Checks", "检查"}};
  static_assert(std::size(kTitles) == static_cast<std::size_t>(Topic::check) + 1);
  return Text::of(kTitles[static_cast<std::size_t>(topic)]);
}

std::string_view view_for(const Event& event) {
  const Topic topic = find_event_kind(event.kind)->topic;
  if (topic == Topic::recovery) return "recovery";
  const bool is_storage = topic == Topic::flush || topic == Topic::compaction || topic == Topic::split;
  return is_storage && event.find<RegionInfo>("region") != nullptr ? "store" : "";
}

}  // namespace

void explain(Inspection& inspection, Phrase question, const Workspace& workspace, EventId effect) {
  if (effect == 0) return;
  const Journal& journal = workspace.furthest().journal();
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

Inspection inspect_event(const Workspace& workspace, const Event& event) {
  const Run& furthest = workspace.furthest();
  Inspection inspection{.kind = {"EVENT", "事件"},
                        .title = title_of(find_event_kind(event.kind)->topic),
                        .effects = effects_of(event, workspace),
                        .view = view_for(event)};
  inspection.prose = Text::verbatim(event.kind);
  inspection.status = {format_clock(furthest.since_zero(event.time), 6), Tone::muted};
  if (event.node)
    inspection.status.text = inspection.status.text + Text::verbatim(" · " + label_of(furthest.world(), event.node));
  explain(inspection, {"Why?", "为什么？"}, workspace, event.id);
  if (Section subjects = subjects_of(event, furthest.world()); !subjects.facts.empty())
    inspection.details.push_back(std::move(subjects));
  return inspection;
}

std::optional<Inspection> inspect_procedure(const Workspace& workspace, std::int64_t id) {
  const Procedure* procedure = workspace.chronicle().procedures().find(id);
  if (procedure == nullptr) return {};
  const Run& furthest = workspace.furthest();
  const auto has_happened = [&](EventId event) { return event != 0 && event <= latest_event(workspace.run()); };
  Inspection inspection{.kind = {"PROCEDURE", "PROCEDURE"},
                        .title = Text::verbatim(procedure->name),
                        .status = {{"has not begun yet", "尚未开始"}, Tone::muted},
                        .prose = text("#{}, for {}", "#{}，对象为 {}", id, procedure->subject),
                        .view = "timeline"};
  if (has_happened(procedure->submitted)) inspection.status = {{"under way", "进行中"}, Tone::busy};
  if (has_happened(procedure->finished)) inspection.status = {{"finished", "已结束"}, Tone::good};
  explain(inspection, {"Why did it begin?", "它为什么开始？"}, workspace, procedure->submitted);

  const auto add_section = [&](Text title, std::span<const EventId> events, const auto& fact_of) {
    Section section{std::move(title)};
    if (events.size() > kMostListed) {
      section.title =
          section.title + text(" ({} of {})", "（{1} 个中的前 {0} 个）", kMostListed, format_count(std::ssize(events)));
    }
    for (const EventId each : events.first(std::min(events.size(), kMostListed))) {
      const Event& event = furthest.journal().event(each);
      section.facts.push_back(fact_of(event));
      section.facts.back().value = {format_clock(furthest.since_zero(event.time)),
                                    has_happened(each) ? Tone::plain : Tone::muted};
    }
    if (!events.empty()) inspection.sections.push_back(std::move(section));
  };
  add_section({"Its steps", "各个步骤"}, procedure->steps, [](const Event& event) {
    return Fact{.label = Text::verbatim(*event.find<std::string>("step")), .link = event.id};
  });
  add_section({"It waits for", "子 Procedure"}, procedure->spawnings, [](const Event& event) {
    return Fact{.label = Text::verbatim(Procedure::of(event).name), .link = SelectedProcedure{procedure_id(event)}};
  });
  return inspection;
}

}  // namespace regionlab::gui
