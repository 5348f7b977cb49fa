#include "engine/master/master.h"

#include <algorithm>

#include "engine/dfs/layout.h"
#include "engine/master/admin.h"
#include "engine/master/chores.h"
#include "engine/master/inspection.h"
#include "engine/master/services.h"

namespace regionlab::master {
namespace {

using coordinator::Znode;

std::string backup_znode(const ServerName& master) {
  return dfs::join(coordinator::kBackupMastersZnode, name_of(master));
}

bool is_bootstrapping(const Executor& executor) {
  return std::ranges::any_of(executor.procedures(), [](const auto& entry) {
    return std::holds_alternative<InitMetaProcedure>(entry.second.state);
  });
}

}  // namespace

Master::Master() = default;

void Master::start(Context& context) {
  Services& master = services_.edit();
  master.name = {context.self(), context.clock()};
  master.session.open(context);
  master.session.watch(context, std::string(coordinator::kMasterZnode), MasterZnodeChanged{});
}

void Master::crash(Context&) { *this = Master(); }

const ServerName& Master::name() const { return services_->name; }
bool Master::is_initialized() const { return services_->meta_loaded && services_->is_bootstrapped(); }
std::vector<ProcedureSummary> Master::procedures() const { return services_->executor.summaries(); }
const RegionStates& Master::region_states() const { return services_->regions; }
const ServerManager& Master::servers() const { return services_->servers; }

// A real master finds out that it is fenced only when it next persists something, and may do harm until then.
void Master::receive(Context& context, const Message& message) {
  Services& master = services_.edit();
  if (master.store.is_fenced(context.files())) return abort(context, "master_fenced");
  if (master.session.receive(context, message) || master.executor.receive(context, master, message) ||
      master.store.receive(context, message) || master.meta.receive(context, message) ||
      receive_chore(context, master, message) || receive_hbck(context, master, message)) {
    return;
  }
  if (message.as<coordinator::SessionExpired>() != nullptr) return abort(context, "master_session_expired");
  message.visit<ServerReport, MasterCall, AwaitProcedure, MasterZnodeChanged, Campaigned, StoreLoaded,
                ServerZnodesChanged, BackupZnodesChanged, WaitForServers, MetaPublished, MetaRead>(
      [&](const auto& own) { on(context, own); });
}

void Master::abort(Context& context, std::string_view reason) {
  context.record("master_aborted", {{"why", Reason{reason}}});
  services_.edit().session.close(context);
  context.exit();
}

// The election

void Master::on(Context& context, const MasterZnodeChanged&) {
  const std::optional<Bytes>& data = context.answer<Znode>()->data;
  const ServerName holder = data ? *parse_server_name(*data) : ServerName{};
  if (holder == name()) return;
  if (!holder || is_active()) return campaign(context);
  if (holder.node != context.self()) return stand_by(context, holder);
  // Its own earlier life is certainly dead, so there is no need to wait for that session to expire.
  context.record("master_znode_removed");
  services_.edit().session.remove(context, std::string(coordinator::kMasterZnode), {});
}

void Master::campaign(Context& context) {
  services_.edit().session.create_ephemeral(context, std::string(coordinator::kMasterZnode), name_of(name()),
                                            Campaigned{context.now()});
}

void Master::stand_by(Context& context, const ServerName& active) {
  if (std::exchange(stood_by_, true)) return;
  context.record("master_standing_by", {{"active", active.node}});
  services_.edit().session.create_ephemeral(context, backup_znode(name()), {}, {});
}

void Master::on(Context& context, const Campaigned& campaigned) {
  const bool won = context.answer<Znode>()->owned;
  if (is_active() && !won) return abort(context, "master_znode_lost");
  if (is_active() || !won) return;
  // After a pause the news may be older than the session, and acting on it would fence the rightful master.
  if (context.now() - campaigned.sent > context.settings().coordinator.session_timeout / 2) return campaign(context);

  Services& master = services_.edit();
  const bool succeeds = context.files().exists(dfs::kMasterDataDirectory);
  context.record("master_elected", {{"how", Reason{succeeds ? "master_takes_over" : "master_is_first"}}});
  phase_ = Phase::loading_store;
  if (stood_by_) master.session.remove(context, backup_znode(name()), {});
  master.session.watch(context, std::string(coordinator::kBackupMastersZnode), BackupZnodesChanged{});
  master.meta.start(context.settings().client);
  master.store.open(context, StoreLoaded{});
}

void Master::on(Context& context, const BackupZnodesChanged&) {
  std::vector<ServerName>& backups = services_.edit().backups;
  backups.clear();
  for (const std::string& child : context.answer<Znode>()->children) backups.push_back(*parse_server_name(child));
}

// Starting up

void Master::on(Context& context, const StoreLoaded&) {
  Services& master = services_.edit();
  master.executor.load(context, master);
  master.load_meta_region(context.now());
  for (const auto& [id, procedure] : master.executor.procedures()) {
    if (const auto* crash = std::get_if<ServerCrashProcedure>(&procedure.state)) {
      master.servers.declare_dead(crash->server);
    }
  }
  for (const std::string& directory : context.files().list(dfs::kWalsDirectory)) {
    if (const auto owner = parse_server_name(directory)) log_owners_.push_back(*owner);
  }
  phase_ = Phase::waiting_for_servers;
  wait_began_ = context.now();
  wait_cause_ = context.record("master_store_loaded", {{"procedures", count_of(master.executor.procedures().size())}});
  master.session.watch(context, std::string(coordinator::kServersZnode), ServerZnodesChanged{});
  context.after(context.settings().master.wait_on_servers_timeout, WaitForServers{});
}

void Master::on(Context& context, const WaitForServers&) { stop_waiting_if_ready(context); }

// Waiting keeps all regions from going to the first server to report. Once all have, there is nobody left to wait for.
void Master::stop_waiting_if_ready(Context& context) {
  const std::size_t online = servers().online().size();
  if (phase_ != Phase::waiting_for_servers || online == 0) return;
  const MasterSettings& settings = context.settings().master;
  const bool waited_enough = context.now() >= wait_began_ + settings.wait_on_servers_timeout &&
                             context.now() >= last_newcomer_ + settings.wait_on_servers_interval;
  if (!waited_enough && online < context.count(Role::server)) return;
  context.set_cause(wait_cause_);
  context.record("servers_awaited", {{"servers", count_of(online)}, {"took", context.now() - wait_began_}});
  run_cluster(context);
}

void Master::run_cluster(Context& context) {
  Services& master = services_.edit();
  const EventId cause = context.cause();
  for (const ServerName& owner : std::exchange(log_owners_, {})) {
    if (master.servers.is_alive(owner) || master.servers.dead().contains(owner)) continue;
    master.servers.declare_dead(owner);
    recover(context, {owner, "logs_without_znode"});
    context.set_cause(cause);
  }
  if (!master.is_bootstrapped() && !is_bootstrapping(master.executor)) {
    master.executor.submit(context, master, InitMetaProcedure{});
  }
  phase_ = Phase::running;
  master.executor.start(context, master);
  const RegionNode& meta = *master.regions.find(RegionInfo::meta().id);
  if (meta.is_open() && master.servers.is_alive(meta.server)) master.publish_meta_location(context);
}

void Master::on(Context& context, const MetaPublished&) {
  Services& master = services_.edit();
  master.meta.on_meta_published(context);
  if (!master.meta_loaded) master.meta.read_all(context, MetaRead{});
}

// If meta moved meanwhile there are several readings, and the first to finish counts.
void Master::on(Context& context, const MetaRead&) {
  if (services_->meta_loaded) return;
  services_.edit().take_meta_contents(context, *context.answer<MetaContents>());
  start_chores(context);
}

// Region servers

void Master::on(Context& context, const ServerZnodesChanged&) {
  take_note(context, services_.edit().servers.take_znodes(context.files(), context.answer<Znode>()->children));
}

// A server may hear who won the election before the winner does, so even a backup listens.
void Master::on(Context& context, const ServerReport& report) {
  if (servers().is_refused(context.files(), report.server)) {
    context.record("dead_server_reported", {{"server", report.server.node}});
    return context.reply(Failure{Exception::you_are_dead, "Server REPORT rejected; currently processing " +
                                                              name_of(report.server) + " as dead server"});
  }
  context.reply(Done{});
  take_note(context, services_.edit().servers.take_report(report, context.now()));
}

void Master::take_note(Context& context, const ServerChanges& changes) {
  const EventId cause = context.cause();
  for (const ServerChanges::Death& death : changes.died) {
    recover(context, death);
    context.set_cause(cause);
  }
  if (changes.came_online.empty()) return;
  for (const ServerName& server : changes.came_online) {
    context.record("server_registered", {{"server", server.node}});
    context.set_cause(cause);
  }
  services_.edit().executor.signal(context, Signal::server_online);
  services_.edit().executor.signal(context, Signal::splitter_free);
  if (phase_ != Phase::waiting_for_servers) return;
  last_newcomer_ = context.now();
  context.after(context.settings().master.wait_on_servers_interval, WaitForServers{});
  stop_waiting_if_ready(context);
}

void Master::recover(Context& context, const ServerChanges::Death& death) {
  Services& master = services_.edit();
  context.record("server_expired", {{"server", death.server.node}, {"why", Reason{death.reason}}});
  master.executor.submit(context, master, ServerCrashProcedure{death.server});
  master.executor.on_server_death(context, death.server);
}

// Administrators

bool Master::can_serve(Context& context) const {
  if (!is_active()) {
    context.reply(Failure{Exception::master_not_running, name_of(name()) + " is a backup master"});
  } else if (!is_initialized()) {
    context.reply(Failure{Exception::please_hold, "Master is initializing"});
  }
  return is_initialized();
}

void Master::on(Context& context, const MasterCall& call) {
  if (can_serve(context)) serve(context, services_.edit(), call);
}

void Master::on(Context& context, const AwaitProcedure& await) {
  Services& master = services_.edit();
  if (can_serve(context)) master.executor.await(context, master, await.procedure);
}

}  // namespace regionlab::master
