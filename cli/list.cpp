// `regionlab list`.
#include <fmt/format.h>

#include <utility>

#include "cli/commands.h"
#include "cli/report.h"
#include "lab/shipped/library.h"

namespace regionlab::cli {
namespace {

int list_scenarios(Language language) {
  const Style style{language, Palette(stdout)};
  for (const Shelf& shelf : library_shelves()) {
    // Scripts take the first word of each line, so a topic gets a column and not a line of its own.
    std::string_view topic = shelf.topic.label.in(language);
    for (const auto& scenario : shelf.scenarios) {
      std::string variants;
      for (const std::string& variant : scenario->variants) variants += (variants.empty() ? "  +" : " +") + variant;
      fmt::println("{} {} {}{}", style.palette(Ink::bold, fmt::format("{:<23}", scenario->source.origin)),
                   style.palette(Ink::yellow, fmt::format("{:<12}", std::exchange(topic, ""))),
                   style(Ink::plain, scenario->name), style.palette(Ink::dim, variants));
    }
  }
  return kPassed;
}

}  // namespace

void add_list_command(Command program) {
  const Command command = program.add_command("list", {"List the shipped scenarios", "列出内置场景"});
  command.add_example("regionlab list", {"Names, topics and +variants", "名称、主题和 +变体"});
  command.add_example("regionlab list | grep -i crash", {"Those about crashes", "与崩溃有关的场景"});
  command.on_run([=] { return list_scenarios(program.language()); });
}

}  // namespace regionlab::cli
