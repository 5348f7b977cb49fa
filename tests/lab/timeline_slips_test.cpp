// Mistakes in a timeline are found when it is loaded, and nothing that could work is taken for one.
#include "tests/lab/scenarios.h"

namespace regionlab::test {
namespace {

std::string loading(const std::string& entries, const std::string& setup = "create 'events', 'cf'") {
  return complaint([&] {
    scenario_of("duration: 1s\nsetup: " + setup + "\nworkloads: [{name: clicks, count: 0}]\ntimeline:\n" + entries);
  });
}

std::string doing(const std::string& command) { return "- at: 500ms\n  do: " + command + "\n"; }

TEST_CASE("a slip in a timeline's command is told with its line and near miss when it is loaded") {
  const std::pair<const char*, const char*> slips[] = {
      {"crsh 'rs2'", "Did you mean 'crash'?"},
      {"crash 'sr2'", "Did you mean 'rs2'?"},
      {"crash 'rs9'", "The nodes are rs1..rs3, master1, zk1, dn1..dn3, clicks, active_master.\n"},
      {"crash rs2", "needs quotes: 'rs2'"},
      {"crash", "Usage: crash NODE"},
      {"partition ['rs1'], ['zk1', 'mastr1']", "Did you mean 'master1'?"},
      {"pause 'clickz', 1", "Did you mean 'clicks'?"},
      {"pause 'rs1', '8 sek'", "'8 sek' is no duration"},
      {"3.times { flush 'evnts' }", "Did you mean 'events'?"},
      {"alter 'events', NAME => 'cf', VERSION => 3", "Did you mean 'VERSIONS'?"},
      {"set 'zookeeper.sesion.timeout', 5", "Did you mean 'zookeeper.session.timeout'?"},
      {"set 'zookeeper.session.timeout', 'soon'", "cannot be 'soon'"},
      {"set 'workloads.click.rate', 5", "Did you mean 'clicks'?"},
  };
  for (const auto& [command, cause] : slips) {
    const std::string message = loading(doing(command));
    CHECK_MESSAGE((message.starts_with("test.yaml:6: ") && message.contains(cause)), message);
  }
  CHECK(loading(doing("|\n    heal\n    restrat 'rs1'")).contains("line 8, column 1"));
}

TEST_CASE("a slip in what a timeline waits for is told too") {
  const auto waiting = [](const std::string& where) {
    return loading("- {when: flush_started, mark: m, where: " + where + "}");
  };
  CHECK(waiting("{nod: rs1}") == "test.yaml:5: No event has a field 'nod'. Did you mean 'node'?");
  CHECK(waiting("{node: rs9}").starts_with("test.yaml:5: There is no node 'rs9'"));
  CHECK(waiting("{table: event}").ends_with("Did you mean 'events'?"));
  CHECK(waiting("{why: flush_by_usr}").ends_with("Did you mean 'flush_by_user'?"));
  CHECK(waiting("{node: rs3, table: 'hbase:meta', why: flush_by_user}") == "no error");
}

TEST_CASE("a timeline may use what another script defines, adds or creates, and may expect a failure") {
  CHECK(loading(doing("strike victim, LONG"), "victim = 'rs1'; LONG = 5; def strike(n, t) pause n, t end") ==
        "no error");
  CHECK(loading(doing("crash 'rs4'") + doing("add_server")) == "no error");
  CHECK(loading(doing("crash 'extra'") + doing("add_workload 'extra', {}")) == "no error");
  CHECK(loading(doing("flush 'events2'") + doing("clone_snapshot 's', 'events2'")) == "no error");
  CHECK(loading(doing("flush 't1'"), "create 't', 'f'; 2.times { |i| create \"t#{i}\", 'f' }") == "no error");
  CHECK(loading(doing("disable 'events2' if exists 'events2'")) == "no error");
  CHECK(loading(doing("list('none').each { |table| crash 'rs9' }")) == "no error");
  CHECK(loading(doing("2.times { next unless exists 'events2'; flush 'events2' }")) == "no error");
  CHECK(loading("- {at: 1h, do: crash 'rs9'}") == "no error");
  CHECK(loading(doing("begin; crash 'rs9'; rescue; end")) == "no error");
  CHECK(loading(doing("crash 'rs9'") + "  may_fail: true") == "no error");
  CHECK(loading("- {when: flush_started, do: \"crash event_node; explain get 'default:events', 'r'\"}") == "no error");
}

TEST_CASE("a cluster that is made smaller need not have the nodes of what may never happen") {
  const std::string yaml = R"(duration: 1s
timeline:
- {when: session_expired, do: restart 'rs3'}
- {when: region_opened, where: {node: rs3}, mark: back}
)";
  CHECK(complaint([&] { scenario_of(yaml, {"cluster.servers=2"}); }) == "no error");
  CHECK(complaint([&] { scenario_of(yaml + "cluster: {servers: 2}"); }).contains("no node 'rs3'"));
}

}  // namespace
}  // namespace regionlab::test
