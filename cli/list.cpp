// `regionlab list`.
#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/report.h"

namespace regionlab::cli {
namespace {

int list_scenarios(Language language) {
  const Style style{language, Palette(stdout)};
  for (const std::string& name : shipped_scenarios()) {
    const auto scenario = load_scenario(name);
    std::string variants;
    for (const std::string& variant : scenario->variants) variants += "  +" + variant;
    fmt::println("{} {}{}", style.palette(Ink::bold, fmt::format("{:<24}", name)), style(Ink::plain, scenario->name),
                 style.palette(Ink::dim, variants));
  }
  return kPassed;
}

}  // namespace

void add_list_command(Command program) {
  program.add_command("list", {"List the shipped scenarios", "列出内置场景"}).on_run([=] {
    return list_scenarios(program.language());
  });
}

}  // namespace regionlab::cli
