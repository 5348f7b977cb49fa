// An index of a branch's journal: its faults, recoveries and procedures, and what happened to each node and region. It
// covers the branch as far as it has been played, so every question says up to which event it asks.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "gui/model/chronicle/procedures.h"
#include "gui/model/chronicle/store_history.h"
#include "lab/diagnosis/recoveries.h"
#include "lab/scenario/run.h"

namespace regionlab::gui {

class Chronicle {
 public:
  // Takes in the events that are new.
  void follow(const Run& furthest);
  // So that it can follow another branch, whose journal is the same up to this event.
  void forget_after(EventId last, const Journal& journal);

  const std::vector<EventId>& faults() const { return faults_; }  // and failed checks
  const std::vector<Recovery>& recoveries() const { return tracer_.recoveries(); }
  const Procedures& procedures() const { return procedures_; }
  const StoreHistory& stores() const { return stores_; }

  // The events worth telling, oldest first.
  std::span<const EventId> story_of(NodeId node, const Run& until) const;
  std::span<const EventId> story_of(RegionId region, const Run& until) const;
  std::span<const EventId> headlines(const Run& until) const;
  // The `region_opened` event of each region that has not closed since.
  std::vector<const Event*> standing_openings(const Run& until) const;

 private:
  void take(const Event& event);

  std::size_t seen_ = 0;
  std::vector<EventId> faults_, headlines_;
  std::map<NodeId, std::vector<EventId>> by_node_;
  std::map<RegionId, std::vector<EventId>> by_region_;
  std::vector<EventId> traced_;  // what the tracer has been given
  RecoveryTracer tracer_;
  Procedures procedures_;
  StoreHistory stores_;
};

// Or a failed check.
bool is_fault(const Event& event);

// How many events the run has seen, which is also the id of its latest.
inline EventId latest_event(const Run& run) { return static_cast<EventId>(run.journal().events().size()); }

}  // namespace regionlab::gui
