// What the cluster view shows of one moment: the truth about every node and region, and the traffic between them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gui/model/chronicle/chronicle.h"
#include "gui/model/cluster/recovery_progress.h"
#include "gui/model/tone.h"
#include "lab/timeline/timeline.h"

namespace regionlab::gui {

enum class Health : std::uint8_t { up, paused, isolated, deposed, down };

struct NodeCard {
  NodeId node;
  std::string name;
  Health health = Health::up;
  Status status;
  bool leading = false;          // the active master
  std::optional<float> session;  // the share of its ZooKeeper timeout that is left
};

// Nodes of one kind.
struct NodeGroup {
  Status summary;
  std::vector<NodeCard> members;
};

struct FileBlock {
  std::int64_t size = 0;
  bool reference = false;
};

struct RegionChip {
  enum class State : std::uint8_t {
    serving,
    changing,  // opening, replaying or closing
    offline,   // no server holds it; it is shown where it last was
    stale,     // a server that has been given up for dead still holds it
  };

  RegionInfo info;
  State state = State::serving;
  Status status;  // empty while it only serves
  std::optional<float> progress;
  bool refuses_writes = false;
  std::int64_t memstore = 0;
  std::int64_t flush_size = 0;
  std::vector<FileBlock> files;
  double requests_per_second = 0;  // not worked out for thousands

  // In its memstores and files.
  std::int64_t bytes() const;
};

struct FileTotal {
  std::int64_t files = 0;
  std::int64_t bytes = 0;
};

struct WalStrip {
  FileTotal total;
  float unflushed = 0;  // the share that a recovery would have to replay
  bool fenced = false;
  std::optional<float> split;  // the share that has been split
};

struct ServerCard : NodeCard {
  std::vector<RegionChip> regions;  // by table and start key, system tables last
  std::vector<Text> departures;     // where the regions of a dead server have gone
  WalStrip wal;
};

struct Storage {
  NodeGroup datanodes;
  FileTotal store_files, wals, recovered_edits;
};

// Between a server and all nodes of one kind.
struct Link {
  NodeId server;
  Role peers = Role::workload;
  double messages_per_second = 0;  // both ways
  bool cut = false;
};

struct MessageInFlight {
  NodeId server;
  Role peers = Role::workload;
  float place = 0;  // 0 at the peer, 1 at the server
  std::string_view type;
};

struct ClusterModel {
  NodeGroup clients, masters, coordinators;
  std::vector<ServerCard> servers;
  Storage storage;
  std::vector<Link> links;
  std::vector<MessageInFlight> messages;
  std::vector<RecoveryProgress> recoveries;  // those under way, or else the latest

  std::vector<const NodeCard*> nodes() const;  // servers first
  const NodeCard* find(NodeId node) const;
  // The server on whose card the region is, and its chip.
  std::pair<const ServerCard*, const RegionChip*> find(RegionId region) const;
};

// The last second before the playhead, over which rates and latencies are shown.
Window recent_window(const Run& run);
double per_second(std::int64_t count, const Run& run);

}  // namespace regionlab::gui
