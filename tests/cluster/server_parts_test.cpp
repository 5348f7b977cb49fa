#include <doctest/doctest.h>

#include "engine/server/mvcc.h"
#include "engine/server/nonces.h"
#include "engine/server/row_locks.h"

namespace regionlab::server {
namespace {

std::vector<Action> writes_to(const std::vector<Bytes>& rows) {
  std::vector<Action> actions;
  actions.reserve(rows.size());
  for (const Bytes& row : rows) actions.push_back({std::make_shared<Mutation>(Mutation{.row = row})});
  return actions;
}

TEST_CASE("puts share a row, an increment waits for them, and later puts wait for it") {
  const auto both = writes_to({"a", "b"});
  const auto only_a = writes_to({"a"});
  const auto only_b = writes_to({"b"});
  RowLocks locks;
  CHECK(locks.acquire(1, both, false));
  CHECK(locks.acquire(2, only_a, false));
  CHECK_FALSE(locks.acquire(3, only_a, true));
  CHECK_FALSE(locks.acquire(4, only_a, false));
  CHECK(locks.acquire(5, only_b, false));

  CHECK(locks.release(1).empty());
  CHECK(locks.release(2) == std::vector<SlotId>{3});
  CHECK(locks.is_waiting(4));
  CHECK(locks.release(3) == std::vector<SlotId>{4});
}

TEST_CASE("the read point passes only an unbroken run of finished edits") {
  Mvcc mvcc;
  const SequenceId slow = mvcc.begin();
  const SequenceId quick = mvcc.begin();
  mvcc.complete(quick);
  mvcc.await(quick, 7);
  std::vector<SlotId> resumed;
  const auto release = [&] { mvcc.release_visible([&](SlotId call) { resumed.push_back(call); }); };
  release();
  CHECK(mvcc.read_point() == 0);
  CHECK(resumed.empty());

  mvcc.complete(slow);
  release();
  CHECK(mvcc.read_point() == quick);
  CHECK(resumed == std::vector<SlotId>{7});
}

TEST_CASE("a nonce is remembered for its grace period, among thousands") {
  Nonces nonces;
  const auto nonce = [](std::uint64_t number) { return number * 0x9E3779B97F4A7C15; };
  for (std::uint64_t number = 1; number <= 5000; ++number) {
    nonces.remember(nonce(number), number, 1_s * static_cast<std::int64_t>(number), 1000_s);
  }
  for (std::uint64_t number = 1; number <= 5001; ++number) {
    const bool remembered = number >= 4000 && number <= 5000;
    CHECK(nonces.find(nonce(number), 5000_s) == (remembered ? std::optional(number) : std::nullopt));
  }
}

}  // namespace
}  // namespace regionlab::server
