// Draws all of a scenario but its timeline.
#include <fmt/format.h>

#include <algorithm>

#include "lab/fuzz/draw.h"

namespace regionlab::fuzz {
namespace {

// One of the choices is drawn; an empty one leaves the profile's value.
struct Knob {
  const char* key;
  std::initializer_list<const char*> choices;
};

const Knob kKnobs[] = {
    {"hbase.table.sanity.checks", {"false"}},
    {"hbase.hregion.memstore.flush.size", {"3k", "6k", "12k", "64k"}},
    {"hbase.hregion.memstore.block.multiplier", {"", "2"}},
    {"hbase.hregion.percolumnfamilyflush.size.lower.bound.min", {"", "1k"}},
    {"hbase.hregion.preclose.flush.size", {"", "1k"}},
    {"hbase.hstore.blockingStoreFiles", {"", "", "3"}},
    {"hbase.hstore.blockingWaitTime", {"300ms"}},
    {"hbase.hstore.compaction.min", {"", "2", "2"}},
    {"hbase.hstore.compaction.max", {"", "2", "3"}},
    {"hbase.hstore.compaction.min.size", {"", "1", "1"}},
    {"hbase.hregion.max.filesize", {"", "3k", "8k"}},
    {"regionlab.server.heap.size", {"", "", "", "32k"}},
    {"hbase.regionserver.handler.count", {"", "", "", "1"}},
    {"hbase.regionserver.hlog.blocksize", {"", "4k", "16k"}},
    {"hbase.regionserver.maxlogs", {"", "1", "3"}},
    {"hbase.wal.hsync", {"", "", "", "true"}},
    {"hbase.lease.recovery.first.pause", {"50ms", "200ms"}},
    {"hbase.lease.recovery.pause", {"50ms"}},
    {"hbase.hfile.compaction.discharger.interval", {"", "300ms"}},
    {"hbase.master.wait.on.regionservers.timeout", {"100ms", "500ms"}},
    {"hbase.master.wait.on.regionservers.interval", {"100ms"}},
    {"hbase.assignment.dispatch.wait.msec", {"5ms", "30ms"}},
    {"hbase.procedure.remote.dispatcher.delay.msec", {"5ms", "30ms"}},
    {"hbase.master.scp.retain.assignment", {"", "", "true"}},
    {"hbase.catalogjanitor.interval", {"200ms", "1s"}},
    {"hbase.master.cleaner.interval", {"300ms", "1s"}},
    {"hbase.master.hfilecleaner.ttl", {"50ms", "500ms"}},
    {"hbase.master.logcleaner.ttl", {"500ms"}},
    {"hbase.balancer.period", {"", "2s"}},
    {"hbase.master.balancer.stochastic.maxSteps", {"200"}},
    {"hbase.zookeeper.property.tickTime", {"100ms"}},
    {"hbase.client.pause", {"", "10ms"}},
    {"hbase.client.retries.number", {"", "", "4"}},
    {"hbase.rpc.timeout", {"200ms", "500ms", "2s"}},
    {"hbase.ipc.client.failed.servers.expiry", {"100ms"}},
    {"hbase.client.scanner.caching", {"", "2"}},
    {"dfs.replication", {"", "", "2", "1"}},
    {"dfs.heartbeat.interval", {"200ms"}},
    {"dfs.namenode.heartbeat.recheck-interval", {"200ms"}},
    {"dfs.client.socket-timeout", {"300ms", "1s"}},
    {"regionlab.cost.link.jitter", {"", "", "2ms"}},
    {"regionlab.cost.disk.writeback", {"", "700ms"}},
    {"regionlab.cost.cell.rewrite", {"", "1ms"}},
    {"regionlab.cost.edit.recovery", {"", "2ms"}},
    {"regionlab.cost.procedure.step", {"1ms", "5ms"}},
    {"regionlab.cost.process.start", {"50ms", "300ms"}},
};

class StageDrawer {
 public:
  explicit StageDrawer(std::uint64_t seed) : random_(seed, "fuzzed stage") {}

  Stage draw() {
    land_.is_drawn = true;
    land_.duration = 1_s * random_.between(4, 7);
    land_.session_timeout = 100_ms * random_.between(6, 12);
    Node document = map_of({}, {});
    document.items.push_back(draw_cluster());
    document.items.push_back(draw_config());
    document.items.push_back(draw_setup());
    document.items.push_back(draw_workloads());
    return {std::move(document), std::move(land_)};
  }

 private:
  Node draw_cluster() {
    ClusterShape& shape = land_.cluster;
    shape.servers = one_of(random_, {2, 3, 3, 3, 4, 5});
    shape.masters = one_of(random_, {1, 2, 2, 2, 3});
    shape.coordinators = one_of(random_, {1, 3});
    return map_of("cluster", {scalar("servers", shape.servers), scalar("masters", shape.masters),
                              scalar("coordinators", shape.coordinators), scalar("profile", "classroom")});
  }

  Node draw_config() {
    Node config = map_of("config", {scalar("zookeeper.session.timeout", land_.session_timeout)});
    for (const Knob& knob : kKnobs) {
      const std::string value = one_of(random_, knob.choices);
      if (!value.empty()) config.items.push_back(scalar(knob.key, value));
    }
    return config;
  }

  std::string draw_family(std::string_view name) {
    const std::string_view option =
        one_of<std::string_view>(random_, {"VERSIONS => 3", "BLOCKSIZE => 128", "BLOOMFILTER => 'ROWCOL'",
                                           "DATA_BLOCK_ENCODING => 'FAST_DIFF'", "KEEP_DELETED_CELLS => true"});
    return random_.chance(0.5) ? fmt::format("'{}'", name) : fmt::format("{{NAME => '{}', {}}}", name, option);
  }

  Node draw_setup() {
    land_.tables = {"t"};
    if (random_.chance(0.2)) land_.tables.emplace_back("u");
    families_ = random_.chance(0.5) ? "ab" : "a";
    Node setup = list_of("setup", {});
    for (const std::string& table : land_.tables) {
      std::string line = "create '" + table + "'";
      for (const char& family : families_) line += ", " + draw_family({&family, 1});
      line += one_of(random_, {"", ", SPLITS => ['500']", ", SPLITS => ['500']", ", SPLITS => ['300', '600']"});
      if (random_.chance(0.15)) {
        line += fmt::format(", DURABILITY => '{}'", one_of(random_, {"FSYNC_WAL", "ASYNC_WAL", "SKIP_WAL"}));
      }
      setup.items.push_back(quoted_scalar({}, std::move(line)));
    }
    return setup;
  }

  // Few rows are overwritten, deleted and read again and again; many make files grow and regions split.
  Node draw_workload(std::string name, std::int64_t rate, std::int64_t rows, std::string_view suffix) {
    land_.workloads.push_back(name);
    Node workload = map_of({}, {scalar("name", std::move(name)), scalar("table", random_.pick(land_.tables))});
    workload.items.push_back(scalar("clients", random_.between(2, 6)));
    workload.items.push_back(scalar("rate", fmt::format("{}/s", rate)));
    workload.items.push_back(
        quoted_scalar("key", fmt::format("{{pad(random({}) * {}, 3)}}{}", rows, kRows / rows, suffix)));
    return workload;
  }

  Node draw_writer(std::string name, std::int64_t rate) {
    Node writer = draw_workload(std::move(name), rate, one_of(random_, {4, 25, 25, 200}), "");
    const std::int64_t size = one_of(random_, {8, 40, 150});
    writer.items.push_back(map_of("columns", {scalar("a:x", size), scalar(fmt::format("{}:y", families_.back()), 8)}));
    return writer;
  }

  Node draw_workloads() {
    Node app = draw_writer("app", 10 * random_.between(3, 6));
    Node mix = map_of("mix", {scalar("put", 10), scalar("get", 6), scalar("scan", 1)});
    if (random_.chance(0.7)) mix.items.push_back(scalar("delete", 3));
    app.items.push_back(std::move(mix));
    if (random_.chance(0.25)) app.items.push_back(scalar("batch", random_.between(2, 5)));
    if (random_.chance(0.05)) app.items.push_back(scalar("connection", "per_request"));
    // A large old file stays out of minor compactions.
    if (random_.chance(0.5)) app.items.push_back(scalar("preload", 60));
    Node workloads = list_of("workloads", {app});

    // Only a client with a location cache of its own can stay with a server that the writer has left.
    if (random_.chance(0.25)) {
      Node reader = map_of({}, {scalar("name", land_.workloads.emplace_back("reader")), *app.find("table"),
                                scalar("rate", "20/s"), *app.find("key"), map_of("mix", {scalar("get", 1)})});
      workloads.items.push_back(std::move(reader));
    }
    if (random_.chance(0.6)) {
      Node counter = draw_workload("counter", 25, one_of(random_, {1, 3}), "n");
      counter.items.push_back(map_of("mix", {scalar("increment", 4), scalar("get", 1)}));
      if (random_.chance(0.15)) counter.items.push_back(scalar("batch", 3));
      workloads.items.push_back(std::move(counter));
    }
    if (random_.chance(0.35)) {
      Node loader = draw_writer("loader", 20);
      loader.items.push_back(scalar("write_mode", one_of(random_, {"buffered", "bulk_load"})));
      loader.items.push_back(scalar("batch", random_.between(8, 25)));
      workloads.items.push_back(std::move(loader));
    }
    return workloads;
  }

  Random random_;
  Landscape land_;
  std::string_view families_;  // a letter each, in every table
};

}  // namespace

Stage draw_stage(std::uint64_t seed) { return StageDrawer(seed).draw(); }

}  // namespace regionlab::fuzz
