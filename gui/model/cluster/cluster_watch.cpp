#include "gui/model/cluster/cluster_watch.h"

#include <algorithm>

namespace regionlab::gui {
namespace {

constexpr double kLeastSecondsOfAFrame = 0.002;  // even if the run has used up the rest
constexpr double kRestToWork = 15;

// Only these kinds can be added to a cluster that runs.
bool has_same_nodes(const ClusterModel& model, const World& world) {
  return model.servers.size() == world.nodes(Role::server).size() &&
         model.clients.members.size() == world.nodes(Role::workload).size();
}

}  // namespace

void ClusterWatch::follow(const Player& player, const Chronicle& chronicle, std::uint64_t history, Deadline deadline) {
  const Run& run = player.run();
  if (history != history_ || run.moment() != surveyed_) survey_.reset();
  if (history == history_ && run.moment() == moment_) return;
  // The views may be shown an old model only if all that it names is there.
  if (history != history_ || !has_same_nodes(model_, run.world())) deadline = {};
  const auto clock = [&] { return deadline.is_never() ? 0 : deadline.clock(); };

  const double began = clock();
  if (!survey_) {
    if (!deadline.is_never() && player.is_moving() && began < rests_until_) return;
    survey_.emplace();
    surveyed_ = run.moment();
    worked_ = 0;
  }
  deadline.at = std::max(deadline.at, began + kLeastSecondsOfAFrame);
  bool is_whole = false;
  do {
    is_whole = survey_->work(player.timeline(), chronicle);
  } while (!is_whole && !deadline.passed());
  worked_ += clock() - began;
  if (!is_whole) return;

  model_ = survey_->take();
  survey_.reset();
  history_ = history;
  moment_ = surveyed_;
  rests_until_ = clock() + kRestToWork * worked_;
}

}  // namespace regionlab::gui
