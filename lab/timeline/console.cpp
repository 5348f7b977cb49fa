#include "lab/timeline/console.h"

#include "lab/shell/session.h"

namespace regionlab {

bool is_console_busy(const Run& run) { return run.world().process<shell::Session>(run.console()).busy(); }

}  // namespace regionlab
