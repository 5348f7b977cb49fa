// Which server really holds which region of the user tables, and how large each is. Checks ask after every opening and
// closing, and metrics after every frame, so it looks only at the regions that have been touched since it last did.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "lab/world/tiling.h"
#include "lab/world/world.h"

namespace regionlab {

namespace server {
class Region;
class RegionMap;
}  // namespace server

class Census {
 public:
  enum class Standing : std::uint8_t {
    offline,  // still loading, or on a server that has been given up for dead
    held,     // replaying edits, or closing
    serving,
  };
  struct Holding {
    RegionId region;
    std::optional<TableIndex> table;  // none for a system table, and then nothing more is known
    Standing standing = Standing::offline;
    std::int32_t store_files = 0;
    std::int32_t most_store_files = 0;  // in one store
    std::int32_t memstore_cells = 0;
    std::int64_t memstore_bytes = 0;  // of data
    std::int64_t file_bytes = 0;      // see own_bytes()
  };
  struct Server {
    NodeId node;
    Cow<std::vector<Holding>> holdings;  // by region

    // As it was last seen
    Incarnation incarnation = 0;
    ServerName name;
    bool deposed = false;
    std::uint64_t edits = 0;
  };
  struct Table {
    Tiling online;  // held or serving
    Tiling serving;
  };

  // The metrics get to know each region, and number its table.
  void update(const World& world, Metrics& metrics);

  const std::vector<Server>& servers() const { return servers_; }
  const std::vector<Table>& tables() const { return tables_; }  // by TableIndex; the last may be missing
  // Rises whenever a region goes online or offline.
  std::uint64_t moves() const { return moves_; }

 private:
  void forget_holdings(Server& server, const Metrics& metrics);
  void follow(Server& server, const server::RegionMap& regions, Metrics& metrics);
  void look_at(const Server& server, const server::Region& region, Holding& holding, const Metrics& metrics);
  void set_standing(NodeId server, Holding& holding, Standing standing, const Metrics& metrics);

  std::vector<Server> servers_;
  std::vector<Table> tables_;
  std::uint64_t moves_ = 0;
  std::uint64_t wals_revision_ = 0;
};

// The daughters of a split each refer to the whole of a parent's file, and hold about half of it.
constexpr std::int64_t own_bytes(std::int64_t file_size, bool is_reference) {
  return is_reference ? file_size / 2 : file_size;
}

}  // namespace regionlab
