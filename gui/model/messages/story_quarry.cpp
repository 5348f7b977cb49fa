// The messages of a procedure or a region. Each message carries the event that led to it, and so the procedure.
#include <algorithm>

#include "engine/protocol/master_calls.h"
#include "gui/model/messages/requests.h"
#include "gui/model/messages/trace.h"
#include "lab/journal/catalog.h"

namespace regionlab::gui {
namespace {

constexpr Duration kLongestLead = 5_min;  // from a first cause, such as a crash, to what it caused
constexpr Duration kHeartbeatsBefore = 3_s;
constexpr Duration kTrafficAround = 500_ms;

// What led to an event, nearest first, since time zero.
std::vector<EventId> lead_up_to(EventId id, const Run& run) {
  const Event& event = run.journal().event(id);
  std::vector<EventId> lead;
  for (const Event* cause : run.journal().causes_of(event)) {
    if (cause->time < std::max(run.zero(), event.time - kLongestLead) || procedure_id(*cause) != 0) break;
    lead.push_back(cause->id);
    if (find_event_kind(cause->kind)->topic == Topic::fault || cause->kind == "split_requested") break;
  }
  return lead;
}

class StoryQuarry : public Quarry {
 public:
  bool wants(const Exchange& exchange) override {
    if (is_heartbeat(exchange)) return exchange.from == silent_ && role_of(exchange.to) == Role::coordinator;
    if (is_client_data(exchange)) return names_subject(exchange.request.message);
    return !is_lookup(exchange) && role_of(exchange.to) != Role::datanode;
  }

  Diagram draw(const MessageLog& log, const Run& run, const Workspace& workspace) const override {
    DiagramBuilder builder(run, workspace);
    const Journal& journal = run.journal();
    const auto is_caused = [&](EventId cause) {
      const Procedure* procedure = workspace.chronicle().procedures().find(procedure_behind(cause, journal));
      return std::ranges::contains(lead_, cause) || (procedure != nullptr && is_own(*procedure));
    };
    // A handler records an event before it sends what follows from it, so at one instant the notes come first.
    const auto& events = journal.events();
    const Time from = run.zero() + from_;
    for (std::size_t index = events.partition_point([&](const Event& one) { return one.time < from; });
         index < events.size(); ++index) {
      const Event& event = events[index];
      const EventKind& kind = *find_event_kind(event.kind);
      const bool is_told =
          event.kind == "procedure_step" ||
          (kind.importance >= Importance::step && kind.topic != Topic::client && kind.topic != Topic::check);
      if (is_told && (names_subject(event) || (is_caused(event.id) && !names_another(event)))) builder.add_event(event);
    }
    for (const Exchange& exchange : log.exchanges()) {
      if (is_heartbeat(exchange) || is_client_data(exchange)) {
        builder.add_chatter(exchange);
      } else if (names_subject(exchange.request.message) || is_caused(exchange.request.cause)) {
        builder.add_exchange(exchange);
      }
    }
    return builder.finish(title_, outcome(workspace));
  }

 protected:
  // Begins with what led to this event, if that is earlier.
  void begin_before(EventId event, const Run& run, Duration margin) {
    lead_ = lead_up_to(event, run);
    for (const EventId cause : lead_) {
      const Event& expiry = run.journal().event(cause);
      if (expiry.kind == "session_expired") silent_ = *expiry.find<NodeId>("server");
    }
    const Time first = run.journal().event(lead_.empty() ? event : lead_.back()).time;
    from_ = std::max(run.since_zero(first) - (silent_ ? std::max(margin, kHeartbeatsBefore) : margin), 0_s);
  }

  virtual bool is_own(const Procedure& procedure) const = 0;
  virtual bool names_subject(const Message& message) const = 0;
  virtual bool names_subject(const Event& event) const = 0;
  virtual bool names_another(const Event& event) const = 0;
  virtual Status outcome(const Workspace& workspace) const = 0;

  Text title_;
  Duration from_;
  std::vector<EventId> lead_;
  NodeId silent_;  // a server whose heartbeats are part of the story
};

class ProcedureQuarry final : public StoryQuarry {
 public:
  ProcedureQuarry(const Procedure& procedure, const Run& furthest) : id_(procedure.id) {
    title_ = Text::verbatim(procedure.title());
    begin_before(procedure.submitted, furthest, 2_ms);
  }

  Window stretch(const Workspace& workspace) const override {
    const Run& run = workspace.furthest();
    const EventId finished = workspace.chronicle().procedures().find(id_)->finished;
    return {from_, finished != 0 ? run.since_zero(run.journal().event(finished).time) : run.now()};
  }

 private:
  bool is_own(const Procedure& procedure) const override { return procedure.root == id_; }
  bool names_subject(const Message& message) const override {
    const auto* await = message.as<AwaitProcedure>();
    return await != nullptr && count_of(await->procedure) == id_;
  }
  bool names_subject(const Event&) const override { return false; }
  bool names_another(const Event&) const override { return false; }

  Status outcome(const Workspace& workspace) const override {
    const Procedure& procedure = *workspace.chronicle().procedures().find(id_);
    if (procedure.finished == 0) return {{"under way", "进行中"}, Tone::warning};
    const Journal& journal = workspace.furthest().journal();
    const Duration took = journal.event(procedure.finished).time - journal.event(procedure.submitted).time;
    return {text("took {}", "耗时 {}", format_duration(took)), Tone::good};
  }

  std::int64_t id_;
};

class RegionQuarry final : public StoryQuarry {
 public:
  RegionQuarry(RegionId region, const Workspace& workspace) : region_(region) {
    const Run& furthest = workspace.furthest();
    const Run& run = workspace.run();
    EventId turn = 0;  // the latest event that changed where it is, since time zero
    for (const EventId id : workspace.chronicle().story_of(region, furthest)) {
      const Event& event = furthest.journal().event(id);
      if (names_subject(event)) label_ = event.find<RegionInfo>("region")->label();
      const bool moves =
          event.kind == "region_opened" || event.kind == "region_closed" || event.kind == "split_started";
      if (moves && event.time > run.zero() && id <= latest_event(run)) turn = id;
    }
    title_ = Text::verbatim(label_);
    for (const Recovery& recovery : workspace.chronicle().recoveries()) {
      const EventId began = recovery.steps.front().event;
      const bool is_latest = began <= latest_event(run) && (recovery.finished == 0 || recovery.finished > turn);
      if (is_latest && std::ranges::contains(recovery.regions, region)) recovery_began_ = began;
    }

    const auto time_of = [&](EventId event) { return run.since_zero(furthest.journal().event(event).time); };
    if (recovery_began_ != 0) {
      from_ = std::max(time_of(recovery_began_) - kTrafficAround, 0_s);
      lead_ = {recovery_began_};
    } else {
      const Duration middle = turn != 0 ? time_of(turn) : run.now() - kTrafficAround;
      from_ = std::max(middle - kTrafficAround * 2, 0_s);
      to_ = middle + kTrafficAround * 2;
    }
  }

  Window stretch(const Workspace& workspace) const override {
    const Run& run = workspace.furthest();
    Duration to = to_;
    for (const Recovery& recovery : workspace.chronicle().recoveries()) {
      // Its clients are asleep when it opens, and come back seconds later.
      if (recovery.steps.front().event == recovery_began_ && recovery.finished != 0)
        to = run.since_zero(run.journal().event(recovery.finished).time) + 5_s;
    }
    return {from_, std::min(to, run.now())};
  }

 private:
  bool is_own(const Procedure& procedure) const override { return procedure.subject == label_; }
  bool names_subject(const Message& message) const override { return names_region(message, region_); }
  bool names_subject(const Event& event) const override {
    const auto* region = event.find<RegionInfo>("region");
    return region != nullptr && region->id == region_;
  }
  bool names_another(const Event& event) const override { return event.find<RegionInfo>("region") != nullptr; }
  Status outcome(const Workspace&) const override { return {}; }

  RegionId region_;
  std::string label_;
  EventId recovery_began_ = 0;
  Duration to_ = Duration::forever();
};

}  // namespace

std::unique_ptr<Quarry> story_quarry(const Subject& subject, const Workspace& workspace) {
  if (subject.region) return std::make_unique<RegionQuarry>(*subject.region, workspace);
  return std::make_unique<ProcedureQuarry>(*workspace.chronicle().procedures().find(subject.procedure),
                                           workspace.furthest());
}

}  // namespace regionlab::gui
