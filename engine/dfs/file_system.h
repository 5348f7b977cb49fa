// What HDFS holds: names, contents, and how much of each file each datanode has. A file's bytes are kept once; a
// replica is only a length. A file is one block, however long, and the namenode is always within reach.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/cow.h"
#include "base/cow_map.h"
#include "base/shared_bytes.h"
#include "base/slots.h"
#include "base/units.h"
#include "engine/model/cell.h"
#include "sim/node_id.h"

namespace regionlab::dfs {

// Survives a rename. Never zero.
using FileId = SlotId;

struct Replica {
  NodeId datanode;
  std::int64_t length = 0;   // in the datanode's memory or on its disk
  std::int64_t on_disk = 0;  // what would survive a power loss, until `written_back`
  Time written_back;         // when the rest reaches the disk by itself
  bool lost_its_tail = false;
};

struct File {
  enum class State : std::uint8_t {
    open,
    recovering,  // its writer's lease is revoked
    closed,
  };

  FileId id = 0;
  std::string path;
  State state = State::open;
  SharedBytes bytes;  // while it is open: all that the writer has sent, arrived or not
  std::int64_t size = 0;
  Timestamp modified = 0;
  Time recovered_at;
  std::vector<Replica> replicas;  // none for a small file made by put()

  bool has_replica_on(NodeId datanode) const;
};

struct DataNodeStatus {
  bool up = false;
  bool declared_dead = false;
  Time last_heartbeat;
};

class FileSystem {
 public:
  // Names. A directory exists if it was made or has something in it.
  const File* find(std::string_view path) const;
  const File* find(FileId id) const;
  bool exists(std::string_view path) const;
  std::vector<std::string> list(std::string_view directory) const;    // the names in it, sorted
  std::vector<FileId> files_under(std::string_view directory) const;  // at any depth, by path
  // The same files as `visit(path, id)`, with the path from that directory on. It must change no name.
  void for_each_name_under(std::string_view directory, auto&& visit) const {
    const std::string prefix = as_directory(directory);
    for (auto entry = names_.lower_bound(prefix); entry != names_.end() && entry->first.starts_with(prefix); ++entry) {
      if (entry->second != kDirectory) visit(std::string_view(entry->first).substr(prefix.size()), entry->second);
    }
  }
  // Rises whenever a name comes or goes anywhere below the directory, which may lie as deep as a table's.
  std::uint64_t revision(std::string_view directory) const;
  void make_directory(std::string_view path);
  // Of a file or a directory. Files in the way are replaced. False if there is nothing to move.
  bool rename(std::string_view from, std::string_view to);
  void remove(std::string_view path);  // and all below it
  void touch(FileId id, Timestamp clock) { edit(id).modified = clock; }
  // Keeps the name and size of a file that nobody will read again, and frees this program's memory.
  void discard_contents(FileId id);

  // Writes a small file of metadata at once. Such files are never out of reach.
  FileId put(std::string path, BytesView contents, Timestamp clock);

  // The writer's side; see Client. These do nothing, and return false, once the lease is revoked or the file is gone.
  FileId create(std::string path, const std::vector<NodeId>& datanodes, Timestamp clock);
  bool append(FileId id, BytesView bytes);
  bool close(FileId id, std::int64_t size, Timestamp clock);     // drops what was appended beyond `size`
  bool close(FileId id, SharedBytes contents, Timestamp clock);  // for a file whose bytes were built elsewhere

  // Cuts off the writer. True once the file is closed, at a length that includes all that was acknowledged. That takes
  // until the datanodes' next heartbeat, and one of them must be up.
  bool recover_lease(FileId id, Time now, Duration heartbeat_period);

  // The datanodes' side. receive() returns the replica's growth, or nothing if the writer has lost its lease.
  std::optional<std::int64_t> receive(FileId id, NodeId datanode, std::int64_t end, Time now, Duration writeback);
  void force_to_disk(FileId id, NodeId datanode, std::int64_t end);
  void add_replica(FileId id, NodeId datanode);
  void remove_replica(FileId id, NodeId datanode);
  // Returns how many bytes had not reached the disk.
  std::int64_t lose_power(NodeId datanode, Time now);

  // Rises whenever a file gains or loses a replica after it was made.
  std::uint64_t replica_changes() const { return replica_changes_; }
  // Of this program's memory: what the files hold now, and all that was ever put into them.
  std::int64_t bytes_held() const { return bytes_taken_ - bytes_freed_; }
  std::int64_t bytes_taken() const { return bytes_taken_; }

  const std::map<NodeId, DataNodeStatus>& datanodes() const { return datanodes_; }
  DataNodeStatus& datanode(NodeId node) { return datanodes_[node]; }

 private:
  static constexpr FileId kDirectory = 0;

  static std::string as_directory(std::string_view path) { return std::string(path) + '/'; }
  File& edit(FileId id) { return files_.edit().find(id)->edit(); }
  File* edit_if_open(FileId id);
  std::vector<std::pair<std::string, FileId>> entries_at(std::string_view path) const;
  void add_name(std::string path, FileId id);
  void remove_name(std::string_view path);
  void note_change(std::string_view path);
  void seal(File& file, std::int64_t size);

  CowMap<std::string, FileId> names_;  // a directory that was made ends in a slash
  Cow<std::map<std::string, std::uint64_t, std::less<>>> revisions_;
  Cow<Slots<Cow<File>>> files_;
  std::map<NodeId, DataNodeStatus> datanodes_;
  std::uint64_t replica_changes_ = 0;
  std::int64_t bytes_taken_ = 0, bytes_freed_ = 0;
};

}  // namespace regionlab::dfs
