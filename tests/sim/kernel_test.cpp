#include "sim/kernel.h"

#include <doctest/doctest.h>

#include <string>
#include <vector>

namespace regionlab::sim {
namespace {

struct Note {
  int number = 0;
};
struct Letter {
  std::string text;
};
struct Answered {};

constexpr Hardware kHardware{.cores = 2,
                             .link_latency = 1_ms,
                             .link_bytes_per_second = 1'000'000,
                             .disk_seek = 5_ms,
                             .disk_bytes_per_second = 1'000'000};

// Two processes, each on its own host.
struct Pair {
  explicit Pair(Hardware hardware = kHardware, std::uint64_t seed = 1) : kernel(seed, hardware) {
    for (NodeId* node : {&left, &right}) kernel.start(*node = kernel.add_node(0, kernel.add_host()));
    kernel.act_as(left, 0);
  }

  // Runs until a process has something to handle. The message is empty if nothing ever comes.
  Envelope next() {
    for (Envelope envelope; kernel.next_time() < Time::forever();) {
      if (kernel.step(envelope)) return envelope;
    }
    return {};
  }

  std::vector<int> notes() {
    std::vector<int> numbers;
    for (Envelope envelope = next(); !envelope.message.empty(); envelope = next()) {
      numbers.push_back(envelope.message.as<Note>()->number);
    }
    return numbers;
  }

  Unanswered::Reason why_unanswered() {
    const Envelope envelope = next();
    REQUIRE(envelope.answer.as<Unanswered>() != nullptr);
    return envelope.answer.as<Unanswered>()->reason;
  }

  Kernel kernel;
  NodeId left, right;
};

TEST_CASE("a message knows its type") {
  const Message letter = Letter{"hello"};
  CHECK(letter.as<Letter>()->text == "hello");
  CHECK(letter.as<Note>() == nullptr);
  CHECK(letter.type_name() == "Letter");
  CHECK(Message(Note{7}).as<Note>()->number == 7);
  CHECK_FALSE(letter.visit<Note, Answered>([](const auto&) {}));
}

TEST_CASE("timers fire in the order of time, and then of setting") {
  Pair pair;
  pair.kernel.after(2_s, Note{3});
  pair.kernel.after(1_s, Note{1});
  pair.kernel.after(1_s, Note{2});
  CHECK(pair.notes() == std::vector{1, 2, 3});
  CHECK(pair.kernel.now() == 2_s);
}

TEST_CASE("a message waits for the network card and then for the link") {
  Pair pair;
  pair.kernel.send(pair.right, Note{1}, 500'000);
  pair.kernel.send(pair.right, Note{2}, 250'000);
  pair.next();
  CHECK(pair.kernel.now() == 501_ms);
  pair.next();
  CHECK(pair.kernel.now() == 751_ms);
}

TEST_CASE("jitter never reorders one connection") {
  Hardware shaky = kHardware;
  shaky.link_jitter = 50_ms;
  Pair pair(shaky);
  std::vector<int> sent;
  for (int number = 0; number < 100; ++number) pair.kernel.send(pair.right, Note{sent.emplace_back(number)}, 1);
  CHECK(pair.notes() == sent);
}

TEST_CASE("work queues for the cores and the disk") {
  Pair pair;
  CHECK(pair.kernel.use_cpu(10_ms) == 10_ms);
  CHECK(pair.kernel.use_cpu(10_ms) == 10_ms);
  CHECK(pair.kernel.use_cpu(10_ms) == 20_ms);
  CHECK(pair.kernel.use_disk(1, 250'000) == 255_ms);
  pair.kernel.host(0).disk.slow_down(10);
  CHECK(pair.kernel.use_disk(1, 0) == 305_ms);
}

TEST_CASE("a call comes back once, with its reply") {
  Pair pair;
  pair.kernel.call(pair.right, Note{1}, 0, 1_s, Answered{});
  pair.kernel.reply(pair.next().from, Letter{"yes"}, 0);
  const Envelope back = pair.next();
  CHECK(back.message.as<Answered>() != nullptr);
  CHECK(back.answer.as<Letter>()->text == "yes");
  CHECK(pair.next().message.empty());
}

TEST_CASE("a call that gets no reply says why") {
  Pair pair;
  pair.kernel.call(pair.right, Note{1}, 0, 1_s, Answered{});

  SUBCASE("the reply comes too late, and is dropped") {
    const Caller caller = pair.next().from;
    CHECK(pair.why_unanswered() == Unanswered::Reason::timeout);
    CHECK(pair.kernel.now() == 1_s);
    pair.kernel.act_as(pair.right, 0);
    pair.kernel.reply(caller, Note{2}, 0);
  }
  SUBCASE("the process dies with the call in hand") {
    pair.next();
    pair.kernel.crash(pair.right);
    CHECK(pair.why_unanswered() == Unanswered::Reason::reset);
    CHECK(pair.kernel.now() == 2_ms);
  }
  SUBCASE("the process is dead already") {
    pair.kernel.crash(pair.right);
    pair.why_unanswered();
    pair.kernel.call(pair.right, Note{1}, 0, 1_s, Answered{});
    CHECK(pair.why_unanswered() == Unanswered::Reason::refused);
  }
  SUBCASE("a host without power says nothing") {
    pair.kernel.power_off(pair.kernel.host_of(pair.right));
    CHECK(pair.why_unanswered() == Unanswered::Reason::timeout);
  }
  CHECK(pair.next().message.empty());
}

TEST_CASE("a short timeout is kept while a longer one is pending") {
  Pair pair;
  pair.kernel.network_faults().isolate(pair.right);
  pair.kernel.call(pair.right, Answered{}, 0, 60_s, Note{2});
  pair.kernel.call(pair.right, Answered{}, 0, 1_s, Note{1});
  CHECK(pair.next().message.as<Note>()->number == 1);
  CHECK(pair.kernel.now() == 1_s);
  CHECK(pair.next().message.as<Note>()->number == 2);
  CHECK(pair.kernel.now() == 60_s);
}

TEST_CASE("nothing meant for one life of a process reaches the next") {
  Pair pair;
  pair.kernel.after(1_s, Note{1});
  pair.kernel.crash(pair.left);
  pair.kernel.start(pair.left);
  pair.kernel.after(2_s, Note{2});
  CHECK(pair.notes() == std::vector{2});
}

TEST_CASE("a paused process gets everything when it wakes, in order") {
  Pair pair;
  pair.kernel.pause(pair.right, 5_s);
  pair.kernel.send(pair.right, Note{1}, 0);
  pair.kernel.act_as(pair.right, 0);
  pair.kernel.after(1_s, Note{2});
  CHECK(pair.notes() == std::vector{1, 2});
  CHECK(pair.kernel.now() == 5_s);
}

TEST_CASE("a one-way partition holds messages until it heals") {
  Pair pair;
  pair.kernel.network_faults().cut(pair.left, pair.right);
  pair.kernel.send(pair.right, Note{1}, 0);
  pair.kernel.send(pair.right, Note{2}, 0);
  pair.kernel.act_as(pair.right, 0);
  pair.kernel.send(pair.left, Note{3}, 0);
  CHECK(pair.notes() == std::vector{3});
  pair.kernel.heal_network();
  CHECK(pair.notes() == std::vector{1, 2});
}

TEST_CASE("a trap catches one message of its type") {
  Pair pair;
  pair.kernel.network_faults().set_trap({pair.left, pair.right, "Letter", {}});
  pair.kernel.network_faults().set_trap({pair.left, pair.right, "Note", 1_s});
  pair.kernel.send(pair.right, Note{1}, 0);
  pair.kernel.send(pair.right, Letter{"lost"}, 0);
  pair.kernel.send(pair.right, Note{2}, 0);
  CHECK(pair.notes() == std::vector{2, 1});
}

TEST_CASE("the seed fixes the digest, and a copy carries on like its original") {
  Hardware shaky = kHardware;
  shaky.link_jitter = 50_ms;
  const auto bounce = [](Pair& pair, int times) {
    for (int time = 0; time < times; ++time) pair.kernel.send(pair.next().from.node, Note{}, 100);
    return pair.kernel.digest().value();
  };
  const auto started = [&](std::uint64_t seed) {
    Pair pair(shaky, seed);
    pair.kernel.send(pair.right, Note{}, 100);
    return pair;
  };
  Pair straight = started(1);
  Pair halted = started(1);
  Pair other = started(2);
  bounce(halted, 40);
  Pair copy = halted;
  const std::uint64_t digest = bounce(straight, 100);
  CHECK(bounce(copy, 60) == digest);
  CHECK(bounce(halted, 60) == digest);
  CHECK(bounce(other, 100) != digest);
}

}  // namespace
}  // namespace regionlab::sim
