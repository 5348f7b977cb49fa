#include "engine/dfs/region_files.h"

#include <algorithm>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>

#include "base/archive.h"
#include "base/errors.h"
#include "base/strings.h"
#include "engine/dfs/layout.h"

namespace regionlab::dfs {
namespace {

constexpr std::string_view kBulkMark = "_SeqId_";
constexpr std::string_view kCompactedFolder = ".compacted";
constexpr std::string_view kManifestPrefix = "region-manifest.";
constexpr std::string_view kSnapshotTableFile = ".tableinfo";
constexpr std::string_view kSequenceSuffix = ".seqid";
constexpr std::size_t kSequenceDigits = 19;

template <typename Value>
Value contents_of(const File& file) {
  auto value = decode<Value>(file.bytes.to_bytes());
  invariant(value.has_value(), "a file of metadata holds what was written to it");
  return *std::move(value);
}

// Directly under a region's directory, all that is not a family is hidden or holds recovered edits.
bool is_family(std::string_view name) { return !name.starts_with('.') && name != "recovered.edits"; }

// A reference is named FILE.PARENT, and a link TABLE=REGION-FILE.
bool is_pointer(std::string_view name) { return name.find_first_of(".=") != std::string_view::npos; }

std::string compacted_directory(const RegionInfo& region) { return join(region_directory(region), kCompactedFolder); }

std::string compacted_mark(const RegionInfo& region, BytesView family, std::string_view name) {
  return join(join(compacted_directory(region), family), name);
}

StoreFileEntry entry_of(const File& file, BytesView family) {
  const std::string_view name = name_in_directory(file.path);
  if (is_pointer(name)) return contents_of<StoreFileEntry>(file);
  StoreFileEntry entry{.family = Bytes(family), .name = std::string(name), .data = file.id};
  if (const std::size_t mark = name.find(kBulkMark); mark != std::string_view::npos) {
    entry.loaded_at = parse_integer(split(name.substr(mark + kBulkMark.size()), '_').front());
  }
  return entry;
}

}  // namespace

StoreFileEntry StoreFileEntry::as_link(const RegionInfo& owner) const {
  StoreFileEntry link = *this;
  link.parent = owner.id;
  if (kind != Kind::own) return link;
  link.kind = Kind::link;
  link.name = owner.table + "=" + owner.encoded_name() + "-" + name;
  return link;
}

StoreFileEntry StoreFileEntry::as_reference(const RegionInfo& owner, store::Half half, Bytes row) const {
  invariant(!is_reference(), "a region with references neither splits nor merges");
  StoreFileEntry reference = *this;
  reference.kind = half == store::Half::top ? Kind::top_half : Kind::bottom_half;
  reference.name = name + "." + owner.encoded_name();
  reference.split_row = std::move(row);
  reference.parent = owner.id;
  return reference;
}

void create_region_directory(FileSystem& files, const RegionInfo& region, Timestamp clock) {
  files.put(join(region_directory(region), ".regioninfo"), encode(region), clock);
  files.put(region_index_path(region.id), region_directory(region), clock);
}

std::optional<RegionInfo> find_region(const FileSystem& files, RegionId region) {
  const File* listing = files.find(region_index_path(region));
  return listing == nullptr ? std::nullopt : listed_region(files, *listing);
}

std::optional<RegionInfo> listed_region(const FileSystem& files, const File& listing) {
  const File* info = files.find(join(listing.bytes.to_bytes(), ".regioninfo"));
  return info == nullptr ? std::nullopt : std::optional(contents_of<RegionInfo>(*info));
}

std::vector<StoreFileEntry> list_store_files(const FileSystem& files, const RegionInfo& region) {
  const std::string directory = region_directory(region);
  std::vector<StoreFileEntry> entries;
  bool has_compacted = false;
  files.for_each_name_under(directory, [&](std::string_view path, FileId id) {
    const std::size_t slash = path.find('/');
    const std::string_view folder = path.substr(0, slash);
    has_compacted |= folder == kCompactedFolder;
    if (slash != std::string_view::npos && is_family(folder)) entries.push_back(entry_of(*files.find(id), folder));
  });
  std::erase_if(entries, [&](const StoreFileEntry& entry) {
    return has_compacted && files.find(compacted_mark(region, entry.family, entry.name)) != nullptr;
  });
  if (!std::ranges::is_sorted(entries, {}, &StoreFileEntry::family)) {
    std::ranges::stable_sort(entries, {}, &StoreFileEntry::family);  // as a path, "a-b/" comes before "a/"
  }
  return entries;
}

void write_pointer(FileSystem& files, const RegionInfo& region, const StoreFileEntry& entry, Timestamp clock) {
  files.put(join(family_directory(region, entry.family), entry.name), encode(entry), clock);
}

std::expected<store::StoreFile, Failure> open_store_file(const FileSystem& files, const StoreFileEntry& entry) {
  const File* data = files.find(entry.data);
  if (data == nullptr) {
    return std::unexpected(Failure{Exception::io, "FileNotFoundException: the file behind " + entry.name});
  }
  const auto opened = store::StoreFile::open(std::string(name_in_directory(data->path)), data->bytes, data->id);
  if (!opened) return opened;
  store::StoreFile file = entry.loaded_at ? opened->as_bulk_loaded(*entry.loaded_at) : *opened;
  if (entry.kind == StoreFileEntry::Kind::own) return file;
  if (entry.kind == StoreFileEntry::Kind::link) return file.as_link(entry.name);
  const bool top = entry.kind == StoreFileEntry::Kind::top_half;
  return file.as_reference(entry.name, top ? store::Half::top : store::Half::bottom, entry.split_row);
}

std::string bulk_loaded_name(std::string_view name, SequenceId loaded_at) {
  return std::string(name).append(kBulkMark).append(std::to_string(loaded_at)).append("_");
}

void archive_store_file(FileSystem& files, const RegionInfo& region, BytesView family, std::string_view name,
                        Timestamp clock) {
  files.remove(compacted_mark(region, family, name));
  const std::string path = join(family_directory(region, family), name);
  const File* file = files.find(path);
  if (file == nullptr) return;
  if (is_pointer(name)) return files.remove(path);
  files.touch(file->id, clock);
  files.rename(path, archived_path(path));
}

void mark_as_compacted(FileSystem& files, const RegionInfo& region, BytesView family, std::string_view name,
                       Timestamp clock) {
  files.put(compacted_mark(region, family, name), "", clock);
}

void archive_files_marked_as_compacted(FileSystem& files, const RegionInfo& region, Timestamp clock) {
  const std::string directory = compacted_directory(region);
  for (const std::string& family : files.list(directory)) {
    for (const std::string& name : files.list(join(directory, family)))
      archive_store_file(files, region, family, name, clock);
  }
}

void archive_region(FileSystem& files, const RegionInfo& region, Timestamp clock) {
  archive_files_marked_as_compacted(files, region, clock);
  for (const StoreFileEntry& entry : list_store_files(files, region)) {
    archive_store_file(files, region, entry.family, entry.name, clock);
  }
  files.remove(region_directory(region));
  files.remove(region_index_path(region.id));
}

std::string recovered_edits_path(const RegionInfo& region, SequenceId last) {
  const std::string digits = std::to_string(last);
  return join(recovered_edits_directory(region), std::string(kSequenceDigits - digits.size(), '0') + digits);
}

std::vector<FileId> recovered_edit_files(const FileSystem& files, const RegionInfo& region) {
  std::vector<FileId> ids = files.files_under(recovered_edits_directory(region));
  std::erase_if(ids, [&](FileId id) { return name_in_directory(files.find(id)->path).contains('.'); });
  return ids;
}

SequenceId read_max_sequence_id(const FileSystem& files, const RegionInfo& region) {
  for (const std::string& name : files.list(recovered_edits_directory(region))) {
    if (name.ends_with(kSequenceSuffix)) return static_cast<SequenceId>(*parse_integer(split(name, '.').front()));
  }
  return 0;
}

void raise_max_sequence_id(FileSystem& files, const RegionInfo& region, SequenceId sequence_id, Timestamp clock) {
  const auto path_for = [&](SequenceId id) {
    return join(recovered_edits_directory(region), std::to_string(id).append(kSequenceSuffix));
  };
  const SequenceId known = read_max_sequence_id(files, region);
  if (sequence_id <= known) return;
  files.remove(path_for(known));
  files.put(path_for(sequence_id), "", clock);
}

void write_manifest(FileSystem& files, std::string_view snapshot, const RegionManifest& manifest, Timestamp clock) {
  const std::string name = std::string(kManifestPrefix) + manifest.region.encoded_name();
  files.put(join(snapshot_working_directory(snapshot), name), encode(manifest), clock);
}

std::vector<RegionManifest> read_manifests(const FileSystem& files, std::string_view directory) {
  std::vector<RegionManifest> manifests;
  for (const FileId id : files.files_under(directory)) {
    const File& file = *files.find(id);
    if (name_in_directory(file.path).starts_with(kManifestPrefix))
      manifests.push_back(contents_of<RegionManifest>(file));
  }
  std::ranges::stable_sort(manifests, {}, [](const RegionManifest& manifest) { return manifest.region.start_key; });
  return manifests;
}

void write_snapshot_table(FileSystem& files, std::string_view snapshot, const TableDescriptor& table, Timestamp clock) {
  files.put(join(snapshot_working_directory(snapshot), kSnapshotTableFile), encode(table), clock);
}

std::optional<TableDescriptor> read_snapshot_table(const FileSystem& files, std::string_view snapshot) {
  const File* file = files.find(join(snapshot_directory(snapshot), kSnapshotTableFile));
  if (file == nullptr) return std::nullopt;
  return contents_of<TableDescriptor>(*file);
}

std::vector<FileId> pinned_files(const FileSystem& files) {
  std::vector<FileId> pinned;
  // NAMESPACE/TABLE/REGION/FAMILY/FILE
  files.for_each_name_under(kDataDirectory, [&](std::string_view path, FileId id) {
    const std::string_view family = name_in_directory(path.substr(0, path.rfind('/')));
    if (is_family(family) && is_pointer(name_in_directory(path)) && std::ranges::count(path, '/') == 4) {
      pinned.push_back(entry_of(*files.find(id), family).data);
    }
  });
  for (const RegionManifest& manifest : read_manifests(files, kSnapshotsDirectory)) {
    for (const StoreFileEntry& entry : manifest.files) pinned.push_back(entry.data);
  }
  std::ranges::sort(pinned);
  return pinned;
}

void discard_unpinned_archive(FileSystem& files) {
  std::vector<FileId> archived;
  files.for_each_name_under(kArchiveDirectory, [&](std::string_view path, FileId id) {
    if (files.find(id)->bytes.size() > 0 && !path.contains(kBulkMark)) archived.push_back(id);
  });
  if (archived.empty()) return;
  const std::vector<FileId> pinned = pinned_files(files);
  for (const FileId id : archived) {
    if (!std::ranges::binary_search(pinned, id)) files.discard_contents(id);
  }
}

}  // namespace regionlab::dfs
