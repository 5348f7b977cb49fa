#include "gui/model/messages/trace.h"
#include "gui/model/timeline/lane_layout.h"
#include "tests/gui/sandbox.h"

namespace regionlab::gui {
namespace {

using Kind = Subject::Kind;
using Labels = std::vector<std::string>;

struct Observer : Sandbox {
  using Sandbox::Sandbox;

  Swimlanes swimlanes() const {
    Swimlanes lanes;
    while (!lanes.follow(workspace.furthest(), workspace.chronicle())) {
    }
    return lanes;
  }
  Diagram trace(std::optional<Kind> kind = {}) const {
    Trace trace(kind ? choose_subject(workspace, *kind) : choose_subject(workspace), workspace);
    while (!trace.work(workspace)) {
    }
    return trace.diagram(workspace);
  }
  NodeId inject(std::string_view fault) {
    seek(4_s);
    const NodeId victim = plain_server();
    type(fmt::format("{} '{}'", fault, name_of(victim)));
    return victim;
  }
};

std::vector<Span> spans_in(const Swimlanes& lanes, NodeId node, Track track) {
  return lanes.lanes().at(node)[static_cast<std::size_t>(track)];
}

Labels labels_of(const Diagram& diagram) {
  Labels labels;
  for (const DiagramRow& row : diagram.rows) labels.push_back(row.label.en);
  return labels;
}

const DiagramRow& row_of(const Diagram& diagram, std::string_view label) {
  const auto found = std::ranges::find(diagram.rows, label, [](const DiagramRow& row) { return row.label.en; });
  CAPTURE(label);
  REQUIRE(found != diagram.rows.end());
  return *found;
}

TEST_CASE("a put goes to the WAL and three datanodes before the memstore, and tracing it changes nothing") {
  Observer observer;
  observer.seek(3_s);
  const Diagram diagram = observer.trace();
  CHECK(labels_of(diagram) == Labels{"put", "append and sync", "WAL packet", "WAL packet", "WAL packet", "ack", "ack",
                                     "ack", "synced", "add", "done"});
  CHECK(diagram.time().to <= 3_s);
  observer.seek(4_s);
  Sandbox unobserved;
  unobserved.seek(4_s);
  CHECK(observer.workspace.run().digest() == unobserved.workspace.run().digest());
}

TEST_CASE("what was just typed is traced, with the lookups of a client that knows nothing yet") {
  Observer observer;
  observer.seek(1_s);
  observer.type("get 'events', 'nobody'");
  const Diagram diagram = observer.trace();
  CHECK(diagram.title.en == "get 'nobody'");
  CHECK(diagram.kind == Kind::get);
  CHECK(row_of(diagram, "Which server has the row?").time.from < row_of(diagram, "get").time.from);
  CHECK(diagram.rows.back().label.en == "no such row");
}

TEST_CASE("a request to a crashed server ends in a cross, and is followed until another server takes it") {
  Observer observer;
  const NodeId victim = observer.inject("crash");
  observer.seek(30_s);
  const Diagram diagram = observer.trace(Kind::retry);
  CHECK(row_of(diagram, "put").is_lost);
  CHECK(row_of(diagram, "put").to.node == victim);
  CHECK(row_of(diagram, "ConnectException").tone == Tone::danger);
  CHECK(diagram.rows.back().label.en == "done");
  CHECK(diagram.rows.back().from.node != victim);

  const auto tells_of_crash = [&](const DiagramRow& row) {
    return row.event != 0 && observer.workspace.run().journal().event(row.event).kind == "node_crashed";
  };
  CHECK(std::ranges::any_of(diagram.rows, tells_of_crash));
  observer.workspace.operator_only = true;
  CHECK(std::ranges::none_of(observer.trace(Kind::retry).rows, tells_of_crash));
}

TEST_CASE("a recovery is told from its last heartbeats to its last region, as a procedure and for one region") {
  Observer observer;
  observer.seek(4_s);
  const RegionId region = observer.card(observer.plain_server()).regions.front().info.id;
  const NodeId victim = observer.inject("isolate");
  observer.seek(25_s);
  const Diagram procedure = observer.trace(Kind::procedure);
  CHECK(procedure.title.en == "ServerCrashProcedure " + name_of(victim));
  CHECK(row_of(procedure, "Heartbeats").kind == DiagramRow::Kind::chatter);
  CHECK(std::ranges::any_of(procedure.rows, &DiagramRow::is_lost));
  CHECK(row_of(procedure, "Split this WAL").time.from < row_of(procedure, "Open the region").time.from);

  observer.workspace.selection = region;
  const Diagram story = observer.trace();
  CHECK(row_of(story, "Requests").count > 1);
  CHECK(row_of(story, "Open the region").count == 1);
}

TEST_CASE("a crash has its phases on the server's lane, and nested procedures on the master's") {
  Observer observer;
  const NodeId victim = observer.inject("crash");
  observer.seek(25_s);
  observer.type(fmt::format("restart '{}'", name_of(victim)));
  const Swimlanes lanes = observer.swimlanes();
  const Span down = spans_in(lanes, victim, Track::faults).at(0);
  CHECK((down.time.to - down.time.from).seconds() == doctest::Approx(21).epsilon(0.001));
  CHECK(spans_in(lanes, victim, Track::recovery).at(0).time.from == down.time.from);

  const NodeId master = *active_master(observer.workspace.run().world());
  const Span crash = spans_in(lanes, master, Track::procedures).back();
  CHECK(title_of(crash, observer.workspace.run().journal()).en == "ServerCrash " + name_of(victim));
  const Span child = spans_in(lanes, master, Track::children).back();
  CHECK(child.time.from > crash.time.from);
  CHECK(child.time.to <= crash.time.to);
  CHECK(crash.time.to < 25_s);
}

TEST_CASE("flushes too small to see fold into counted marks, and unfold on zooming in") {
  Observer observer(1, 6);
  observer.seek(2_s);
  observer.type("flush 'events'");
  observer.seek(3_s);
  const Swimlanes lanes = observer.swimlanes();
  const auto marks_in = [&](Window window) {
    std::vector<std::size_t> counts;
    for (const LaneLayout& lane : lay_out_lanes(lanes, observer.workspace.run().world(), {window, 0, 600}, 3_s,
                                                [](const Span&) { return false; })) {
      for (const LaneRow& row : lane.rows) {
        for (const SpanMark& mark : row.marks) {
          if (row.track == Track::flushes) counts.push_back(mark.count);
        }
      }
    }
    return counts;
  };
  CHECK(marks_in({0_s, 10_min}) == std::vector<std::size_t>{6});
  CHECK(marks_in({2_s, 2500_ms}).size() >= 3);
}

}  // namespace
}  // namespace regionlab::gui
