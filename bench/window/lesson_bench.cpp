// How much of a frame a lesson's work takes, when it is given half of one.
#include <thread>

#include "bench/window/benchmarks.h"
#include "bench/window/timing.h"
#include "gui/model/lesson_session.h"
#include "lab/lesson/shelf.h"

namespace regionlab::gui {
namespace {

// As a learner who knows everything, and watches nothing. Returns the longest frame.
double play_through(const std::shared_ptr<const lesson::Lesson>& lesson) {
  Workspace workspace({.source = "sandbox"});
  lesson::Progress progress;
  LessonThreads threads;
  std::optional<LessonSession> session;
  double longest = cpu_seconds_of([&] { session.emplace(LessonSession::Start{lesson}, progress, threads); });
  while (!session->player().is_finished() && !session->failure()) {
    if (session->player().is_waiting()) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    const Deadline deadline = FrameClock::next_frame();
    longest = std::max(longest, cpu_seconds_of([&] {
                         if (!session->is_working()) session->player_after(workspace).carry_on();
                         session->update(workspace, kFrameSeconds, deadline);
                       }));
  }
  return longest;
}

// An iteration is one piece of that kind, and counts its longest frame.
void lessons(benchmark::State& state, lesson::Kind kind) {
  std::vector<std::shared_ptr<const lesson::Lesson>> pieces;
  std::ranges::copy_if(lesson::shipped_lessons(), std::back_inserter(pieces),
                       [&](const auto& piece) { return piece->kind == kind; });
  std::size_t next = 0;
  double worst = 0;
  time_each(state, [&] {
    const auto& piece = pieces[next++ % pieces.size()];
    const double seconds = play_through(piece);
    if (seconds > worst) state.SetLabel(piece->name);
    worst = std::max(worst, seconds);
    return seconds;
  });
}

}  // namespace

void add_lesson_benchmarks() {
  add_timed("lessons", 16, [](benchmark::State& state) { lessons(state, lesson::Kind::lesson); });
  add_timed("drills", 6, [](benchmark::State& state) { lessons(state, lesson::Kind::drill); });
}

}  // namespace regionlab::gui
