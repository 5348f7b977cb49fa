// The player's queue of work. What a thread is given shares no Run with the player, since copies of a run share caches.
#include <algorithm>
#include <future>

#include "base/errors.h"
#include "lab/grading/grader.h"
#include "lab/lesson/errand.h"
#include "lab/lesson/player.h"
#include "lab/lesson/staging.h"
#include "lab/timeline/flashback.h"

namespace regionlab::lesson {
namespace {

constexpr std::int64_t kStepsInASlice = 20'000;

// Work that makes the run again from nothing, and asks that one.
std::function<Replies()> inquiring_of_replay(const Inquiry& inquiry, const std::shared_ptr<const Scenario>& scenario,
                                             const Run& run) {
  return [=, seed = run.world().seed(), inputs = run.inputs(), end = run.moment()] {
    Flashback replay(Run(scenario, seed), inputs);
    replay.advance_to(end, INT64_MAX);
    return inquire(inquiry, replay.run());
  };
}

}  // namespace

bool Player::work(std::int64_t max_steps) {
  is_waiting_ = false;
  try {
    if (chores_.empty() && is_skipping()) carry_on();
    if (!chores_.empty() && chores_.front()(max_steps)) chores_.pop_front();
  } catch (const InputError& error) {
    chores_.clear();
    skip_to_ = 0;
    if (!std::exchange(is_editing_, false)) throw;
    now_.page.refusal = naming_edits(error.message(), page().edits);
    if (page().was_solved) throw;
  }
  if (scene_ && (is_skipping() || page().was_skipped)) scene_->from = Duration::forever();
  return !is_working();
}

void Player::finish_work() {
  for (bool is_done = false; !is_done;) is_done = work(kStepsInASlice);
}

void Player::then(std::function<void()> chore) {
  chores_.emplace_back([chore = std::move(chore)](std::int64_t) {
    chore();
    return true;
  });
}

// `prepare` runs in its turn, and returns the work, which must refer to nothing of the player's.
template <typename Result>
void Player::then_apart(std::function<std::function<Result()>()> prepare, std::function<void(Result)> take) {
  chores_.emplace_back([this, prepare = std::move(prepare), take = std::move(take),
                        result = std::make_shared<std::future<Result>>()](std::int64_t) {
    if (!result->valid()) {
      const auto task = std::make_shared<std::packaged_task<Result()>>(prepare());
      *result = task->get_future();
      options_.start_thread ? options_.start_thread([task] { (*task)(); }) : (*task)();
    }
    is_waiting_ = result->wait_for(std::chrono::seconds(0)) != std::future_status::ready;
    if (!is_waiting_) take(result->get());
    return !is_waiting_;
  });
}

void Player::then_start(const std::shared_ptr<const Scenario>& scenario, std::optional<std::uint64_t> seed) {
  const std::uint64_t chosen = options_.seed.value_or(seed.value_or(scenario->seed));
  then_apart<Timeline>(
      [=, checkpoints = options_.checkpoints] {
        return [=] {
          Timeline timeline(Run(scenario, chosen), {}, checkpoints);
          timeline.work();
          return timeline;
        };
      },
      [this, scenario](Timeline timeline) {
        is_editing_ = false;
        now_.scenario = scenario;
        now_.timeline = std::move(timeline);
        now_.began = {};
        scene_ = {.is_fresh = true};
      });
}

void Player::then_perform(const Action& action) {
  chores_.emplace_back([this, action, errand = std::shared_ptr<Errand>()](std::int64_t max_steps) mutable {
    try {
      if (!errand) {
        Values values = page().values;
        for (const auto& [name, note] : now_.notes) values[name] = note.shown;
        errand = std::make_shared<Errand>(action, now_.notes, values, *now_.timeline);
        performed_from_ = errand->began();
        if (action.moves()) show(errand->began(), action.speed);
      }
      return errand->work(*now_.timeline, max_steps);
    } catch (const InputError& error) {
      const std::optional<Written>& asked = action.script ? action.script : action.rewind;
      if (asked && asked->place.empty()) {  // the learner has typed it
        now_.page.refusal = error.message();
      } else {
        now_.page.surprises.push_back(error.message());
      }
      return true;
    }
  });
}

void Player::then_inquire(Inquiry inquiry, std::function<void(Replies)> take) {
  if (!options_.start_thread || !inquiry.is_costly()) {
    return then([this, inquiry = std::move(inquiry), take = std::move(take)]() mutable {
      inquiry.known = now_.notes;
      take(inquire(inquiry, timeline().run()));
    });
  }
  then_apart<Replies>(
      [this, inquiry = std::move(inquiry)]() mutable {
        inquiry.known = now_.notes;
        return inquiring_of_replay(inquiry, now_.scenario, timeline().run());
      },
      std::move(take));
}

void Player::then_assess(const Action& action, Inquiry inquiry, Values Page::* values) {
  then_inquire(std::move(inquiry), [this, &action, values](Replies replies) {
    now_.notes = std::move(replies.notes);
    now_.page.*values = std::move(replies.values);
    // An opening's claims are about the lesson's own design, not the learner's.
    if (values == &Page::values && now_.scenario != now_.unedited && !page().edits.empty()) return;
    std::vector<Text>& surprises = now_.page.surprises;
    surprises.append_range(replies.mistakes);
    for (std::size_t index = 0; index < replies.outcomes.size(); ++index) {
      const Outcome& outcome = replies.outcomes[index];
      if (!outcome.failed()) continue;
      surprises.push_back(text("{}: `{}` does not hold: {}", "{}：`{}` 不成立：{}", action.expect[index].place,
                               outcome.name, outcome.detail));
    }
    const Duration since = action.moves() ? performed_from_ : learners_start(timeline().run());
    for (const Written& pattern : action.shows) {
      const auto instead = mismatch(pattern, page().*values, heard_since(timeline().run(), since, Heard::all_output));
      if (instead) surprises.push_back(text("{}: {}", "{}：{}", pattern.place, *instead));
    }
  });
}

void Player::then_grade(const Answer& answer) {
  then_apart<grading::Grade>(
      [this, answer] {
        return [answer, challenge = now_.unedited] { return grading::Grader(challenge).grade(answer); };
      },
      [this](grading::Grade grade) {
        GoalState& state = now_.page.goals.front();
        const auto marks = static_cast<double>(*step().goals.front().marks);
        state.met = state.met || grade.score >= marks;
        state.wanting =
            grade.refusal.value_or(text("it earns {} of {} marks", "只得到 {} 分，需要 {} 分", grade.score, marks));
        if (!page().was_solved) now_.page.best_marks = std::max(page().best_marks, grade.score);
        now_.page.grade = std::make_shared<const grading::Grade>(std::move(grade));
      });
}

}  // namespace regionlab::lesson
