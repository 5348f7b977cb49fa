// Reads a query's `options`.
#pragma once

#include "engine/model/scan.h"
#include "lab/scenario/document.h"

namespace regionlab {

// As YAML, {cache_blocks: false}, or as the shell spells it, {CACHE_BLOCKS => false}.
Scan read_scan_options(const Node& options);

}  // namespace regionlab
