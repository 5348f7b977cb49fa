// Judges variants of one scenario that refer to `base.`, and runs the base only once for each seed. It keeps what their
// terms came to, and no run. Any number of threads may share it.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "lab/scenario/ending.h"

namespace regionlab {

inline bool is_base(const Scenario& scenario) { return scenario.source.variant.empty() && !scenario.source.answer; }

class BaseRuns {
 public:
  // They differ only in their variants and answers. The base may be among them.
  explicit BaseRuns(std::span<const std::shared_ptr<const Scenario>> scenarios);

  // Runs one of them to its end.
  Ending finish(const std::shared_ptr<const Scenario>& scenario, std::uint64_t seed, const Watchdog& watchdog = {});
  // Waits for the base if another thread is at it, and runs it if none has.
  Verdict verdict_of(const Ending& ending);

 private:
  struct Slot {
    std::mutex filling;
    std::optional<BaseReadings> readings;
  };

  Slot& slot_of(std::uint64_t seed);
  Ending fill(Slot& slot, const std::shared_ptr<const Scenario>& base, std::uint64_t seed) const;

  std::vector<Term> terms_;
  std::mutex finding_slot_;
  std::map<std::uint64_t, Slot> slots_;  // by seed
};

}  // namespace regionlab
