// All that the panels share: one open scenario, one playhead and one selection.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "gui/model/chronicle/chronicle.h"
#include "gui/model/cluster/cluster_model.h"
#include "gui/model/player.h"
#include "gui/model/selection.h"
#include "lab/diagnosis/diagnosis.h"

namespace regionlab::gui {

class Leftovers;
struct Opened;

// What to open.
struct Choice {
  std::string source;  // a shipped scenario's name, or the path of a scenario or a recording
  std::string variant;
  std::optional<std::uint64_t> seed;   // nothing: the scenario's own
  std::vector<std::string> overrides;  // "PATH=VALUE"
  std::vector<std::string> disabled;   // safeguards
  std::optional<ScenarioSource> text;  // stands for `source`; the fields above add to it
  std::optional<Duration> at;          // where the playhead starts
  bool plays = true;
  bool afresh = false;  // a recording is run again, whether or not that repeats what it holds
  Text label;           // names it beside another run; empty: its variant does
};

// Work that takes longer than a frame.
struct Progress {
  Phrase doing;
  std::optional<float> share;
  bool holds_up_frames = false;  // so it must be told of before it begins
};

class Workspace {
 public:
  // Throws InputError.
  explicit Workspace(const Choice& choice);
  // Shows a run that is ready.
  explicit Workspace(Timeline timeline);
  ~Workspace();
  // Another on the same history, with a playhead of its own.
  std::unique_ptr<Workspace> twin() const;

  // Its setup may take long, so it runs on a thread of its own, and the present run stays until it is ready. A mistake
  // becomes the notice. It does not ask about unsaved work: see `wish`.
  void open(const Choice& choice);
  // At once, paused, and on its way to its goal. The speed and the selection stay.
  void show(Timeline timeline);
  // Opens the scenario again with "PATH=VALUE" changed. The playhead, the selection and what was typed all stay.
  void edit(const std::string& assignment);
  // The same for a file that has changed on disk.
  void reload();
  bool is_opening() const;
  const Choice& choice() const { return choice_; }
  // Changes whenever the history on show is replaced by another, rather than extended.
  std::uint64_t history() const { return history_; }
  // Whether anything was typed, clicked or edited that opening something else would discard.
  bool has_unsaved_work() const;
  void mark_saved();
  // Writes the current branch as a scenario, and returns what to tell the user. Throws InputError.
  Text save(const std::string& path);
  std::size_t times_saved() const;

  // Once a frame. Without a deadline it finishes all that is under way.
  void update(double real_seconds, Deadline deadline);
  // Whether update() has more to do.
  bool is_busy() const;
  std::optional<Progress> progress() const;
  void cancel();
  // At normal speed a replay would be over in a blink, so its start is played slowly.
  bool is_in_slow_motion() const;
  // Reads "26.4s" or the name of a mark. Throws InputError if it is neither, or if the mark never comes.
  Duration time_of(const std::string& time_or_mark) const;
  // As the player's, but the rest of this frame already sees the other branch whole.
  void switch_to(std::size_t branch, Duration time);
  // Selects an event of the current branch, and pauses there.
  void show_event(EventId event);
  // Goes to the view, the time and the object that are its evidence.
  void show_finding(const diagnosis::Finding& shown);

  Player& player() { return player_; }
  const Player& player() const { return player_; }
  const Run& run() const { return player_.run(); }
  // The current branch as far as it has been played, which may be beyond the playhead.
  const Run& furthest() const { return player_.timeline().furthest(player_.timeline().current_branch()); }
  // Of furthest().
  const Chronicle& chronicle() const { return chronicle_; }
  // Those since its fork, and failed checks.
  const std::vector<EventId>& faults_of(std::size_t branch) const { return branch_faults_[branch].events; }
  // At the playhead. That of a large cluster may be some frames late.
  const ClusterModel& cluster() const;
  // The moment that it shows. Whatever else goes through all regions need not be renewed sooner.
  Moment cluster_moment() const;
  // Of furthest(), renewed now and then.
  const std::vector<diagnosis::Finding>& findings() const;
  // While the playhead rests at the scenario's end, once it has been worked out.
  const std::optional<Verdict>& verdict() const;
  // Whether an operator could not know of this event: in a drill, faults and failed checks.
  bool withholds(const Event& event) const;
  Leftovers& leftovers() { return *leftovers_; }

  Selection selection;
  std::optional<Status> notice;               // shown until it is dismissed
  std::string view = "cluster";               // the one on show, by its name for --view
  std::string highlight;                      // a control for the frame to point at, by its name for Ui::find()
  std::optional<diagnosis::Finding> finding;  // that show_finding() went to, for a view to outline
  std::optional<Choice> wish;                 // the frame opens it, after asking about unsaved work
  std::optional<Choice> wish_beside;          // the frame opens it as the second run, at the same playhead
  // Its path, and why it did not open. The frame shows its stored history instead.
  std::optional<std::pair<std::string, Text>> outdated_recording;
  bool operator_only = false;  // a drill: faults, the truth and the checks are withheld
  // Side by side, each run has a Workspace and Views of its own, with one playhead. This is the other one, so that a
  // view can give both the same axes.
  const Workspace* beside = nullptr;

 private:
  struct Background;
  struct BranchFaults {
    std::size_t seen = 0;
    std::vector<EventId> events;
  };

  Workspace(Opened opened, std::shared_ptr<Leftovers> leftovers);

  void start_opening(const Choice& choice, bool keeps_work);
  void take_opened();
  void take(Opened opened);
  void advance(double real_seconds, Deadline deadline);
  void leave_history();
  void follow_branches();
  void refresh(Deadline deadline = {});

  Choice choice_;
  Player player_;
  std::shared_ptr<Leftovers> leftovers_;  // with its twins, so that closing one waits for nothing
  std::unique_ptr<Background> background_;
  std::uint64_t history_ = 1;
  std::size_t followed_branch_ = 0;  // by the chronicle
  Chronicle chronicle_;
  std::vector<BranchFaults> branch_faults_;
};

}  // namespace regionlab::gui
