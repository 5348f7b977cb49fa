// What is concluded from a run while it is on show: findings as it plays, and a verdict at its end. Both take time in
// proportion to the run, so threads of their own work them out.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "gui/model/background/study.h"
#include "gui/model/player.h"
#include "lab/diagnosis/diagnosis.h"

namespace regionlab::gui {

class Appraisal {
 public:
  explicit Appraisal(Leftovers& leftovers) : leftovers_(leftovers) {}
  Appraisal(const Appraisal&) = delete;
  Appraisal& operator=(const Appraisal&) = delete;
  ~Appraisal() { forget(); }

  // Each once a frame; `history` is the workspace's. Without a deadline they finish. judge() throws what the run does.
  void diagnose(const Player& player, std::uint64_t history, Deadline deadline);
  void judge(const Player& player, std::uint64_t history, Deadline deadline);
  // For as long as the playhead stays where it is.
  void give_up_judging() { leftovers_.abandon(judging_); }
  // In place of judge(), while no verdict may be shown.
  void withhold_verdict();
  // The run has been replaced.
  void forget();

  bool is_busy() const { return judging_ != nullptr || diagnosis_.is_under_way(); }
  // How much of the judging is done, while it is under way.
  std::optional<float> share_judged() const { return judging_ ? std::optional(judging_->share()) : std::nullopt; }
  const std::vector<diagnosis::Finding>& findings() const { return findings_; }
  const std::optional<Verdict>& verdict() const { return verdict_; }

 private:
  Leftovers& leftovers_;

  Study<std::vector<diagnosis::Finding>> diagnosis_;
  std::pair<std::uint64_t, std::size_t> diagnosed_at_;  // history and frames
  std::vector<diagnosis::Finding> findings_;

  std::unique_ptr<Job<Verdict>> judging_;
  std::pair<std::uint64_t, std::size_t> judged_at_;  // history and inputs
  std::optional<Verdict> judged_;                    // kept, since the playhead often comes back to the end
  std::optional<Verdict> verdict_;
};

}  // namespace regionlab::gui
