// What came of a check or an expectation.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/text.h"
#include "base/units.h"
#include "sim/node_id.h"

namespace regionlab {

struct Outcome {
  enum class Status : std::uint8_t {
    untested,  // there has been nothing to check
    passed,
    failed,
  };
  struct Clue {
    Duration time;  // since time zero
    Text words;
  };

  std::string name;  // of a check, such as "durability"; of an expectation, its own text
  Status status = Status::untested;
  Text detail;
  EventId evidence = 0;        // the `check_failed` event, if there is one
  bool expected = false;       // a failure that the scenario asks for with violates()
  std::vector<Clue> proof;     // of a failed check
  std::optional<Duration> at;  // of a failure, since time zero: the moment at which it can be seen

  bool failed() const { return status == Status::failed; }
};

}  // namespace regionlab
