// `add_workload`: the options of a scenario's workload, as a Ruby hash.
#pragma once

#include "lab/shell/command.h"

namespace regionlab::shell {

Value add_workload(Command& command);

}  // namespace regionlab::shell
