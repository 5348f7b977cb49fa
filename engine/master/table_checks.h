// What the master refuses to make, in HBase's words. Each check gives the first fault that it finds. The names of
// tables and families are for the client to check, as in HBase.
#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <vector>

#include "engine/config/settings.h"
#include "engine/model/failure.h"
#include "engine/model/region_info.h"

namespace regionlab::master {

// HBase's TableDescriptorChecker.
std::optional<Failure> check_table(const Settings& cluster, const TableDescriptor& table);

std::optional<Failure> check_namespace_name(const std::string& name);
std::optional<Failure> check_snapshot_name(const std::string& name);

// The parents are sorted by start key.
std::optional<Failure> check_merge(const std::vector<RegionInfo>& parents, bool force);

// The regions of a new table. The keys may come in any order.
std::expected<std::vector<RegionInfo>, Failure> regions_between(const TableName& table, std::vector<Bytes> split_keys,
                                                                Timestamp created);

}  // namespace regionlab::master
