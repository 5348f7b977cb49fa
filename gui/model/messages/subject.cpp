#include "gui/model/messages/subject.h"

#include <algorithm>

namespace regionlab::gui {
namespace {

constexpr Duration kRecent = 2_s;

Duration time_of(EventId event, const Workspace& workspace) {
  return workspace.run().since_zero(workspace.furthest().journal().event(event).time);
}

// The janitor's are of little interest, and would hide the split that they clean up after.
const Procedure* latest_procedure(const Workspace& workspace) {
  const std::vector<const Procedure*> near = procedures_near(workspace, 40);
  const auto rank = [&](const Procedure* procedure) {
    const bool has_begun = procedure->submitted <= latest_event(workspace.run());
    const bool is_running = procedure->finished == 0 || procedure->finished > latest_event(workspace.run());
    return std::tuple(has_begun, procedure->name != "GCRegionProcedure", is_running,
                      has_begun ? procedure->id : -procedure->id);
  };
  return near.empty() ? nullptr : std::ranges::max(near, {}, rank);
}

bool is_recent(const Procedure& procedure, const Workspace& workspace) {
  return procedure.submitted <= latest_event(workspace.run()) && procedure.name != "GCRegionProcedure" &&
         (procedure.finished == 0 || time_of(procedure.finished, workspace) + kRecent >= workspace.run().now());
}

const Procedure* selected_procedure(const Workspace& workspace) {
  const Procedure* procedure = nullptr;
  if (const auto* selected = std::get_if<SelectedProcedure>(&workspace.selection))
    procedure = workspace.chronicle().procedures().find(selected->id);
  if (const auto* event = std::get_if<EventId>(&workspace.selection))
    procedure = workspace.chronicle().procedures().find(procedure_behind(*event, workspace.furthest().journal()));
  if (procedure != nullptr) procedure = workspace.chronicle().procedures().find(procedure->root);
  return procedure != nullptr && time_of(procedure->submitted, workspace) >= 0_s ? procedure : nullptr;
}

std::optional<RegionId> named_region(const Workspace& workspace) {
  if (const auto* region = std::get_if<RegionId>(&workspace.selection)) return *region;
  if (const auto* file = std::get_if<SelectedFile>(&workspace.selection)) return file->region;
  const auto* event = std::get_if<EventId>(&workspace.selection);
  if (event == nullptr) return std::nullopt;
  const auto* region = workspace.furthest().journal().event(*event).find<RegionInfo>("region");
  return region != nullptr ? std::optional(region->id) : std::nullopt;
}

// One that is offline, or else the last to have opened, or else the busiest.
std::optional<RegionId> notable_region(const Run& run) {
  const Metrics& metrics = run.journal().metrics();
  if (!metrics.frames().empty()) {
    const auto& placements = *metrics.frames().back().placements;
    const auto offline = std::ranges::find(placements, NodeId{}, &Frame::Placement::server);
    if (offline != placements.end()) return offline->region;
  }
  const auto requests = metrics.requests_by_region(recent_window(run));
  for (EventId id = latest_event(run); id > 0; --id) {
    const Event& event = run.journal().event(id);
    if (event.time < run.zero() && !requests.empty()) break;
    const auto* region = event.kind == "region_opened" ? event.find<RegionInfo>("region") : nullptr;
    if (region != nullptr && !is_system_table(region->table)) return region->id;
  }
  if (requests.empty()) return std::nullopt;
  return std::ranges::max_element(requests, {}, [](const auto& entry) { return entry.second; })->first;
}

Window last_seconds(const Run& run) { return {run.now() - kRecent * 2, run.now()}; }

bool is_troubled(const Run& run) {
  bool found = false;
  run.journal().metrics().for_each_frame(
      last_seconds(run), [&](const Frame& frame) { found = found || !frame.errors.empty() || !frame.outages.empty(); });
  return found;
}

}  // namespace

Subject::Kind kind_of(Operation operation) {
  return operation == Operation::get    ? Subject::Kind::get
         : operation == Operation::scan ? Subject::Kind::scan
                                        : Subject::Kind::write;
}

std::optional<Subject::Kind> usual_kind(const Run& run) {
  std::optional<Subject::Kind> kind;
  run.journal().metrics().for_each_frame(last_seconds(run), [&](const Frame& frame) {
    for (const Frame::ServiceRow& row : frame.services) {
      if (row.series.operation != Operation::lookup)
        kind = std::min(kind.value_or(Subject::Kind::scan), kind_of(row.series.operation));
    }
  });
  return kind;
}

std::vector<const Procedure*> procedures_near(const Workspace& workspace, std::size_t most) {
  const auto& roots = workspace.chronicle().procedures().roots();
  const auto began = [&](std::int64_t id) {
    return time_of(workspace.chronicle().procedures().find(id)->submitted, workspace);
  };
  const auto first = std::ranges::lower_bound(roots, 0_s, {}, began);
  const auto next = std::ranges::upper_bound(first, roots.end(), workspace.run().now(), {}, began);
  std::vector<const Procedure*> near;
  auto id = next - std::min(next - first, static_cast<std::ptrdiff_t>(most * 3 / 4));
  for (; id != roots.end() && near.size() < most; ++id) near.push_back(workspace.chronicle().procedures().find(*id));
  return near;
}

Subject choose_subject(const Workspace& workspace, Subject::Kind kind) {
  Subject subject{kind};
  if (kind == Subject::Kind::procedure) {
    const Procedure* procedure = selected_procedure(workspace);
    if (procedure == nullptr) procedure = latest_procedure(workspace);
    subject.procedure = procedure != nullptr ? procedure->id : 0;
  } else if (kind == Subject::Kind::region) {
    subject.region = named_region(workspace).or_else([&] { return notable_region(workspace.run()); });
  } else if (const auto* node = std::get_if<NodeId>(&workspace.selection)) {
    if (role_of(*node) == Role::server) subject.server = *node;
    if (role_of(*node) == Role::workload) subject.client = *node;
  }
  return subject;
}

Subject choose_subject(const Workspace& workspace) {
  const auto of_kind = [&](Subject::Kind kind) { return choose_subject(workspace, kind); };
  if (selected_procedure(workspace) != nullptr) return of_kind(Subject::Kind::procedure);
  if (named_region(workspace)) return of_kind(Subject::Kind::region);

  const Run& run = workspace.run();
  const Procedure* procedure = latest_procedure(workspace);
  const bool has_just_typed = !run.inputs().empty() && run.inputs().back().moment.time + kRecent / 2 >= run.now();
  if (has_just_typed) {
    const bool caused_it =
        procedure != nullptr && time_of(procedure->submitted, workspace) >= run.inputs().back().moment.time;
    return caused_it ? of_kind(Subject::Kind::procedure) : Subject{.client = run.console()};
  }
  if (procedure != nullptr && is_recent(*procedure, workspace)) return of_kind(Subject::Kind::procedure);
  if (is_troubled(run)) return of_kind(Subject::Kind::retry);
  return of_kind(usual_kind(run).value_or(procedure != nullptr ? Subject::Kind::procedure : Subject::Kind::write));
}

}  // namespace regionlab::gui
