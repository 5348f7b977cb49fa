// A lesson in the window. It gives the lesson's player a slice of each frame, plays in the workspace what that has
// worked out, and hands it back what the learner does there.
#pragma once

#include <future>
#include <memory>
#include <optional>
#include <vector>

#include "gui/model/workspace.h"
#include "lab/lesson/player.h"
#include "lab/lesson/progress.h"

namespace regionlab::gui {

// Those that lessons have started. They outlast a lesson, so that closing it never waits for them.
using LessonThreads = std::vector<std::future<void>>;

class LessonSession {
 public:
  struct Start {
    std::shared_ptr<const lesson::Lesson> lesson;
    std::size_t step = 0;
    bool skips_walkthrough = false;
  };

  // Throws InputError.
  LessonSession(const Start& start, lesson::Progress& progress, LessonThreads& threads);
  LessonSession(const LessonSession&) = delete;
  LessonSession& operator=(const LessonSession&) = delete;
  // Stores the attempt, if it counts as made.
  ~LessonSession();

  // Once a frame. Without a deadline it finishes all that is under way, and plays nothing.
  void update(Workspace& workspace, double real_seconds, Deadline deadline);
  // Whether update() has more to do.
  bool is_moving() const;

  // For the commands that leave the run alone, such as choose().
  lesson::Player& player() { return player_; }
  // For those that go on from where the learner has brought it.
  lesson::Player& player_after(Workspace& workspace);
  void type(Workspace& workspace, const std::string& statement);
  void skip_playback(Workspace& workspace);

  const lesson::Lesson& lesson() const { return player_.lesson(); }
  // A result is held back until its run has been watched. Nothing before the first step is ready.
  const std::optional<lesson::Page>& page() const { return page_; }
  bool is_working() const { return player_.is_working() && !failure_; }
  bool is_holding_back() const { return playback_ && playback_->holds_back; }
  // Why the lesson cannot go on.
  const std::optional<Text>& failure() const { return failure_; }
  // The learner has opened another scenario, variant or seed over the lesson's.
  bool has_strayed(const Workspace& workspace) const {
    return page_ && !is_working() && !player_.is_own(workspace.player().timeline());
  }
  void return_to_run(Workspace& workspace) { workspace.show(player_.timeline()); }

 private:
  struct Playback {
    Duration end;
    std::size_t speed_before;
    bool holds_back = false;  // what the page would say of it; an opening's text is read meanwhile
  };

  bool work(Deadline deadline);
  void stage(const lesson::Scene& scene, Workspace& workspace, bool plays);
  void end_playback(Workspace& workspace);
  void watch(const Workspace& workspace, double real_seconds);
  void publish(Workspace& workspace);
  void record_outcome();

  lesson::Progress& progress_;
  LessonThreads& threads_;
  lesson::Player player_;
  bool skips_walkthrough_;

  std::optional<lesson::Page> page_;
  std::optional<lesson::Cue> cue_;
  std::optional<Playback> playback_;
  std::optional<Text> failure_;
  std::pair<std::uint64_t, Moment> watched_;  // the history and moment at which the goals were last looked at
  double since_watched_ = 0;
  bool is_recorded_ = false;
};

}  // namespace regionlab::gui
