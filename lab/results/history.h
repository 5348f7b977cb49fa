// What a recording says happened, in the words of the release that wrote it. It needs no replay and no scenario that
// still loads, so it opens whole however the engine has changed. Times count from time zero; those of setup are
// negative.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/text.h"
#include "base/units.h"

namespace regionlab {

struct History {
  struct Event {
    std::int64_t id = 0, cause = 0;  // 0: no cause
    Duration time;
    std::string node, kind;  // the catalog may no longer have this kind
    Text words;
    std::vector<std::pair<std::string, std::string>> fields;
  };
  struct ShellLine {
    Duration time;
    std::string session;
    std::string kind;  // "input", "output" or "error"
    Text words;
  };
  // Of all workloads together.
  struct Frame {
    Duration start, end;
    std::int64_t operations = 0, failed = 0;
    Duration p50, p99, worst;  // zero without operations
  };
  struct Outcome {
    bool is_check = false;  // or else an expectation
    std::string name;
    std::string status;  // "passed", "failed", "expected" (a failure that was asked for) or "untested"
    Text detail;
  };
  struct Finding {
    std::string kind;
    Duration from, to;
    Text title, evidence, cure;
  };

  int format = 0;
  std::string program_version, origin, variant, scenario_text, digest;
  std::uint64_t seed = 0;
  Duration end;
  std::vector<Event> events;
  std::vector<ShellLine> shell_lines;

  // Format 1 has none of these.
  std::optional<bool> passed;
  std::vector<std::pair<std::string, Duration>> marks;
  std::vector<Frame> frames;
  std::vector<std::pair<std::string, double>> metrics;
  std::vector<Outcome> outcomes;
  std::vector<Finding> findings;
};

// Throws InputError.
History read_history(const std::string& path);

}  // namespace regionlab
