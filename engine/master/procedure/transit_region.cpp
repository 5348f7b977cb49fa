// TransitRegionStateProcedure: the only way that a region opens or closes. A move is a close and then an open.
//
// Once a server has been told to open or close a region, only its answer or its death settles the matter. After a death
// the region opens nowhere until that server's logs are split. It then opens even if it was meant to close, because
// only an open replays the recovered edits; so a closed region always has all of its data in store files.
#include "engine/master/procedure/env.h"

namespace regionlab::master {
namespace {

using Transit = TransitRegionStateProcedure;
using Type = Transit::Type;

MetaEntry entry_of(const Transit& transit, const Env& env) { return *env.master.regions.find(transit.region.id); }

void set_state(const Transit& transit, Env& env, RegionState state, const ServerName& target = {}) {
  MetaEntry entry = entry_of(transit, env);
  entry.state = state;
  entry.target = target;
  env.put_region(entry);
}

// It may have waited for another transition, which left it nothing to do.
Flow prepare(Transit& transit, Env& env) {
  const RegionNode* node = env.master.regions.find(transit.region.id);
  if (node == nullptr || node->is_retired()) return finish();
  const ServerName location = node->location();
  if (transit.type == Type::assign) return location ? finish() : go_to("GET_ASSIGN_CANDIDATE");
  if (transit.type == Type::recover) return location == transit.from ? go_to("GET_ASSIGN_CANDIDATE") : finish();
  if (!location) return finish();
  transit.from = transit.server = location;
  if (transit.type == Type::reopen) transit.preferred = location.node;
  if (transit.type == Type::move && !transit.preferred) {
    transit.preferred = env.master.servers.pick_at_random(env.context.random(), location).node;
  }
  return next_step();
}

Flow close(Transit& transit, Env& env) {
  set_state(transit, env, RegionState::closing, transit.server);
  return next_step();
}

Flow outlive_server(Transit& transit, Env& env) {
  if (has_unsplit_logs(env.files(), transit.server, transit.region.is_meta())) return env.wait_for(Signal::logs_split);
  env.context.record("transition_interrupted", {{"region", transit.region}, {"server", transit.server.node}});
  set_state(transit, env, RegionState::abnormally_closed);
  return go_to("GET_ASSIGN_CANDIDATE");
}

Flow confirm_closed(Transit& transit, Env& env) {
  if (!env.master.servers.is_alive(transit.server)) return outlive_server(transit, env);
  if (env.context.answer<Done>() == nullptr) {
    const NodeId destination = transit.type == Type::move ? transit.preferred : NodeId{};
    return env.dispatch(transit.server,
                        CloseRegion{transit.server, env.master.next_order(), transit.region.id, destination});
  }
  set_state(transit, env, RegionState::closed);
  return transit.type == Type::unassign ? finish() : next_step();
}

Flow get_assign_candidate(Transit& transit, Env& env) {
  const ServerManager& servers = env.master.servers;
  if (env.is_first_attempt()) {
    const Duration gathering = env.context.settings().master.assignment_batch_wait;
    return env.sleep(env.master.assignments.join(env.context.now(), gathering));
  }
  if (servers.online().empty()) {
    env.context.record("no_server_online", {{"region", transit.region}});
    return env.wait_for(Signal::server_online);
  }
  const ServerName preferred = servers.online_at(transit.preferred);
  transit.server = preferred ? preferred : servers.pick_at_random(env.context.random(), transit.server);
  env.context.record("region_assigned", {{"region", transit.region},
                                         {"server", transit.server.node},
                                         {"reason", Reason{preferred ? "as_planned" : "at_random"}}});
  return next_step();
}

Flow open(Transit& transit, Env& env) {
  set_state(transit, env, RegionState::opening, transit.server);
  return next_step();
}

Flow take_opening(Transit& transit, Env& env, const RegionOpened& opened) {
  MetaEntry entry = entry_of(transit, env);
  entry.state = RegionState::open;
  entry.server = transit.server;
  entry.target = {};
  entry.open_sequence = opened.open_sequence;
  env.put_region(entry);
  if (transit.region.is_meta()) env.master.publish_meta_location(env.context);
  if (transit.type == Type::move) {
    env.context.record("region_moved", {{"region", transit.region},
                                        {"from", transit.from.node},
                                        {"server", transit.server.node},
                                        {"took", env.age()}});
  }
  return transit.type == Type::unassign ? go_to("CLOSE") : finish();
}

Flow confirm_opened(Transit& transit, Env& env) {
  if (!env.master.servers.is_alive(transit.server)) return outlive_server(transit, env);
  if (const auto* opened = env.context.answer<RegionOpened>()) return take_opening(transit, env, *opened);
  if (env.is_refused()) {
    set_state(transit, env, RegionState::failed_open);
    transit.preferred = {};
    ++transit.failed_opens;
    return next_step();
  }
  const TableDescriptor& table = env.master.regions.find_table(transit.region.table)->descriptor;
  return env.dispatch(transit.server, OpenRegion{transit.server, env.master.next_order(), transit.region, table});
}

// As in HBase it never gives up, and the pause doubles from a second.
Flow back_off(Transit& transit, Env& env) {
  constexpr std::int64_t kMostRetryDoublings = 6;
  if (!env.is_first_attempt()) return go_to("GET_ASSIGN_CANDIDATE");
  const Duration pause = 1_s * (1 << std::min(transit.failed_opens - 1, kMostRetryDoublings));
  env.context.record("assignment_retried",
                     {{"region", transit.region}, {"failures", transit.failed_opens}, {"pause", pause}});
  return env.sleep(pause);
}

// A new master knows only the regions that it finds in meta.
template <Flow (*Run)(Transit&, Env&)>
Flow if_known(Transit& transit, Env& env) {
  return env.master.regions.find(transit.region.id) == nullptr ? finish() : Run(transit, env);
}

constexpr Step<Transit> kSteps[] = {
    {"PREPARE", prepare},
    {"CLOSE", if_known<close>},
    {"CONFIRM_CLOSED", if_known<confirm_closed>},
    {"GET_ASSIGN_CANDIDATE", get_assign_candidate},
    {"OPEN", if_known<open>},
    {"CONFIRM_OPENED", if_known<confirm_opened>},
    {"BACK_OFF", back_off},
};

}  // namespace

const Kind<Transit> Transit::kKind{
    "TransitRegionStateProcedure", kSteps, region_as_subject,
    [](const Transit& transit) { return std::vector{Lock::on_transition(transit.region.id)}; },
    [](const Transit& transit) { return transit.region.is_meta(); }};

}  // namespace regionlab::master
