// Messages are not stored, so a diagram is made by playing a stretch of the run again, on a copy, with a tracer.
#pragma once

#include <cstdint>
#include <memory>

#include "gui/model/messages/diagram.h"
#include "gui/model/messages/subject.h"
#include "lab/timeline/flashback.h"

namespace regionlab::gui {

// What a trace looks for, and what it makes of that.
class Quarry {
 public:
  virtual ~Quarry() = default;

  // Since time zero: from when messages are kept, and how far it is worth going on. The end may change as it learns.
  virtual Window stretch(const Workspace& workspace) const = 0;
  virtual bool wants(const Exchange& exchange) = 0;
  // Now and then, and at the end of the stretch.
  virtual void study(MessageLog& /*log*/, const Run& /*run*/) {}
  virtual Diagram draw(const MessageLog& log, const Run& run, const Workspace& workspace) const = 0;
};

// One request with all of its attempts, near the playhead.
std::unique_ptr<Quarry> request_quarry(const Subject& subject, const Workspace& workspace);
// A procedure with its children, or the latest change in a region's life.
std::unique_ptr<Quarry> story_quarry(const Subject& subject, const Workspace& workspace);

class Trace {
 public:
  // The subject must exist.
  Trace(const Subject& subject, const Workspace& workspace);

  // One slice. True once it has caught up, after which it goes on when more has been played.
  bool work(const Workspace& workspace);
  // As far as it has come. It has no rows if nothing was found.
  Diagram diagram(const Workspace& workspace) const;

  // Changes whenever the diagram would.
  std::size_t news() const { return log_.changes() + flashback_.run().journal().events().size(); }

 private:
  bool advance(const Workspace& workspace);

  std::unique_ptr<Quarry> quarry_;
  Flashback flashback_;
  MessageLog log_;
  std::int64_t studied_at_ = 0;  // in steps
  bool has_run_aground_ = false;
};

}  // namespace regionlab::gui
