// The tables and nodes that narrow an expectation are known only when setup has run.
#include <algorithm>

#include "base/errors.h"
#include "base/strings.h"
#include "lab/query/query_spec.h"
#include "lab/scenario/record_measures.h"
#include "lab/scenario/run.h"
#include "lab/workload/workload_spec.h"
#include "lab/world/roster.h"

namespace regionlab {
namespace {

void require_known_node(const Term& term, const std::string& place, const Scenario& scenario, const World& world) {
  const auto node = parse_node(term.node);
  if (!node || term.of_base || world.given_names().contains(term.node)) return;
  const Role role = role_of(*node);
  const auto adds_server = [](const TimelineEntry& entry) {
    return entry.command && entry.command->text.contains("add_server");
  };
  const bool grows =
      (role == Role::server || role == Role::datanode) && std::ranges::any_of(scenario.timeline, adds_server);
  if (grows || role == Role::shell || std::ranges::contains(world.nodes(role), *node)) return;
  std::vector<std::string> names;
  for (const NodeId known : world.nodes(role)) names.push_back(name_of(known));
  throw InputError(
      text("{}: there is no node '{}' for '{}'.", "{0}：'{2}' 中的节点 '{1}' 不存在。", place, term.node, term.source) +
      suggest({}, names));
}

}  // namespace

// A table that the timeline may yet create gets the benefit of the doubt.
void Run::require_known_scopes() const {
  std::vector<std::string> names = journal_.metrics().tables();
  const auto is_known = [&](const std::string& table) {
    return std::ranges::contains(journal_.metrics().tables(), table) ||
           std::ranges::any_of(scenario_->workloads, [&](const auto& workload) { return workload->name == table; }) ||
           std::ranges::any_of(scenario_->timeline, [&](const TimelineEntry& entry) {
             return entry.command && (entry.command->text.contains("'" + table + "'") ||
                                      entry.command->text.contains('"' + table + '"'));
           });
  };
  for (const std::string_view operation : operation_names()) names.emplace_back(operation);
  for (const auto& workload : scenario_->workloads) {
    names.push_back(workload->name);
    for (const auto& query : workload->queries) names.push_back(query->name);
  }
  for (const Expectation& expectation : scenario_->expectations) {
    expectation.claim.visit([&](const Term& written) {
      const Term term = with_query_as_scope(written, *scenario_);
      require_known_node(term, expectation.place, *scenario_, world_);
      const bool is_no_query = !term.query.empty() && number_of_query(term.query, *scenario_) == 0;
      const std::string& name = is_no_query ? term.query : term.table;
      if (name.empty() || term.of_base || (!is_no_query && is_known(name))) return;
      Text advice = near_miss(name, names) ? Text{} : Roster::of(world_).near_miss_of(name);
      if (advice.empty() && !std::ranges::contains(names, name)) advice = suggest(name, names);
      throw InputError(text("{}: '{}' is nothing that can narrow '{}'.", "{}：'{}' 不是 '{}' 可用的范围。",
                            expectation.place, name, term.source) +
                       advice);
    });
  }
}

}  // namespace regionlab
