// The transport's state: what moves the playhead, and how fast. It gives the timeline a slice of each frame.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gui/model/background/deadline.h"
#include "lab/timeline/timeline.h"

namespace regionlab::gui {

// Simulated seconds for each real one. At the slowest, one message takes about a second to cross the network.
inline constexpr std::array kSpeeds{0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1,  0.25,
                                    0.5,    1.0,    2.0,   5.0,   10.0, 30.0, 100.0};

// What "run until" can wait for.
struct Stop {
  Phrase name;
  EventTest test;
};
std::span<const Stop> stops();

// What a frame's work ended in, if the user should hear of it.
struct Arrival {
  EventId event = 0;             // that stopped the playhead
  const Stop* missed = nullptr;  // it did not come before the end
};

class Player {
 public:
  explicit Player(Timeline timeline) : timeline_(std::move(timeline)) {}

  void play();
  // At the listed speed that is nearest, until exactly then.
  void play_to(Duration time, double speed);
  void pause();
  // Gives up a seek as well, where it has got to.
  void stop();
  void toggle() { is_playing() ? pause() : play(); }
  void set_speed(std::size_t index) { speed_ = std::min(index, kSpeeds.size() - 1); }

  // These two keep playing, if it was; the others pause.
  void seek(Duration time);
  void switch_to(std::size_t branch, Duration time);
  void step_forward(EventTest test);
  void step_back(EventTest test);
  void run_until(const Stop& stop);
  // Carries the branches, the playhead and the speed over to a changed scenario.
  void retrace(const Run& origin);
  // While paused, time then passes only until the shell has answered.
  void type(std::string text);

  // Pauses at the scenario's end and at a failed check, and before passing on whatever the run throws.
  Arrival advance(double real_seconds, Deadline deadline);

  const Timeline& timeline() const { return timeline_; }
  const Run& run() const { return timeline_.run(); }
  bool is_playing() const { return motion_ != Motion::paused || awaited_ != nullptr; }
  // How much of a seek is done.
  float share_sought() const;
  bool is_seeking() const { return seeking_; }
  // What has been typed, and not yet been handed to the timeline.
  const std::vector<std::string>& typed() const { return typed_; }
  // Whether a failed check pauses it.
  void heed_checks(bool heeds) { heeds_checks_ = heeds; }
  bool is_moving() const { return is_playing() || seeking_ || !typed_.empty(); }
  // The simulation cannot keep up with the speed.
  bool is_lagging() const { return motion_ == Motion::playing && !seeking_ && timeline_.goal().has_value(); }
  std::size_t speed_index() const { return speed_; }
  double speed() const { return kSpeeds[speed_]; }
  // During a seek, where it is going.
  Duration playhead() const;
  // The end of the scrubber: the scenario's duration, or more once a branch has been played past it.
  Duration horizon() const;

 private:
  enum class Motion : std::uint8_t { paused, playing, until_answered };

  void hunt(EventTest test);
  void set_next_goal(double real_seconds);
  Arrival arrive();
  Duration next_end() const;

  Timeline timeline_;
  Motion motion_ = Motion::paused;
  std::size_t speed_ = static_cast<std::size_t>(std::ranges::find(kSpeeds, 1.0) - kSpeeds.begin());
  bool seeking_ = true;   // the goal is the user's, and must be reached before playing on
  bool hunting_ = false;  // and its time is only a limit
  bool heeds_checks_ = true;
  const Stop* awaited_ = nullptr;
  std::vector<std::string> typed_;
  Duration typed_at_;
  Duration sought_from_;
  std::optional<Duration> pause_at_;
};

}  // namespace regionlab::gui
