#include "gui/model/messages/diagram.h"

#include <algorithm>

#include "gui/model/chronicle/procedures.h"
#include "gui/model/messages/captions.h"
#include "gui/model/messages/requests.h"
#include "gui/model/panels/event_list.h"

namespace regionlab::gui {
namespace {

constexpr std::size_t kMostOfARole = 3;  // the rest share a lifeline

auto place_of(const Lifeline& lifeline) {
  constexpr std::array kOrder{Role::shell,  Role::workload, Role::coordinator, Role::master,
                              Role::server, Role::datanode, Role::namenode};
  return std::tuple(std::ranges::find(kOrder, role_of(lifeline.node)) - kOrder.begin(),
                    lifeline.part == Lifeline::Part::others, lifeline.node.number, lifeline.part);
}

bool repeats(const DiagramRow& row, const DiagramRow& earlier, const Journal& journal) {
  const auto kind_of = [&](EventId event) { return event != 0 ? journal.event(event).kind : ""; };
  return row.kind == earlier.kind && row.from == earlier.from && row.to == earlier.to && row.label == earlier.label &&
         row.tone == earlier.tone && row.is_lost == earlier.is_lost && kind_of(row.event) == kind_of(earlier.event);
}

// A row folds into the one before it. Chatter also does into any since the last row that is not chatter.
std::vector<DiagramRow> folded(std::vector<DiagramRow> rows, const Journal& journal) {
  std::vector<DiagramRow> kept;
  for (DiagramRow& row : rows) {
    auto end = kept.empty() ? kept.rend() : kept.rbegin() + 1;
    if (row.kind == DiagramRow::Kind::chatter)
      end = std::find_if(kept.rbegin(), kept.rend(),
                         [](const DiagramRow& one) { return one.kind != DiagramRow::Kind::chatter; });
    const auto same = std::find_if(kept.rbegin(), end, [&](const auto& one) { return repeats(row, one, journal); });
    if (same == end) {
      kept.push_back(std::move(row));
    } else {
      same->count += row.count;
      same->time.to = std::max(same->time.to, row.time.to);
    }
  }
  return kept;
}

}  // namespace

Window Diagram::time() const {
  return {rows.front().time.from, std::ranges::max(rows, {}, [](const auto& row) { return row.time.to; }).time.to};
}

std::size_t Diagram::column_of(const Lifeline& lifeline) const {
  return static_cast<std::size_t>(std::ranges::find(lifelines, lifeline) - lifelines.begin());
}

NodeId node_struck_by(const Event& event) {
  const auto* target = event.find<NodeId>("target_node");
  return target != nullptr ? *target : event.node;
}

DiagramRow& DiagramBuilder::add_leg(DiagramRow::Kind kind, NodeId from, NodeId to, const Leg& leg) {
  const Time arrived = leg.arrived == Time::forever() ? run_.world().now() : leg.arrived;
  return rows_.emplace_back(DiagramRow{.kind = kind,
                                       .from = {from},
                                       .to = {to},
                                       .time = {run_.since_zero(leg.sent), run_.since_zero(arrived)},
                                       .tone = leg.is_lost() ? Tone::danger : Tone::plain,
                                       .is_lost = leg.is_lost()});
}

DiagramRow& DiagramBuilder::add_request(const Exchange& exchange) {
  DiagramRow& row = add_leg(DiagramRow::Kind::message, exchange.from, exchange.to, exchange.request);
  Caption caption = caption_of_request(exchange);
  row.label = std::move(caption.label);
  row.meaning = row.is_lost && !workspace_.operator_only ? meaning_of(exchange.request.fate) : caption.meaning;
  return row;
}

DiagramRow& DiagramBuilder::add_reply(const Exchange& exchange) {
  DiagramRow& row = add_leg(DiagramRow::Kind::reply, exchange.to, exchange.from, exchange.reply);
  Caption caption = caption_of_reply(exchange);
  row.label = std::move(caption.label);
  row.meaning = row.is_lost && !workspace_.operator_only ? meaning_of(exchange.reply.fate) : caption.meaning;
  if (failure_in(exchange)) row.tone = Tone::danger;
  return row;
}

DiagramRow& DiagramBuilder::add_arrow(Lifeline from, Lifeline to, Time time, Text label, Phrase meaning) {
  const Duration at = run_.since_zero(time);
  return rows_.emplace_back(DiagramRow{DiagramRow::Kind::message, from, to, {at, at}, std::move(label), meaning});
}

DiagramRow& DiagramBuilder::add_note(Lifeline at, Time time, Text label, Phrase meaning) {
  DiagramRow& row = add_arrow(at, at, time, std::move(label), meaning);
  row.kind = DiagramRow::Kind::note;
  return row;
}

void DiagramBuilder::add_exchange(const Exchange& exchange) {
  add_request(exchange);
  if (!exchange.reply.message.empty()) add_reply(exchange);
}

void DiagramBuilder::add_chatter(const Exchange& exchange) {
  DiagramRow& row =
      exchange.request.is_delivered() && exchange.reply.is_lost() ? add_reply(exchange) : add_request(exchange);
  row.kind = DiagramRow::Kind::chatter;
  if (is_heartbeat(exchange)) row.label = caption_of_request(exchange).label;
  if (is_client_data(exchange)) row.label = {"Requests", "请求"};
  if (!failure_in(exchange)) return;
  const Caption refusal = caption_of_reply(exchange);
  row.label = refusal.label;
  row.meaning = refusal.meaning;
  row.tone = Tone::danger;
}

void DiagramBuilder::add_event(const Event& event) {
  const NodeId node = node_struck_by(event);
  if (workspace_.withholds(event) || !node) return;
  Text label;
  if (event.kind == "procedure_step")
    label = Text::verbatim(Procedure::of(event).short_name() + " · " + *event.find<std::string>("step"));
  DiagramRow& row = add_note({node}, event.time, std::move(label), {});
  row.event = event.id;
  row.tone = procedure_id(event) != 0 ? Tone::busy : tone_of(event);
}

// Also moves the rows of the nodes that get none of their own.
std::vector<Lifeline> DiagramBuilder::choose_lifelines() {
  std::vector<Lifeline> lifelines;
  const auto admit = [&](Lifeline& lifeline) {
    if (std::ranges::contains(lifelines, lifeline)) return;
    const Role role = role_of(lifeline.node);
    const auto peers = static_cast<std::size_t>(std::ranges::count_if(lifelines, [&](const Lifeline& one) {
      return role_of(one.node) == role && one.part == Lifeline::Part::process;
    }));
    // The members of the ensemble act as one.
    if (role == Role::coordinator || (lifeline.part == Lifeline::Part::process && peers >= kMostOfARole))
      lifeline = {node_of(role, 1), Lifeline::Part::others};
    if (!std::ranges::contains(lifelines, lifeline)) lifelines.push_back(lifeline);
  };
  for (DiagramRow& row : rows_) {
    admit(row.from);
    admit(row.to);
  }
  std::ranges::sort(lifelines, {}, place_of);
  return lifelines;
}

Diagram DiagramBuilder::finish(Text title, Status outcome) {
  std::ranges::stable_sort(rows_, {}, [](const DiagramRow& row) { return row.time.from; });
  std::vector<Lifeline> lifelines = choose_lifelines();
  return {std::move(title), std::move(outcome), std::move(lifelines), folded(std::move(rows_), run_.journal())};
}

}  // namespace regionlab::gui
