// The moving part of an Action: rewinding, typing its lines one after another, and running until its end. It is done a
// slice at a time, and in the same way for every front end, so that they all arrive at the same moment.
#pragma once

#include <chrono>
#include <deque>
#include <optional>
#include <string>

#include "lab/lesson/inquiry.h"
#include "lab/timeline/timeline.h"

namespace regionlab::lesson {

// What `until` or `rewind` names.
struct Destination {
  std::optional<Duration> time;
  bool is_relative = false;
  std::string mark;
  std::optional<Term> event;

  // Throws InputError.
  Destination(const Written& written, const Scenario& scenario, const Notes& notes);
};

// What the shells have read and printed from that time on. The scenario's own are abridged, or hidden from an operator.
std::vector<ShellLine> lines_to_tell(const Run& run, Duration time, bool is_operator);
// What the shells have printed from that time on, or what was typed, in English.
enum class Heard : std::uint8_t { all_output, console_output, console_input, console_errors };
std::string heard_since(const Run& run, Duration time, Heard what);
// Nothing if the regular expression matches, and otherwise what there was instead.
std::optional<Text> mismatch(const Written& pattern, const Values& values, const std::string& heard);

class Errand {
 public:
  // Both throw InputError. The timeline is then still sound.
  Errand(Action action, const Notes& notes, const Values& values, Timeline& timeline);
  // True once it is done.
  bool work(Timeline& timeline, std::int64_t max_steps);

  Duration began() const { return began_; }

 private:
  bool advance(Timeline& timeline, std::int64_t max_steps);
  void rewind(Timeline& timeline, const Notes& notes);
  void wait_for_shell(Timeline& timeline) const;
  void head_for_destination(Timeline& timeline);
  std::optional<Duration> time_of_destination(const Run& run);

  Action action_;
  std::deque<std::string> statements_;
  std::optional<Destination> destination_;
  Duration began_;
  std::optional<Duration> typed_at_;
  std::size_t events_seen_ = 0;
  std::optional<double> events_before_;  // of the kind that it waits for
  std::chrono::steady_clock::duration worked_{};
};

}  // namespace regionlab::lesson
