#include "engine/config/known_keys.h"

namespace regionlab {
namespace {

constexpr std::string_view kKeys[] = {
    "hbase.cluster.distributed",
    "hbase.rootdir",
    "hbase.tmp.dir",
    "hbase.zookeeper.quorum",
};

}  // namespace

std::span<const std::string_view> keys_not_simulated() { return kKeys; }

}  // namespace regionlab
