#include "gui/model/chronicle/procedures.h"

#include "engine/protocol/nodes.h"
#include "gui/model/chronicle/event_ids.h"

namespace regionlab::gui {

Procedure Procedure::of(const Event& event) {
  const std::int64_t id = procedure_id(event);
  return {id, *event.find<std::string>("procedure"), *event.find<std::string>("subject"), id};
}

std::string Procedure::title() const {
  // A server's name, and that of its WAL, goes on with a port and a start code.
  const bool is_of_server = parse_server_name(subject.substr(0, subject.find('.'))).has_value();
  return name + " " + (is_of_server ? subject.substr(0, subject.find(',')) : subject);
}

std::int64_t procedure_id(const Event& event) {
  return event.kind.starts_with("procedure_") ? *event.find<std::int64_t>("id") : 0;
}

std::int64_t procedure_behind(EventId event, const Journal& journal) {
  constexpr int kMostCauses = 12;
  for (int causes = 0; event != 0 && causes < kMostCauses; ++causes, event = journal.event(event).cause) {
    if (const std::int64_t id = procedure_id(journal.event(event))) return id;
  }
  return 0;
}

void Procedures::take(const Event& event) {
  const std::int64_t id = procedure_id(event);
  if (id == 0) return;
  if (event.kind != "procedure_submitted") {
    const auto found = procedures_.find(id);
    if (found == procedures_.end()) return;
    if (event.kind == "procedure_step") found->second.steps.push_back(event.id);
    if (event.kind == "procedure_finished") found->second.finished = event.id;
    return;
  }
  Procedure procedure = Procedure::of(event);
  procedure.submitted = event.id;
  if (const auto parent = procedures_.find(*event.find<std::int64_t>("parent")); parent != procedures_.end()) {
    procedure.root = parent->second.root;
    procedure.depth = parent->second.depth + 1;
    parent->second.spawnings.push_back(event.id);
  } else {
    roots_.push_back(id);
  }
  procedures_[id] = std::move(procedure);
}

void Procedures::forget_after(EventId last) {
  std::erase_if(procedures_, [&](const auto& entry) { return entry.second.submitted > last; });
  for (auto& [id, procedure] : procedures_) {
    if (procedure.finished > last) procedure.finished = 0;
    drop_after(last, procedure.steps);
    drop_after(last, procedure.spawnings);
  }
  std::erase_if(roots_, [&](std::int64_t id) { return !procedures_.contains(id); });
}

const Procedure* Procedures::find(std::int64_t id) const {
  const auto found = procedures_.find(id);
  return found == procedures_.end() ? nullptr : &found->second;
}

}  // namespace regionlab::gui
