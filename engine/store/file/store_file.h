// A store file as one region sees it: an HFile, all of it or the half that a split left, under a name. The handle is
// immutable and costs one pointer to copy. The bytes are laid out as docs/internals/formats.md says.
#pragma once

#include <cstdint>
#include <expected>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/shared_bytes.h"
#include "engine/model/failure.h"
#include "engine/model/schema.h"
#include "engine/store/cell_view.h"

namespace regionlab::store {

class HFile;

// What the maker of a file says about it.
struct FileStamp {
  SequenceId max_sequence_id = 0;  // every edit of the store up to here is in this file or an older one
  Timestamp created = 0;
  bool major = false;  // written by a compaction of all of the store's files

  void serialize(auto& archive) { archive(max_sequence_id, created, major); }
};

// What the writer records of a file. It describes the whole file, even to a reference.
struct FileInfo {
  FileStamp stamp;
  Bytes family;
  Compression compression = Compression::none;
  BlockEncoding encoding = BlockEncoding::none;
  BloomType bloom = BloomType::none;
  std::uint32_t bloom_prefix_length = 0;

  std::int64_t cell_count = 0;  // markers included
  Bytes first_row;
  Bytes last_row;
  Timestamp min_timestamp = kLatestTimestamp;
  Timestamp max_timestamp = -1;
  Timestamp earliest_put = kLatestTimestamp;

  void serialize(auto& archive) {
    archive(stamp, family, compression, encoding, bloom, bloom_prefix_length, cell_count, first_row, last_row,
            min_timestamp, max_timestamp, earliest_put);
  }
};

enum class Half : std::uint8_t {
  bottom,  // rows before the split row
  top,     // the split row and those after it
};

class StoreFile {
 public:
  // Checks and reads the trailer, file info and indexes; other blocks wait until they are needed. `origin` is the
  // caller's own id for the real file, and comes back in every DiskRead. Fails with Exception::corrupt_hfile.
  static std::expected<StoreFile, Failure> open(std::string name, SharedBytes bytes, std::uint64_t origin = 0);

  // Other views of the same bytes. They share what has been read and checked, and their blocks in the cache.
  StoreFile as_reference(std::string name, Half half, Bytes split_row) const;
  StoreFile as_link(std::string name) const;
  // The file and all of its cells take the sequence id under which a region loaded it.
  StoreFile as_bulk_loaded(SequenceId sequence_id) const;

  const std::string& name() const { return view_->name; }
  std::uint64_t origin() const { return view_->origin; }
  std::uint64_t cache_id() const { return view_->cache_id; }
  bool is_reference() const { return view_->reference; }
  bool is_link() const { return view_->link; }

  const FileInfo& info() const;
  const SharedBytes& bytes() const;
  // On disk. As in HBase, a reference reports the size of the whole file.
  std::int64_t size() const { return bytes().size(); }
  SequenceId max_sequence_id() const { return view_->loaded_at.value_or(info().stamp.max_sequence_id); }

  // The row of the middle index key, which need not be a real row. Nothing for a reference, or if it is the file's
  // first or last row.
  std::optional<Bytes> mid_row() const;

  // For cursors.
  const HFile& hfile() const { return *view_->hfile; }
  BytesView from_row() const { return view_->from_row; }
  BytesView until_row() const { return view_->until_row; }  // excluded; empty: to the end
  std::optional<SequenceId> loaded_at() const { return view_->loaded_at; }

 private:
  struct View {
    std::shared_ptr<const HFile> hfile;
    std::string name;
    std::uint64_t origin = 0;
    std::uint64_t cache_id = 0;
    Bytes from_row;
    Bytes until_row;
    bool reference = false;
    bool link = false;
    std::optional<SequenceId> loaded_at;
  };

  explicit StoreFile(View view) : view_(std::make_shared<const View>(std::move(view))) {}

  std::shared_ptr<const View> view_;
};

// Every cell that the handle covers, in order, markers included. The views last as long as the handle.
std::expected<std::vector<CellView>, Failure> read_all_cells(const StoreFile& file);

}  // namespace regionlab::store
