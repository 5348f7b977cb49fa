#include "gui/model/side_by_side.h"

#include "gui/model/panels/scrubber_model.h"
#include "lab/results/result.h"
#include "lab/workload/workload.h"

namespace regionlab::gui {
namespace {

std::vector<Comparison::Row> differences_of(std::span<const Run> runs) {
  const Comparison comparison({&runs.front().scenario(), &runs.back().scenario()});
  const auto column_of = [&](const Run& run) { return comparison.measure({run, run.checks_so_far()}); };
  std::vector<Comparison::Row> rows = comparison.rows(std::array{column_of(runs.front()), column_of(runs.back())});
  std::ranges::stable_sort(rows, {},
                           [](const Comparison::Row& row) { return std::pair(!row.is_expected, !row.differs); });
  return rows;
}

// `unindexed_rows` looks rows up, which only the window's thread may do. It does so for a workload with an index.
bool is_measured_in_store_files(const Run& run) {
  return std::ranges::any_of(run.world().nodes(Role::workload),
                             [&](NodeId node) { return run.world().process<Workload>(node).targets().size() > 1; });
}

}  // namespace

void SideBySide::open(Choice choice) {
  open_branch(first_.player().timeline().current_branch());
  has_opened_ = false;
  first_.beside = nullptr;
  choice.plays = false;
  choice.at.reset();
  choice_ = std::move(choice);
  second_->open(*choice_);
}

void SideBySide::wait_until_open() {
  second_->update(0, {});
  if (second_->notice) first_.notice = second_->notice;
  take_opened();
}

void SideBySide::take_opened() {
  if (!second_->notice) copy_inputs();
}

void SideBySide::copy_inputs() {
  second_->show(first_.player().timeline().retraced_from(second_->player().timeline().origin()));
  second_->selection = selection_;
  copied_ = inputs_of_first();
}

std::pair<std::uint64_t, std::size_t> SideBySide::inputs_of_first() const {
  return {first_.history(), first_.player().timeline().inputs().size()};
}

void SideBySide::keep_second() {
  const ScenarioSource& kept = second_->run().scenario().source;
  const ScenarioSource& own = first_.run().scenario().source;
  if (!choice_) {
    first_.switch_to(second_->player().timeline().current_branch(), playhead_);
  } else if (kept.variant == own.variant && second_->run().world().seed() == first_.run().world().seed()) {
    for (const std::string& assignment : kept.overrides) {
      if (!std::ranges::contains(own.overrides, assignment)) first_.edit(assignment);
    }
  } else {
    first_.wish = choice_;
    first_.wish->at = playhead_;
    first_.wish->label = {};
  }
  close();
}

void SideBySide::open_branch(std::size_t branch) {
  close();
  ++openings_;
  second_ = first_.twin();
  second_->switch_to(branch, first_.player().playhead());
  has_opened_ = true;
  first_.beside = second_.get();
  second_->beside = &first_;
  playhead_ = second_->player().playhead();
  view_ = second_->view = first_.view;
  selection_ = {};
}

void SideBySide::close() {
  first_.beside = nullptr;
  second_.reset();
  choice_.reset();
  has_opened_ = false;
  comparing_.abandon(first_.leftovers());
  differences_.clear();
  compared_at_ = {};
}

void SideBySide::update(Deadline deadline) {
  if (!second_) return;
  // A branch of a run that has been replaced is nothing to compare with.
  if (!choice_ && &second_->run().scenario() != &first_.run().scenario()) return close();
  if (has_opened_) share_state();
  if (choice_ && !second_->is_opening() && !second_->notice && copied_ != inputs_of_first()) copy_inputs();
  if (second_->is_opening()) {
    second_->update(0, deadline);
    if (second_->is_opening()) return;
    take_opened();
  }
  if (second_->notice) {
    first_.notice = second_->notice;
    return close();
  }
  has_opened_ = true;
  first_.beside = second_.get();
  second_->view = view_;

  Player& player = second_->player();
  player.set_speed(first_.player().speed_index());
  playhead_ = first_.player().playhead();
  if (player.playhead() != playhead_) player.seek(playhead_);
  second_->update(0, deadline);
  compare(deadline);
}

void SideBySide::share_state() {
  if (second_->player().playhead() != playhead_ && !second_->notice && !second_->is_opening()) {
    first_.player().pause();
    first_.player().seek(second_->player().playhead());
  }
  second_->player().pause();
  view_ = first_.view = second_->view != view_ ? second_->view : first_.view;
  // An event's number means nothing in the other run.
  for (const Workspace* side : {&first_, second_.get()}) {
    if (side->selection == selection_ || std::holds_alternative<EventId>(side->selection)) continue;
    first_.selection = second_->selection = selection_ = Selection(side->selection);
  }
  if (second_->wish) first_.wish = std::exchange(second_->wish, {});
  if (second_->wish_beside) first_.wish_beside = std::exchange(second_->wish_beside, {});
}

void SideBySide::compare(Deadline deadline) {
  const auto take = [&] {
    if (auto differences = comparing_.take(deadline)) differences_ = *std::move(differences);
  };
  take();
  const std::tuple wanted{first_.history(), second_->history(), playhead_};
  if (wanted == compared_at_ || first_.player().is_seeking() || second_->player().is_seeking()) return;
  if (comparing_.is_under_way() || (first_.player().is_moving() && !comparing_.is_rested(deadline))) return;
  std::vector<Run> runs{first_.run(), second_->run()};
  if (std::ranges::any_of(runs, is_measured_in_store_files)) {
    throttle_.run_if_rested(first_.player().is_moving() ? deadline : Deadline{}, [&] {
      differences_ = differences_of(runs);
      compared_at_ = wanted;
    });
    return;
  }
  compared_at_ = wanted;
  comparing_.start(std::move(runs), differences_of, deadline);
  take();
}

Text name_beside_other(const Workspace& side) {
  if (!side.choice().label.empty()) return side.choice().label;
  const Timeline& timeline = side.player().timeline();
  const ScenarioSource& own = side.run().scenario().source;
  const ScenarioSource& other = side.beside->run().scenario().source;
  if (own.origin != other.origin) return side.run().scenario().name;
  if (own.overrides != other.overrides && !own.overrides.empty()) return Text::verbatim(own.overrides.back());
  if (own.variant == other.variant && side.run().world().seed() != side.beside->run().world().seed())
    return text("seed {}", "种子 {}", side.run().world().seed());
  if (timeline.current_branch() != side.beside->player().timeline().current_branch())
    return branch_name(timeline, timeline.current_branch());
  return Text::verbatim(variant_of(own));
}

}  // namespace regionlab::gui
