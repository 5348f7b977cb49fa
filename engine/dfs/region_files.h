// A region's directory: its store files, the small files that point at another region's, and its part of a snapshot.
#pragma once

#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <vector>

#include "engine/dfs/file_system.h"
#include "engine/model/region_info.h"
#include "engine/store/file/store_file.h"

namespace regionlab::dfs {

// A name in a family's directory. HBase finds what a reference or link means by searching the data and archive
// directories for a name; here the file's id, which survives archiving, does the same.
struct StoreFileEntry {
  enum class Kind : std::uint8_t { own, link, bottom_half, top_half };

  Bytes family;
  std::string name;
  Kind kind = Kind::own;
  FileId data = 0;  // the file that holds the cells
  Bytes split_row;
  RegionId parent;                      // of a reference or link: the region that it was made from
  std::optional<SequenceId> loaded_at;  // of a bulk-loaded file

  bool is_reference() const { return kind == Kind::bottom_half || kind == Kind::top_half; }

  // What another region needs in order to share this file of `owner`. A link to a reference is a copy of it.
  StoreFileEntry as_link(const RegionInfo& owner) const;
  StoreFileEntry as_reference(const RegionInfo& owner, store::Half half, Bytes row) const;

  void serialize(auto& archive) { archive(family, name, kind, data, split_row, parent, loaded_at); }
};

// Writes .regioninfo. Edits in a dead server's WAL are recovered only for regions that have one.
void create_region_directory(FileSystem& files, const RegionInfo& region, Timestamp clock);
std::optional<RegionInfo> find_region(const FileSystem& files, RegionId region);
std::optional<RegionInfo> listed_region(const FileSystem& files, const File& listing);  // in kRegionIndexDirectory

// Of every family that has a directory, leaving out those that a compaction has replaced.
std::vector<StoreFileEntry> list_store_files(const FileSystem& files, const RegionInfo& region);
// Adds a reference or link.
void write_pointer(FileSystem& files, const RegionInfo& region, const StoreFileEntry& entry, Timestamp clock);
std::expected<store::StoreFile, Failure> open_store_file(const FileSystem& files, const StoreFileEntry& entry);
std::string bulk_loaded_name(std::string_view name, SequenceId loaded_at);

// Moves a store file to the archive, where it stays while anything points at it. A reference or link is just deleted.
void archive_store_file(FileSystem& files, const RegionInfo& region, BytesView family, std::string_view name,
                        Timestamp clock);
// A compaction's inputs must not be read again after a crash, though they are still in place. HBase lists them inside
// the output; here each gets an empty file under .compacted.
void mark_as_compacted(FileSystem& files, const RegionInfo& region, BytesView family, std::string_view name,
                       Timestamp clock);
void archive_files_marked_as_compacted(FileSystem& files, const RegionInfo& region, Timestamp clock);
// Archives its store files and deletes the rest.
void archive_region(FileSystem& files, const RegionInfo& region, Timestamp clock);

// A file of recovered edits is named for its last sequence id, and they are listed in that order.
std::string recovered_edits_path(const RegionInfo& region, SequenceId last);
std::vector<FileId> recovered_edit_files(const FileSystem& files, const RegionInfo& region);

// The highest sequence id that the region is known to have used, so that it never opens with a lower one.
SequenceId read_max_sequence_id(const FileSystem& files, const RegionInfo& region);
void raise_max_sequence_id(FileSystem& files, const RegionInfo& region, SequenceId sequence_id, Timestamp clock);

struct RegionManifest {
  RegionInfo region;
  std::vector<StoreFileEntry> files;

  void serialize(auto& archive) { archive(region, files); }
};

// Lists these files in the snapshot's working directory.
void write_manifest(FileSystem& files, std::string_view snapshot, const RegionManifest& manifest, Timestamp clock);
// Those in a snapshot's directory, or its working directory, by start key.
std::vector<RegionManifest> read_manifests(const FileSystem& files, std::string_view directory);

// The schema as it was, into the working directory.
void write_snapshot_table(FileSystem& files, std::string_view snapshot, const TableDescriptor& table, Timestamp clock);
// Of a finished snapshot; nothing if there is none by that name.
std::optional<TableDescriptor> read_snapshot_table(const FileSystem& files, std::string_view snapshot);

// Every file that a reference, a link or a snapshot, finished or not, points at. Sorted.
std::vector<FileId> pinned_files(const FileSystem& files);
// Nothing can come to point at an archived file that nothing points at now, so only its name and size matter. Those
// that were bulk-loaded are spared, since the checks read them when their client hears that they were.
void discard_unpinned_archive(FileSystem& files);

}  // namespace regionlab::dfs
