// A run's history. The world writes to it and never reads it, so looking changes nothing. A copy shares the past with
// its original and costs next to nothing, which is what makes a branch.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/append_log.h"
#include "base/text.h"
#include "engine/protocol/event.h"
#include "lab/journal/metrics.h"

namespace regionlab {

class Context;

struct ShellLine {
  enum class Kind : std::uint8_t { input, output, error };

  Time time;
  NodeId session;
  Kind kind = Kind::output;
  Text text;  // without a final newline; it may hold several lines
};

class Journal final : public EventSink {
 public:
  void append(Event event) override;
  void append(ShellLine line) { shell_lines_.push_back(std::move(line)); }
  // For a front end that has shown them, and never looks back.
  void forget_shell_lines() { shell_lines_ = {}; }

  const AppendLog<Event>& events() const { return events_; }
  const AppendLog<ShellLine>& shell_lines() const { return shell_lines_; }
  const Metrics& metrics() const { return metrics_; }
  Metrics& metrics() { return metrics_; }

  const Event& event(EventId id) const { return events_[id - 1]; }
  std::vector<const Event*> events_of_kind(std::string_view kind) const;
  // What led to an event, nearest cause first.
  std::vector<const Event*> causes_of(const Event& event) const;

 private:
  AppendLog<Event> events_;
  AppendLog<ShellLine> shell_lines_;
  Metrics metrics_;
  Cow<std::map<NodeId, std::string>> workload_names_;
};

// For the lab's own processes, which write more than events.
Journal& journal_of(Context& context);

}  // namespace regionlab
