// Which of the things that a user has typed, clicked and edited are safe in some file.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "lab/timeline/timeline.h"

namespace regionlab::gui {

class SavedWork {
 public:
  // As when it has just been opened.
  void mark_all(const Timeline& timeline) {
    is_edited_ = false;
    saved_.clear();
    for (const Branch& branch : timeline.branches()) saved_.push_back(branch.inputs);
  }
  void mark_current_branch(const Timeline& timeline) {
    is_edited_ = false;
    saved_.push_back(timeline.inputs());
    ++times_;
  }
  void note_edit() { is_edited_ = true; }

  bool covers(const Timeline& timeline) const {
    return !is_edited_ && std::ranges::all_of(timeline.branches(), [&](const Branch& branch) {
      return std::ranges::any_of(saved_, [&](const auto& saved) { return begins_with(saved, branch.inputs); });
    });
  }
  std::size_t times() const { return times_; }

 private:
  // By time alone, since a reload gives each input another step.
  static bool begins_with(const std::vector<Input>& whole, const std::vector<Input>& start) {
    const auto is_same = [](const Input& left, const Input& right) {
      return left.moment.time == right.moment.time && left.text == right.text;
    };
    return std::ranges::mismatch(start, whole, is_same).in1 == start.end();
  }

  bool is_edited_ = false;
  std::size_t times_ = 0;
  std::vector<std::vector<Input>> saved_;
};

}  // namespace regionlab::gui
