#include "gui/model/lesson_session.h"

#include <algorithm>

#include "base/errors.h"
#include "engine/protocol/nodes.h"
#include "engine/server/region.h"
#include "lab/lesson/practice.h"
#include "lab/lesson/rehearsal.h"

namespace regionlab::gui {
namespace {

constexpr double kSecondsBetweenLooksAtGoals = 0.2;  // while the run plays
// What is shorter is over before the eye has found it. What is longer is sped up.
constexpr Duration kShortestPlayback = 100_ms, kLongestAtTrueSpeed = 9_s;
constexpr double kSpedUpSeconds = 4;

bool is_ready(const std::future<void>& thread) {
  return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

lesson::PlayerOptions options_for(const lesson::Lesson& lesson, LessonThreads& threads) {
  return {seed_to_play(lesson), [&threads](std::function<void()> work) {
            std::erase_if(threads, is_ready);
            threads.push_back(std::async(std::launch::async, std::move(work)));
          }};
}

Selection selection_of(const lesson::Cue& cue, const World& world) {
  const std::size_t slash = cue.select.find('/');
  if (slash == std::string::npos) {
    const auto named = world.given_names().find(cue.select);
    const std::optional<NodeId> node = named != world.given_names().end() ? named->second : parse_node(cue.select);
    return node && std::ranges::contains(world.nodes(role_of(*node)), *node) ? Selection(*node) : Selection();
  }
  SelectedCell row{cue.select.substr(0, slash), cue.select.substr(slash + 1)};
  if (cue.view == "data") return row;
  for (const HostedRegion& hosted : hosted_regions(world)) {
    const RegionInfo& region = hosted.region->info();
    if (region.table == row.table && region.contains(row.row)) return region.id;
  }
  return {};
}

// The one that a learner who has come through the steps before would be looking at.
std::string view_on_entering(const lesson::Lesson& lesson, std::size_t step) {
  while (step-- > 0) {
    const lesson::Step& earlier = lesson.steps[step];
    if (earlier.result && !earlier.result->cue.view.empty()) return earlier.result->cue.view;
    if (!earlier.opening.cue.view.empty()) return earlier.opening.cue.view;
  }
  return "cluster";
}

}  // namespace

LessonSession::LessonSession(const Start& start, lesson::Progress& progress, LessonThreads& threads)
    : progress_(progress),
      threads_(threads),
      player_(start.lesson, options_for(*start.lesson, threads)),
      skips_walkthrough_(start.skips_walkthrough) {
  player_.skip_to(start.step);
}

LessonSession::~LessonSession() { record_outcome(); }

void LessonSession::record_outcome() {
  if (failure_ || !has_an_outcome(player_) || std::exchange(is_recorded_, true)) return;
  progress_.finish(lesson(), player_.score().share());
}

bool LessonSession::is_moving() const { return is_working() || since_watched_ > 0; }

void LessonSession::type(Workspace& workspace, const std::string& statement) {
  skip_playback(workspace);
  workspace.player().type(statement);
}

lesson::Player& LessonSession::player_after(Workspace& workspace) {
  skip_playback(workspace);
  player_.take_over(workspace.player().timeline());
  return player_;
}

void LessonSession::update(Workspace& workspace, double real_seconds, Deadline deadline) {
  if (failure_) return;
  try {
    if (playback_ && !workspace.player().is_seeking() && workspace.run().now() >= playback_->end)
      end_playback(workspace);
    if (page_ && !playback_) watch(workspace, real_seconds);
    if (!work(deadline)) return;
    if (skips_walkthrough_) skip_walkthrough(player_);
    if (!work(deadline)) return;
  } catch (const InputError& error) {
    failure_ = error.message();
    return;
  }
  if (const std::optional<lesson::Scene> scene = player_.take_scene()) stage(*scene, workspace, !deadline.is_never());
  if (!is_holding_back()) publish(workspace);
  if (player_.is_finished()) record_outcome();
}

bool LessonSession::work(Deadline deadline) {
  while (!player_.work(kStepsPerSlice)) {
    if (deadline.is_never() && player_.is_waiting()) {
      threads_.back().wait();
    } else if (player_.is_waiting() || deadline.passed()) {
      return false;
    }
  }
  return true;
}

void LessonSession::watch(const Workspace& workspace, double real_seconds) {
  const std::pair now(workspace.history(), workspace.run().moment());
  const bool has_news = now != watched_ && page_->phase == lesson::Phase::acting && !workspace.player().is_seeking();
  since_watched_ = has_news ? since_watched_ + std::max(real_seconds, 1e-6) : 0;
  if (!has_news || (workspace.player().is_playing() && since_watched_ < kSecondsBetweenLooksAtGoals)) return;
  watched_ = now;
  since_watched_ = 0;
  player_.watch(workspace.player().timeline());
}

void LessonSession::stage(const lesson::Scene& scene, Workspace& workspace, bool plays) {
  if (playback_) end_playback(workspace);
  Timeline timeline = player_.timeline();
  const Duration end = timeline.run().now();
  const Duration length = end - scene.from;
  plays = plays && length > (scene.speed ? 0_s : kShortestPlayback);
  if (plays) timeline.seek(scene.from);
  if (scene.is_fresh) workspace.selection = {};
  workspace.operator_only = workspace.operator_only || player_.hides_the_cause();
  workspace.show(std::move(timeline));
  if (!plays) return;
  playback_ = {end, workspace.player().speed_index(), page_ && page_->step == player_.page().step};
  workspace.player().play_to(
      end, scene.speed.value_or(length <= kLongestAtTrueSpeed ? 1 : length.seconds() / kSpedUpSeconds));
  // The result's run is watched in the view that was chosen for it.
  const std::string view = cue_of(player_.step(), player_.page()).view;
  if (!view.empty() && !workspace.operator_only) workspace.view = view;
}

void LessonSession::end_playback(Workspace& workspace) {
  workspace.player().set_speed(std::exchange(playback_, std::nullopt)->speed_before);
}

void LessonSession::skip_playback(Workspace& workspace) {
  if (!playback_) return;
  workspace.show(player_.timeline());
  end_playback(workspace);
}

void LessonSession::publish(Workspace& workspace) {
  const lesson::Page& page = player_.page();
  if (!page_ || page.step < page_->step) workspace.view = view_on_entering(lesson(), page.step);
  if (!page_ || page_->step != page.step) {
    progress_.reach(lesson(), page.step + 1);
    cue_.reset();
  }
  page_ = page;
  workspace.operator_only = player_.hides_the_cause();
  lesson::Cue cue = player_.is_finished() ? lesson::Cue{} : cue_of(player_.step(), page);
  if (cue == cue_) return;
  // Only a change of cue moves anything, so the learner is free to look elsewhere meanwhile.
  const lesson::Cue before = cue_.value_or(lesson::Cue{});
  if (!cue.view.empty() && cue.view != before.view) workspace.view = cue.view;
  if (!cue.select.empty() && cue.select != before.select) {
    workspace.selection = selection_of({workspace.view, cue.select}, player_.timeline().run().world());
  }
  workspace.highlight = cue.point;
  cue_ = std::move(cue);
}

}  // namespace regionlab::gui
