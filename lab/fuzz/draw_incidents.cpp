// Draws a timeline. Faults at random moments seldom land in a window of a millisecond, so most are aimed: at an event,
// or at a step of a procedure that an administrator's command has been drawn to start.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/master/procedure/procedures.h"
#include "lab/fuzz/draw.h"

namespace regionlab::fuzz {
namespace {

using namespace master;

// Things that a server is in the middle of, whether or not anything has gone wrong.
constexpr std::array kRoutineEvents{"flush_started",       "flush_written",  "flush_finished", "compaction_started",
                                    "compaction_finished", "wal_rolled",     "wal_archived",   "region_opening",
                                    "region_closing",      "split_requested"};
constexpr std::array kRecoveryEvents{"wal_split_started",  "lease_recovered",     "wal_split_finished",
                                     "wal_replay_started", "wal_replay_finished", "region_opening",
                                     "region_opened"};
constexpr std::array kTakeoverEvents{"master_elected", "master_store_loaded", "servers_awaited", "meta_loaded"};

struct Errand {
  std::string command;
  Trigger step;  // of a procedure that it starts; no event if it starts none
};

class IncidentDrawer {
 public:
  IncidentDrawer(std::uint64_t seed, const Landscape& landscape)
      : random_(seed, "fuzzed incidents"), land_(landscape) {}

  std::vector<Incident> draw() {
    for (std::int64_t left = random_.between(0, 2); left > 0; --left) add_errand();
    for (const std::int64_t wanted = random_.between(3, 6); faults_ < wanted;) add_faults();
    std::ranges::stable_sort(incidents_, {}, [](const Incident& incident) {
      return incident.trigger.event.empty() ? incident.trigger.delay : Duration::forever();
    });
    return std::move(incidents_);
  }

 private:
  void add_faults() {
    const std::uint64_t kind = random_.below(21);
    if (kind < 6) {
      const Trigger step = add_errand();
      if (!step.event.empty()) add(step, random_.chance(0.6) ? lose("active_master") : strike(server()));
    } else if (kind < 9) {
      Trigger routine = soon_after(random_.pick(kRoutineEvents));
      routine.nth = random_.between(1, 4);
      add(routine, strike("event_node"));
    } else if (kind < 12) {
      add_at_random(lose(server()));
      const bool at_master = random_.chance(0.4);
      const Trigger recovering =
          at_master ? step_of<ServerCrashProcedure>() : soon_after(random_.pick(kRecoveryEvents));
      add(recovering, strike("event_node"));
    } else if (kind < 13) {
      add_at_random(lose("active_master"));
      const Trigger takeover = soon_after(random_.pick(kTakeoverEvents));
      add(takeover, strike(random_.chance(0.5) ? "event_node" : server()));
    } else if (kind < 15) {
      lose_answers();
    } else if (kind < 18) {
      add_at_random(strike(server()));
    } else {
      add_at_random(other_fault());
    }
  }

  // The client retries what has been done already. If the region moves, it does so at a server that never heard of it.
  void lose_answers() {
    if (land_.tables.empty()) return;
    const std::string table = fmt::format("'{}'", random_.pick(land_.tables));
    const Trigger start{moment()};
    add(start,
        {.command = "partition_one_way NODE, " + client(), .undo = "heal", .victim = "server_of(" + table + ", '0')"});
    if (random_.chance(0.6)) return;
    incidents_.push_back({.trigger = {start.delay + 100_ms}, .command = "move " + region_at(table, "'0'")});
  }

  void add_at_random(Incident fault) { add(Trigger{moment()}, std::move(fault)); }

  void add(const Trigger& trigger, Incident fault) {
    fault.trigger = trigger;
    fault.is_fault = true;
    fault.lasts = length();
    if (random_.chance(0.15)) fault.undo.clear();
    incidents_.push_back(std::move(fault));
    ++faults_;
  }

  // When
  Duration moment() { return Duration::from_millis(random_.between(0, land_.duration.millis() * 4 / 5)); }
  Duration length() { return land_.session_timeout * one_of(random_, {1, 4, 8, 12, 16, 24}) / 8; }
  Trigger soon_after(std::string event) { return {1_ms * one_of(random_, {0, 0, 1, 3, 10}), std::move(event)}; }

  template <typename Procedure>
  Trigger step_of() {
    Trigger trigger = soon_after("procedure_step");
    trigger.where = {{"procedure", std::string(Procedure::kKind.name)},
                     {"step", std::string(random_.pick(Procedure::kKind.steps).name)}};
    return trigger;
  }

  // Where
  static std::string named(Role role, std::int64_t number) {
    return "'" + name_of(node_of(role, static_cast<std::size_t>(number))) + "'";
  }
  std::string any(Role role, std::int64_t count) { return named(role, random_.between(1, count)); }
  static std::vector<std::string> all(Role role, std::int64_t count) {
    std::vector<std::string> names;
    for (std::int64_t number = 1; number <= count; ++number) names.push_back(named(role, number));
    return names;
  }
  std::string row() { return fmt::format("'{:03}'", random_.below(kRows)); }

  static std::string region_at(const std::string& table, const std::string& row) {
    return fmt::format("locate_region({}, {}).getRegion.getEncodedName", table, row);
  }

  std::string server() {
    if (land_.tables.empty() || random_.chance(0.4)) return any(Role::server, land_.cluster.servers);
    const std::string table = random_.chance(0.2) ? std::string(kMetaTable) : random_.pick(land_.tables);
    return fmt::format("server_of('{}', {})", table, row());
  }

  std::string client() {
    if (land_.workloads.empty()) return "active_master";
    return fmt::format("'{}'", random_.pick(land_.workloads));
  }

  // Faults

  // The rest of the cluster comes to take it for dead, whether or not it is.
  Incident lose(const std::string& victim) {
    const auto cut_from = [&](const std::vector<std::string>& others) -> Incident {
      return {
          .command = fmt::format("partition [NODE], [{}]", fmt::join(others, ", ")), .undo = "heal", .victim = victim};
    };
    std::vector<std::string> overseers = all(Role::coordinator, land_.cluster.coordinators);
    switch (random_.below(10)) {
      case 0: return {.command = "restart NODE", .victim = victim};
      case 1: return {.command = "power_off NODE", .undo = "restart NODE", .victim = victim};
      case 2: return {.command = "expire_session NODE", .undo = "restart NODE", .victim = victim};
      case 3: return {.command = "pause NODE, '" + seconds_text(land_.session_timeout * 2) + "'", .victim = victim};
      case 4: return {.command = "isolate NODE", .undo = "heal", .victim = victim};
      case 5: return cut_from(overseers);
      case 6:
        if (victim != "active_master") overseers.append_range(all(Role::master, land_.cluster.masters));
        if (!land_.workloads.empty() && random_.chance(0.4)) overseers.push_back(client());
        return cut_from(overseers);
      default: return {.command = "crash NODE", .undo = "restart NODE", .victim = victim};
    }
  }

  Incident hamper(const std::string& victim) {
    const auto until_healed = [&](std::string command) -> Incident {
      return {.command = std::move(command), .undo = "heal", .victim = victim};
    };
    const std::string peer = random_.chance(0.7) ? client() : any(Role::datanode, land_.cluster.servers);
    switch (random_.below(7)) {
      case 0: return {.command = "pause NODE, '" + seconds_text(length() / 2) + "'", .victim = victim};
      case 1: return until_healed("delay NODE, '" + seconds_text(length() / 8) + "'");
      case 2: return until_healed("slow_disk NODE, 200");
      case 3: return until_healed("slow_cpu NODE, 200");
      case 4: return until_healed("partition_one_way NODE, " + peer);
      case 5: return {.command = "drop_message NODE, " + peer, .victim = victim};
      default:
        return {.command = fmt::format("delay_message {}, NODE, '{}'", peer, seconds_text(length())), .victim = victim};
    }
  }

  Incident strike(const std::string& victim) { return random_.chance(0.7) ? lose(victim) : hamper(victim); }

  Incident trap_order() {
    const std::string order = one_of(random_, {"OpenRegion", "CloseRegion", "SplitWal"});
    const std::string delay = seconds_text(length() * 2);
    return {.command = random_.chance(0.5) ? fmt::format("drop_message active_master, NODE, '{}'", order)
                                           : fmt::format("delay_message active_master, NODE, '{}', '{}'", delay, order),
            .victim = server()};
  }

  Incident split_network() {
    const ClusterShape& shape = land_.cluster;
    std::vector<std::string> nodes = all(Role::server, shape.servers);
    nodes.append_range(all(Role::datanode, shape.servers));
    nodes.append_range(all(Role::master, shape.masters));
    nodes.append_range(all(Role::coordinator, shape.coordinators));
    random_.shuffle(nodes);
    const auto middle = nodes.begin() + random_.between(1, std::ssize(nodes) / 2);
    return {.command = fmt::format("partition [{}], [{}]", fmt::join(nodes.begin(), middle, ", "),
                                   fmt::join(middle, nodes.end(), ", ")),
            .undo = "heal"};
  }

  static Incident outage(const std::string& verb, Role role, std::int64_t count) {
    const std::vector<std::string> nodes = all(role, count);
    return {.command = fmt::format("{} {}", verb, fmt::join(nodes, "; " + verb + ' ')),
            .undo = fmt::format("restart {}", fmt::join(nodes, "; restart "))};
  }

  Incident other_fault() {
    const ClusterShape& shape = land_.cluster;
    const auto crash = [](std::string victim) -> Incident {
      return {.command = "crash NODE", .undo = "restart NODE", .victim = std::move(victim)};
    };
    switch (random_.below(10)) {
      case 0: return crash(any(Role::coordinator, shape.coordinators));
      case 1: return outage("crash", Role::coordinator, shape.coordinators);
      case 2: return crash(any(Role::datanode, shape.servers));
      case 3: return hamper(any(Role::datanode, shape.servers));
      case 4: return crash(client());
      case 5: return outage("power_off", Role::server, shape.servers);
      case 6: return split_network();
      case 7: return trap_order();
      default: return strike("active_master");
    }
  }

  // Administration

  Trigger add_errand() {
    if (land_.tables.empty()) return {};
    const std::string table = fmt::format("'{}'", random_.pick(land_.tables));
    Errand errand = land_.is_drawn && random_.chance(0.25) ? table_errand(table) : region_errand(table);
    incidents_.push_back({.trigger = {moment()}, .command = std::move(errand.command)});
    return errand.step;
  }

  std::string new_name(std::string_view stem) { return fmt::format("'{}{}'", stem, incidents_.size() + 1); }

  Errand region_errand(const std::string& table) {
    switch (random_.below(14)) {
      case 0: return {"flush " + table, step_of<FlushRegionProcedure>()};
      case 1: return {fmt::format("flush {0}; {1} {0}", table, one_of(random_, {"compact", "major_compact"}))};
      case 2: return {one_of(random_, {"balancer", "add_server; sleep 0.3; balancer", "wal_roll 'rs1'", "hbck"})};
      case 3: return {"move '" + RegionInfo::meta().encoded_name() + "'", step_of<TransitRegionStateProcedure>()};
      case 4:
      case 5: return {"move " + region_at(table, row()), step_of<TransitRegionStateProcedure>()};
      case 6:
      case 7:
        return {fmt::format("merge_region {}, {}", region_at(table, "'0'"),
                            region_at(table, "get_splits(" + table + ").first")),
                step_of<MergeTableRegionsProcedure>()};
      case 8: return {"snapshot " + table + ", " + new_name("s"), step_of<SnapshotProcedure>()};
      case 9: return {fmt::format("split {0}; sleep 0.3; major_compact {0}", table), step_of<GcRegionProcedure>()};
      default: return {"split " + table + ", " + row(), step_of<SplitTableRegionProcedure>()};
    }
  }

  Errand table_errand(const std::string& table) {
    const std::string snapshot = new_name("s");
    const std::string other = new_name("t");
    const auto script = [&](fmt::format_string<const std::string&, const std::string&, const std::string&> lines) {
      return fmt::format(lines, table, snapshot, other);
    };
    switch (random_.below(9)) {
      case 0: return {script("disable {0}; enable {0}"), step_of<DisableTableProcedure>()};
      case 1: return {script("disable {0}; enable {0}"), step_of<EnableTableProcedure>()};
      case 2: return {script("alter {0}, NAME => 'a', VERSIONS => 2"), step_of<ModifyTableProcedure>()};
      case 3: return {script("alter {0}, NAME => 'c'; alter {0}, 'delete' => 'c'"), step_of<ModifyTableProcedure>()};
      case 4: return {script("truncate_preserve {0}"), step_of<TruncateTableProcedure>()};
      case 5:
        return {script("snapshot {0}, {1}; clone_snapshot {1}, {2}; delete_snapshot {1}; major_compact {0}"),
                step_of<CloneSnapshotProcedure>()};
      case 6:
        return {script("snapshot {0}, {1}; sleep 0.5; disable {0}; restore_snapshot {1}; enable {0}"),
                step_of<RestoreSnapshotProcedure>()};
      case 7: return {script("create {2}, 'a'; put {2}, 'r', 'a:x', 'v'"), step_of<CreateTableProcedure>()};
      default: return {script("create {2}, 'a'; disable {2}; drop {2}"), step_of<DeleteTableProcedure>()};
    }
  }

  Random random_;
  const Landscape& land_;
  std::vector<Incident> incidents_;
  std::int64_t faults_ = 0;
};

}  // namespace

std::vector<Incident> draw_incidents(std::uint64_t seed, const Landscape& landscape) {
  return IncidentDrawer(seed, landscape).draw();
}

}  // namespace regionlab::fuzz
