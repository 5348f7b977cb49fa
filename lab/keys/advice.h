// A study in plain words: what is wrong with each pattern, the usual cure, and which one to take.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lab/keys/study.h"

namespace regionlab::keys {

struct Remark {
  std::string_view kind;  // a name that scripts can rely on, such as "moving_hot_spot"
  Text evidence;
  Text cure;
};

// None, for a sound design. Its reads speak for themselves.
std::vector<Remark> remarks_on(const Design& design, const Study& study);

// One that keeps its records comes before one that spreads them, and that before one that is cheap to read.
const Design& best_design(const Study& study);
// A line for each design, and then the choice.
Text summary_of(const Design& design, const Study& study);
Text verdict_of(const Study& study);

// The sample, the cluster and what was assumed about them, a sentence each.
std::vector<Text> premises_of(const Study& study);

std::string_view name_of(Rating rating);
Phrase wording_of(Rating rating);

}  // namespace regionlab::keys
