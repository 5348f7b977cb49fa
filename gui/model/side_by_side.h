// A second run beside the first: another variant, an edited scenario or another branch. The two share the playhead,
// the view and the selection, and a table says how they differ up to the playhead.
#pragma once

#include <memory>
#include <vector>

#include "gui/model/background/study.h"
#include "gui/model/background/throttle.h"
#include "gui/model/workspace.h"
#include "lab/results/comparison.h"

namespace regionlab::gui {

class SideBySide {
 public:
  explicit SideBySide(Workspace& first) : first_(first) {}
  SideBySide(const SideBySide&) = delete;
  SideBySide& operator=(const SideBySide&) = delete;
  ~SideBySide() { close(); }

  // The second run gets all that is typed into the first, so that only the choice sets them apart. A mistake in it
  // becomes the first run's notice.
  void open(Choice choice);
  void wait_until_open();
  void open_branch(std::size_t branch);
  // The second run takes the place of the first.
  void keep_second();
  void close();

  // Once a frame, after the first run has been updated.
  void update(Deadline deadline);
  // The first run should wait for the second.
  bool is_behind() const { return second_ && (second_->is_opening() || second_->player().is_seeking()); }
  bool is_busy() const { return second_ && (second_->is_busy() || comparing_.is_under_way()); }
  std::optional<Progress> progress() const { return second_ ? second_->progress() : std::nullopt; }

  // Null until it has opened.
  Workspace* second() const { return has_opened_ ? second_.get() : nullptr; }
  // Changes with each second run.
  std::size_t openings() const { return openings_; }
  // Those that the scenario is about come first, and then those that differ.
  const std::vector<Comparison::Row>& differences() const { return differences_; }

 private:
  void share_state();
  void take_opened();
  void copy_inputs();
  std::pair<std::uint64_t, std::size_t> inputs_of_first() const;
  void compare(Deadline deadline);

  Workspace& first_;
  std::unique_ptr<Workspace> second_;
  bool has_opened_ = false;
  std::size_t openings_ = 0;
  std::optional<Choice> choice_;                  // nothing: it is a branch of the first
  std::pair<std::uint64_t, std::size_t> copied_;  // the history whose inputs it has, and how many

  // As they were last shared, by which to tell on which side the user has changed them.
  Duration playhead_;
  std::string view_;
  Selection selection_;

  Study<std::vector<Comparison::Row>> comparing_;
  Throttle throttle_{0.5};  // where no other thread may do that
  std::tuple<std::uint64_t, std::uint64_t, Duration> compared_at_;
  std::vector<Comparison::Row> differences_;
};

// What tells this run from the one beside it.
Text name_beside_other(const Workspace& side);

}  // namespace regionlab::gui
