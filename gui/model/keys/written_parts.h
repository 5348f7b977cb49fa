// A key pattern as it was written, cut at its braces.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lab/workload/workload_spec.h"

namespace regionlab::gui {

struct WrittenPart {
  std::size_t offset = 0, length = 0;  // in the pattern, braces included
  std::string source;                  // between them
  const Expression* compiled = nullptr;
  bool is_time = false;  // it follows the clock
};

// Those in braces. None if the pattern is too odd to match up with its compiled form.
std::vector<WrittenPart> written_parts(const WorkloadSpec& workload, const PutSpec& put);
// The part that says whose row it is, such as a user: the first plain field that is not a time.
const WrittenPart* identity_among(const std::vector<WrittenPart>& parts);

}  // namespace regionlab::gui
