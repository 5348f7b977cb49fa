// What the recovery view looks at: one recovery, one of its regions, and one of that region's edits.
#pragma once

#include <cstdint>
#include <optional>

#include "gui/model/recovery/edit_fates.h"
#include "gui/model/recovery/replay_search.h"

namespace regionlab::gui {

// The selected server's, region's or event's; or else the oldest under way, or the latest. Null if there has been none.
const Recovery* chosen_recovery(const Workspace& workspace);

class RecoveryStudy {
 public:
  // Goes on a little. True once all is up to date with the playhead. Stepping moves the playhead from here.
  bool work(Workspace& workspace, const Recovery& recovery);

  // The rest is only for a study that is ready, and whose log has regions.
  bool is_ready() const { return is_ready_; }
  const DeadLog& log() const { return *log_; }
  const EditFates& fates() const { return fates_; }
  std::size_t region() const { return region_; }
  // A place among the region's edits: the one that was picked, or else where the replay stands. Nothing if it has none.
  std::optional<std::size_t> cursor() const;
  const DeadEdit& edit_at(std::size_t place) const { return log_->edits()[log_->regions()[region_].edits[place]]; }
  std::size_t edit_count() const { return log_->regions()[region_].edits.size(); }

  void pick(Workspace& workspace, std::size_t place);
  void pick_in_log(Workspace& workspace, std::size_t index);
  // These also take the playhead to the moment at which that edit is replayed.
  void step_forward(Workspace& workspace);
  void step_back(Workspace& workspace);
  void step_to_first(Workspace& workspace);

 private:
  void follow_selection(const Workspace& workspace);
  void step_to(Workspace& workspace, std::size_t place);
  // The first place from which `has_fate` holds for an edit, or the end.
  std::size_t first_place(bool (*has_fate)(Fate)) const;

  std::uint64_t history_ = 0;
  NodeId server_;
  std::optional<DeadLog> log_;
  EditFates fates_;
  bool is_ready_ = false;

  Selection selection_;
  std::size_t region_ = 0;
  std::optional<std::size_t> picked_;
  std::optional<ReplaySearch> search_;
  bool is_never_replayed_ = false;
  std::optional<Duration> stepped_to_;  // while the playhead is there, the edits after the picked one are held back
};

}  // namespace regionlab::gui
