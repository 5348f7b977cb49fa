#include "engine/master/balancer/balance.h"

#include <algorithm>

#include "engine/dfs/region_files.h"
#include "engine/master/balancer/search.h"

namespace regionlab::master {
namespace {

// Each load is scaled to this total, so that the sum of its squares fits an integer.
constexpr std::int64_t kLargestTotal = 1'000'000'000;

struct Survey {
  std::vector<RegionInfo> regions;
  std::vector<RegionFacts> facts;
};

// The name of a reason in the catalog of events, or nothing.
std::string_view reason_to_refuse(const Services& master, bool force) {
  if (!master.is_on(MasterSwitch::balancer)) return "balancer_off";
  bool in_transition = false;
  for (const auto& [id, procedure] : master.executor.procedures()) {
    if (std::holds_alternative<ServerCrashProcedure>(procedure.state)) return "recovery_running";
    in_transition |= std::holds_alternative<TransitRegionStateProcedure>(procedure.state);
  }
  if (force ? master.executor.is_in_transition(RegionInfo::meta().id) : in_transition) return "regions_in_transition";
  return {};
}

std::optional<std::size_t> number_of(const Services& master, NodeId node) {
  const std::vector<ServerName>& online = master.servers.online();
  const auto found = std::ranges::lower_bound(online, node, {}, &ServerName::node);
  if (found == online.end() || found->node != node) return std::nullopt;
  return found - online.begin();
}

// A rate is the growth between the server's last two reports.
Loads loads_of(const ServerRecord& server, RegionId region) {
  const RegionLoad* now = find_load(server.report.get(), region);
  const RegionLoad* before = find_load(server.previous_report.get(), region);
  if (now == nullptr) return {};
  const auto growth = [&](std::int64_t RegionLoad::* count) {
    return before == nullptr || before->*count > now->*count ? now->*count : now->*count - before->*count;
  };
  return {growth(&RegionLoad::read_requests), growth(&RegionLoad::write_requests), now->memstore_size / kKilobyte,
          now->store_file_size / kKilobyte};
}

std::map<std::size_t, std::int64_t> local_bytes_of(const dfs::FileSystem& files, const Services& master,
                                                   const RegionInfo& region) {
  std::map<std::size_t, std::int64_t> bytes;
  for (const dfs::StoreFileEntry& entry : dfs::list_store_files(files, region)) {
    const dfs::File* file = files.find(entry.data);
    if (file == nullptr) continue;
    for (const dfs::Replica& replica : file->replicas) {
      const auto server = number_of(master, node_of(Role::server, replica.datanode.number));
      if (server) bytes[*server] += file->size;
    }
  }
  return bytes;
}

void scale_loads(std::vector<RegionFacts>& regions) {
  for (std::size_t load = 0; load < Loads().size(); ++load) {
    std::int64_t total = 0;
    for (const RegionFacts& region : regions) total += region.loads[load];
    for (RegionFacts& region : regions) region.loads[load] /= total / kLargestTotal + 1;
  }
}

Survey survey(const dfs::FileSystem& files, const Services& master) {
  Survey found;
  std::map<TableName, std::size_t> tables;
  for (const auto& [id, node] : master.regions.all()) {
    if (!node.is_open() || master.servers.online_at(node.server.node) != node.server) continue;
    found.regions.push_back(node.region);
    found.facts.push_back(
        {*number_of(master, node.server.node), tables.try_emplace(node.region.table, tables.size()).first->second,
         loads_of(master.servers.living().at(node.server), id), local_bytes_of(files, master, node.region)});
  }
  scale_loads(found.facts);
  return found;
}

std::vector<Field> fields_of(const Placement& placement, const Imbalance& imbalance, const MasterSettings& settings) {
  return {{"fewest", imbalance.fewest},
          {"most", imbalance.most},
          {"floor", imbalance.floor},
          {"ceiling", imbalance.ceiling},
          {"cost", placement.cost()},
          {"limit", settings.balancer_min_cost},
          {"count_cost", placement.region_count_cost()},
          {"table_cost", placement.table_skew_cost()},
          {"locality_cost", placement.locality_cost()}};
}

Reason reason_to_act(Imbalance::Reason reason) {
  if (reason == Imbalance::Reason::idle_server) return {"idle_server"};
  return {reason == Imbalance::Reason::sloppy_server ? "sloppy_server" : "cost_too_high"};
}

}  // namespace

BalancerRan balance(Context& context, Services& master, bool force) {
  if (const std::string_view why = reason_to_refuse(master, force); !why.empty()) {
    context.record("balancer_refused", {{"why", Reason{why}}});
    return {};
  }
  const std::vector<ServerName>& servers = master.servers.online();
  if (servers.size() < 2) {
    context.record("balancer_refused", {{"why", Reason{"single_server"}}});
    return {.ran = true};
  }

  const MasterSettings& settings = context.settings().master;
  const Survey found = survey(context.files(), master);
  Placement placement(servers.size(), found.facts, settings);
  const Imbalance imbalance = find_imbalance(placement, settings);
  std::vector<Field> fields = fields_of(placement, imbalance, settings);
  if (imbalance.reason == Imbalance::Reason::none) {
    context.record("balancer_content", std::move(fields));
    return {.ran = true};
  }

  const std::int64_t steps = improve(placement, settings, context.random());
  std::vector<TransitRegionStateProcedure> moves;
  for (std::size_t region = 0; region < found.regions.size(); ++region) {
    const std::size_t server = placement.server_of(region);
    if (server == found.facts[region].server || !master.may_transit(found.regions[region])) continue;
    moves.push_back({TransitRegionStateProcedure::Type::move, found.regions[region], servers[server].node});
  }
  fields.insert(fields.end(), {{"why", reason_to_act(imbalance.reason)},
                               {"moves", count_of(moves.size())},
                               {"steps", steps},
                               {"new_cost", placement.cost()}});
  context.record(moves.empty() ? "balancer_found_nothing" : "balancer_acted", std::move(fields));
  for (const TransitRegionStateProcedure& move : moves) master.executor.submit(context, master, move);
  return {true, std::ssize(moves)};
}

}  // namespace regionlab::master
