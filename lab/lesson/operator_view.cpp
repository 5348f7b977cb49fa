#include "lab/lesson/operator_view.h"

#include <algorithm>
#include <array>

#include "lab/journal/catalog.h"

namespace regionlab {

bool is_seen_by_operator(const Event& event) {
  using namespace std::string_view_literals;
  constexpr std::array kLoggedFaults{"server_aborted"sv, "node_restarted"sv, "server_added"sv};
  // A dead process logs nothing, and a job does not announce itself to the cluster.
  constexpr std::array kUnlogged{"timeline_command"sv, "memstores_lost"sv, "client_buffer_lost"sv, "workload_started"sv,
                                 "workload_finished"sv};
  const Topic topic = find_event_kind(event.kind)->topic;
  if (topic == Topic::fault) return std::ranges::contains(kLoggedFaults, event.kind);
  return topic != Topic::check && !std::ranges::contains(kUnlogged, event.kind);
}

}  // namespace regionlab
