// Plays a lesson for any front end. A command only queues work: call work() until it is done, then draw page().
//
// The player has a timeline of its own. A terminal acts on that one, through type(). A window has another, which the
// learner plays and rewinds: it shows the player's whenever take_scene() says so, and hands its own back with watch()
// and take_over().
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "lab/lesson/inquiry.h"
#include "lab/lesson/page.h"
#include "lab/timeline/timeline.h"

namespace regionlab::lesson {

// The player's timeline has moved, and is worth watching from this time to its playhead.
struct Scene {
  Duration from;
  std::optional<double> speed;
  bool is_fresh = false;  // it is another run than before
};

struct PlayerOptions {
  std::optional<std::uint64_t> seed;  // in place of the lesson's
  // Starts a thread for work that cannot be sliced, such as a scenario's setup. Without it, work() does that too.
  std::function<void(std::function<void()>)> start_thread;
  CheckpointPolicy checkpoints;
};

class Player {
 public:
  // Throws InputError for a mistake in the lesson.
  explicit Player(std::shared_ptr<const Lesson> lesson, PlayerOptions options = {});
  Player& operator=(const Player&) = delete;
  // A copy, in which to try something out. Neither may be working.
  Player fork() const;

  // True once there is nothing left to do. Throws InputError if a scenario cannot start.
  bool work(std::int64_t max_steps);
  void finish_work();
  bool is_working() const { return !chores_.empty() || is_skipping(); }
  // It can do nothing until a thread is done.
  bool is_waiting() const { return is_waiting_; }

  // Commands. Each does nothing while the player works, or where the phase has no use for it.
  void choose(std::size_t option);
  void toggle_point(std::size_t point);
  void ask_for_hint();
  // Reveals the answer, commits to the choice, runs the result, judges the fix, tries again, or turns the page.
  void proceed();
  // Gives up: goes on without a prediction, or plays the solutions of the goals that are left.
  void solve();
  // Does whichever of these a learner who knows everything would.
  void carry_on();
  void skip_to(std::size_t step);
  // To the start of this step, or from there to the end of the one before, as the run was then.
  void back();
  void type(const std::string& script);
  void rewind(const std::string& destination);
  void attempt(const Attempt& attempt);
  // Runs the step again with these in place of the page's edits, and has the design marked if the step has marks.
  void edit(const std::vector<Edit>& edits);
  // What an answer's file makes of the page's edits. Throws InputError.
  std::vector<Edit> edits_of(const Answer& answer) const;

  // For a window
  std::optional<Scene> take_scene() { return std::exchange(scene_, std::nullopt); }
  bool is_own(const Timeline& timeline) const { return &timeline.run().scenario() == now_.scenario.get(); }
  // Ticks off goals.
  void watch(const Timeline& learners);
  // Before a command. What the learner has typed is kept; mere playing and rewinding are undone.
  void take_over(const Timeline& learners);

  const Lesson& lesson() const { return *lesson_; }
  const Step& step() const { return lesson_->steps[now_.page.step]; }
  const Page& page() const { return now_.page; }
  const Timeline& timeline() const { return *now_.timeline; }
  bool can_go_back() const { return now_.page.step > 0 || has_moved_on(); }
  bool is_finished() const { return is_finished_; }
  // A drill, until its fix has been judged good or given up.
  bool hides_the_cause() const;
  Score score() const;

 private:
  struct Situation {
    Page page;
    Notes notes;
    std::shared_ptr<const Scenario> unedited, scenario;
    std::optional<Timeline> timeline;
    // When the opening had been run
    Duration began;
    std::vector<Input> inputs_before;
    std::vector<double> events_before;  // by goal, of the kind that it waits for
  };
  struct Visit {
    Situation start;
    std::optional<Situation> end;
  };

  Player(const Player&) = default;

  bool is_skipping() const { return now_.page.step < skip_to_; }
  bool has_moved_on() const;
  void restore(const Situation& situation);
  void show(Duration from, std::optional<double> speed = {});

  // The course of a step, in player.cpp
  void enter(std::size_t step);
  void then_open();
  void pass_prediction();
  void conclude();
  void turn_page();

  // Its goals, in player_goals.cpp
  Duration learners_start(const Run& run) const;
  bool has_seen_event(std::size_t goal, const Run& run) const;
  void tick_goals(const Run& run);
  void conclude_if_met();
  void solve_from(std::size_t goal);
  void then_attempt(const Attempt& attempt);
  void then_edit(const std::vector<Edit>& edits);
  void then_judge_fix();
  void retry();

  // Queueing work, in player_chores.cpp. Each chore is called until it returns true.
  void then(std::function<void()> chore);
  template <typename Result>
  void then_apart(std::function<std::function<Result()>()> prepare, std::function<void(Result)> take);
  void then_start(const std::shared_ptr<const Scenario>& scenario, std::optional<std::uint64_t> seed);
  void then_perform(const Action& action);
  void then_inquire(Inquiry inquiry, std::function<void(Replies)> take);
  void then_assess(const Action& action, Inquiry inquiry, Values Page::* values);
  void then_grade(const Answer& answer);

  std::shared_ptr<const Lesson> lesson_;
  PlayerOptions options_;
  Situation now_;
  std::vector<Visit> visits_;  // one for each step so far
  std::deque<std::function<bool(std::int64_t max_steps)>> chores_;
  std::optional<Scene> scene_;
  Duration performed_from_;
  std::size_t skip_to_ = 0;
  bool is_waiting_ = false;
  bool is_editing_ = false;
  bool is_finished_ = false;
};

}  // namespace regionlab::lesson
