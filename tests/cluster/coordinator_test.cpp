#include <doctest/doctest.h>

#include "engine/coordinator/ensemble.h"
#include "tests/cluster/application.h"

namespace regionlab::test {
namespace {

using coordinator::Znode;

LabOptions with_members(std::int64_t members, std::uint64_t seed = 1) {
  return {.seed = seed, .shape = {.coordinators = members}, .settings = {{"zookeeper.session.timeout", "6000"}}};
}

const coordinator::Ensemble& ensemble(const Lab& lab) {
  return lab.world.process<coordinator::Ensemble>(node_of(Role::coordinator, 1));
}

Operation open_and_claim(std::string path) {
  return [path = std::move(path)](Context& context, Libraries& use, Message then) {
    use.session.open(context);
    use.session.create_ephemeral(context, path, name_of(context.self()), std::move(then));
  };
}

Operation open_and_watch(std::string path) {
  return [path = std::move(path)](Context& context, Libraries& use, Message then) {
    use.session.open(context);
    use.session.watch(context, path, std::move(then));
  };
}

std::string in_quotes(NodeId node) { return "'" + name_of(node) + "'"; }

Duration granted(std::map<std::string, std::string> settings) {
  const Lab lab({.settings = std::move(settings)});
  return ensemble(lab).session_of(node_of(Role::server, 1))->timeout;
}

TEST_CASE("a session's timeout is negotiated between ZooKeeper's bounds") {
  CHECK(granted({}) == 90_s);
  CHECK(granted({{"zookeeper.session.timeout", "1000"}}) == 6_s);
  CHECK(granted({{"hbase.zookeeper.property.maxSessionTimeout", "40000"}}) == 40_s);
}

TEST_CASE("of two who claim an ephemeral znode the first owns it, until its session closes") {
  Lab lab(with_members(3));
  Application first(lab), second(lab), watcher(lab);
  const auto watch = watcher.start(open_and_watch("/lock"));
  CHECK_FALSE(watcher.await(watch).as<Znode>().data);
  CHECK(first.run(open_and_claim("/lock")).as<Znode>().owned);
  const auto lost = second.run(open_and_claim("/lock")).as<Znode>();
  CHECK_FALSE(lost.owned);
  CHECK(lost.data == name_of(first.node()));

  first.start([](Context& context, Libraries& use, const Message&) { use.session.close(context); });
  lab.run_for(10_ms);
  REQUIRE(watcher.answers(watch).size() == 3);
  CHECK(watcher.answers(watch)[1].as<Znode>().data == name_of(first.node()));
  CHECK_FALSE(watcher.answers(watch)[2].as<Znode>().data);
}

TEST_CASE("a silent server's session expires on a tick, and the expiry names the fault behind it") {
  for (const auto& [fault, kind] : {std::pair("crash 'rs2'", "node_crashed"),
                                    {"isolate 'rs2'", "node_isolated"},
                                    {"pause 'rs2', '20s'", "node_paused"},
                                    {"power_off 'rs2'", "power_lost"}}) {
    Lab lab(with_members(1));
    lab.run(fault);
    const Time last_heard = ensemble(lab).session_of(node_of(Role::server, 2))->last_heard;
    const Event expiry = await_event(lab, "session_expired");
    CHECK(expiry.time.nanos % (3_s).nanos == 0);
    CHECK(expiry.time - last_heard > 6_s);
    CHECK(expiry.time - last_heard <= 9_s);
    REQUIRE(expiry.cause != 0);
    CHECK(lab.journal.event(expiry.cause).kind == kind);
    CHECK(ensemble(lab).children(coordinator::kServersZnode).size() == 2);
  }
}

TEST_CASE("a process that is cut off learns of its expiry only when it reconnects") {
  Lab lab(with_members(3));
  Application owner(lab);
  owner.run(open_and_claim("/lock"));
  lab.run("isolate " + in_quotes(owner.node()) + "; sleep 60");
  CHECK_FALSE(ensemble(lab).data("/lock"));
  CHECK_FALSE(owner.session_expired());
  lab.run("heal; sleep 4");
  CHECK(owner.session_expired());
}

TEST_CASE("sessions and watches outlive the member that they were connected to") {
  Lab lab(with_members(3));
  Application watcher(lab), owner(lab);
  const auto watch = watcher.start(open_and_watch("/lock"));
  watcher.await(watch);
  const NodeId member = ensemble(lab).session_of(watcher.node())->member;
  lab.run("crash " + in_quotes(member));
  owner.run(open_and_claim("/lock"));
  lab.run_for(1100_ms);
  CHECK(ensemble(lab).session_of(watcher.node())->member != member);
  REQUIRE(watcher.answers(watch).size() == 2);
  CHECK(watcher.answers(watch).back().as<Znode>().data);
  lab.run_for(1_min);
  CHECK(lab.count("session_expired") == 0);
}

TEST_CASE("a notice that the network loses is made up for") {
  Lab lab(with_members(1));
  Application watcher(lab), owner(lab);
  const auto watch = watcher.start(open_and_watch("/lock"));
  watcher.await(watch);
  lab.world.kernel().network_faults().set_trap({node_of(Role::coordinator, 1), watcher.node(), "Notice"});
  owner.run(open_and_claim("/lock"));
  lab.run_for(1_s);
  CHECK(watcher.answers(watch).size() == 1);
  lab.run_for(6_s);
  CHECK(watcher.answers(watch).size() == 2);
}

TEST_CASE("without a quorum no crash is noticed, and timers start afresh when it returns") {
  Lab lab(with_members(3));
  lab.run("crash 'zk1'; crash 'zk2'; crash 'rs2'; sleep 120");
  CHECK_FALSE(ensemble(lab).has_quorum());
  CHECK(lab.count("session_expired") == 0);

  lab.start("restart 'zk1'");
  const Time regained = await_event(lab, "quorum_regained").time;
  const Event expiry = await_event(lab, "session_expired");
  CHECK(*expiry.find<NodeId>("server") == node_of(Role::server, 2));
  CHECK(expiry.time - regained > 6_s);
  lab.run_for(1_min);
  CHECK(lab.count("session_expired") == 1);
}

TEST_CASE("a member on the small side of a partition sends its clients to the others") {
  Lab lab(with_members(3));
  const NodeId member = ensemble(lab).session_of(node_of(Role::server, 1))->member;
  const std::string others = in_quotes(node_of(Role::coordinator, member.number % 3 + 1)) + ", " +
                             in_quotes(node_of(Role::coordinator, (member.number + 1) % 3 + 1));
  lab.run("partition [" + in_quotes(member) + "], [" + others + "]; sleep 30");
  CHECK(ensemble(lab).has_quorum());
  CHECK(ensemble(lab).session_of(node_of(Role::server, 1))->member != member);
  CHECK(lab.count("session_expired") == 0);
}

TEST_CASE("expire_session ends one session at once, and its server aborts") {
  Lab lab({.shape = {.coordinators = 3}});
  lab.run("pause 'zk1', '60s'; expire_session 'rs3'; sleep 4");
  CHECK_FALSE(lab.world.kernel().is_up(node_of(Role::server, 3)));
  lab.run("restart 'rs3'; sleep 70");
  CHECK(lab.count("session_expired") == 1);
}

TEST_CASE("an idle day costs few steps") {
  Lab lab({.shape = {.coordinators = 3}});
  lab.run_for(60_min * 24);
  CHECK(lab.world.kernel().steps() < 1'000'000);
  CHECK(lab.count("coordinator_connection_lost") == 0);
}

TEST_CASE("drill 2: a pause of half the timeout is mostly survived, but can be fatal") {
  int deaths = 0;
  for (std::uint64_t seed = 1; seed <= 60; ++seed) {
    Lab lab(with_members(1, seed));
    lab.run_for(100_ms * count_of(seed));
    lab.run("pause 'rs2', '3s'; sleep 12");
    deaths += static_cast<int>(lab.count("session_expired"));
  }
  CHECK(deaths > 0);
  CHECK(deaths < 20);
}

TEST_CASE("drill 3: when ZooKeeper pauses for 2 s, new clients wait and nothing else happens") {
  Lab lab(with_members(1));
  lab.run("create 't', 'f'; pause 'zk1', '2s'");
  Application newcomer(lab);
  const Outcome outcome = newcomer.run(put("t", "a", "1"));
  CHECK(outcome.verdict() == "OK");
  CHECK(outcome.took > 1900_ms);
  CHECK(outcome.took < 2100_ms);
  lab.run_for(30_s);
  CHECK(lab.count("session_expired") == 0);
}

TEST_CASE("drill 3: when ZooKeeper pauses for 20 s the cluster serves on, and all abort when it wakes") {
  Lab lab(with_members(1));
  lab.run("create 't', 'f'");
  Application settled(lab), newcomer(lab);
  settled.run(put("t", "a", "1"));
  lab.run("pause 'zk1', '20s'");
  const auto hung = newcomer.start(get("t", "a"));
  for (int second = 0; second < 19; ++second) {
    CHECK(settled.run(put("t", "a", "2")).took < 10_ms);
    lab.run_for(1_s);
  }
  CHECK_FALSE(newcomer.is_done(hung));
  CHECK(lab.count("server_aborted") == 0);

  lab.run_for(4_s);
  CHECK(lab.count("session_expired") == 4);
  for (const char* node : {"master1", "rs1", "rs2", "rs3"}) CHECK_FALSE(lab.world.kernel().is_up(*parse_node(node)));
}

}  // namespace
}  // namespace regionlab::test
