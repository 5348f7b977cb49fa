// Drills that were first run on a real HBase 2.6.4 with a session timeout of 6 s. Orders and counts are the real ones;
// times are within the spread of the real runs.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "tests/cluster/application.h"
#include "tests/support/events.h"

namespace regionlab::test {
namespace {

const std::map<std::string, std::string> kNoRetries = {{"hbase.client.retries.number", "0"}};

// The table t is on a victim that holds nothing else.
struct Drill {
  Drill() {
    create_on(lab, "t", victim);
    move_to(lab, "hbase:namespace", "", server_without_meta(lab, 1));
  }

  void strike(const std::string& command, const std::string& rest = "") {
    lab.run(command + " '" + victim + "'" + rest);
  }
  void write(const TableName& table, int first, int count, Durability durability = Durability::use_default) {
    for (int row = first; row < first + count; ++row) {
      app.run(put(table, std::to_string(row), Bytes(100, 'v'), durability)).as<Result>();
    }
  }
  // Of the events of these kinds since `start`, without immediate repeats.
  std::string story(Time start, const std::vector<std::string_view>& kinds) const {
    std::string told;
    for (const Event& event : lab.journal.events()) {
      const std::string word = std::string(event.kind) + ' ';
      if (event.time >= start && std::ranges::contains(kinds, event.kind) && !told.ends_with(word)) told += word;
    }
    return told;
  }

  Lab lab{{.settings = {{"zookeeper.session.timeout", "6000"}}}};
  std::string victim = server_without_meta(lab);
  Application app{lab};
};

// The name of the last exception that a RetriesExhaustedException lists.
std::string last_cause(const Outcome& outcome) {
  const std::string message = outcome.message();
  const std::string line = message.substr(message.rfind('\n') + 1);
  return line.substr(0, line.find(':'));
}

TEST_CASE_FIXTURE(Drill,
                  "drill 1: a killed server's region is back after 11 s, and a default client sleeps until 18 s") {
  write("t", 1000, 100);
  lab.run("flush 't'; sleep 4");
  write("t", 2000, 65);
  strike("crash");
  const Time killed = lab.world.now();
  const auto stalled = app.start(put("t", "late", "v"));

  const Time expired = await_event(lab, "session_expired").time;
  const Time lease_asked = await_event(lab, "lease_recovery_started").time;
  const Time lease_taken = await_event(lab, "lease_recovered").time;
  CHECK(expired - killed > 4_s);
  CHECK(expired - killed < 9_s);
  CHECK((lease_taken - lease_asked).seconds() == doctest::Approx(4).epsilon(0.01));
  CHECK(app.await(stalled).verdict() == "OK");
  CHECK(app.await(stalled).took.seconds() == doctest::Approx(18.3).epsilon(0.01));
  CHECK(story(killed, {"session_expired", "lease_recovered", "wal_split_finished", "wal_replay_started",
                       "wal_replay_finished", "flush_finished"}) ==
        "session_expired lease_recovered wal_split_finished wal_replay_started wal_replay_finished flush_finished ");
  CHECK(count_field(table_events(lab.journal, "wal_replay_finished", "t").at(0), "edits") == 65);
  CHECK(app.scan("t").size() == 166);
}

TEST_CASE_FIXTURE(Drill, "drill 1: SKIP_WAL loses exactly the puts since its flush") {
  write("t", 1000, 423, Durability::skip_wal);
  lab.run("flush 't'");
  write("t", 2000, 1017, Durability::skip_wal);
  strike("crash");
  CHECK(app.scan("t").size() == 423);
}

TEST_CASE_FIXTURE(Drill, "each durability level survives what it promises to, and no more") {
  const auto survives = [&](Durability durability, const std::string& disaster) {
    Lab branch = lab;
    Application writer(branch);
    branch.run_for(1_min);
    writer.run(put("t", "a", Bytes(10000, 'v'), durability)).as<Result>();
    branch.run(disaster);
    return writer.run(get("t", "a")).as<Result>().row.cells.size() == 1;
  };
  const std::string crash = "crash '" + victim + "'";
  CHECK_FALSE(survives(Durability::skip_wal, crash));
  CHECK_FALSE(survives(Durability::async_wal, crash));
  CHECK(survives(Durability::async_wal, "put 't', 'b', 'f:q', 'synced after it'; " + crash));
  CHECK(survives(Durability::sync_wal, crash));
  CHECK(survives(Durability::fsync_wal, crash));

  CHECK(survives(Durability::sync_wal, "power_off '" + victim + "'"));
  const std::string blackout =
      "power_off 'rs1'; power_off 'rs2'; power_off 'rs3'; restart 'rs1'; restart 'rs2'; restart 'rs3'";
  CHECK_FALSE(survives(Durability::skip_wal, blackout));
  CHECK_FALSE(survives(Durability::async_wal, blackout));
  CHECK_FALSE(survives(Durability::sync_wal, blackout));
  CHECK(survives(Durability::fsync_wal, blackout));
}

TEST_CASE_FIXTURE(Drill,
                  "drill 1: without retries, a refused connection every 2 s and the failed servers list between") {
  Application blunt(lab, kNoRetries);
  blunt.run(get("t", "a"));
  const auto in_flight = blunt.start(put("t", "a", "v"));
  lab.run_for(1_us);
  strike("crash");
  CHECK(last_cause(blunt.await(in_flight)) == "ConnectionClosedException");
  for (int attempt = 0; attempt < 8; ++attempt, lab.run_for(510_ms)) {
    CHECK(last_cause(blunt.run(get("t", "a"))) == (attempt % 4 == 0 ? "ConnectException" : "FailedServerException"));
  }
}

TEST_CASE_FIXTURE(Drill,
                  "drill 1: losing meta's server takes two rounds, and stalls only clients with an empty cache") {
  const std::string meta_server = server_of(lab, "hbase:meta");
  create_on(lab, "beside_meta", meta_server);
  write("beside_meta", 1000, 10);
  write("t", 1000, 1);
  lab.run("crash '" + meta_server + "'");
  const Time killed = lab.world.now();
  Application newcomer(lab);
  const auto first_read = newcomer.start(get("t", "1000"));
  for (int second = 0; second < 25; ++second, lab.run_for(1_s)) CHECK(app.run(get("t", "1000")).took < 10_ms);

  CHECK(newcomer.await(first_read).took.seconds() == doctest::Approx(18.3).epsilon(0.01));
  CHECK(story(killed, {"lease_recovered", "region_opened"}) ==
        "lease_recovered region_opened lease_recovered region_opened ");
  CHECK(app.scan("beside_meta").size() == 10);
}

TEST_CASE_FIXTURE(Drill, "drill 2: a server that wakes after its expiry serves stale reads, but commits nothing") {
  Application reader(lab, kNoRetries), logged(lab, kNoRetries), unlogged(lab, kNoRetries), patient(lab);
  for (Application* client : {&reader, &logged, &unlogged, &patient}) client->run(put("t", "a", "old"));
  strike("pause", ", '20s'; sleep 15");
  REQUIRE(app.run(put("t", "a", "new")).took < 1_s);

  std::vector<Application::Ticket> reads(15);
  for (Application::Ticket& read : reads) read = reader.start(get("t", "a"));
  const auto logged_put = logged.start(put("t", "logged", "v"));
  const auto unlogged_put = unlogged.start(put("t", "unlogged", "v", Durability::skip_wal));
  const auto retried_put = patient.start(put("t", "retried", "v"));
  for (const Application::Ticket read : reads) CHECK(reader.await(read).value() == "old");
  CHECK(last_cause(logged.await(logged_put)) == "DamagedWALException");
  CHECK(unlogged.await(unlogged_put).verdict() == "OK");
  Outcome looped = reader.run(get("t", "a"));
  while (looped.value() == "old") looped = reader.run(get("t", "a"));
  CHECK(last_cause(looped) == "RegionServerAbortedException");
  CHECK(patient.await(retried_put).verdict() == "OK");

  lab.run_for(10_s);
  CHECK_FALSE(lab.world.kernel().is_up(*parse_node(victim)));
  CHECK(app.run(get("t", "logged")).value().empty());
  CHECK(app.run(get("t", "unlogged")).value().empty());
  CHECK(app.run(get("t", "retried")).value() == "v");
}

TEST_CASE_FIXTURE(Drill,
                  "drill 2: a put to a frozen server waits out the RPC timeout, though its region is long back") {
  write("t", 1000, 1);
  strike("pause", ", '5min'");
  const Outcome outcome = app.run(put("t", "a", "v"));
  CHECK(outcome.verdict() == "OK");
  CHECK(outcome.took.seconds() == doctest::Approx(60.1).epsilon(0.001));
}

TEST_CASE_FIXTURE(Drill, "drill 3: without a master the data is served, but schema and table operations fail") {
  const Bytes region = table_events(lab.journal, "region_opened", "t").back()->find<RegionInfo>("region")->name();
  lab.run("crash 'master1'; sleep 9");
  write("t", 1000, 3);
  CHECK(app.scan("t").size() == 3);
  CHECK(lab.run("exists 't'").contains("does exist"));
  CHECK(lab.run("is_enabled 't'").contains("true"));
  const std::size_t flushes = lab.count("flush_finished");
  lab.run("flush '" + region + "'; major_compact 't'; sleep 1");
  CHECK(lab.count("flush_finished") == flushes + 1);
  CHECK(lab.count("compaction_finished") == 1);

  for (const char* command : {"create 'u', 'f'", "list", "describe 't'", "status", "split 't', '1001'", "flush 't'"}) {
    INFO(command);
    CHECK(lab.try_run(command).contains("KeeperErrorCode = NoNode for /hbase/master"));
  }
  CHECK(app.run(ask_master(ListTables{})).verdict() == "MasterNotRunningException");
}

TEST_CASE_FIXTURE(Drill, "drill 3: a server that dies with no master is recovered only by the next one") {
  write("t", 1000, 3);
  lab.run("crash 'master1'; sleep 9");
  strike("crash", "; sleep 129");
  CHECK(server_of(lab, "t").empty());
  lab.run("restart 'master1'; sleep 20");
  CHECK_FALSE(server_of(lab, "t").empty());
  CHECK(app.scan("t").size() == 3);
}

TEST_CASE_FIXTURE(Drill,
                  "drill 3: with no master a region flushes and outgrows its split size, and splits under the next") {
  lab.run("alter 't', MEMSTORE_FLUSHSIZE => '1048576'; crash 'master1'; sleep 9");
  for (int row = 1000; row < 1060; ++row, lab.run_for(100_ms)) {
    app.run(put("t", std::to_string(row), Bytes(100'000, 'v'))).as<Result>();
  }
  CHECK(table_events(lab.journal, "flush_finished", "t").size() == 5);
  CHECK(lab.count("split_requested") > 0);
  CHECK(lab.count("split_finished") == 0);
  lab.run("restart 'master1'; sleep 60");
  CHECK(lab.count("split_finished") == 1);
}

TEST_CASE_FIXTURE(Drill, "drill 7: a default client makes 16 attempts in 129 s") {
  lab.run("crash 'master1'");
  strike("crash");
  const Time start = lab.world.now();
  const auto ticket = app.start(put("t", "a", "v"));
  const auto failed = [&] {
    return app.client().failed_attempts(Exception::connect) + app.client().failed_attempts(Exception::failed_server);
  };
  std::int64_t attempts = 0;
  for (const double real : {0., .15, .35, .66, 1.2, 2.2, 4.2, 8.2, 18.3, 28.3, 38.4, 48.4, 68.5, 88.5, 108.6, 128.8}) {
    for (++attempts; failed() < attempts;) lab.world.step(lab.journal);
    CHECK(std::abs((lab.world.now() - start).seconds() - real) < 0.11 + real / 200);
  }
  CHECK(app.await(ticket).verdict() == "RetriesExhaustedException");
  CHECK(app.await(ticket).message().starts_with("Failed after attempts=16, exceptions:\nConnectException"));
  CHECK(failed() == 16);
}

TEST_CASE_FIXTURE(Drill, "drill 7: an increment that was logged but not acknowledged counts once after a crash") {
  app.run(mutate("t", increment_of("n")));
  lab.world.kernel().network_faults().set_trap({*parse_node(victim), app.node(), "Result"});
  std::vector<Application::Ticket> threads(8);
  for (Application::Ticket& thread : threads) thread = app.start(mutate("t", increment_of("n")));
  lab.run_for(100_ms);
  strike("crash");
  for (const Application::Ticket thread : threads) CHECK(app.await(thread).verdict() == "OK");
  CHECK(app.client().failed_attempts(Exception::connection_closed) == 1);
  CHECK(bytes_to_long(app.run(get("t", "n")).value()) == 9);
}

TEST_CASE("drill 7: across a pause, nonces save an increment but not a checkAndMutate") {
  for (const bool nonces : {true, false}) {
    Lab lab;
    create_on(lab, "t", server_without_meta(lab));
    Application app(lab, {{"hbase.rpc.timeout", "500"}, {"hbase.client.nonces.enabled", nonces ? "true" : "false"}});
    app.run(get("t", "n"));
    Mutation put_if_absent = put_of("claim", "mine");
    put_if_absent.condition = Condition{"f", "q"};

    lab.run("pause server_of('t', 'n'), '3s'");
    const auto increment = app.start(mutate("t", increment_of("n")));
    CHECK_FALSE(app.run(mutate("t", put_if_absent)).as<Result>().applied);
    app.await(increment).as<Result>();
    CHECK(bytes_to_long(app.run(get("t", "n")).value()) == (nonces ? 1 : 5));
    CHECK(app.run(get("t", "claim")).value() == "mine");
  }
}

}  // namespace
}  // namespace regionlab::test
