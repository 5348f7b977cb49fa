// A sequence diagram. Its rows are in order of time, but not to scale: a put and an outage each get room to be read.
#pragma once

#include <cstdint>
#include <vector>

#include "gui/model/messages/message_log.h"
#include "gui/model/messages/subject.h"
#include "gui/model/tone.h"
#include "gui/model/workspace.h"

namespace regionlab::gui {

struct Lifeline {
  enum class Part : std::uint8_t { process, memstore, wal, others };  // the last stands for several nodes

  NodeId node;
  Part part = Part::process;

  bool operator==(const Lifeline&) const = default;
};

struct DiagramRow {
  enum class Kind : std::uint8_t { message, reply, note, chatter };  // chatter: calls with their replies, folded

  Kind kind = Kind::message;
  Lifeline from, to;  // a note has only the first
  Window time;        // since time zero
  Text label;         // empty: the wording of its event
  Phrase meaning;
  Tone tone = Tone::plain;
  bool is_lost = false;
  EventId event = 0;
  std::size_t count = 1;
};

struct Diagram {
  Text title;
  Status outcome;
  std::vector<Lifeline> lifelines;  // from left to right
  std::vector<DiagramRow> rows;
  std::optional<Subject::Kind> kind;  // of a request that was typed, which only the trace finds out

  // From its first row to the end of its last. It must have one.
  Window time() const;
  std::size_t column_of(const Lifeline& lifeline) const;
};

class DiagramBuilder {
 public:
  // The run is the one that was traced.
  DiagramBuilder(const Run& run, const Workspace& workspace) : run_(run), workspace_(workspace) {}

  // Each takes the world's times. The reference lasts until the next.
  DiagramRow& add_request(const Exchange& exchange);
  DiagramRow& add_reply(const Exchange& exchange);
  DiagramRow& add_arrow(Lifeline from, Lifeline to, Time time, Text label, Phrase meaning);
  DiagramRow& add_note(Lifeline at, Time time, Text label, Phrase meaning);
  void add_exchange(const Exchange& exchange);
  void add_chatter(const Exchange& exchange);
  // Unless it is withheld.
  void add_event(const Event& event);

  // Sorts the rows, and folds those that repeat.
  Diagram finish(Text title, Status outcome);

 private:
  DiagramRow& add_leg(DiagramRow::Kind kind, NodeId from, NodeId to, const Leg& leg);
  std::vector<Lifeline> choose_lifelines();

  const Run& run_;
  const Workspace& workspace_;
  std::vector<DiagramRow> rows_;
};

// The node that an event happened to, which for a fault is not the one that recorded it.
NodeId node_struck_by(const Event& event);

}  // namespace regionlab::gui
