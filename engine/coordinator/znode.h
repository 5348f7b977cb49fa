// The coordinator's data: a small tree of named nodes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.h"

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

  bool operator==(const Znode&) const = default;
};

}  // namespace regionlab::coordinator
