#include "engine/dfs/file_system.h"

#include <doctest/doctest.h>

#include "engine/protocol/nodes.h"

namespace regionlab::dfs {
namespace {

using Names = std::vector<std::string>;

constexpr Duration kHeartbeat = 3_s;
constexpr Duration kWriteback = 30_s;
const std::vector<NodeId> kDataNodes = {node_of(Role::datanode, 1), node_of(Role::datanode, 2),
                                        node_of(Role::datanode, 3)};

// A log of 10,000 bytes that all three datanodes have acknowledged.
struct OpenLog {
  OpenLog() {
    for (const NodeId datanode : kDataNodes) files.datanode(datanode).up = true;
    log = files.create("/log", kDataNodes, 0);
    write(10'000, kDataNodes);
  }

  void write(std::size_t bytes, const std::vector<NodeId>& reached) {
    files.append(log, Bytes(bytes, 'x'));
    for (const NodeId datanode : reached) files.receive(log, datanode, files.find(log)->size, 1_s, kWriteback);
  }

  void lose_all_power(Time when) {
    for (const NodeId datanode : kDataNodes) files.lose_power(datanode, when);
  }

  std::int64_t recovered_size() {
    CHECK_FALSE(files.recover_lease(log, 100_s, kHeartbeat));
    REQUIRE(files.recover_lease(log, 100_s + kHeartbeat, kHeartbeat));
    return files.find(log)->bytes.size();
  }

  FileSystem files;
  FileId log = 0;
};

TEST_CASE("a directory lists its files and folders, and moves with all of them") {
  FileSystem files;
  const FileId deep = files.put("/a/b/c", "deep", 0);
  files.put("/a/b-splitting/d", "", 0);
  files.put("/a/e", "", 0);
  files.make_directory("/a/empty");
  CHECK(files.list("/a") == Names{"b", "b-splitting", "e", "empty"});

  const FileSystem before = files;
  CHECK(files.rename("/a/b", "/z"));
  CHECK_FALSE(files.rename("/a/b", "/z"));
  CHECK(files.find(deep)->path == "/z/c");
  CHECK(files.list("/a") == Names{"b-splitting", "e", "empty"});
  files.remove("/z");
  CHECK(files.find(deep) == nullptr);
  CHECK(before.find("/a/b/c")->bytes.to_bytes() == "deep");
}

TEST_CASE_FIXTURE(OpenLog, "lease recovery cuts off the writer at once") {
  files.recover_lease(log, 2_s, kHeartbeat);
  CHECK_FALSE(files.append(log, "late"));
  CHECK_FALSE(files.receive(log, kDataNodes[0], 10'004, 2_s, kWriteback));
  CHECK_FALSE(files.close(log, 5, 0));
}

TEST_CASE_FIXTURE(OpenLog, "recovery keeps what reached every datanode, and no more") {
  write(500, {kDataNodes[0], kDataNodes[1]});
  CHECK(recovered_size() == 10'000);
}

TEST_CASE_FIXTURE(OpenLog, "recovery waits for a datanode") {
  for (const NodeId datanode : kDataNodes) files.datanode(datanode).up = false;
  files.recover_lease(log, 2_s, kHeartbeat);
  CHECK_FALSE(files.recover_lease(log, 60_s, kHeartbeat));
  files.datanode(kDataNodes[2]).up = true;
  CHECK(files.recover_lease(log, 61_s, kHeartbeat));
}

TEST_CASE_FIXTURE(OpenLog, "a power loss takes what is only in memory") {
  SUBCASE("on two datanodes of three, nothing") {
    CHECK(files.lose_power(kDataNodes[0], 2_s) == 10'000);
    files.lose_power(kDataNodes[1], 2_s);
    CHECK(recovered_size() == 10'000);
  }
  SUBCASE("on all three, everything") {
    lose_all_power(2_s);
    CHECK(recovered_size() == 0);
  }
  SUBCASE("after the writeback, nothing") {
    lose_all_power(1_s + kWriteback);
    CHECK(recovered_size() == 10'000);
  }
  SUBCASE("after an hsync, only later pages") {
    for (const NodeId datanode : kDataNodes) files.force_to_disk(log, datanode, 10'000);
    write(5'000, kDataNodes);
    lose_all_power(2_s);
    CHECK(recovered_size() == 3 * 4096);
  }
}

}  // namespace
}  // namespace regionlab::dfs
