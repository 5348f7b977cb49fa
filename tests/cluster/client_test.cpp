#include <doctest/doctest.h>

#include "engine/client/buffered_mutator.h"
#include "tests/cluster/application.h"

namespace regionlab::test {
namespace {

using client::BatchResult;

std::int64_t calls_for(Application& app, Operation operation) {
  const std::int64_t before = app.client().calls_made();
  REQUIRE(app.run(std::move(operation)).verdict() == "OK");
  return app.client().calls_made() - before;
}

// Rows a and z on two servers, neither of which holds meta.
void create_spread_table(Lab& lab) {
  lab.run("create 't', 'f', SPLITS => ['m']");
  move_to(lab, "t", "a", server_without_meta(lab, 0));
  move_to(lab, "t", "z", server_without_meta(lab, 1));
}

TEST_CASE("a client asks ZooKeeper once, meta once for each region, and from then on only the server") {
  Lab lab;
  create_spread_table(lab);
  Application app(lab);
  CHECK(calls_for(app, put("t", "a", "1")) == 3);
  CHECK(calls_for(app, put("t", "b", "1")) == 1);
  CHECK(calls_for(app, get("t", "z")) == 2);
  CHECK(name_of(app.client().cached_server("t", "m")) == server_of(lab, "t", "m"));
}

TEST_CASE("operations that miss the cache together share one lookup") {
  Lab lab;
  lab.run("create 't', 'f'");
  Application app(lab);
  for (int thread = 0; thread < 20; ++thread) app.start(put("t", std::to_string(thread), "v"));
  lab.run_for(1_s);
  CHECK(app.client().calls_made() == 22);
}

TEST_CASE("a stale location is corrected by the old server, or else by meta") {
  Lab lab;
  create_on(lab, "t", server_without_meta(lab, 0));
  Application prompt(lab), late(lab);
  prompt.run(put("t", "a", "1"));
  late.run(get("t", "a"));
  move_to(lab, "t", "", server_without_meta(lab, 1));

  // Each retry also asks meta whether the table is still enabled.
  CHECK(calls_for(prompt, get("t", "a")) == 3);
  CHECK(prompt.client().failed_attempts(Exception::region_moved) == 1);
  lab.run_for(3_min);
  CHECK(calls_for(late, get("t", "a")) == 4);
  CHECK(late.client().failed_attempts(Exception::not_serving_region) == 1);
}

TEST_CASE("a table that is missing, disabled or dropped fails fast") {
  Lab lab;
  Application app(lab);
  CHECK(app.run(get("t", "a")).verdict() == "TableNotFoundException");
  lab.run("create 't', 'f'");
  CHECK(app.run(put("t", "a", "1")).verdict() == "OK");
  lab.run("disable 't'");
  const Outcome refused = app.run(get("t", "a"));
  CHECK(refused.verdict() == "TableNotEnabledException");
  CHECK(refused.took < 200_ms);
  lab.run("drop 't'");
  CHECK(app.run(get("t", "a")).verdict() == "TableNotFoundException");
  lab.run("create 't', 'f', SPLITS => ['b']");
  CHECK(app.run(get("t", "a")).value().empty());
}

TEST_CASE("a bad row or an oversized cell never leaves the client") {
  Lab lab;
  Application app(lab, {{"hbase.client.keyvalue.maxsize", "100"}});
  CHECK(app.run(put("t", "", "v")).message() == "Row length is 0");
  CHECK(app.run(get("t", Bytes(40000, 'k'))).message() == "Row length 40000 is > 32767");
  CHECK(app.run(put("t", "a", Bytes(78, 'v'))).message() == "KeyValue size too large");
  CHECK(app.run(mutate("t", {.row = "a"})).message() == "No columns to insert");
  CHECK(app.client().calls_made() == 0);
}

TEST_CASE("the operation timeout ends the retries when the next sleep would pass it") {
  Lab lab;
  create_on(lab, "t", server_without_meta(lab));
  lab.run("crash server_of('t', 'a')");
  const Outcome outcome = Application(lab, {{"hbase.client.operation.timeout", "5000"}}).run(get("t", "a"));
  CHECK(outcome.verdict() == "SocketTimeoutException");
  CHECK(outcome.message().starts_with("callTimeout=5000, callDuration=81"));
  CHECK(outcome.took < 4200_ms);
}

TEST_CASE("a storm of retries is counted in full but told in a few events") {
  Lab lab;
  create_on(lab, "t", server_without_meta(lab));
  Application app(lab, {{"hbase.client.retries.number", "3"}});
  lab.run("crash server_of('t', 'a')");
  for (int thread = 0; thread < 200; ++thread) app.start(put("t", "a", "v"));
  lab.run_for(1_s);
  CHECK(app.client().failed_attempts(Exception::connect) == 200);
  CHECK(app.client().failed_attempts(Exception::failed_server) == 600);
  CHECK(app.client().failed_attempts(Exception::retries_exhausted) == 200);
  CHECK(lab.count("client_retrying") == 2);
  CHECK(lab.count("client_gave_up") == 1);
}

TEST_CASE("a batch is one call to each server, and its results keep their order") {
  Lab lab;
  create_spread_table(lab);
  Application app(lab);
  const Operation counts = batch("t", {increment_of("z"), increment_of("a"), increment_of("z"), increment_of("b")});
  app.run(counts);
  CHECK(calls_for(app, counts) == 2);
  std::vector<std::int64_t> values;
  for (const Result& result : app.run(counts).as<BatchResult>().results) {
    values.push_back(bytes_to_long(result.row.cells.at(0).value));
  }
  CHECK(values == std::vector<std::int64_t>{5, 3, 6, 3});
  CHECK(app.run(batch("t", {})).as<BatchResult>().results.empty());
}

TEST_CASE("a batch fails in part: the healthy server's share stays written") {
  Lab lab;
  create_spread_table(lab);
  const std::string victim = server_of(lab, "t", "z");
  lab.run("crash '" + victim + "'");
  Mutation stray = put_of("b", "1");
  stray.cells[0].family = "g";
  Application app(lab, {{"hbase.client.retries.number", "2"}});
  const auto outcome =
      app.run(batch("t", {put_of("y", "1"), put_of("a", "1"), put_of("z", "1"), stray})).as<BatchResult>();

  CHECK(outcome.results[0].failure->exception == Exception::failed_server);
  CHECK_FALSE(outcome.results[1].failure);
  CHECK(outcome.results[3].failure->exception == Exception::no_such_column_family);
  CHECK(to_string(*outcome.failure)
            .starts_with("RetriesExhaustedWithDetailsException: Failed 3 actions: FailedServerException: 2 times, "));
  CHECK(outcome.failure->message.substr(outcome.failure->message.find("servers with issues")).contains(victim));
  CHECK(app.run(get("t", "a")).value() == "1");
}

TEST_CASE("a batch sends again only what failed") {
  Lab lab({.settings = {{"zookeeper.session.timeout", "6000"}}});
  create_spread_table(lab);
  Application app(lab, {{"hbase.client.nonces.enabled", "false"}});
  lab.run("crash server_of('t', 'z')");
  CHECK_FALSE(app.run(batch("t", {increment_of("a"), increment_of("z")})).as<BatchResult>().failure);
  CHECK(bytes_to_long(app.run(get("t", "a")).value()) == 1);
  CHECK(bytes_to_long(app.run(get("t", "z")).value()) == 1);
}

TEST_CASE("a BufferedMutator writes nothing until it is full") {
  Lab lab;
  lab.run("create 't', 'f'");
  Application app(lab);
  client::BufferedMutator buffer("t");
  app.run([&](Context& context, Libraries& use, Message then) {
    while (!buffer.is_full(context, use.client))
      buffer.add(put_of(std::to_string(1000 + buffer.size()), Bytes(1000, 'v')));
    context.complete(std::move(then));
  });
  CHECK(buffer.size() == 1604);  // 2 MB of heap at 1,308 bytes a put
  CHECK(app.scan("t").empty());
  CHECK(calls_for(app, [&](Context& context, Libraries& use, Message then) {
          buffer.flush(context, use.client, std::move(then));
        }) == 1);
  CHECK(app.scan("t").size() == 1604);
}

TEST_CASE("a request to the master survives a failover at any moment, and is carried out once") {
  Lab lab({.shape = {.masters = 2}, .settings = {{"zookeeper.session.timeout", "6000"}}});
  Application app(lab);
  const auto ticket = app.start(ask_master(CreateTable{{"t", {{"f"}}}, {"m"}}));
  int failovers = 0;
  for (; !app.is_done(ticket); lab.run_for(20_ms), ++failovers) {
    Lab branch = lab;
    branch.run("crash active_master");
    CHECK(Application(branch, app).await(ticket).verdict() == "OK");
  }
  CHECK(failovers > 5);
  CHECK(app.run(ask_master(CreateTable{{"t", {{"f"}}}})).verdict() == "TableExistsException");
}

std::string random_fault(Random& random) {
  const std::vector<std::string> nodes = {"'rs1'",     "'rs2'", "'rs3'", "'master1'",
                                          "'master2'", "'zk1'", "'zk2'", "'zk3'"};
  const std::string& node = random.pick(nodes);
  const std::string& other = random.pick(nodes);
  const std::string length = std::to_string(random.between(1, 12));
  const std::string row = std::to_string(random.between(1000, 1029));
  const std::vector<std::string> faults = {"crash " + node,
                                           "restart " + node,
                                           "pause " + node + ", '" + length + "s'",
                                           "isolate " + node,
                                           "partition [" + node + "], [" + other + "]",
                                           "expire_session " + node,
                                           "heal",
                                           "split 't', '" + row + "'"};
  return random.pick(faults);
}

TEST_CASE("through any storm of faults a patient client's operations all end well") {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    CAPTURE(seed);
    Lab lab({seed, Profile::classroom, {.masters = 2, .coordinators = 3}});
    lab.run("create 't', 'f', SPLITS => ['1010', '1020']");
    Application app(lab, {{"hbase.client.retries.number", "1000"}, {"hbase.client.operation.timeout", "1h"}});
    std::vector<Mutation> puts;
    for (int row = 1000; row < 1030; ++row) puts.push_back(put_of(std::to_string(row), "v"));
    app.run(batch("t", puts));

    Random random(seed, "faults");
    std::vector<Application::Ticket> tickets;
    for (int round = 0; round < 12; ++round) {
      const SlotId scanner = app.open_scanner("t", {.reversed = round % 2 == 0});
      tickets.push_back(app.start(
          [=](Context& context, Libraries& use, Message then) { use.client.next(context, scanner, std::move(then)); }));
      tickets.push_back(app.start(batch("t", puts)));
      tickets.push_back(app.start(ask_master(CreateTable{{"t" + std::to_string(round), {{"f"}}}})));
      lab.run_for(random.up_to(5_ms));
      lab.try_run(random_fault(random));
      lab.run_for(random.up_to(4_s));
    }
    lab.run("heal; sleep 30");
    for (const Role role : {Role::coordinator, Role::master, Role::server}) {
      for (const NodeId node : lab.world.nodes(role)) {
        if (!lab.world.kernel().is_up(node)) lab.run("restart '" + name_of(node) + "'; sleep 5");
      }
    }
    for (const Application::Ticket ticket : tickets) {
      const Outcome outcome = app.await(ticket);
      CHECK(outcome.verdict() == "OK");
      if (const auto* batched = outcome.answer.as<BatchResult>()) CHECK_FALSE(batched->failure);
    }
    CHECK(app.scan("t").size() == 30);
  }
}

}  // namespace
}  // namespace regionlab::test
