// One request's way: its lookups, each attempt, and what the server did for it meanwhile.
#pragma once

#include <span>

#include "gui/model/messages/diagram.h"

namespace regionlab::gui {

// `attempts` are places in `log`, and `identity` is the request's.
Diagram draw_request(std::span<const Exchange> log, std::span<const std::size_t> attempts, const void* identity,
                     const Run& run, const Workspace& workspace);

}  // namespace regionlab::gui
