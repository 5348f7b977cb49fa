#include "engine/dfs/file_system.h"

#include <algorithm>

namespace regionlab::dfs {
namespace {

// A disk keeps or loses whole pages, so a power loss may cut a record in two.
constexpr std::int64_t kPageSize = 4096;
constexpr int kDepthOfRevisions = 4;  // as in /hbase/data/NAMESPACE/TABLE

Replica* replica_on(File& file, NodeId datanode) {
  const auto found = std::ranges::find(file.replicas, datanode, &Replica::datanode);
  return found == file.replicas.end() ? nullptr : &*found;
}

}  // namespace

bool File::has_replica_on(NodeId datanode) const {
  return std::ranges::find(replicas, datanode, &Replica::datanode) != replicas.end();
}

const File* FileSystem::find(std::string_view path) const {
  const auto found = names_.find(path);
  return found == names_.end() ? nullptr : find(found->second);
}

const File* FileSystem::find(FileId id) const {
  const Cow<File>* file = files_->find(id);
  return file == nullptr ? nullptr : &**file;
}

bool FileSystem::exists(std::string_view path) const {
  const std::string directory = as_directory(path);
  const auto first = names_.lower_bound(directory);
  return (first != names_.end() && first->first.starts_with(directory)) || names_.contains(path);
}

std::vector<std::string> FileSystem::list(std::string_view directory) const {
  const std::string prefix = as_directory(directory);
  std::vector<std::string> children;
  auto entry = names_.lower_bound(key_after(prefix));
  while (entry != names_.end() && entry->first.starts_with(prefix)) {
    const std::size_t slash = entry->first.find('/', prefix.size());
    children.push_back(entry->first.substr(prefix.size(), slash - prefix.size()));
    const bool is_file = slash == std::string::npos;
    entry =
        is_file ? std::ranges::next(entry) : names_.lower_bound(key_after_prefix(entry->first.substr(0, slash + 1)));
  }
  std::ranges::sort(children);
  return children;
}

std::vector<std::pair<std::string, FileId>> FileSystem::entries_at(std::string_view path) const {
  if (const auto file = names_.find(path); file != names_.end()) return {*file};
  const std::string prefix = as_directory(path);
  std::vector<std::pair<std::string, FileId>> entries;
  for (auto entry = names_.lower_bound(prefix); entry != names_.end() && entry->first.starts_with(prefix); ++entry) {
    entries.push_back(*entry);
  }
  return entries;
}

std::vector<FileId> FileSystem::files_under(std::string_view directory) const {
  std::vector<FileId> ids;
  for_each_name_under(directory, [&](std::string_view, FileId id) { ids.push_back(id); });
  return ids;
}

std::uint64_t FileSystem::revision(std::string_view directory) const {
  const auto found = revisions_->find(directory);
  return found == revisions_->end() ? 0 : found->second;
}

void FileSystem::note_change(std::string_view path) {
  auto& revisions = revisions_.edit();
  std::size_t end = path.find('/', 1);
  for (int depth = 0; depth < kDepthOfRevisions && end != std::string_view::npos; ++depth) {
    const auto found = revisions.find(path.substr(0, end));
    ++(found != revisions.end() ? found->second : revisions[std::string(path.substr(0, end))]);
    end = path.find('/', end + 1);
  }
}

void FileSystem::add_name(std::string path, FileId id) {
  note_change(path);
  names_.put(std::move(path), id);
}

void FileSystem::remove_name(std::string_view path) {
  note_change(path);
  names_.erase(path);
}

void FileSystem::make_directory(std::string_view path) { add_name(as_directory(path), kDirectory); }

bool FileSystem::rename(std::string_view from, std::string_view to) {
  const std::string target(to);  // the views may be into a File that is about to change
  const std::size_t old_length = from.size();
  const auto entries = entries_at(from);
  for (const auto& [old_path, id] : entries) {
    const std::string new_path = target + old_path.substr(old_length);
    remove_name(old_path);
    if (id != kDirectory) {
      if (find(new_path) != nullptr) remove(new_path);
      edit(id).path = new_path;
    }
    add_name(new_path, id);
  }
  return !entries.empty();
}

void FileSystem::remove(std::string_view path) {
  for (const auto& [name, id] : entries_at(path)) {
    remove_name(name);
    if (id == kDirectory) continue;
    bytes_freed_ += find(id)->bytes.size();
    files_.edit().erase(id);
  }
}

void FileSystem::discard_contents(FileId id) { bytes_freed_ += std::exchange(edit(id).bytes, {}).size(); }

FileId FileSystem::put(std::string path, BytesView contents, Timestamp clock) {
  const FileId id = create(std::move(path), {}, clock);
  close(id, SharedBytes(contents), clock);
  return id;
}

FileId FileSystem::create(std::string path, const std::vector<NodeId>& datanodes, Timestamp clock) {
  if (find(path) != nullptr) remove(path);
  const FileId id = files_.edit().add({});
  add_name(path, id);
  File& file = edit(id) = {.id = id, .path = std::move(path), .modified = clock};
  for (const NodeId datanode : datanodes) file.replicas.push_back({.datanode = datanode});
  return id;
}

File* FileSystem::edit_if_open(FileId id) {
  Cow<File>* file = files_.edit().find(id);
  return file != nullptr && (*file)->state == File::State::open ? &file->edit() : nullptr;
}

bool FileSystem::append(FileId id, BytesView bytes) {
  File* file = edit_if_open(id);
  if (file == nullptr) return false;
  file->bytes.append(bytes);
  bytes_taken_ += std::ssize(bytes);
  file->size = file->bytes.size();
  return true;
}

// Closing is taken to force a file to disk.
void FileSystem::seal(File& file, std::int64_t size) {
  file.state = File::State::closed;
  bytes_freed_ += file.bytes.size() - size;
  file.bytes.truncate(size);
  file.size = size;
  const auto is_short = [&](const Replica& replica) { return replica.length < size; };
  if (!std::ranges::all_of(file.replicas, is_short)) replica_changes_ += std::erase_if(file.replicas, is_short);
  for (Replica& replica : file.replicas) replica.length = replica.on_disk = size;
}

bool FileSystem::close(FileId id, std::int64_t size, Timestamp clock) {
  File* file = edit_if_open(id);
  if (file == nullptr) return false;
  seal(*file, size);
  file->modified = clock;
  return true;
}

bool FileSystem::close(FileId id, SharedBytes contents, Timestamp clock) {
  File* file = edit_if_open(id);
  if (file == nullptr) return false;
  bytes_taken_ += contents.size();
  bytes_freed_ += std::exchange(file->bytes, std::move(contents)).size();
  return close(id, file->bytes.size(), clock);
}

bool FileSystem::recover_lease(FileId id, Time now, Duration heartbeat_period) {
  if (find(id)->state == File::State::closed) return true;
  File& file = edit(id);
  if (file.state == File::State::open) {
    file.state = File::State::recovering;
    file.recovered_at = now + heartbeat_period;
  }
  if (now < file.recovered_at) return false;

  // Every acknowledged byte reached every replica, so the shortest intact one has them all.
  std::optional<std::int64_t> shortest_intact;
  std::optional<std::int64_t> longest;
  for (const Replica& replica : file.replicas) {
    if (!datanodes_[replica.datanode].up) continue;
    longest = std::max(longest.value_or(0), replica.length);
    if (!replica.lost_its_tail) shortest_intact = std::min(shortest_intact.value_or(replica.length), replica.length);
  }
  if (!longest && file.size > 0) return false;
  seal(file, shortest_intact.value_or(longest.value_or(0)));
  return true;
}

std::optional<std::int64_t> FileSystem::receive(FileId id, NodeId datanode, std::int64_t end, Time now,
                                                Duration writeback) {
  File* file = edit_if_open(id);
  Replica* replica = file == nullptr ? nullptr : replica_on(*file, datanode);
  if (replica == nullptr || replica->lost_its_tail) return std::nullopt;
  if (now >= replica->written_back) {
    replica->on_disk = replica->length;
    replica->written_back = now + writeback;
  }
  const std::int64_t growth = std::max<std::int64_t>(end - replica->length, 0);
  replica->length += growth;
  return growth;
}

void FileSystem::force_to_disk(FileId id, NodeId datanode, std::int64_t end) {
  File* file = edit_if_open(id);
  Replica* replica = file == nullptr ? nullptr : replica_on(*file, datanode);
  if (replica != nullptr) replica->on_disk = std::max(replica->on_disk, end);
}

void FileSystem::add_replica(FileId id, NodeId datanode) {
  const File* file = find(id);
  if (file == nullptr || file->has_replica_on(datanode)) return;
  const std::int64_t size = file->size;
  ++replica_changes_;
  edit(id).replicas.push_back({.datanode = datanode, .length = size, .on_disk = size});
}

void FileSystem::remove_replica(FileId id, NodeId datanode) {
  replica_changes_ += std::erase_if(edit(id).replicas, [&](const Replica& one) { return one.datanode == datanode; });
}

std::int64_t FileSystem::lose_power(NodeId datanode, Time now) {
  std::int64_t lost = 0;
  for (const FileId id : files_->ids()) {
    if (find(id)->state == File::State::closed || !find(id)->has_replica_on(datanode)) continue;
    Replica& replica = *replica_on(edit(id), datanode);
    if (now >= replica.written_back || replica.on_disk == replica.length) continue;
    // The page that held the last durable byte goes to disk whole.
    const std::int64_t kept = std::min(replica.length, (replica.on_disk + kPageSize - 1) / kPageSize * kPageSize);
    lost += replica.length - kept;
    replica.lost_its_tail = kept < replica.length;
    replica.length = replica.on_disk = kept;
  }
  return lost;
}

}  // namespace regionlab::dfs
