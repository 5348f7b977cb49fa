// Loading: what a file, its variants and its overrides come to, and what is said about a faulty one.
#include "lab/workload/workload_spec.h"
#include "tests/lab/scenarios.h"

namespace regionlab::test {
namespace {

constexpr const char* kShop = R"yaml(duration: 10s
cluster: {servers: 4, profile: classroom}
config: {zookeeper.session.timeout: 6000}
workloads:
  - {name: orders, rate: 100/s, mix: {put: 3, get: 1}, fields: {user: "random(9)"}, key: "{user}"}
timeline: [{at: 1s, do: heal}, {at: 2s, do: heal}]
variants:
  busy:
    workloads.orders.rate: 30/min
    workloads.orders.mix: {scan: 1}
    cluster: {masters: 2}
    config.hbase.hstore.blockingStoreFiles: 7
    timeline: [{at: 5s, mark: late}]
)yaml";

std::string why(const std::string& yaml, const std::vector<std::string>& overrides = {}) {
  return complaint([&] { finished_run(scenario_of(yaml, overrides)); });
}

TEST_CASE("only the duration is needed") { CHECK(passing("duration: 1s").operations == 0); }

TEST_CASE("a variant merges maps and replaces lists and the mix") {
  const auto busy = scenario_of(kShop, {}, "busy");
  CHECK((busy->cluster.servers == 4 && busy->cluster.masters == 2));
  CHECK(busy->settings.coordinator.session_timeout == 6_s);
  CHECK(busy->settings.region.blocking_store_files == 7);
  CHECK(busy->workloads[0]->rate == 0.5);
  CHECK(busy->workloads[0]->share_of(Operation::scan) == 1);
  CHECK(busy->timeline.size() == 1);
}

TEST_CASE("overrides come after the variant, and take paths, patterns, YAML and HBase's keys") {
  const auto changed =
      scenario_of(kShop,
                  {"cluster.masters=3", "workloads.0.rate=null", "workloads.orders.key={seq}_{user}",
                   "timeline.0.at=7s", "zookeeper.session.timeout=9s", "workloads.orders.mix={get: 1}"},
                  "busy");
  CHECK(changed->cluster.masters == 3);
  CHECK(changed->workloads[0]->rate == 0);
  CHECK(changed->workloads[0]->borrows_rows);
  CHECK(changed->timeline[0].delay == 7_s);
  CHECK(changed->settings.coordinator.session_timeout == 9_s);
}

TEST_CASE("a site file lies under `config`, and its idle keys are reported") {
  const auto property = [](const std::string& name, const std::string& value) {
    return "<property><name>" + name + "</name><value>" + value + "</value></property>\n";
  };
  const std::string site = "<configuration>\n" + property("hbase.rootdir", "hdfs://x/hbase") +
                           property("hbase.regionserver.handler.count", "5") +
                           property("zookeeper.session.timeout", "30000") + "</configuration>";
  const auto scenario =
      load_scenario(ScenarioSource{"test.yaml", kShop, "", {"config_file=site.xml"}, {{"site.xml", site}}});
  CHECK(scenario->settings.server.handlers == 5);
  CHECK(scenario->settings.coordinator.session_timeout == 6_s);
  CHECK(scenario->notes.at(0).en == "site.xml: not simulated, so without effect: hbase.rootdir");
}

TEST_CASE("start_time takes a date, a time and a zone") {
  for (const char* time :
       {"2027-01-01", "2027/1/1 0:00", "2027-01-01T08:00:00+08:00", "2026-12-31T20:30:00.000-0330"}) {
    CHECK(scenario_of("duration: 1s", {std::string("start_time=") + time})->start_time == kDefaultStartClock);
  }
  CHECK(why("duration: 1s\nstart_time: 2027-02-30").starts_with("test.yaml:2: `start_time` cannot be"));
}

TEST_CASE("a slip is told with its line and a near miss") {
  CHECK(why("seed: 1").starts_with("test.yaml:1: `duration` is missing"));
  CHECK(why("duration: 1s\nworkload: []") == "test.yaml:2: There is no key 'workload' here. Did you mean 'workloads'?");
  CHECK(why("duration: 1s\nduration: 2s") == "test.yaml:2: `duration` is given twice. Keep one.");
  CHECK(why("duration: 1s\nconfig:\n  zookeeper.sesion.timeout: 1").starts_with("test.yaml:3: There is no setting"));
  CHECK(why("duration: 1s\nexpect:\n- lost_write == 0") ==
        "test.yaml:3: There is no metric 'lost_write'. Did you mean 'lost_writes'?");
  CHECK(why("duration: 1s\nexpect: [flushes]").ends_with("Compare it, as in flushes > 0."));
  CHECK(why("duration: 1s\nexpect: [p99(gett) < 1s]").ends_with("Did you mean 'get'?"));
  CHECK(why("duration: 1s\ntimeline: [{when: region_opend, do: heal}]").ends_with("Did you mean 'region_opened'?"));
  CHECK(why(kShop, {"workloads.order.rate=1"}) ==
        "--set workloads.order.rate: `workloads` has no entry 'order'. Did you mean 'orders'?");
  CHECK(why(kShop, {"timelin=null"}) == "--set timelin: There is no key 'timelin' here. Did you mean 'timeline'?");
  CHECK(why(kShop, {"editable=workloads.orders.kee"}).ends_with("Did you mean 'key'?"));
  CHECK(why("duration: 1s\nsetup: create 'events', 'cf'\nworkloads:\n- table: event")
            .ends_with("Did you mean 'events'?"));
  CHECK(
      why("duration: 1s\nsetup: |\n  create 't', 'f'\n  create 't', 'f'").starts_with("test.yaml:2: `setup` failed."));
  CHECK(complaint([] { load_scenario("wal-replay", "twise"); }).ends_with("Did you mean 'twice'?"));
}

TEST_CASE("YAML's own traps have messages of their own") {
  CHECK(why("duration: 1s\nworkloads:\n- key: {user}") ==
        R"(test.yaml:3: YAML reads {user} without quotes as a map. Write key: "{user}".)");
  CHECK(why("duration: 1s\nworkloads:\n- key: {user}_{seq}").contains("A value that starts with { needs quotes"));
  CHECK(why("duration: 1s\nexpect: [p99(get, 5s..9s) < 50ms]").contains("YAML splits 'p99(get, …' at its comma"));
  CHECK(why("duration: 1s\nworkloads:\n- fields: {user: zipf(9, 1)}").contains("YAML splits 'zipf(9, …' at its comma"));
}

TEST_CASE("limits are enforced before they cost anything") {
  std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n";
  for (int level = 1; level < 10; ++level) {
    const std::string alias = "*a" + std::to_string(level - 1);
    bomb += "a" + std::to_string(level) + ": &a" + std::to_string(level) + " [" + alias;
    for (int copy = 1; copy < 9; ++copy) bomb += ", " + alias;
    bomb += "]\n";
  }
  CHECK(why(bomb).contains("With its aliases expanded"));
  CHECK(why("a: &a [*a]").contains("With its aliases expanded"));
  CHECK(why("a: " + std::string(100'000, '[')).contains("nested more than 20 deep"));
  CHECK(why(std::string(2 * kMegabyte, '#')) == "test.yaml: It is larger than 1 MB.");
  CHECK(why("duration: 1s\nname: \xB1\xC0\xC0\xA3").contains("not UTF-8"));
  CHECK(why(kShop, {"workloads.0.rate=1e9/s"}).contains("up to 10000000/s"));
  CHECK(why(kShop, {"workloads.0.batch=100000", "workloads.0.value_size=1MB"}).contains("comes to more than 1 GB"));
}

TEST_CASE("a run that outgrows its memory stops with advice") {
  CHECK(why("duration: 1h\nmemory_limit: 8MB\nsetup: create 't', 'f'\nworkloads: [{value_size: 10KB}]")
            .contains("outgrew its memory limit of 8 MB"));
}

}  // namespace
}  // namespace regionlab::test
