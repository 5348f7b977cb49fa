// The job by which simulation kernels are compared: 32 clients each exchange 100-byte messages with their own server,
// one at a time, over links of 1 to 10 ms.
#include <benchmark/benchmark.h>

#include "sim/kernel.h"

namespace regionlab {
namespace {

constexpr int kPairs = 32;
constexpr std::int64_t kMessageBytes = 100;
constexpr sim::Hardware kHardware{.link_latency = 1_ms, .link_jitter = 9_ms, .link_bytes_per_second = 125'000'000};

struct Payload {
  char bytes[kMessageBytes]{};
};
struct Tick {};

NodeId add_process(sim::Kernel& kernel) {
  const NodeId node = kernel.add_node(0, kernel.add_host());
  kernel.start(node);
  kernel.act_as(node, 0);
  return node;
}

// Each message is a fresh payload, and passes the network card, the link and the digest.
void kernel_ping_pong(benchmark::State& state) {
  sim::Kernel kernel(1, kHardware);
  for (int pair = 0; pair < kPairs; ++pair) {
    const NodeId server = add_process(kernel);
    add_process(kernel);
    kernel.send(server, Payload{}, kMessageBytes);
  }
  sim::Envelope envelope;
  for ([[maybe_unused]] auto iteration : state) {
    kernel.step(envelope);
    kernel.send(envelope.from.node, *envelope.message.as<Payload>(), kMessageBytes);
  }
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK(kernel_ping_pong);

void kernel_timers(benchmark::State& state) {
  sim::Kernel kernel(1, kHardware);
  const auto set_timer = [&] { kernel.after(1_ms + kernel.random().up_to(9_ms), Tick{}); };
  for (int pair = 0; pair < kPairs; ++pair) {
    add_process(kernel);
    set_timer();
  }
  sim::Envelope envelope;
  for ([[maybe_unused]] auto iteration : state) {
    kernel.step(envelope);
    set_timer();
  }
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK(kernel_timers);

}  // namespace
}  // namespace regionlab
