// The ways to tell how a run went. Each returns whole lines.
#pragma once

#include <string>

#include "cli/terminal.h"
#include "lab/scenario/run.h"

namespace regionlab::cli {

struct Style {
  Language language;
  Palette palette;

  std::string operator()(Ink ink, const Text& words) const { return palette(ink, words.in(language)); }
};

// What happened, the checks and expectations, and the main metrics.
std::string full_report(const Run& run, const Verdict& verdict, const Style& style);
// One line, and whatever failed.
std::string brief_report(const Run& run, const Verdict& verdict, const Style& style);
std::string json_report(const Run& run, const Verdict& verdict, Language language);

}  // namespace regionlab::cli
