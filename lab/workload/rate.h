// A workload's rate, as a scenario or the shell's `set` writes it.
#pragma once

#include <string_view>

namespace regionlab {

// Operations a second, from "2000/s", "30/min" or "5/100ms"; a bare number counts per second. Throws InputError.
double parse_rate(std::string_view written);

}  // namespace regionlab
