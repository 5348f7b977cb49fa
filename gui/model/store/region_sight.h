// A region at one moment: on its server if it has one, and otherwise as its files lie in HDFS.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "engine/store/region_stores.h"
#include "gui/model/chronicle/store_history.h"
#include "gui/model/tone.h"
#include "lab/world/world.h"

namespace regionlab::server {
class Region;
class RegionServer;
}  // namespace regionlab::server

namespace regionlab::gui {

// The pointers last until the world next runs.
struct RegionSight {
  RegionInfo info;
  NodeId server;  // none, with null pointers, unless a server rightfully holds it
  const server::RegionServer* host = nullptr;
  const server::Region* region = nullptr;
  std::optional<store::RegionStores> stores;  // nothing before its directory is made, and once it is archived

  Status status() const;
};

// Without its files, if it is offline.
RegionSight look_at_hosted(const World& world, const RegionInfo& region);

// Keeps the files of offline regions open between frames.
class RegionReader {
 public:
  // `history` is the workspace's.
  RegionSight look_at(const World& world, const RegionInfo& region, std::uint64_t history);

 private:
  struct Opened {
    std::string file_names;
    store::RegionStores stores;
  };

  std::optional<store::RegionStores> read_from_disk(const World& world, const RegionInfo& region);

  std::uint64_t history_ = 0;
  std::map<RegionId, Opened> opened_;
};

// Of all that ever held the row, the one that last began to open. Null if none has, or its table is gone.
const RegionInfo* region_of_row(const StoreHistory& history, const World& world, const Journal& journal,
                                const TableName& table, BytesView row);

// "events 2aaa–5555"
Text title_of(const RegionInfo& region);

}  // namespace regionlab::gui
