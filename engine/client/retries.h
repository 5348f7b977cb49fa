// When a client tries again and when it gives up, as HBase's RpcRetryingCallerImpl decides.
#pragma once

#include <array>
#include <cstdint>
#include <expected>
#include <string_view>
#include <vector>

#include "engine/protocol/context.h"

namespace regionlab::client {

// The history of one operation.
struct Attempts {
  Time started;
  std::int64_t failed = 0;
  std::vector<Failure> failures;  // the latest few

  // For the next call: the RPC timeout, or what is left of the operation's.
  Duration timeout(Time now, const ClientSettings& settings) const {
    return std::max(std::min(settings.rpc_timeout, started + settings.operation_timeout - now), 1_ms);
  }
};

// Serves all of a client's operations, so that it can count their failures and keep a storm of them from flooding the
// journal.
class RetryPolicy {
 public:
  // How long to sleep before the next attempt, or else the exception that the caller sees.
  std::expected<Duration, Failure> after_failure(Context& context, const ClientSettings& settings, Attempts& attempts,
                                                 const Failure& failure, std::string_view target);

  // For a failure that does not go through after_failure().
  void count(Exception exception) { ++tally_of(exception).count; }
  std::int64_t failed_attempts(Exception exception) const {
    return tallies_[static_cast<std::size_t>(exception)].count;
  }

 private:
  struct Tally {
    std::int64_t count = 0;
    Time quiet_until;
  };

  Tally& tally_of(Exception exception) { return tallies_[static_cast<std::size_t>(exception)]; }
  // Whether it is this exception's turn for an event.
  bool take_turn(Time now, Exception exception);
  void tell(Context& context, std::string_view kind, Exception exception, std::vector<Field> fields) const;

  std::array<Tally, static_cast<std::size_t>(Exception::socket_timeout) + 1> tallies_;
};

}  // namespace regionlab::client
