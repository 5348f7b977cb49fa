// The life of one cell: through the WAL, a memstore, files, splits, compactions and replay. No run keeps that, so the
// story is found by going back to each event that could have moved the cell, and looking where it was then.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "gui/model/data/whereabouts.h"
#include "gui/model/workspace.h"
#include "lab/timeline/flashback.h"

namespace regionlab::gui {

struct Chapter {
  enum class Kind : std::uint8_t { request, wal, memstore, file, reference, move, crash, end };

  Kind kind = Kind::request;
  Time time;
  EventId event = 0;  // 0 for the write itself
  Text what;          // "Flushed"
  Text where;         // "HFile 3fa9c1"
  Text sentence;
};

class LifeStory {
 public:
  // Goes on a little. True once the story reaches the playhead.
  bool work(const Workspace& workspace, const SelectedCell& cell);

  // Oldest first, up to the playhead.
  std::span<const Chapter> chapters(const Run& run) const;

 private:
  bool find_write(const Workspace& workspace);
  void tell_of_write(const Workspace& workspace, const Ledger::Receipt& receipt);
  void look_at_time_zero(const Workspace& workspace);
  const Event* next_event(const Workspace& workspace) const;
  bool could_move_it(const Event& event) const;
  void notice_replay(const Workspace& workspace);
  bool visit(const Workspace& workspace, const Event& event);
  void tell_of_change(const Event& event, const std::optional<Whereabouts>& found);
  std::optional<Whereabouts> look(const Workspace& workspace, const Run& run);

  SelectedCell cell_;
  std::uint64_t history_ = 0;
  RegionReader reader_;

  std::size_t ledger_searched_ = 0;  // entries before this hold no such write
  std::optional<std::size_t> ledger_cursor_;
  std::size_t ledger_end_ = 0;
  std::optional<SequenceId> sequence_;
  bool has_begun_ = false, has_write_ = false, is_logged_ = true, has_ended_ = false;

  EventId told_until_ = 0;
  EventId looked_until_ = 0;
  std::optional<Whereabouts> place_;  // as of the latest event that was visited
  bool is_orphan_ = false;            // its memstore is gone
  std::optional<Flashback> flashback_;
  EventId visiting_ = 0;
  std::vector<Chapter> chapters_;
};

}  // namespace regionlab::gui
