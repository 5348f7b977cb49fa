#include "gui/model/player.h"

#include <utility>

#include "gui/model/geometry.h"
#include "lab/journal/catalog.h"
#include "lab/timeline/console.h"

namespace regionlab::gui {
namespace {

bool is_failed_check(const Event& event) { return event.kind == "check_failed"; }

constexpr Stop kStops[] = {
    {{"Fault", "故障"}, [](const Event& event) { return find_event_kind(event.kind)->topic == Topic::fault; }},
    {{"Recovery", "故障恢复"}, [](const Event& event) { return event.kind == "session_expired"; }},
    {{"WAL replay", "WAL 回放"}, [](const Event& event) { return event.kind == "wal_replay_started"; }},
    {{"Flush", "刷写"}, [](const Event& event) { return event.kind == "flush_started"; }},
    {{"Compaction", "合并"}, [](const Event& event) { return event.kind == "compaction_started"; }},
    {{"Region split", "Region 分裂"}, [](const Event& event) { return event.kind == "split_started"; }},
    {{"Failed check", "检查失败"}, is_failed_check},
};

}  // namespace

std::span<const Stop> stops() { return kStops; }

void Player::play() {
  motion_ = Motion::playing;
  pause_at_.reset();
}

void Player::play_to(Duration time, double speed) {
  const auto distance = [&](double listed) { return std::max(listed / speed, speed / listed); };
  speed_ = static_cast<std::size_t>(std::ranges::min_element(kSpeeds, {}, distance) - kSpeeds.begin());
  motion_ = Motion::playing;
  pause_at_ = time;
}

void Player::pause() {
  motion_ = Motion::paused;
  awaited_ = nullptr;
  if (!seeking_ || hunting_) seek(run().now());
}

void Player::stop() {
  motion_ = Motion::paused;
  seek(run().now());
}

void Player::retrace(const Run& origin) {
  const Duration time = playhead();
  timeline_ = timeline_.retraced_from(origin);
  seek(time);
}

float Player::share_sought() const {
  return share_of((run().now() - sought_from_).seconds(),
                  (timeline_.goal().value_or(run().now()) - sought_from_).seconds());
}

void Player::seek(Duration time) {
  timeline_.seek(time);
  sought_from_ = run().now();
  seeking_ = true;
  hunting_ = false;
  awaited_ = nullptr;
  if (motion_ == Motion::until_answered) motion_ = Motion::paused;
}

void Player::switch_to(std::size_t branch, Duration time) {
  timeline_.switch_to(branch, time);
  seek(*timeline_.goal());
}

void Player::hunt(EventTest test) {
  motion_ = Motion::paused;
  timeline_.run_until(test, next_end());
  sought_from_ = run().now();
  seeking_ = hunting_ = true;
}

void Player::step_forward(EventTest test) {
  awaited_ = nullptr;
  hunt(test);
}

void Player::step_back(EventTest test) {
  pause();
  timeline_.step_back(test);
  seeking_ = true;
}

void Player::run_until(const Stop& stop) {
  awaited_ = &stop;
  hunt(stop.test);
}

void Player::type(std::string text) {
  if (hunting_) pause();
  typed_.push_back(std::move(text));
}

Arrival Player::advance(double real_seconds, Deadline deadline) {
  try {
    if (!seeking_) set_next_goal(real_seconds);
    if (!timeline_.goal() && !seeking_) return {};
    while (!timeline_.work(kStepsPerSlice)) {
      if (deadline.passed()) return {};
    }
    return arrive();
  } catch (...) {
    motion_ = Motion::paused;
    typed_.clear();
    seek(run().now());
    throw;
  }
}

void Player::set_next_goal(double real_seconds) {
  for (const std::string& text : std::exchange(typed_, {})) {
    timeline_.type(text);
    typed_at_ = run().now();
    if (motion_ == Motion::paused) motion_ = Motion::until_answered;
  }
  if (motion_ == Motion::paused) return;
  Duration span = (1_s).scaled(real_seconds * speed());
  // Most commands take a few milliseconds, and a paused picture should not move on by more than that.
  if (motion_ == Motion::until_answered) span = std::min(span, run().now() - typed_at_ + 1_ms);
  const Duration end = motion_ == Motion::playing ? pause_at_.value_or(next_end()) : next_end();
  timeline_.run_until(heeds_checks_ ? is_failed_check : nullptr, std::min(run().now() + span, end));
}

Arrival Player::arrive() {
  const Arrival arrival{timeline_.found(), timeline_.found() == 0 ? awaited_ : nullptr};
  const bool at_end = !seeking_ && (pause_at_ ? run().now() >= *pause_at_ : run().now() == run().scenario().duration);
  const bool answered = motion_ == Motion::until_answered && !is_console_busy(run());
  if (arrival.event != 0 || answered || (at_end && motion_ == Motion::playing)) motion_ = Motion::paused;
  seeking_ = hunting_ = false;
  awaited_ = nullptr;
  return arrival;
}

Duration Player::next_end() const {
  const Duration duration = run().scenario().duration;
  return run().finished() ? run().now() + std::max(duration, 1_s) : duration;
}

Duration Player::playhead() const {
  return seeking_ && !hunting_ ? timeline_.goal().value_or(run().now()) : run().now();
}

Duration Player::horizon() const {
  Duration played = playhead();
  for (std::size_t branch = 0; branch < timeline_.branches().size(); ++branch) {
    played = std::max(played, timeline_.reach(branch));
  }
  Duration horizon = std::max(run().scenario().duration, 1_ms);
  while (horizon < played) horizon = horizon + horizon / 2;
  return horizon;
}

}  // namespace regionlab::gui
