#include "gui/model/recovery/recovery_study.h"

#include <algorithm>

#include "gui/model/store/region_choice.h"

namespace regionlab::gui {
namespace {

bool is_about(const Recovery& recovery, const Selection& selection, const RegionInfo* region) {
  if (const auto* event = std::get_if<EventId>(&selection);
      event != nullptr && std::ranges::contains(recovery.steps, *event, &Recovery::Step::event))
    return true;
  return region != nullptr ? std::ranges::contains(recovery.regions, region->id)
                           : selection == Selection(recovery.server);
}

}  // namespace

const Recovery* chosen_recovery(const Workspace& workspace) {
  const EventId now = latest_event(workspace.run());
  const RegionInfo* region = selected_region(workspace);
  const auto rank = [&](const Recovery& recovery) {
    const bool is_under_way = recovery.finished == 0 || recovery.finished > now;
    return std::tuple(is_about(recovery, workspace.selection, region), is_under_way,
                      is_under_way ? now - recovery.known_from : recovery.finished);
  };
  const Recovery* best = nullptr;
  for (const Recovery& recovery : workspace.chronicle().recoveries()) {
    if (recovery.known_from <= now && (best == nullptr || rank(recovery) > rank(*best))) best = &recovery;
  }
  return best;
}

bool RecoveryStudy::work(Workspace& workspace, const Recovery& recovery) {
  const EventId last_moment = last_moment_of(recovery, workspace.chronicle(), workspace.run());
  if (history_ != workspace.history() || server_ != recovery.server || log_->last_moment() != last_moment) {
    *this = {};
    history_ = workspace.history();
    server_ = recovery.server;
    log_.emplace(workspace, recovery, last_moment);
  }
  if (!log_->work(workspace, recovery) && !is_ready_) return false;

  if (workspace.player().is_playing()) {
    picked_.reset();
    search_.reset();
    stepped_to_.reset();
  }
  if (search_ && search_->work()) {
    is_never_replayed_ = !search_->found();
    stepped_to_ = search_->found();
    if (stepped_to_) workspace.player().seek(*stepped_to_);
    search_.reset();
  }
  const bool holds_back = picked_ && stepped_to_ == workspace.run().now();
  fates_.follow(*log_, workspace, recovery,
                holds_back ? std::optional(HeldBack{static_cast<std::uint32_t>(region_), edit_at(*picked_).sequence})
                           : std::nullopt);
  if (!std::exchange(is_ready_, true)) {
    const auto at_stake = [&](std::size_t region) {
      return fates_.counts_of(region).total() - fates_.counts_of(region)[Fate::flushed];
    };
    for (std::size_t region = 0; region < log_->regions().size(); ++region) {
      if (at_stake(region) > at_stake(region_)) region_ = region;
    }
  }
  follow_selection(workspace);
  return !search_ && log_->work(workspace, recovery);
}

void RecoveryStudy::follow_selection(const Workspace& workspace) {
  if (std::exchange(selection_, workspace.selection) == workspace.selection) return;
  const RegionInfo* selected = selected_region(workspace);
  if (selected == nullptr) return;
  const std::vector<DeadRegion>& regions = log_->regions();
  const auto found = std::ranges::find(regions, selected->id, [](const DeadRegion& region) { return region.info.id; });
  if (found == regions.end() || std::cmp_equal(found - regions.begin(), region_)) return;
  region_ = static_cast<std::size_t>(found - regions.begin());
  picked_.reset();
  search_.reset();
  is_never_replayed_ = false;
}

std::size_t RecoveryStudy::first_place(bool (*has_fate)(Fate)) const {
  const std::vector<std::uint32_t>& edits = log_->regions()[region_].edits;
  const auto found = std::ranges::partition_point(
      edits, [&](std::uint32_t index) { return !has_fate(fates_.of(log_->edits()[index])); });
  return static_cast<std::size_t>(found - edits.begin());
}

std::optional<std::size_t> RecoveryStudy::cursor() const {
  if (picked_ || edit_count() == 0) return picked_;
  const std::size_t next = first_place([](Fate fate) { return fate > Fate::replayed; });
  const bool is_in_replay =
      fates_.counts_of(region_)[Fate::replayed] > 0 && fates_.counts_of(region_)[Fate::waiting] > 0;
  return std::min(is_in_replay && next > 0 ? next - 1 : next, edit_count() - 1);
}

void RecoveryStudy::pick(Workspace& workspace, std::size_t place) {
  workspace.player().pause();
  picked_ = place;
  search_.reset();
  stepped_to_.reset();
  selection_ = workspace.selection = log_->first_cell_of(edit_at(place));
}

void RecoveryStudy::pick_in_log(Workspace& workspace, std::size_t index) {
  region_ = log_->edits()[index].region;
  const std::vector<std::uint32_t>& edits = log_->regions()[region_].edits;
  pick(workspace, static_cast<std::size_t>(std::ranges::find(edits, index) - edits.begin()));
}

void RecoveryStudy::step_to(Workspace& workspace, std::size_t place) {
  const std::optional<Duration> held_at = stepped_to_;
  pick(workspace, place);
  stepped_to_ = held_at;
  const DeadEdit& edit = edit_at(place);
  const Fate fate = fates_.of(edit);
  if (!is_never_replayed_ && (fate == Fate::waiting || fate == Fate::replayed))
    search_.emplace(workspace, log_->regions()[region_].info.id, edit.sequence, log_->last_moment());
}

// An edit that is still waiting is itself the next step.
void RecoveryStudy::step_forward(Workspace& workspace) {
  const auto place = cursor();
  if (!place) return;
  const bool is_waiting = fates_.of(edit_at(*place)) == Fate::waiting && !is_never_replayed_ && !search_ &&
                          !workspace.player().is_seeking();
  if (is_waiting || *place + 1 < edit_count()) step_to(workspace, is_waiting ? *place : *place + 1);
}

void RecoveryStudy::step_back(Workspace& workspace) {
  if (const auto place = cursor(); place && *place > 0) step_to(workspace, *place - 1);
}

void RecoveryStudy::step_to_first(Workspace& workspace) {
  if (edit_count() > 0)
    step_to(workspace, std::min(first_place([](Fate fate) { return fate != Fate::flushed; }), edit_count() - 1));
}

}  // namespace regionlab::gui
