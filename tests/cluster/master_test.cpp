// Elections, and what a master remembers, refuses and clears away.
#include <doctest/doctest.h>

#include <algorithm>

#include "engine/dfs/layout.h"
#include "engine/master/inspection.h"
#include "lab/journal/catalog.h"
#include "tests/support/health.h"

namespace regionlab {
namespace {

using test::Lab;

Lab classroom(std::int64_t masters = 2) {
  return Lab(
      {.profile = Profile::classroom, .shape = {.masters = masters}, .settings = {{"hbase.balancer.period", "1h"}}});
}

std::string last_told(const Lab& lab, std::string_view kind) {
  const auto events = lab.journal.events_of_kind(kind);
  return events.empty() ? "" : describe(*events.back(), Language::en);
}

void step_until(Lab& lab, std::string_view kind) {
  for (const std::size_t before = lab.count(kind); lab.count(kind) == before;) lab.world.step(lab.journal);
}

std::size_t files_under(const Lab& lab, std::string_view directory) {
  return lab.world.files().files_under(directory).size();
}

}  // namespace

TEST_CASE("a backup takes over with the switches, namespaces and tables as they were") {
  Lab lab = classroom();
  lab.run(R"(
    create_namespace 'shop', {'owner' => 'ann'}
    create 'shop:orders', 'f', SPLITS => ['m']
    create 'old', 'f'
    disable 'old'
    balance_switch false
    crash 'master1'
    sleep 15)");

  CHECK(active_master(lab.world) == node_of(Role::master, 2));
  CHECK(lab.run("balancer_enabled\n is_disabled 'old'") == "false\ntrue\n");
  CHECK(lab.run("describe_namespace 'shop'").contains("owner => 'ann'"));
  CHECK(lab.run("hbck").contains("4 table(s) and 5 region(s).\n0 inconsistencies"));
  CHECK(lab.count("region_opened") == 5);
}

TEST_CASE("without a master data is served, but a dead server waits for the next master to find it") {
  Lab lab = classroom(1);
  lab.run(R"(
    create 't', 'f'
    move '1588230740', 'rs1'
    move locate_region('t', 'a').getRegion.getEncodedName, 'rs2'
    crash 'master1'
    sleep 10
    put 't', 'a', 'f:q', 'v')");
  CHECK(lab.try_run("create 'u', 'f'").contains("MasterNotRunningException"));

  lab.run("crash 'rs2'\n sleep 60");
  CHECK(lab.count("server_expired") == 0);

  CHECK(lab.run("restart 'master1'\n count 't'") == "1 row(s)\n");
  CHECK(last_told(lab, "server_expired") == "master1 declares rs2 dead: it has a WAL directory but no znode");
}

TEST_CASE("a restarted master or server need not wait for its old session to expire") {
  Lab lab;
  lab.run("restart 'master1'\n sleep 20\n restart 'rs2'\n sleep 20");

  CHECK(lab.count("session_expired") == 0);
  CHECK(lab.count("master_elected") == 2);
  CHECK(last_told(lab, "server_expired").ends_with("a new process on its host has a later start code"));
  CHECK(lab.count("recovery_finished") == 1);
}

TEST_CASE("a master that wakes after it was deposed takes not one more step") {
  Lab lab = classroom();
  lab.run("create 't', 'f'\n put 't', 'a', 'f:q', 'v'");
  lab.start("split 't', 'm'");
  step_until(lab, "split_files_made");
  lab.world.kernel().pause(node_of(Role::master, 1), 30_s);
  const std::size_t before = lab.journal.events().size();
  lab.run_for(40_s);

  std::vector<std::string_view> deeds;
  for (const Event& event : lab.journal.events()) {
    if (event.id > before && event.node == node_of(Role::master, 1)) deeds.push_back(event.kind);
  }
  CHECK(deeds == std::vector<std::string_view>{"master_aborted"});
  CHECK(lab.count("split_finished") == 1);
  CHECK_FALSE(lab.finish().contains("ERROR"));
}

TEST_CASE("no crash is noticed while the coordinator has no quorum") {
  Lab lab({.profile = Profile::classroom, .shape = {.coordinators = 3}});
  lab.run("create 't', 'f'\n put 't', 'a', 'f:q', 'v'");
  lab.run("crash 'zk1'\n crash 'zk2'\n crash server_of('t', 'a')\n sleep 60");
  CHECK(lab.count("server_expired") == 0);

  CHECK(lab.run("restart 'zk1'\n count 't'") == "1 row(s)\n");
  CHECK(lab.count("server_expired") == 1);
}

TEST_CASE("a region's opening leads back to the crash, even across a change of master") {
  Lab lab = classroom();
  lab.run("create 't', 'f'\n put 't', 'a', 'f:q', 'v'\n crash server_of('t', 'a')");
  step_until(lab, "wal_split_started");
  lab.run("crash 'master1'\n count 't'");

  const auto causes = lab.journal.causes_of(*lab.journal.events_of_kind("region_opened").back());
  for (const std::string_view kind : {"region_assigned", "wal_fenced", "server_expired", "session_expired"}) {
    CHECK_MESSAGE(std::ranges::contains(causes, kind, &Event::kind), kind);
  }
}

TEST_CASE("a dead server's logs are split two at a time on each survivor") {
  Lab lab({.shape = {.servers = 2}});
  lab.run(R"(
    create 't', 'f'
    move '1588230740', 'rs1'
    move locate_region('t', 'a').getRegion.getEncodedName, 'rs2'
    6.times { |n| put 't', n, 'f:q', 'v'; wal_roll 'rs2' }
    crash 'rs2'
    sleep 120)");

  int running = 0;
  int most = 0;
  for (const Event& event : lab.journal.events()) {
    if (event.kind == "wal_split_started") most = std::max(most, ++running);
    if (event.kind == "wal_split_finished") --running;
  }
  CHECK(lab.count("wal_split_finished") >= 6);
  CHECK(most == 2);
  CHECK(lab.run("count 't'") == "6 row(s)\n");
}

TEST_CASE("the procedure log stays small, and what was compacted away is still known after a failover") {
  Lab lab = classroom();
  lab.run("create 't', 'f', {NUMREGIONS => 200, SPLITALGO => 'HexStringSplit'}\n 3.times { disable 't'; enable 't' }");

  const std::vector<dfs::FileId> logs = lab.world.files().files_under(dfs::kMasterDataDirectory);
  REQUIRE(logs.size() == 1);
  CHECK_FALSE(lab.world.files().find(logs[0])->path.ends_with("0000000001"));
  CHECK(lab.world.files().find(logs[0])->size < 300 * kKilobyte);
  CHECK(lab.run("crash 'master1'\n list_namespace") == "NAMESPACE\ndefault\nhbase\n2 row(s)\n");
}

TEST_CASE("a split's parent stays until no reference needs it, and a snapshot keeps its files for longer") {
  Lab lab = classroom();
  lab.run(R"(
    create 't', 'f'
    %w[a z].each { |row| put 't', row, 'f:q', 'v' }
    snapshot 't', 's'
    compaction_switch false
    split 't', 'm'
    sleep 60)");
  CHECK(last_told(lab, "split_files_made").contains("2 references and 0 links"));
  CHECK(lab.count("parent_archived") == 0);
  CHECK(lab.try_run("split 't', 'c'").contains("NOT splittable"));

  lab.run("compaction_switch true\n major_compact 't'\n sleep 60");
  CHECK(lab.count("parent_archived") == 1);
  CHECK(files_under(lab, "/hbase/archive/data/default") == 1);

  lab.run("delete_snapshot 's'\n sleep 20");
  CHECK(files_under(lab, "/hbase/archive/data/default") == 0);
  CHECK(lab.run("count 't'") == "2 row(s)\n");
}

TEST_CASE("a split that meets a damaged file rolls back, and hbck shows the parent stuck") {
  Lab lab = classroom();
  lab.run("create 't', 'f'\n put 't', 'a', 'f:q', 'v'");
  const RegionInfo parent = test::working_master(lab.world)->region_states().regions_of("t").front();
  const std::string junk = dfs::join(dfs::family_directory(parent, "f"), "junk");
  lab.world.files().put(junk, "not an HFile", 0);

  lab.start("split 't', 'm'");
  lab.run_for(40_s);
  CHECK(lab.count("split_rolled_back") == 1);
  CHECK(last_told(lab, "assignment_retried").ends_with("tried in 32 s"));
  const NodeId inspector = shell::add_session(lab.world);
  shell::run_input(lab.world, lab.journal, inspector, {"hbck"});
  CHECK(lab.journal.shell_lines()[lab.journal.shell_lines().size() - 2].text.en.contains("t is stuck in transition"));

  lab.world.files().remove(junk);
  CHECK(lab.finish().contains("CorruptHFileException"));
  CHECK(lab.run("get_splits 't'\n count 't'") == "Total number of splits = 1\n1 row(s)\n");
  CHECK(lab.world.files().list(dfs::table_directory("t")).size() == 2);
}

TEST_CASE("rows stay within reach when a daughter merges before the janitor has removed its parent") {
  Lab lab;
  lab.run(R"(
    create 't', 'f', SPLITS => ['e']
    split 't', 'g'
    put 't', 'f', 'f:q', 'v'
    merge_region locate_region('t', 'a').getRegion.getEncodedName, locate_region('t', 'f').getRegion.getEncodedName)");

  CHECK(lab.run("get 't', 'f'").contains("value=v"));
  CHECK(lab.run("catalogjanitor_run\n sleep 1\n hbck").contains("Status: OK"));
}

TEST_CASE("a family that is removed and added again comes back empty") {
  Lab lab;
  lab.run("create 't', 'f', 'g'\n put 't', 'a', 'g:q', 'v'\n alter 't', 'delete' => 'g'\n alter 't', 'g'");
  lab.run("crash server_of('t', 'a')\n sleep 120");

  CHECK(lab.run("count 't'") == "0 row(s)\n");
  CHECK(files_under(lab, "/hbase/archive/data/default/t") == 1);
}

TEST_CASE("hbck finds an unassigned region, and the overlap that a forced merge makes") {
  Lab lab;
  lab.run(R"(
    create 't', 'f', SPLITS => ['c', 'e']
    a, c, e = %w[a c e].map { |row| locate_region('t', row).getRegion.getEncodedName }
    unassign c)");
  CHECK(lab.run("hbck").contains("t [c, e) has been CLOSED for"));
  CHECK(lab.run("assign c\n hbck").contains("Status: OK"));
  CHECK(lab.run("merge_region a, e, true\n hbck").contains("Overlap: t and t [c, e)"));
}

TEST_CASE("hbck finds the hole that deleting a row of meta makes, and says when meta is out of reach") {
  Lab lab;
  lab.run("create 't', 'f', SPLITS => ['c', 'e']");
  const RegionInfo middle = test::working_master(lab.world)->region_states().regions_of("t")[1];
  CHECK(lab.run("deleteall 'hbase:meta', '" + middle.name() + "'\n hbck").contains("Hole: no region holds t [c, e)"));
  CHECK(lab.run("crash server_of('hbase:meta', '')\n hbck").contains("hbase:meta cannot be read"));
}

TEST_CASE("a new master copes with a procedure whose rows of meta were deleted by hand") {
  Lab ready = classroom();
  ready.run("create 't', 'f'\n put 't', 'a', 'f:q', 1\n put 't', 'z', 'f:q', 1\n flush 't'");
  const std::string row = test::working_master(ready.world)->region_states().regions_of("t")[0].name();
  const NodeId other_shell = shell::add_session(ready.world);
  for (const char* command : {"split 't', 'm'", "disable 't'", "alter 't', 'g'", "snapshot 't', 's'"}) {
    for (const char* table_state : {"", "deleteall 'hbase:meta', 't'\n"}) {
      for (int steps = 1; steps <= 10; ++steps) {
        Lab lab = ready;
        lab.start(command);
        const std::size_t last = lab.count("procedure_step") + static_cast<std::size_t>(steps);
        for (const Time limit = lab.world.now() + 2_s; lab.count("procedure_step") < last && lab.world.now() < limit;) {
          lab.world.step(lab.journal);
        }
        lab.world.post(other_shell, shell::ShellInput{"crash 'master1'\n" + std::string(table_state) +
                                                      "deleteall 'hbase:meta', '" + row + "'"});
        lab.run_for(30_s);
        CAPTURE(command);
        CAPTURE(steps);
        REQUIRE(test::working_master(lab.world) != nullptr);
        CHECK(test::working_master(lab.world)->procedures().empty());
      }
    }
  }
}

TEST_CASE("the procedure log moves off datanodes as they die, so a failover outlives the ones it began on") {
  Lab lab({.profile = Profile::classroom, .shape = {.servers = 5, .masters = 2}});
  const auto log = [&] { return *lab.world.files().find(lab.world.files().files_under(dfs::kMasterDataDirectory)[0]); };
  for (const dfs::Replica& replica : log().replicas) {
    lab.run("crash '" + name_of(replica.datanode) + "'\n balance_switch true\n balance_switch false");
  }

  CHECK(log().replicas.size() == 2);
  CHECK(lab.run("crash 'master1'\n balancer_enabled") == "false\n");
}

TEST_CASE("holes are found at either end and in the middle") {
  const auto problems = master::holes_and_overlaps("t", {{"t", "b", "c"}, {"t", "d", "e"}});

  REQUIRE(problems.size() == 3);
  CHECK(problems[0].en == "Hole: no region holds t [-∞, b)");
  CHECK(problems[1].en == "Hole: no region holds t [c, d)");
  CHECK(problems[2].en == "Hole: no region holds t [e, +∞)");
}

}  // namespace regionlab
