// What a sequence diagram is of, and the choice that the view makes by itself.
#pragma once

#include <cstdint>
#include <optional>

#include "gui/model/workspace.h"

namespace regionlab::gui {

struct Subject {
  // A write stands for a put, a delete or an increment.
  enum class Kind : std::uint8_t { write, get, scan, retry, region, procedure };

  Kind kind = Kind::write;
  NodeId server;  // for a request, if it matters where it goes
  NodeId client;  // or who sends it
  std::optional<RegionId> region;
  std::int64_t procedure = 0;  // one that nothing spawned

  bool is_request() const { return kind < Kind::region; }
  bool exists() const { return is_request() || region || procedure != 0; }
  bool operator==(const Subject&) const = default;
};

Subject::Kind kind_of(Operation operation);
// The first of write, get and scan that there has been in the last seconds.
std::optional<Subject::Kind> usual_kind(const Run& run);

// The selection, if it is a thing that has messages. Or else what has just been typed, a procedure that is under way,
// a request in trouble, or the latest write.
Subject choose_subject(const Workspace& workspace);
// The same among those of one kind.
Subject choose_subject(const Workspace& workspace, Subject::Kind kind);

// Those since time zero that nothing spawned, up to `most` around the playhead.
std::vector<const Procedure*> procedures_near(const Workspace& workspace, std::size_t most);

}  // namespace regionlab::gui
