#include "engine/model/failure.h"

#include <iterator>

namespace regionlab {
namespace {

constexpr std::string_view kNames[] = {
    "ConnectException",
    "ConnectionClosedException",
    "FailedServerException",
    "CallTimeoutException",
    "NotServingRegionException",
    "RegionOpeningException",
    "RegionMovedException",
    "NoServerForRegionException",
    "ServerNotRunningYetException",
    "RegionServerAbortedException",
    "DamagedWALException",
    "IOException",
    "RegionTooBusyException",
    "CallQueueTooBigException",
    "UnknownScannerException",
    "OutOfOrderScannerNextException",
    "MasterNotRunningException",
    "PleaseHoldException",
    "DoNotRetryIOException",
    "IllegalArgumentException",
    "CorruptHFileException",
    "NoSuchColumnFamilyException",
    "TableNotFoundException",
    "TableNotEnabledException",
    "TableNotDisabledException",
    "TableExistsException",
    "NamespaceNotFoundException",
    "NamespaceExistException",
    "ConstraintException",
    "UnknownRegionException",
    "MergeRegionException",
    "SnapshotExistsException",
    "SnapshotDoesNotExistException",
    "SnapshotCreationException",
    "YouAreDeadException",
    "RetriesExhaustedException",
    "RetriesExhaustedWithDetailsException",
    "SocketTimeoutException",
};
static_assert(std::size(kNames) == static_cast<std::size_t>(Exception::socket_timeout) + 1);

}  // namespace

std::span<const std::string_view> exception_names() { return kNames; }

std::string_view name_of(Exception exception) { return kNames[static_cast<std::size_t>(exception)]; }

std::string to_string(const Failure& failure) {
  return std::string(name_of(failure.exception)) + ": " + failure.message;
}

}  // namespace regionlab
