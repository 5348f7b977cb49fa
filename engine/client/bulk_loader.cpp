#include "engine/client/bulk_loader.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "base/hash.h"
#include "engine/client/limits.h"
#include "engine/dfs/layout.h"

namespace regionlab::client {
namespace {

constexpr std::string_view kStagingDirectory = "/staging";

// What one step of the writer takes in, so that a large file can be watched and interrupted.
constexpr std::int64_t kBytesPerStep = 256 * kKilobyte;

std::string random_name(Context& context) { return hash_name(std::to_string(context.random().next())); }

// While a split or merge is half seen, or meta is damaged, there is no telling where a row belongs.
bool tile_the_table(const std::vector<RegionInfo>& regions) {
  const auto has_gap = [](const RegionInfo& left, const RegionInfo& right) {
    return left.end_key.empty() || left.end_key != right.start_key;
  };
  return !regions.empty() && regions.front().start_key.empty() && regions.back().end_key.empty() &&
         std::ranges::adjacent_find(regions, has_gap) == regions.end();
}

}  // namespace

bool BulkLoader::receive(Context& context, Client& client, const Message& message) {
  return dfs_.receive(context, message) ||
         message.visit<CellsEncoded, BytesWritten, RegionAnswered, RegionsListed, RoundDue, TableDescribed>(
             [&](const auto& own) { on(context, client, own); });
}

void BulkLoader::load(Context& context, Client& client, const TableName& table, std::vector<Row> rows, Message then) {
  for (const Row& row : rows) {
    if (auto failure = check_row(row.key, row.cells, client.settings(context).max_cell_size)) {
      return context.complete(std::move(then), std::move(*failure));
    }
  }
  const SlotId id = loads_.add({.input = std::make_shared<const BulkInput>(std::move(rows), context.clock()),
                                .directory = dfs::join(kStagingDirectory, random_name(context)),
                                .then = std::move(then),
                                .loaded = {.timestamp = context.clock()}});
  client.call_master(context, DescribeTable{table}, TableDescribed{id});
}

void BulkLoader::on(Context& context, Client& client, const TableDescribed& described) {
  if (const auto failure = context.failure()) return finish(context, described.load, failure);
  Load& load = *loads_.find(described.load);
  const TableStatus& status = *context.answer<TableStatus>();
  load.table = status.descriptor;
  if (status.state != TableState::enabled) {
    return finish(context, described.load, Failure{Exception::table_not_enabled, load.table.name + " is disabled."});
  }
  for (const BulkInput::Range family : load.input->families()) {
    const BytesView name = load.input->cells()[family.begin].family;
    if (load.table.family(name) == nullptr) {
      const std::string message = fmt::format("Unmatched family names found in HFiles to be bulkloaded: [{}]; table {}",
                                              to_string_binary(name), load.table.name);
      return finish(context, described.load, Failure{Exception::no_such_column_family, message});
    }
    load.staged.push_back({family});
  }
  context.record("bulk_load_started", {{"table", load.table.name}, {"cells", count_of(load.input->cells().size())}});
  on(context, client, RoundDue{described.load});
}

void BulkLoader::on(Context& context, Client& client, const RoundDue& due) {
  client.list_regions(context, loads_.find(due.load)->table.name, RegionsListed{due.load});
}

void BulkLoader::on(Context& context, Client& client, const RegionsListed& listed) {
  if (const auto failure = context.failure()) return finish(context, listed.load, failure);
  Load& load = *loads_.find(listed.load);
  load.regions.clear();
  for (const MetaEntry& entry : context.answer<RegionList>()->regions) load.regions.push_back(entry.region);
  if (!tile_the_table(load.regions)) return end_round(context, client, listed.load);
  for (StagedFile& file : std::exchange(load.staged, {})) cut_at_borders(context, load, std::move(file));
  std::ranges::reverse(load.to_write);
  write_next_file(context, client, listed.load);
}

// A file that fits one region stays as it is. Any other gives way to a new one for each region that it touches.
void BulkLoader::cut_at_borders(Context& context, Load& load, StagedFile file) {
  std::vector<StagedFile> parts;
  for (BulkInput::Range rest = file.cells; rest.begin < rest.end; rest.begin = parts.back().cells.end) {
    const BytesView row = load.input->cells()[rest.begin].row;
    const auto region = std::ranges::upper_bound(load.regions, row, {}, &RegionInfo::start_key) - 1;
    const std::size_t end = region->end_key.empty() ? rest.end : load.input->find_row(rest, region->end_key);
    parts.push_back({{rest.begin, end}, static_cast<std::size_t>(region - load.regions.begin())});
  }
  if (!file.path.empty()) {
    file.region = parts.front().region;
    if (parts.size() == 1) return load.staged.push_back(std::move(file));
    context.files().remove(file.path);
    context.record("bulk_file_cut", {{"table", load.table.name},
                                     {"row", RowKey{load.regions[file.region].end_key}},
                                     {"parts", count_of(parts.size())}});
  }
  load.to_write.insert(load.to_write.end(), parts.begin(), parts.end());
}

void BulkLoader::write_next_file(Context& context, Client& client, SlotId id) {
  Load& load = *loads_.find(id);
  if (load.to_write.empty()) return hand_to_regions(context, client, id);
  StagedFile& file = load.to_write.back();
  const FamilyDescriptor& family = *load.table.family(load.input->cells()[file.cells.begin].family);
  const auto settings = settings_for(context.settings(), load.table, &family);
  if (!settings) return finish(context, id, Failure{Exception::do_not_retry, settings.error().en});
  file.path = dfs::join(dfs::join(load.directory, family.name), random_name(context));
  load.writing = {{family, *settings}, dfs_.create(context, file.path), file.cells.begin, settings->max_file_size};
  encode_cells(context, id);
}

void BulkLoader::encode_cells(Context& context, SlotId id) {
  Load& load = *loads_.find(id);
  Writing& writing = *load.writing;
  const std::span<const store::CellView> cells = load.input->cells();
  const std::size_t first = writing.next_cell;
  for (std::int64_t bytes = 0; bytes < kBytesPerStep && !writing.contents;) {
    const store::CellView& cell = cells[writing.next_cell++];
    writing.writer.append(cell);
    bytes += cell.data_size();
    // A file ends when it reaches the size at which its region would split, but never inside a row.
    const bool is_last = writing.next_cell == load.to_write.back().cells.end;
    if (is_last || (writing.writer.size() >= writing.max_size && cells[writing.next_cell].row != cell.row)) {
      writing.contents = writing.writer.finish({.created = context.clock()});
    }
  }
  context.compute(context.costs().cell_rewrite * count_of(writing.next_cell - first), CellsEncoded{id});
}

void BulkLoader::on(Context& context, Client&, const CellsEncoded& encoded) {
  Writing& writing = *loads_.find(encoded.load)->writing;
  const std::int64_t end = writing.contents ? writing.contents->size() : writing.writer.size();
  const std::int64_t bytes = end - std::exchange(writing.sent, end);
  dfs_.write(context, writing.file, end, bytes, dfs::Ack::written, dfs::OnLoss::carry_on, BytesWritten{encoded.load});
}

void BulkLoader::on(Context& context, Client& client, const BytesWritten& written) {
  Load& load = *loads_.find(written.load);
  const auto failure = context.failure();
  if (failure) return finish(context, written.load, failure);
  if (!load.writing->contents) return encode_cells(context, written.load);

  const Writing& writing = *load.writing;
  context.files().close(writing.file, *writing.contents, context.clock());
  StagedFile& rest = load.to_write.back();
  load.staged.push_back({{rest.cells.begin, writing.next_cell}, rest.region, rest.path, writing.sent});
  rest.cells.begin = writing.next_cell;
  load.writing.reset();
  if (rest.cells.begin == rest.cells.end) load.to_write.pop_back();
  write_next_file(context, client, written.load);
}

void BulkLoader::hand_to_regions(Context& context, Client& client, SlotId id) {
  Load& load = *loads_.find(id);
  const std::int64_t most = client.settings(context).bulk_load_max_files;
  std::map<std::size_t, BulkLoadFiles> requests;
  for (const StagedFile& file : load.staged) {
    const BytesView family = load.input->cells()[file.cells.begin].family;
    std::vector<BulkLoadFiles::File>& files = requests[file.region].files;
    files.push_back({Bytes(family), file.path});
    if (std::ranges::count(files, family, &BulkLoadFiles::File::family) > most) {
      const std::string message = fmt::format("Trying to load more than {} hfiles to one family of one region", most);
      return finish(context, id, Failure{Exception::io, message});
    }
  }
  load.regions_awaited = requests.size();
  for (auto& [region, request] : requests) {
    request.region = load.regions[region].id;
    client.call_region(context, load.regions[region], std::move(request), RegionAnswered{id});
  }
  if (requests.empty()) end_round(context, client, id);
}

void BulkLoader::on(Context& context, Client& client, const RegionAnswered& answered) {
  Load& load = *loads_.find(answered.load);
  const auto failure = context.failure();
  if (failure && failure->exception != Exception::not_serving_region) load.failure = failure;
  if (--load.regions_awaited == 0) end_round(context, client, answered.load);
}

void BulkLoader::end_round(Context& context, Client& client, SlotId id) {
  Load& load = *loads_.find(id);
  if (load.failure) return finish(context, id, load.failure);
  // A reply can be lost, so the staging directory is the judge: a file that has left it is in its region.
  for (StagedFile& file : std::exchange(load.staged, {})) {
    if (file.path.empty() || context.files().exists(file.path)) {
      load.staged.push_back(std::move(file));
      continue;
    }
    ++load.loaded.files;
    load.loaded.bytes += file.size;
    load.loaded.cells += count_of(file.cells.end - file.cells.begin);
  }
  if (load.staged.empty()) return finish(context, id, std::nullopt);
  if (++load.round != client.settings(context).bulk_load_retries) {
    return context.after(client.settings(context).pause, RoundDue{id});
  }
  const std::string message = fmt::format("Retry attempted {} times without completing, bailing out", load.round);
  finish(context, id, Failure{Exception::io, message});
}

void BulkLoader::finish(Context& context, SlotId id, std::optional<Failure> failure) {
  Load load = loads_.take(id);
  context.files().remove(load.directory);
  if (failure) return context.complete(std::move(load.then), std::move(*failure));
  context.record("bulk_load_finished", {{"table", load.table.name},
                                        {"files", load.loaded.files},
                                        {"size", ByteSize{load.loaded.bytes}},
                                        {"cells", load.loaded.cells}});
  context.complete(std::move(load.then), load.loaded);
}

}  // namespace regionlab::client
