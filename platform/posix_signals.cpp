// Puts off the signals that would end the program while it is saving.
#include <array>
#include <atomic>
#include <csignal>
#include <mutex>

#include "platform/platform.h"

namespace regionlab::platform {
namespace {

// Once it is handled, SIGXFSZ leaves a write that is past `ulimit -f` to fail as on a full disk.
constexpr std::array kHeldSignals{SIGINT, SIGTERM, SIGHUP, SIGXFSZ};

std::mutex holders_lock;
int holders = 0;
std::array<struct sigaction, kHeldSignals.size()> usual_actions;
std::atomic<int> held_signal = 0;

void hold_signal(int number) {
  if (number != SIGXFSZ) held_signal = number;
}

}  // namespace

HeldSignals::HeldSignals() {
  const std::scoped_lock lock(holders_lock);
  if (holders++ > 0) return;
  struct sigaction hold{};
  hold.sa_handler = hold_signal;
  hold.sa_flags = SA_RESTART;
  for (std::size_t index = 0; index < kHeldSignals.size(); ++index) {
    sigaction(kHeldSignals[index], &hold, &usual_actions[index]);
  }
}

HeldSignals::~HeldSignals() {
  const std::scoped_lock lock(holders_lock);
  if (--holders > 0) return;
  for (std::size_t index = 0; index < kHeldSignals.size(); ++index) {
    sigaction(kHeldSignals[index], &usual_actions[index], nullptr);
  }
  if (const int number = held_signal.exchange(0); number != 0) std::raise(number);
}

}  // namespace regionlab::platform
