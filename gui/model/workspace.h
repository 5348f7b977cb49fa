// All that the panels share: one open scenario, one playhead and one selection.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "gui/model/chronicle.h"
#include "gui/model/cluster_model.h"
#include "gui/model/player.h"
#include "lab/scenario/recording.h"

namespace regionlab::gui {

using Selection = std::variant<std::monostate, NodeId, RegionId, EventId>;

// What to open.
struct Choice {
  std::string source;  // a shipped scenario's name, or the path of a scenario or a recording
  std::string variant;
  std::optional<std::uint64_t> seed;  // nothing: the scenario's own
};

class Workspace {
 public:
  // Throws InputError.
  explicit Workspace(const Choice& choice);
  ~Workspace();

  // Its setup may take long, so it runs on a thread of its own, and the present run stays until it is ready.
  void open(const Choice& choice);
  bool is_opening() const { return opening_ != nullptr; }
  const Choice& choice() const { return choice_; }
  // Changes whenever the history on show is replaced by another, rather than extended.
  std::uint64_t history() const { return history_; }
  // Whether anything was typed or clicked that opening something else would discard.
  bool has_inputs() const;

  // Once a frame.
  void update(double real_seconds, Deadline deadline);
  // At normal speed a replay would be over in a blink, so its start is played slowly.
  bool is_in_slow_motion() const;
  // Reads "26.4s" or the name of a mark. Throws InputError if it is neither, or if the mark never comes.
  Duration time_of(const std::string& time_or_mark) const;
  // Selects an event of the current branch, and pauses there.
  void show_event(EventId event);

  Player& player() { return player_; }
  const Player& player() const { return player_; }
  const Run& run() const { return player_.run(); }
  // The current branch as far as it has been played, which may be beyond the playhead.
  const Run& furthest() const { return player_.timeline().furthest(player_.timeline().current_branch()); }
  const Chronicle& chronicle(std::size_t branch) const { return chronicles_[branch]; }
  const Chronicle& chronicle() const { return chronicle(player_.timeline().current_branch()); }
  // At the playhead.
  const ClusterModel& cluster() const { return cluster_; }
  // While the playhead rests at the scenario's end.
  const std::optional<Verdict>& verdict() const { return verdict_; }

  Selection selection;
  std::optional<Status> notice;  // shown until it is dismissed

 private:
  struct Loaded {
    Choice choice;
    Timeline timeline;
    std::optional<Recording> recording;
  };
  struct Opening;

  static Loaded load(const Choice& choice);
  explicit Workspace(Loaded loaded);

  void take_opened();
  void advance(double real_seconds, Deadline deadline);
  void compare_with_recording();
  void refresh();

  Choice choice_;
  Player player_;
  std::optional<Recording> recording_;  // that the first branch replays
  std::unique_ptr<Opening> opening_;
  std::uint64_t history_ = 1;
  std::vector<Chronicle> chronicles_;  // by branch

  // Made for this history and moment.
  std::uint64_t shown_history_ = 0;
  std::size_t shown_branch_ = 0;
  Moment shown_moment_;
  ClusterModel cluster_;
  std::optional<Verdict> verdict_;
};

}  // namespace regionlab::gui
