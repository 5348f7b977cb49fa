// The hard situations that a fuzzer should get into. Counting them shows whether passing seeds mean anything.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "base/text.h"
#include "base/units.h"

namespace regionlab {
class Journal;
}

namespace regionlab::fuzz {

struct Situation {
  std::string_view name;
  Phrase meaning;
};

std::span<const Situation> situations();

// How often each of situations() arose from that time on.
std::vector<std::int64_t> count_situations(const Journal& journal, Time from);

}  // namespace regionlab::fuzz
