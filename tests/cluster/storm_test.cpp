// Two administrators and a writer work at once, while faults of every kind strike at random moments.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "lab/world/intervene.h"
#include "tests/sanitized.h"
#include "tests/support/health.h"

namespace regionlab {
namespace {

using test::Lab;
using namespace intervention;

constexpr int kRows = 600;

// Any of them may be refused. Table t is being written; table u only ever has its ten rows.
std::string random_command(Random& random) {
  constexpr const char* kCommands[] = {
      "split 't', '{0}'",
      "split 't'",
      "merge_region region('t', {0}), region('t', {0} + 9)",
      "merge_region region('t', {0}), region('t', {0} + 19)",
      "move region('t', {0})",
      "move region('u', {0})",
      "move '1588230740'",
      "flush 't'",
      "major_compact 't'",
      "alter 't', NAME => 'f', VERSIONS => {0}",
      "balancer 'force'",
      "snapshot 't', 't{0}'",
      "snapshot 'u', 'again{0}'",
      "split 'u', '{0}'",
      "disable 'u'",
      "enable 'u'",
      "restore_snapshot 'first'",
  };
  const char* command = kCommands[random.below(std::size(kCommands))];
  return fmt::format(fmt::runtime(command), random.between(10, 80));
}

Intervention random_fault(Random& random) {
  const std::vector<std::string> nodes = {"rs1", "rs2", "rs3", "rs4", "master1", "master2", "zk1", "zk2", "zk3"};
  const std::string node = random.pick(nodes);
  const std::string other = random.pick(nodes);
  const Duration length = random.up_to(12_s);
  const std::vector<Intervention> faults = {
      Crash{node},
      Restart{node},
      Restart{other},
      Pause{node, length},
      Isolate{node},
      ExpireSession{node},
      Partition{{node}, {other}, true},
      TrapMessage{node, other, "", length},
      TrapMessage{node, other, ""},
      PowerOff{"rs1"},
      Restart{"dn2"},
      Heal{},
      Heal{},
  };
  return random.pick(faults);
}

void mend_everything(Lab& lab) {
  intervene(lab.world, lab.journal, Heal{});
  // Some only find out now that they are dead.
  for (int round = 0; round < 3; ++round) {
    for (const Role role : {Role::coordinator, Role::server, Role::master}) {
      for (const NodeId node : lab.world.nodes(role)) {
        if (!lab.world.kernel().is_up(node)) intervene(lab.world, lab.journal, Restart{name_of(node)});
      }
    }
    lab.run_for(20_s);
  }
}

void weather_storm(std::uint64_t seed) {
  Lab lab({.seed = seed,
           .profile = Profile::classroom,
           .shape = {.servers = 4, .masters = 2, .coordinators = 3},
           .settings = {{"hbase.client.retries.number", "100"}}});
  lab.run(R"(
    create 't', {NAME => 'f', BLOCKSIZE => 1024}, SPLITS => ['3', '6']
    create 'u', 'f'
    10.times { |n| put 'u', n, 'f:q', 'v' }
    snapshot 'u', 'first')");
  const NodeId writer = shell::add_session(lab.world);
  lab.world.post(writer,
                 shell::ShellInput{fmt::format(
                     R"({}.times {{ |n| put 't', "#{{n * 7 % 100}}-#{{n}}", 'f:q', 'v' * 99; sleep 0.03 }})", kRows)});
  Random random(seed, "storm");
  for (int administrator = 0; administrator < 2; ++administrator) {
    std::string script = "def region(table, row)\n locate_region(table, row.to_s).getRegion.getEncodedName\n end\n";
    for (int command = 0; command < 40; ++command) script += random_command(random) + "\nsleep 0.3\n";
    lab.world.post(shell::add_session(lab.world), shell::ShellInput{script, false});
  }
  for (int round = 0; round < 3; ++round) {
    for (int fault = 0; fault < 5; ++fault) {
      lab.run_for(random.up_to(3_s));
      intervene(lab.world, lab.journal, random_fault(random));
    }
    mend_everything(lab);
  }
  test::run_until_calm(lab);

  const auto& error = lab.world.process<shell::Session>(writer).last_error();
  if (error) FAIL(error->en);
  test::require_regions_to_tile(lab.world);
  CHECK(lab.run("count 't'") == fmt::format("{} row(s)\n", kRows));
  CHECK(lab.run("enable 'u'\n count 'u'") == "10 row(s)\n");
  CHECK(lab.run("clone_snapshot 'first', 'copy'\n count 'copy'") == "10 row(s)\n");
  const std::string report = lab.run("hbck");
  CHECK_MESSAGE(report.contains("Status: OK"), report);
  CHECK(lab.count("procedure_step") > 200);
}

}  // namespace

TEST_CASE("after a storm of operations and faults, every row is there and every region is served once") {
  for (std::uint64_t seed = 1; seed <= test::share(12, 2); ++seed) {
    CAPTURE(seed);
    weather_storm(seed);
  }
}

}  // namespace regionlab
