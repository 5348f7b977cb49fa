// Puts off Ctrl-C and Ctrl-Break while the program is saving.
#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

#include "platform/platform.h"

namespace regionlab::platform {
namespace {

constexpr std::array kHeldSignals{SIGINT, SIGTERM, SIGBREAK};

std::mutex holders_lock;
int holders = 0;
std::array<void (*)(int), kHeldSignals.size()> usual_handlers;
std::atomic<int> held_signal = 0;

// The C library forgets a handler each time that it calls it.
void hold_signal(int number) {
  std::signal(number, hold_signal);
  held_signal = number;
}

}  // namespace

HeldSignals::HeldSignals() {
  const std::scoped_lock lock(holders_lock);
  if (holders++ > 0) return;
  for (std::size_t index = 0; index < kHeldSignals.size(); ++index) {
    usual_handlers[index] = std::signal(kHeldSignals[index], hold_signal);
  }
}

HeldSignals::~HeldSignals() {
  const std::scoped_lock lock(holders_lock);
  if (--holders > 0) return;
  for (std::size_t index = 0; index < kHeldSignals.size(); ++index) {
    std::signal(kHeldSignals[index], usual_handlers[index]);
  }
  if (const int number = held_signal.exchange(0); number != 0) std::raise(number);
}

}  // namespace regionlab::platform
