// The arguments that `regionlab` and `regionlab-gui` both take, and the names that Tab offers for them.
#pragma once

#include <string>
#include <vector>

#include "base/command_line.h"

namespace regionlab {

void add_set(Command command, std::vector<std::string>& overrides);
void add_disable(Command command, std::vector<std::string>& names);

// Each is a WordSource. These are what is shipped:
std::vector<OfferedWord> offer_scenarios(const std::string& subject);
std::vector<OfferedWord> offer_challenges(const std::string& subject);
std::vector<OfferedWord> offer_lessons(const std::string& subject);
// and these belong to the scenario that has been typed:
std::vector<OfferedWord> offer_variants(const std::string& scenario);
std::vector<OfferedWord> offer_marks(const std::string& scenario);

}  // namespace regionlab
