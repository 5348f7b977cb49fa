#include "lab/diagnosis/diagnosis.h"

#include <fmt/format.h>

#include <set>

#include "tests/lab/scenarios.h"
#include "tests/sanitized.h"

namespace regionlab::test {
namespace {

using diagnosis::Finding;

// Healthy as it stands. Each test spoils one thing.
constexpr const char* kQuietShop = R"yaml(
name: hot region, write stall and retry storm
duration: 12s
cluster: {servers: 3, profile: classroom}
setup: create 'shop', 'f', {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit'}
workloads:
  - name: app
    clients: 10
    rate: 600/s
    mix: {put: 70, get: 25, scan: 5}
    fields: {user: "zipf(100000, 0.99)"}
    key: "{hex(crc32(user), 4)}_{user}_{seq}"
)yaml";

std::vector<Finding> findings_with(const std::vector<std::string>& overrides, std::uint64_t seed = 1) {
  const std::vector<Finding> findings = diagnosis::diagnose(finished_run(scenario_of(kQuietShop, overrides), seed));
  for (const Finding& finding : findings) {
    CHECK(std::ranges::contains(diagnosis::kinds(), finding.kind));
    CHECK(finding.when.from < finding.when.to);
    for (const Text& words : {finding.title, finding.evidence, finding.cure}) CHECK(words.en != words.zh);
  }
  return findings;
}

std::vector<Finding> findings_in(const std::string& name, const std::string& variant = {}) {
  return diagnosis::diagnose(finished_run(load_scenario(name, variant)));
}

std::string kinds_of(const std::vector<Finding>& findings) {
  std::set<std::string_view> kinds;
  for (const Finding& finding : findings) kinds.insert(finding.kind);
  std::string list;
  for (const std::string_view kind : kinds) list += fmt::format("{}{}", list.empty() ? "" : " ", kind);
  return list;
}

Finding the(std::string_view kind, const std::vector<Finding>& findings) {
  const auto found = std::ranges::find(findings, kind, &Finding::kind);
  REQUIRE_MESSAGE(found != findings.end(), "no ", kind, " among: ", kinds_of(findings));
  return *found;
}

TEST_SUITE_BEGIN("diagnosis" * doctest::skip(kSanitized));

TEST_CASE("a healthy run has no findings, whatever it is called") {
  for (std::uint64_t seed = 1; seed <= 3; ++seed) CHECK(kinds_of(findings_with({}, seed)).empty());
  CHECK(kinds_of(findings_with({"cluster.servers=1"})).empty());
  CHECK(kinds_of(findings_with({"cluster.servers=12", "cluster.profile=production"})).empty());
  CHECK(kinds_of(findings_with({"workloads.app.rate=5/s", "workloads.app.key=one"})).empty());
}

TEST_CASE("a time-first key makes one region hot and leaves the others empty") {
  const auto findings = findings_with({"workloads.app.key={now}_{seq}", "cluster.profile=production"});
  CHECK(kinds_of(findings) == "empty_regions hot_region");
  CHECK(the("hot_region", findings).evidence.en.contains("took 100% of the table's requests"));
  CHECK(the("hot_region", findings).evidence.en.contains("start with '17987616"));
  CHECK(the("hot_region", findings).cure.en.contains("only moves the heat"));
  CHECK(the("empty_regions", findings).evidence.en.contains("5 of its 6 regions"));
}

TEST_CASE("heat that splits cannot catch is a moving hot spot") {
  const auto findings = findings_with({"workloads.app.key={now}_{seq}", "workloads.app.mix={put: 1}",
                                       "timeline=[{at: 3s, every: 3s, do: [\"flush 'shop'\", \"split 'shop'\"]}]"});
  CHECK(the("moving_hot_spot", findings).evidence.en.contains("sorted order"));
}

TEST_CASE("a hot row is named, and its region is not blamed") {
  const auto findings = findings_with(
      {"workloads.app.key=\"{if(random(2), 'star', hex(crc32(seq), 8))}\"", "workloads.app.mix={put: 1}"});
  CHECK(kinds_of(findings) == "hot_row");
  CHECK(the("hot_row", findings).evidence.en.contains("'star'"));
}

TEST_CASE("a slow disk stalls writes") {
  const auto findings =
      findings_with({"workloads.app.value_size=8000", "timeline=[{at: 2s, do: \"slow_disk 'rs2', 100\"}]"});
  CHECK(the("write_stall", findings).evidence.en.contains("RegionTooBusyException"));
  CHECK(the("write_stall", findings).when.from > 2_s);
}

TEST_CASE("files pile up while compaction is switched off") {
  const auto findings =
      findings_with({"timeline=[{at: 0s, do: compaction_switch false}, {every: 500ms, do: \"flush 'shop'\"}]"});
  CHECK(the("compaction_backlog", findings).cure.en.contains("switched off"));
}

TEST_CASE("many regions on little memory flush tiny files") {
  const auto findings =
      findings_with({"setup=create 'shop', 'f', {NUMREGIONS => 90, SPLITALGO => 'HexStringSplit'}",
                     "hbase.regionserver.global.memstore.size=0.005", "workloads.app.value_size=1000"});
  CHECK(the("small_flushes", findings).evidence.en.contains("against a flush size of"));
}

TEST_CASE("compactions that coincide are a storm, and staggered ones are not") {
  CHECK(kinds_of(findings_in("compaction-storm")).contains("compaction_storm"));
  CHECK(!kinds_of(findings_in("compaction-storm", "staggered")).contains("compaction_storm"));
}

TEST_CASE("a long scan pollutes the cache, unless it asks not to be cached") {
  CHECK(the("cache_pollution", findings_in("runaway-scan")).evidence.en.contains("hit ratio fell"));
  CHECK(!kinds_of(findings_in("runaway-scan", "no-cache")).contains("cache_pollution"));
}

TEST_CASE("a pause is an outage, or past the session's end a recovery of a server that was not dead") {
  CHECK(kinds_of(findings_in("gc-pause", "long-session")).contains("outage"));
  CHECK(the("slow_recovery", findings_in("gc-pause")).evidence.en.contains("It was not dead"));
  CHECK(the("slow_recovery", findings_in("master-failover")).evidence.en.contains("before any master acted"));
}

TEST_CASE("the late expiry of a restarted server's old session begins no recovery") {
  const auto findings = findings_with({"duration=30s", "zookeeper.session.timeout=12000",
                                       "timeline=[{at: 2s, do: [\"crash 'rs2'\", \"restart 'rs2'\"]}, {at: 20s, do: "
                                       "[\"crash 'rs2'\", \"restart 'rs2'\"]}]"});
  for (const Finding& finding : findings) CHECK(finding.when.to - finding.when.from < 10_s);
}

TEST_CASE("a filter that discards nearly every row is wasteful") {
  const auto findings =
      findings_with({"workloads.app.preload=3000",
                     "timeline=[{every: 2s, do: \"scan 'shop', FILTER => \\\"ValueFilter(=, 'binary:x')\\\"\"}]"});
  CHECK(kinds_of(findings) == "wasteful_reads");
}

TEST_CASE("a recovery names its longest phase") {
  const auto crashing = [](const char* timeout) {
    return findings_with({"duration=25s", fmt::format("zookeeper.session.timeout={}", timeout),
                          "hbase.lease.recovery.first.pause=3000", "timeline=[{at: 3s, do: \"crash 'rs2'\"}]"});
  };
  const Finding slow_to_notice = the("slow_recovery", crashing("12000"));
  CHECK(slow_to_notice.evidence.en.starts_with("rs2 fell silent at 3"));
  CHECK(slow_to_notice.evidence.en.contains("longest phase was Detect"));
  CHECK(the("slow_recovery", crashing("2000")).evidence.en.contains("longest phase was Fence"));
}

TEST_CASE("a recovery that waits for a second one says so") {
  const auto findings =
      findings_with({"duration=25s", "timeline=[{at: 1s, do: \"crash 'rs2'\"}, {at: 6s, do: \"crash 'rs3'\"}]"});
  CHECK(the("slow_recovery", findings).evidence.en.contains("rs3 was lost too"));
  CHECK(!the("slow_recovery", findings).cure.en.contains("unflushed"));
}

TEST_CASE("patient retries starve a client, and failing fast does not") {
  const std::string crash = "timeline=[{at: 3s, do: \"crash 'rs2'\"}]";
  CHECK(the("retry_storm", findings_with({crash})).evidence.en.contains("its 10 threads"));
  CHECK(!kinds_of(findings_with({crash, "hbase.client.retries.number=0"})).contains("retry_storm"));
}

TEST_CASE("eager retries are a storm although threads are to spare") {
  const auto findings =
      findings_with({"timeline=[{at: 3s, do: \"crash 'rs2'\"}]", "workloads.app.clients=1000",
                     "workloads.app.rate=200/s", "hbase.client.pause=5", "hbase.client.retries.number=200"});
  CHECK(the("retry_storm", findings).evidence.en.contains("retries outnumbered"));
}

TEST_CASE("a run that ends before a crash is noticed says what is awaited") {
  const auto findings = findings_with({"cluster.profile=production", "timeline=[{at: 3s, do: \"crash 'rs2'\"}]"});
  CHECK(the("slow_recovery", findings).evidence.en.contains("longest phase was Detect"));
  CHECK(the("slow_recovery", findings).evidence.en.ends_with("session has not expired yet."));
  CHECK(!kinds_of(findings).contains("outage"));
  const auto headless = findings_with({"timeline=[{at: 1s, do: [\"crash 'master1'\", \"crash 'rs2'\"]}]"});
  CHECK(the("slow_recovery", headless).cure.en.contains("backup master"));
}

TEST_CASE("a job that is over in a second can be hot") {
  std::vector<std::string> job{"workloads.app.rate=5000/s", "workloads.app.count=3000", "workloads.app.mix={put: 1}"};
  CHECK(kinds_of(findings_with(job)).empty());
  job.emplace_back("workloads.app.key={now}_{seq}");
  CHECK(kinds_of(findings_with(job)).contains("hot_region"));
}

TEST_CASE("a server with a busy processor is slow without being hot") {
  const auto findings = findings_with({"timeline=[{at: 3s, do: \"slow_cpu 'rs2', 1000\"}]"});
  CHECK(the("slow_server", findings).title.en == "rs2 is slow");
  CHECK(!kinds_of(findings).contains("hot"));
}

TEST_CASE("the compactions that a large preload leaves behind are no trouble") {
  const auto findings = findings_with({"duration=30s", "workloads.app.preload=30000", "workloads.app.value_size=4000",
                                       "workloads.app.rate=300/s", "workloads.app.mix={get: 1}"});
  CHECK(kinds_of(findings).empty());
}

TEST_CASE("a crash is blamed for unlogged writes only if they were neither synced nor flushed") {
  const auto crashing = [](const char* durability, const char* before) {
    return findings_with(
        {"workloads.app.during=..2s", fmt::format("setup=create 'shop', 'f', DURABILITY => '{}'", durability),
         fmt::format("timeline=[{{at: 2500ms, do: \"{}\"}}, {{at: 4s, do: \"crash server_of('shop', '')\"}}]", before),
         "duration=20s"});
  };
  CHECK(the("unlogged_writes", crashing("SKIP_WAL", "list")).evidence.en.contains("no log can bring them back"));
  CHECK(!kinds_of(crashing("SKIP_WAL", "flush 'shop'")).contains("unlogged_writes"));
  CHECK(!kinds_of(crashing("SYNC_WAL", "list")).contains("unlogged_writes"));
}

TEST_CASE("a row that keeps its region from splitting is named") {
  CHECK(the("wide_row", findings_in("wide-rows")).evidence.en.contains("only the row 'user7'"));
  CHECK(!kinds_of(findings_in("wide-rows", "tall")).contains("wide_row"));
}

TEST_CASE("a client that ZooKeeper refuses is named, with the limit") {
  const Finding refused = the("refused_connections", findings_in("connection-per-request"));
  CHECK(refused.title.en == "ZooKeeper refuses app");
  CHECK(refused.evidence.en.contains("all the 60 connections"));
  CHECK(refused.when.from > 10_s);
}

TEST_SUITE_END();

}  // namespace
}  // namespace regionlab::test
