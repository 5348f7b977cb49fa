// Interview questions as one printable page, in one language, with the numbers of their runs.
#pragma once

#include <span>
#include <string>

#include "lab/lesson/rehearsal.h"

namespace regionlab::cli {

std::string handout(std::span<const lesson::Rehearsal> questions, Language language);

}  // namespace regionlab::cli
