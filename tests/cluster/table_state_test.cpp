#include <doctest/doctest.h>

#include "tests/support/lab.h"

namespace regionlab::test {
namespace {

TEST_CASE("a schema change waits while ZooKeeper is paused, and then succeeds") {
  Lab lab;
  lab.run("create 't', 'f'");
  for (const std::string change : {"create 'u', 'f'", "disable 'u'", "drop 'u'"}) {
    const Time began = lab.world.now();
    lab.run("pause 'zk1', 2; " + change);
    CHECK(lab.world.now() - began > 2_s);
  }
  CHECK(lab.run("exists 'u'").contains("does not exist"));
}

TEST_CASE("hbck reports a row of meta that it cannot read") {
  Lab lab;
  lab.run("create 't', 'f'; put 'hbase:meta', 't,d,1.abc.', 'info:regioninfo', 'junk'");
  CHECK(lab.try_run("hbck").contains("The row 't,d,1.abc.' of hbase:meta describes no region"));
}

}  // namespace
}  // namespace regionlab::test
