// Edits the pattern of a workload's row key, tells what that would do, and opens the changed run beside this one.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gui/model/background/job.h"
#include "gui/model/keys/key_trial.h"
#include "gui/toolkit/ui.h"

namespace regionlab::gui {

class KeyEditor {
 public:
  // Once a frame, before drawing. False if no workload writes to the table.
  bool follow(Ui& ui, const Workspace& workspace, const TableName& table);

  void draw_panel(Ui& ui, Workspace& workspace, Rect area);
  // For a narrow view: one line, and under it the mistake, if there is one. It cuts itself off the top of `area`.
  void draw_line(Ui& ui, Workspace& workspace, Rect& area);
  // What the reads cost, in a few words.
  void draw_reads_in_brief(Ui& ui, Rect row) const;

 private:
  const KeyInUse& key() const { return keys_[chosen_]; }
  void choose(std::size_t index);
  bool can_run() const;
  void run_when_ready(Ui& ui, Workspace& workspace);
  void draw_field(Ui& ui, const Rect& area);
  void draw_rewrites(Ui& ui, Rect& area);
  void draw_spread(Ui& ui, Rect& area);
  void draw_reads(Ui& ui, Rect& area) const;

  const Scenario* scenario_ = nullptr;  // only to compare
  std::uint64_t history_ = 0;
  TableName table_;
  std::vector<KeyInUse> keys_;
  std::size_t chosen_ = 0;
  std::vector<Rewrite> rewrites_;

  std::string draft_;
  std::optional<Job<KeyTrial>> trying_;
  std::optional<KeyTrial> trial_;  // of the draft, or while that is being tried, of an earlier one
  bool presplits_ = true;
  bool wants_run_ = false;
};

}  // namespace regionlab::gui
