// Bulk loading: HBase's HFileOutputFormat2 and completebulkload in one tool. It writes real store files into a staging
// directory, one for each region and family, and has each region move its own in, past the WAL and the memstore. Files
// that a split has overtaken are cut again. Each region takes all of its files or none; the table as a whole does not.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/slots.h"
#include "engine/client/bulk_input.h"
#include "engine/client/client.h"
#include "engine/dfs/client.h"
#include "engine/store/file/store_file_writer.h"

namespace regionlab::client {

struct BulkLoaded {
  std::int64_t files = 0;
  std::int64_t bytes = 0;
  std::int64_t cells = 0;
  Timestamp timestamp = 0;  // given to the cells that had none
};

// It has a dfs::Client inside, so the process must have no other.
class BulkLoader {
 public:
  // True if the message was the library's own.
  bool receive(Context& context, Client& client, const Message& message);

  // The rows may come in any order. BulkLoaded, or a Failure, after which some regions may hold their part.
  void load(Context& context, Client& client, const TableName& table, std::vector<Row> rows, Message then);

 private:
  struct StagedFile {
    BulkInput::Range cells;
    std::size_t region = 0;  // in Load::regions
    std::string path;        // empty until it is being written
    std::int64_t size = 0;
  };
  struct Writing {
    store::StoreFileWriter writer;
    dfs::FileId file = 0;
    std::size_t next_cell = 0;
    std::int64_t max_size = 0;
    std::int64_t sent = 0;
    std::optional<SharedBytes> contents;  // once the last cell is in
  };
  struct Load {
    TableDescriptor table;
    std::shared_ptr<const BulkInput> input;
    std::string directory;
    Message then;
    BulkLoaded loaded;
    std::int64_t round = 0;
    std::vector<RegionInfo> regions;   // as they were when the round began
    std::vector<StagedFile> to_write;  // the next one last
    std::optional<Writing> writing;
    std::vector<StagedFile> staged;
    std::size_t regions_awaited = 0;
    std::optional<Failure> failure;
  };
  struct TableDescribed {
    SlotId load = 0;
  };
  struct RoundDue {
    SlotId load = 0;
  };
  struct RegionsListed {
    SlotId load = 0;
  };
  struct CellsEncoded {
    SlotId load = 0;
  };
  struct BytesWritten {
    SlotId load = 0;
  };
  struct RegionAnswered {
    SlotId load = 0;
  };

  void on(Context& context, Client& client, const TableDescribed& described);
  void on(Context& context, Client& client, const RoundDue& due);
  void on(Context& context, Client& client, const RegionsListed& listed);
  void on(Context& context, Client& client, const CellsEncoded& encoded);
  void on(Context& context, Client& client, const BytesWritten& written);
  void on(Context& context, Client& client, const RegionAnswered& answered);
  static void cut_at_borders(Context& context, Load& load, StagedFile file);
  void write_next_file(Context& context, Client& client, SlotId id);
  void encode_cells(Context& context, SlotId id);
  void hand_to_regions(Context& context, Client& client, SlotId id);
  void end_round(Context& context, Client& client, SlotId id);
  void finish(Context& context, SlotId id, std::optional<Failure> failure);

  dfs::Client dfs_;
  Slots<Load> loads_;
};

}  // namespace regionlab::client
