// Keeps the model of the cluster up with the playhead. A small cluster's is made anew in every frame. A large one's
// takes several frames, in which the run waits, and so is made only now and then while the playhead moves.
#pragma once

#include <cstdint>
#include <optional>

#include "gui/model/cluster/cluster_survey.h"
#include "gui/model/player.h"

namespace regionlab::gui {

class ClusterWatch {
 public:
  // `history` is the workspace's. The model of another history, or without a deadline, is made at once.
  void follow(const Player& player, const Chronicle& chronicle, std::uint64_t history, Deadline deadline);
  // The run must not move on meanwhile.
  bool is_surveying() const { return survey_.has_value(); }

  const ClusterModel& model() const { return model_; }
  Moment moment() const { return moment_; }

 private:
  ClusterModel model_;
  std::uint64_t history_ = 0;
  Moment moment_;

  std::optional<ClusterSurvey> survey_;
  Moment surveyed_;
  double worked_ = 0, rests_until_ = 0;  // in real seconds
};

}  // namespace regionlab::gui
