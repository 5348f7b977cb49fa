#include "engine/protocol/context.h"

#include <algorithm>

#include "engine/model/schema.h"

namespace regionlab {

std::optional<Failure> failure_of(const Message& answer) {
  if (const auto* failure = answer.as<Failure>()) return *failure;
  const auto* silence = answer.as<sim::Unanswered>();
  if (silence == nullptr) return std::nullopt;
  const std::string call = "Call to " + name_of(silence->peer);
  switch (silence->reason) {
    case sim::Unanswered::Reason::refused: return Failure{Exception::connect, call + " failed: Connection refused"};
    case sim::Unanswered::Reason::reset:
      return Failure{Exception::connection_closed, call + " failed: Connection closed"};
    case sim::Unanswered::Reason::timeout: break;
  }
  return Failure{Exception::call_timeout, call + " timed out"};
}

bool Context::upholds(Safeguard safeguard) const { return !std::ranges::contains(around_.disabled, safeguard); }

bool Context::upholds(Safeguard safeguard, const RegionInfo& region) const {
  return upholds(safeguard) || is_system_table(region.table);
}

EventId Context::record(std::string_view kind, std::vector<Field> fields) {
  const EventId id = ++around_.last_event;
  digest().add(kind);
  for (const Field& field : fields) {
    if (const auto* number = std::get_if<std::int64_t>(&field.value)) digest().add(static_cast<std::uint64_t>(*number));
    if (const auto* size = std::get_if<ByteSize>(&field.value)) digest().add(static_cast<std::uint64_t>(size->bytes));
  }
  around_.events.append({id, cause(), now(), self(), kind, std::move(fields)});
  set_cause(id);
  return id;
}

}  // namespace regionlab
