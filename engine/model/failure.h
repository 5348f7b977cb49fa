// A simulated failure: an ordinary value, named for the exception that HBase would throw.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace regionlab {

enum class Exception : std::uint8_t {
  // The cached location is dropped and the call retried.
  connect,
  connection_closed,
  failed_server,
  call_timeout,
  not_serving_region,
  region_opening,
  region_moved,
  no_server_for_region,
  server_not_running_yet,
  region_server_aborted,
  damaged_wal,
  io,
  // Retried at the same place.
  region_too_busy,
  call_queue_too_big,
  // The scanner is opened again.
  unknown_scanner,
  out_of_order_scanner_next,
  // The master is looked up again.
  master_not_running,
  please_hold,
  // Final.
  do_not_retry,
  illegal_argument,
  corrupt_hfile,
  no_such_column_family,
  table_not_found,
  table_not_enabled,
  table_not_disabled,
  table_exists,
  namespace_not_found,
  namespace_exists,
  constraint,
  unknown_region,
  merge_region,
  snapshot_exists,
  snapshot_does_not_exist,
  snapshot_creation,
  you_are_dead,
  retries_exhausted,
  retries_exhausted_with_details,
  socket_timeout,
};

struct Failure {
  Exception exception = Exception::io;
  std::string message;         // in English, as HBase's are
  std::uint16_t moved_to = 0;  // with region_moved: the number of the region's new server

  void serialize(auto& archive) { archive(exception, message); }
};

// "RegionTooBusyException", in the order of the enumeration.
std::span<const std::string_view> exception_names();
std::string_view name_of(Exception exception);

constexpr bool is_retriable(Exception exception) { return exception < Exception::do_not_retry; }
constexpr bool casts_doubt_on_location(Exception exception) { return exception <= Exception::io; }

// "RegionTooBusyException: Over memstore limit=4.0 M"
std::string to_string(const Failure& failure);

}  // namespace regionlab
