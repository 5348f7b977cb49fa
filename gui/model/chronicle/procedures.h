// The master's procedures, as the journal tells of them: who spawned whom, and when each began and ended.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "lab/journal/journal.h"

namespace regionlab::gui {

struct Procedure {
  std::int64_t id = 0;
  std::string name;     // "ServerCrashProcedure"
  std::string subject;  // its server, region or table
  std::int64_t root = 0;
  std::size_t depth = 0;  // 0: nothing spawned it
  EventId submitted = 0, finished = 0;
  std::vector<EventId> steps;
  std::vector<EventId> spawnings;  // the `procedure_submitted` of each child

  // As much as any event of a procedure says.
  static Procedure of(const Event& event);
  std::string title() const;
  // "ServerCrash"
  std::string short_name() const { return name.substr(0, name.rfind("Procedure")); }
};

// 0 unless it is an event of a procedure.
std::int64_t procedure_id(const Event& event);
// The procedure whose step led to an event, or 0.
std::int64_t procedure_behind(EventId event, const Journal& journal);

class Procedures {
 public:
  // Every event, in order.
  void take(const Event& event);
  void forget_after(EventId last);

  const Procedure* find(std::int64_t id) const;
  // In order of their beginning.
  const std::vector<std::int64_t>& roots() const { return roots_; }

 private:
  std::map<std::int64_t, Procedure> procedures_;
  std::vector<std::int64_t> roots_;
};

}  // namespace regionlab::gui
