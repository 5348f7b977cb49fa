#include "gui/model/lesson_session.h"
#include "lab/lesson/rehearsal.h"
#include "lab/lesson/shelf.h"
#include "tests/gui/sandbox.h"

namespace regionlab::gui {
namespace {

using lesson::Phase;

// Frames of a tenth of a second, with time to spare, but not so much that a thread is waited for or playing is left
// out.
struct Pupil : Sandbox {
  lesson::Progress progress;
  LessonThreads threads;
  LessonSession session;

  explicit Pupil(const std::string& name, std::size_t step = 0)
      : session({lesson::load_lesson(name), step}, progress, threads) {
    rest();
  }

  void frame() {
    const Deadline deadline{[] { return 0.0; }, 1};
    session.update(workspace, 0.1, deadline);
    workspace.update(0.1, deadline);
  }
  void rest() {
    for (int calm = 0; calm < 2; calm = session.is_moving() || player().is_moving() ? 0 : calm + 1) frame();
  }
  void enter(const std::string& line) {
    session.type(workspace, line);
    rest();
  }
  void proceed() {
    session.player_after(workspace).proceed();
    rest();
  }
  const lesson::Page& page() const { return *session.page(); }
};

TEST_CASE("in the first lesson, what the learner does in the workspace ticks off the goals") {
  Pupil pupil("first-crash");
  pupil.enter("put 'users', 'ada', 'info:city', 'London'");
  CHECK(pupil.page().phase == Phase::done);
  const std::string owner = pupil.workspace.highlight;
  pupil.proceed();
  pupil.session.player().choose(2);
  pupil.proceed();
  pupil.enter("crash '" + owner + "'");
  CHECK(pupil.page().goals.at(0).met);
  CHECK(pupil.page().phase == Phase::acting);
  pupil.enter("get 'users', 'ada'");
  CHECK(pupil.page().phase == Phase::done);
  CHECK(pupil.page().surprises.empty());

  // Looking around changes nothing for the next step.
  const Duration answered = pupil.workspace.run().now();
  pupil.seek(1_s);
  pupil.proceed();
  CHECK(pupil.workspace.run().now() == answered);
  CHECK(pupil.workspace.view == "recovery");
  CHECK(pupil.progress.standing(pupil.session.lesson()).step == 3);

  pupil.proceed();
  pupil.seek(2_s);
  pupil.rest();
  CHECK(pupil.page().phase == Phase::done);
}

TEST_CASE("a result is held back while its run plays, and has the terminal's numbers") {
  Pupil pupil("server-dies", 1);
  pupil.session.player().choose(0);
  pupil.session.player_after(pupil.workspace).proceed();
  while (!pupil.session.is_holding_back()) pupil.frame();
  CHECK(pupil.page().phase == Phase::predicting);
  CHECK(pupil.workspace.run().now() < 21_s);
  pupil.rest();
  CHECK(pupil.page().phase == Phase::done);
  CHECK(pupil.workspace.run().digest() == pupil.session.player().timeline().run().digest());
  CHECK(pupil.page().result_values == rehearse(lesson::load_lesson("server-dies")).steps.at(1).page.result_values);
}

TEST_CASE("a drill keeps the workspace to an operator's view until its fix has been watched") {
  Pupil pupil("vanishing-server");
  CHECK(pupil.workspace.operator_only);
  pupil.session.player().choose(2);
  pupil.proceed();
  pupil.enter("set 'zookeeper.session.timeout', '30s'; restart '" + pupil.page().values.at("victim").en + "'");
  pupil.session.player_after(pupil.workspace).proceed();
  while (!pupil.session.is_holding_back()) pupil.frame();
  CHECK(pupil.workspace.operator_only);
  pupil.rest();
  CHECK(pupil.page().goals.at(0).met);
  CHECK_FALSE(pupil.workspace.operator_only);
}

}  // namespace
}  // namespace regionlab::gui
