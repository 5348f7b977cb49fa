#include "gui/frame/offers.h"

#include "gui/model/panels/actions.h"
#include "gui/model/panels/event_list.h"
#include "gui/model/panels/scrubber_model.h"
#include "lab/results/result.h"

namespace regionlab::gui {
namespace {

constexpr std::uint64_t kSeeds = 1ULL << 63;

std::vector<std::string> variants_of(const Scenario& scenario) {
  std::vector<std::string> names{"base"};
  names.append_range(scenario.variants);
  return names;
}

Choice with_variant(const Workspace& workspace, const std::string& variant) {
  Choice choice = workspace.choice();
  choice.variant = variant;
  choice.at.reset();
  choice.plays = true;
  return choice;
}

}  // namespace

std::vector<Offer> action_offers(Workspace& workspace) {
  std::vector<Offer> offers;
  for (const Action& action : actions_for(workspace.selection, workspace.cluster(), workspace.run().world())) {
    // In a drill, that an action cannot be done would give the fault away.
    const Text refusal = workspace.operator_only ? Text{} : action.refusal;
    offers.push_back({{action.label, refusal, action.line, refusal.empty()},
                      [&workspace, line = action.line] { workspace.player().type(line); }});
  }
  return offers;
}

std::vector<Offer> stop_offers(Workspace& workspace) {
  std::vector<Offer> offers;
  for (const Stop& stop : stops()) {
    const bool is_secret = workspace.operator_only && (&stop == &stops().front() || &stop == &stops().back());
    if (!is_secret) offers.push_back({{Text::of(stop.name)}, [&] { workspace.player().run_until(stop); }});
  }
  return offers;
}

std::vector<Offer> variant_offers(Desk& desk) {
  const Scenario& scenario = desk.workspace.run().scenario();
  std::vector<Offer> offers;
  for (const std::string& name : variants_of(scenario)) {
    offers.push_back({{.label = Text::verbatim(name), .selected = name == variant_of(scenario.source)},
                      [&desk, name] { desk.departure = with_variant(desk.workspace, name); }});
  }
  return offers;
}

std::vector<Offer> comparison_offers(Desk& desk) {
  const Timeline& timeline = desk.workspace.player().timeline();
  const Scenario& scenario = timeline.run().scenario();
  std::vector<Offer> offers;
  if (desk.workspace.operator_only) return offers;
  for (std::size_t branch = 0; branch < timeline.branches().size(); ++branch) {
    if (branch == timeline.current_branch()) continue;
    offers.push_back({{.label = text("Branch {}", "分支 {}", branch_name(timeline, branch)),
                       .code = format_clock(timeline.branches()[branch].fork).en + " s"},
                      [&desk, branch] { desk.side_by_side.open_branch(branch); }});
  }
  for (const std::string& name : variants_of(scenario)) {
    if (name == variant_of(scenario.source)) continue;
    offers.push_back({{text("Variant {}", "变体 {}", name)},
                      [&desk, name] { desk.side_by_side.open(with_variant(desk.workspace, name)); }});
  }
  Choice reseeded = desk.workspace.choice();
  reseeded.seed = (timeline.run().world().seed() + 1) % kSeeds;
  offers.push_back({{text("Seed {}", "种子 {}", *reseeded.seed),
                     {"The scenario as it is written, with other luck.", "场景不变，只换一组随机数。"}},
                    [&desk, reseeded] { desk.side_by_side.open(reseeded); }});
  if (desk.side_by_side.second() != nullptr)
    offers.push_back({{{"Show one run only", "只显示一个运行"}}, [&desk] { desk.side_by_side.close(); }});
  return offers;
}

Departure departure_to(const Exhibit& exhibit) {
  return exhibit.is_lesson ? Departure(ToLesson{exhibit.name}) : Choice{.source = exhibit.name};
}

}  // namespace regionlab::gui
