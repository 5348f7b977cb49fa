#include "engine/client/retries.h"

#include <fmt/format.h>

#include <algorithm>

namespace regionlab::client {
namespace {

// HBase's RETRY_BACKOFF: multiples of hbase.client.pause. The last one repeats.
constexpr std::array<std::int64_t, 13> kBackoff = {1, 2, 3, 5, 10, 20, 40, 100, 100, 100, 100, 200, 200};

constexpr std::size_t kFailuresListed = 16;

// Each exception gets at most one event in this time, however many operations meet it.
constexpr Duration kEventSpacing = 5_s;

Duration backoff(Context& context, Duration pause, std::int64_t failed) {
  const Duration sleep =
      pause * kBackoff[static_cast<std::size_t>(std::min<std::int64_t>(failed, std::ssize(kBackoff)) - 1)];
  return sleep + context.random().up_to(sleep / 100);
}

Failure retries_exhausted(const Attempts& attempts) {
  std::string message = fmt::format("Failed after attempts={}, exceptions:", attempts.failed);
  for (const Failure& failure : attempts.failures) message += '\n' + to_string(failure);
  return {Exception::retries_exhausted, std::move(message)};
}

Failure out_of_time(Duration limit, Duration needed, const Failure& last) {
  return {Exception::socket_timeout,
          fmt::format("callTimeout={}, callDuration={}: {}", limit.millis(), needed.millis(), to_string(last))};
}

}  // namespace

std::expected<Duration, Failure> RetryPolicy::after_failure(Context& context, const ClientSettings& settings,
                                                            Attempts& attempts, const Failure& failure,
                                                            std::string_view target) {
  count(failure.exception);
  if (!is_retriable(failure.exception)) return std::unexpected(failure);
  ++attempts.failed;
  if (attempts.failures.size() == kFailuresListed) attempts.failures.erase(attempts.failures.begin());
  attempts.failures.push_back(failure);

  const Duration elapsed = context.now() - attempts.started;
  const Duration sleep = backoff(context, settings.pause, attempts.failed);
  const bool has_retries = attempts.failed <= settings.retries;
  if (has_retries && elapsed + sleep <= settings.operation_timeout) {
    if (take_turn(context.now(), failure.exception)) {
      tell(context, "client_retrying", failure.exception,
           {{"target", std::string(target)}, {"attempt", attempts.failed}, {"sleep", sleep}});
    }
    return sleep;
  }

  Failure verdict =
      has_retries ? out_of_time(settings.operation_timeout, elapsed + sleep, failure) : retries_exhausted(attempts);
  count(verdict.exception);
  if (take_turn(context.now(), verdict.exception)) {
    tell(context, "client_gave_up", verdict.exception,
         {{"target", std::string(target)},
          {"attempts", attempts.failed},
          {"elapsed", elapsed},
          {"last", std::string(name_of(failure.exception))}});
  }
  return std::unexpected(std::move(verdict));
}

bool RetryPolicy::take_turn(Time now, Exception exception) {
  Time& quiet_until = tally_of(exception).quiet_until;
  if (now < quiet_until) return false;
  quiet_until = now + kEventSpacing;
  return true;
}

void RetryPolicy::tell(Context& context, std::string_view kind, Exception exception, std::vector<Field> fields) const {
  fields.push_back({"exception", std::string(name_of(exception))});
  fields.push_back({"so_far", failed_attempts(exception)});
  // The event stands for many operations, so it is not the cause of what this one does next.
  const EventId cause = context.cause();
  context.record(kind, std::move(fields));
  context.set_cause(cause);
}

}  // namespace regionlab::client
