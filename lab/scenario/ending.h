// A run as if it ended now, with everything audited. That takes time in proportion to the data. The work is done on
// copies, so the run itself could go on as if nobody had asked.
#pragma once

#include <vector>

#include "lab/scenario/run.h"

namespace regionlab {

class Ending {
 public:
  explicit Ending(const Run& run);

  const Run& run() const { return run_; }
  Observed observed() const { return {ended_, settled_.checks_}; }
  Verdict verdict(const BaseReadings& base) const;

 private:
  static Run with_buffers_sent(const Run& run);

  Run run_;
  Run drained_;  // once its workloads have sent what they had gathered
  Run ended_;    // with its last frame closed
  Run settled_;  // it went on until everything could be audited
  std::vector<Text> notes_;
};

}  // namespace regionlab
