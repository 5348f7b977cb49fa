// A session in a running world: time, errors, interruption and copies.
#include <doctest/doctest.h>

#include "lab/shell/completion.h"
#include "tests/support/lab.h"

namespace regionlab::test {
namespace {

using doctest::Contains;

TEST_CASE("a copy taken in the middle of a loop carries on as the original does") {
  Lab lab;
  lab.run("create 't', 'f'");
  lab.start("sum = 0\n200.times { |i| sum += i; put 't', \"r#{rand(1000)}\", 'f:n', sum }\nscan 't'\nputs sum");
  lab.run_for(100_ms);
  REQUIRE(lab.session().busy());

  Lab branch = lab;
  const std::string original = lab.finish();
  CHECK(original.ends_with("19900\n"));
  CHECK(branch.finish() == original);
  CHECK(branch.world.now() == lab.world.now());
}

TEST_CASE("each command has a millisecond to itself, so a put straight after a deleteall is seen") {
  Lab lab;
  lab.run("create 't', 'f'");
  CHECK(lab.run("50.times { |i| deleteall 't', i; put 't', i, 'f:q', 'v' }; count 't'") == "50 row(s)\n");
}

TEST_CASE("a filter or a pattern that is used again is still the one that was written") {
  Lab lab;
  lab.run("create 't', 'f'; %w[a1 a2 b1].each { |row| put 't', row, 'f:q', 'v' }");
  CHECK(lab.run("%w[a a b].each { |start| count 't', {FILTER => \"PrefixFilter('#{start}')\", CACHE => 1} }") ==
        "2 row(s)\n2 row(s)\n1 row(s)\n");
  CHECK(lab.try_run("count 't', {FILTER => 'Prefix('}\ncount 't', {FILTER => 'Prefix('}").ends_with("^\n"));
  CHECK(lab.run("p ['A' =~ /a/, 'A' =~ /a/i, (1..200).count { |n| n.to_s =~ /^#{n}$/ }]") == "[nil, 0, 200]\n");
}

TEST_CASE("MAXLENGTH cuts what is shown, after any converter has seen the whole value") {
  Lab lab;
  lab.run("create 't', 'f'; put 't', 'r', 'f:q', \"ab\\x00\" * 1000, 1");
  CHECK(lab.run("get 't', 'r', {MAXLENGTH => 48}") == Contains("value=ab\\x00a\n"));
  lab.run("incr 't', 'r', 'f:n', 7");
  CHECK(lab.run("get 't', 'r', {COLUMN => 'f:n:toLong', MAXLENGTH => 4}") == Contains(" time\n"));
}

TEST_CASE("sleep moves the virtual clock") {
  Lab lab;
  CHECK(lab.run("start = Time.now; sleep 90; sleep '500ms'; puts (Time.now - start).round(1)") == "90.5\n");
  CHECK(lab.try_run("sleep -1") == Contains("a duration is seconds"));
}

TEST_CASE("an input stops at its first error, or goes on if told to") {
  Lab lab;
  const auto error = shell::run_input(lab.world, lab.journal, lab.shell, {"step = 1\nscan 'nope'\nstep = 2"});
  REQUIRE(error);
  CHECK(error->en == Contains("TableNotFoundException"));
  CHECK(error->en == Contains("line 2"));
  CHECK_FALSE(shell::run_input(lab.world, lab.journal, lab.shell, {"raise 'went on' if step != 1"}));

  Lab other;
  CHECK(other.try_run("scan 'nope'\nscan 't' }\nputs 'went on'").ends_with("went on\n"));
}

TEST_CASE("a slip harms no data and costs no later line") {
  Lab lab;
  lab.run("create 't', 'f'\rput 't', 'a', 'f:q', 'v'\r");
  CHECK(lab.try_run("explain deleteall 't', 'a'") == Contains("explain goes before a get or a scan"));
  CHECK(lab.try_run("explain get('t', 'a'), truncate('t')") == Contains("explain goes before a get or a scan"));
  CHECK(lab.try_run("put 't', \"b\ncount 't'\n").ends_with("\n1 row(s)\n"));
}

TEST_CASE("a slip gets a hint") {
  Lab lab;
  lab.run("create 't', 'f'");
  CHECK(lab.try_run("scan 't', {limit => 1}") == Contains("capitals: LIMIT"));
  CHECK(lab.try_run("put 't', 'r', 'f：q', 'v'") == Contains("full-width"));
  CHECK(lab.try_run("drop_message 'master1', 'rs1', 'OpenRegoin'") == Contains("Did you mean 'OpenRegion'?"));
  CHECK(lab.run("drop_message 'master1', 'rs1', 'SplitWal'").empty());
  CHECK(lab.try_run("crash 'master1'; list") == Contains("restart 'master1'"));
}

TEST_CASE("a script can rescue what the cluster refuses") {
  Lab lab;
  CHECK(lab.run("begin\n get 'nope', 'r'\nrescue TableNotFoundException => e\n puts e.class\nend") ==
        "TableNotFoundException\n");
}

TEST_CASE("an endless loop can be interrupted, and the session lives on") {
  Lab lab;
  lab.run("create 't', 'f'; n = 0");
  for (const char* endless : {"loop { n += 1 }", "loop { incr 't', 'r', 'f:n' }", "sleep 100000"}) {
    lab.start(endless);
    lab.start("puts 'never'");
    lab.run_for(3_ms);
    lab.world.post(lab.shell, shell::Interrupt{});
    CHECK(lab.finish().ends_with("ERROR: interrupted.\n"));
    CHECK(lab.run("puts n > 100") == "true\n");
  }
}

TEST_CASE("in a script an endless loop meets the budget") {
  Lab lab;
  CHECK(lab.try_run("big = 'x' * 1000; big *= 1000; loop { begin; big.dup; rescue; end }") ==
        Contains("budget of 100,000,000 steps"));
  CHECK(lab.run("puts big.size") == "1000000\n");
}

TEST_CASE("exit ends its input") {
  Lab lab;
  CHECK(lab.run("puts 1; 3.times { exit 4 }; puts 2\nputs 3") == "1\n");
  CHECK(lab.session().exit_status() == 4);
}

TEST_CASE("an interactive session prints times and values") {
  Lab lab;
  lab.shell = shell::add_session(lab.world, {.prints_times = true, .interactive = true});
  CHECK(lab.run("1 + 1\nputs 'a'") == "=> 2\na\n");
  const std::string created = lab.run("t = create 't', 'f'");
  CHECK(created.starts_with("Created table t\nTook 0."));
  CHECK(created.ends_with(" seconds\n=> Hbase::Table - t\n"));
}

TEST_CASE("completion knows commands, options, tables, families, nodes and filters") {
  using Names = std::vector<std::string>;
  Lab lab;
  lab.run("create_namespace 'shop'; create 'shop:orders', 'info'; create 'shelf', 'f'");
  const auto candidates = [&](std::string_view typed) { return shell::complete(lab.world, typed).candidates; };
  CHECK(candidates("trunc") == Names{"truncate", "truncate_preserve"});
  CHECK(shell::complete(lab.world, "trunc").addition == "ate");
  CHECK(candidates("scan 'sh") == Names{"shelf", "shop:orders"});
  CHECK(candidates("scan 'shelf', {STARTR") == Names{"STARTROW"});
  CHECK(candidates("get 'shop:orders', 'r', 'i") == Names{"info:"});
  CHECK(candidates("scan 'shelf', FILTER => \"Pref") == Names{"PrefixFilter("});
  CHECK(candidates("list; crash 'rs") == Names{"rs1", "rs2", "rs3"});
}

}  // namespace
}  // namespace regionlab::test
