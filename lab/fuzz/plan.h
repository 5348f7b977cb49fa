// What the fuzzer runs and shrinks: a scenario as data. It becomes an ordinary scenario file.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/protocol/safeguard.h"
#include "lab/scenario/write_document.h"

namespace regionlab::fuzz {

inline constexpr std::string_view kFailureMark = "failure";

// As in a timeline entry.
struct Trigger {
  Duration delay;
  std::string event;  // empty: time zero
  std::map<std::string, std::string> where;
  std::int64_t nth = 1;
};

// A fault, or something that an administrator does.
struct Incident {
  Trigger trigger;
  bool is_fault = false;
  std::string command;  // here and in `undo`, NODE stands for the victim
  std::string undo;
  std::string victim;  // in Ruby, such as 'rs2' or active_master
  Duration lasts;      // until the undoing
  bool may_fail = true;

  std::string script() const;
};

struct Plan {
  std::uint64_t seed = 0;
  Duration duration;
  std::vector<Safeguard> disabled;
  Node stage;  // the other keys of the scenario, such as `cluster`, `setup` and a `timeline` of its own
  std::vector<Incident> incidents;
  std::optional<Duration> failure_time;

  std::int64_t faults() const;
  Node document() const;
};

}  // namespace regionlab::fuzz
