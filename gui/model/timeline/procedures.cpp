#include "gui/model/timeline/procedures.h"

#include "engine/protocol/nodes.h"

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
  seen_ = event.id;
  if (event.kind == "procedure_finished") {
    if (const auto found = procedures_.find(procedure_id(event)); found != procedures_.end())
      found->second.finished = event.id;
  }
  if (event.kind != "procedure_submitted") return;
  Procedure procedure = Procedure::of(event);
  procedure.submitted = event.id;
  if (const Procedure* parent = find(*event.find<std::int64_t>("parent"))) {
    procedure.root = parent->root;
    procedure.depth = parent->depth + 1;
  } else {
    roots_.push_back(procedure.id);
  }
  const std::int64_t id = procedure.id;
  procedures_[id] = std::move(procedure);
}

void Procedures::follow(const Journal& journal) {
  while (seen_ < journal.events().size()) take(journal.event(seen_ + 1));
}

const Procedure* Procedures::find(std::int64_t id) const {
  const auto found = procedures_.find(id);
  return found == procedures_.end() ? nullptr : &found->second;
}

}  // namespace regionlab::gui
