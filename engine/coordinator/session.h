// A process's connection to the coordinator: ZooKeeper's client library. It pings, moves to another member when its own
// falls silent, and repeats requests until they are answered. It learns of an expiry only when it reconnects.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.h"
#include "engine/protocol/context.h"

namespace regionlab::coordinator {

// The znodes that HBase keeps. The data of the first two is name_of(ServerName), as are the children of the others.
inline constexpr std::string_view kMasterZnode = "/hbase/master";
inline constexpr std::string_view kMetaServerZnode = "/hbase/meta-region-server";
inline constexpr std::string_view kServersZnode = "/hbase/rs";
inline constexpr std::string_view kBackupMastersZnode = "/hbase/backup-masters";

// The answer to every request.
struct Znode {
  std::string path;
  std::optional<Bytes> data;          // nothing: it does not exist
  std::vector<std::string> children;  // sorted
  bool owned = false;                 // it is an ephemeral node of this session
};

// Delivered to the process when its session has expired. The session does nothing more.
struct SessionExpired {};

class Session {
 public:
  void open(Context& context);
  // Ends the session at once, with its ephemeral nodes, if the coordinator can be reached. For just before exit().
  void close(Context& context);
  // True if the message was the library's own.
  bool receive(Context& context, const Message& message);

  // Creates the node unless it exists; Znode::owned tells who won.
  void create_ephemeral(Context& context, std::string path, Bytes data, Message then);
  void set(Context& context, std::string path, Bytes data, Message then);
  void remove(Context& context, std::string path, Message then);
  // `then` arrives now, and again after each change to the node or to its list of children, with the Znode as it is.
  void watch(Context& context, std::string path, Message then);
};

}  // namespace regionlab::coordinator
