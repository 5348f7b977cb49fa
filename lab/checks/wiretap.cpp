#include "lab/checks/wiretap.h"

#include <algorithm>

#include "engine/dfs/region_files.h"
#include "engine/protocol/request_actions.h"
#include "lab/checks/traffic.h"

namespace regionlab {
namespace {

using Kind = Ledger::Kind;

// Stands for a BulkLoadFiles request, whose paths mean nothing once the files have been moved.
struct LoadingFiles {
  RegionId region;
  std::vector<dfs::FileId> files;
};

bool may_remove_cells(const Mutation& mutation) {
  return mutation.kind == MutationKind::remove || mutation.kind == MutationKind::row_mutations ||
         std::ranges::any_of(mutation.cells, [](const Cell& cell) { return cell.ttl_millis != 0; });
}

// The receipt names a client only if the write was acknowledged.
void enter_doubt(Ledger& ledger, const Ledger::Receipt& receipt, const Mutation& mutation) {
  if (may_remove_cells(mutation)) ledger.add(receipt, Kind::maybe_deleted, mutation.row);
  if (mutation.kind != MutationKind::remove) ledger.add(receipt, Kind::maybe_written, mutation.row);
}

// A server gives these answers before it has done anything.
bool is_refusal(const Failure& failure) {
  using enum Exception;
  constexpr std::array kRefusals{not_serving_region,     region_opening,  region_moved,
                                 server_not_running_yet, region_too_busy, call_queue_too_big};
  return !is_retriable(failure.exception) || std::ranges::contains(kRefusals, failure.exception);
}

// Whether it asks for the newest version of everything.
bool is_plain(const Scan& scan) {
  return scan.columns.empty() && !scan.filter && !scan.raw && scan.batch == 0 && scan.time_range == TimeRange{};
}

RegionId first_region_of(const Message& request) {
  if (part_count(request) > 0) return part_of(request, 0).region;
  RegionId region;
  request.visit<ScanRequest, LoadingFiles>([&](const auto& one) { region = one.region; });
  return region;
}

}  // namespace

Ledger::Receipt Wiretap::Exchange::receipt(Durability asked, SequenceId sequence) const {
  Durability durability = asked == Durability::use_default ? region.durability : asked;
  if (durability == Durability::sync_wal && world.settings().server.wal_hsync) durability = Durability::fsync_wal;
  return {world.now(),        call.caller.node, static_cast<std::uint32_t>(sequence),
          call.server.number, region.table,     durability};
}

Wiretap::Call& Wiretap::slot_of(NodeId client, SlotId call) {
  std::vector<Call>& calls = calls_[client];
  const std::size_t index = static_cast<std::uint32_t>(call);
  if (index >= calls.size()) calls.resize(index + 1);
  return calls[index];
}

void Wiretap::hear_request(const World& world, const sim::Envelope& envelope, Metrics& metrics) {
  const Message& message = envelope.message;
  if (!is_client(envelope.from.node)) {
    if (const auto* order = message.as<OpenRegion>()) hear_opening(*order, world.now(), metrics);
    return;
  }
  Call call{envelope.from, envelope.to, envelope.sent, world.now(), message};
  if (const auto* load = message.as<BulkLoadFiles>(); load != nullptr && find(load->region) != nullptr) {
    expect_unlisted_cells(find(load->region)->table);
    LoadingFiles loading{.region = load->region};
    for (const BulkLoadFiles::File& staged : load->files) {
      if (const dfs::File* file = world.files().find(staged.path)) loading.files.push_back(file->id);
    }
    call.request = std::move(loading);
  } else if (const auto* order = message.as<MasterCall>()) {
    return hear_administration(order->request, metrics);
  } else if (!count_request(envelope, regions_, metrics)) {
    return;
  }
  if (role_of(envelope.from.node) == Role::shell) hear_shell(message, world.now());
  for_each_action(message, [&](RegionId id, const Action& action) {
    if (const KnownRegion* region = action.mutation ? find(id) : nullptr)
      hear_arrival({call, *region, world, metrics}, action);
  });
  // Two calls share a slot only if the client has given up on the older.
  Call& slot = slot_of(call.caller.node, call.caller.call);
  if (slot.request.empty() || slot.sent <= call.sent) std::swap(slot, call);
  if (!call.request.empty()) doubt(call, ledger_);
}

void Wiretap::hear_shell(const Message& request, Time now) {
  const auto note = [&](RegionId id, const Bytes& row, const std::shared_ptr<const Scan>& read) {
    if (find(id) != nullptr) shell_request_ = std::make_shared<ShellRequest>(now, find(id)->info, row, read);
  };
  for_each_action(request, [&](RegionId id, const Action& action) { note(id, action.row(), action.get); });
  if (const auto* scan = request.as<ScanRequest>(); scan != nullptr && scan->open)
    note(scan->region, scan->open->start_row, scan->open);
}

void Wiretap::hear_arrival(const Exchange& exchange, const Action& action) {
  const Mutation& mutation = *action.mutation;
  const TableIndex table = exchange.region.table;
  const auto has_no_past = [&] {
    bool empty = true;
    const bool looked =
        ledger_.is_sampled(mutation.row) &&
        ledger_.visit_history(table, mutation.row, [&](std::size_t, const Ledger::Entry&) { return empty = false; });
    return looked && empty && !is_under_way(table, mutation.row, false);
  };
  const bool durable = exchange.receipt(mutation.durability, 0).durability >= Durability::sync_wal;
  writes_.hear_write(exchange.world, exchange.place(), action, durable,
                     writes_.would_follow_counter(table, mutation) && has_no_past());
}

void Wiretap::hear_fate(const Exchange& exchange, const Action& action, const Result& result) {
  if (result.failure) {
    return is_refusal(*result.failure) ? writes_.hear_refusal(exchange.region.table, *action.mutation)
                                       : writes_.hear_silence(action);
  }
  if (!result.applied) return;
  const bool durable = exchange.receipt(action.mutation->durability, 0).durability >= Durability::sync_wal;
  for (Finding& finding : writes_.hear_answer(exchange.place(), action, result, durable, exchange.world.now())) {
    findings_.push_back(std::move(finding));
  }
}

void Wiretap::expect_unlisted_cells(TableIndex table) {
  ledger_.expect_unlisted_cells(table);
  writes_.give_up_on(table);
}

bool Wiretap::has_only_synced_writes(RegionId region) const {
  return find(region) != nullptr && writes_.has_only_synced_writes(find(region)->table);
}

void Wiretap::hear_opening(const OpenRegion& order, Time now, Metrics& metrics) {
  if (is_system_table(order.region.table)) return;
  KnownRegion& region = regions_.edit_or_add(order.region.id);
  region.info = order.region;
  region.table = metrics.table_index(order.region.table);
  region.durability = order.table.durability();
  region.opened[order.server.node] = now;
  const auto expires = [](const FamilyDescriptor& family) { return family.ttl_seconds != kForever; };
  if (std::ranges::any_of(order.table.families, expires)) writes_.give_up_on(region.table);
  ledger_.take_up(region.table, order.table);
}

void Wiretap::note_opening(const Event& opened) {
  const RegionId id = opened.find<RegionInfo>("region")->id;
  if (regions_.find(id) == nullptr) return;
  KnownRegion& region = regions_.edit_or_add(id);
  region.owner = opened.node;
  region.owned_since = opened.time;
}

void Wiretap::note_procedure_step(const Event& event, Metrics& metrics) {
  const std::string& step = *event.find<std::string>("step");
  const bool restores =
      step == "WRITE_FS_LAYOUT" && *event.find<std::string>("procedure") == "RestoreSnapshotProcedure";
  if (!restores && step != "CLEAR_FS_LAYOUT") return;
  const TableIndex table = metrics.table_index(*event.find<std::string>("subject"));
  // An answer that is still on its way tells of the table's former contents.
  for (auto& [client, calls] : calls_) {
    for (Call& call : calls) {
      const KnownRegion* region = find(first_region_of(call.request));
      if (region != nullptr && region->table == table) doubt(std::exchange(call, {}), ledger_);
    }
  }
  ledger_.release(table);
  writes_.give_up_on(table);
  if (restores) expect_unlisted_cells(table);
}

void Wiretap::hear_administration(const Message& request, Metrics& metrics) {
  if (const auto* disable = request.as<DisableTable>()) closures_.tables.insert(disable->table);
  if (const auto* enable = request.as<EnableTable>()) closures_.tables.erase(enable->table);
  if (const auto* unassign = request.as<UnassignRegion>()) closures_.regions.insert(unassign->region);
  if (const auto* assign = request.as<AssignRegion>()) closures_.regions.erase(assign->region);
  if (const auto* clone = request.as<CloneSnapshot>()) expect_unlisted_cells(metrics.table_index(clone->table));
  if (const auto* modify = request.as<ModifyTable>();
      modify != nullptr && std::ranges::contains(metrics.tables(), modify->table.name)) {
    const TableIndex table = metrics.table_index(modify->table.name);
    const auto is_dropped = [&](const auto& family) { return modify->table.family(family.first) == nullptr; };
    if (ledger_.knows(table) && std::ranges::any_of(ledger_.terms(table).families, is_dropped))
      writes_.give_up_on(table);
  }
  request.visit<DeleteTable, TruncateTable>([&](const auto& order) { closures_.tables.erase(order.table); });
}

void Wiretap::hear_reply(const World& world, const sim::Envelope& envelope, Metrics& metrics) {
  const SlotId id = world.kernel().answered_call();
  Call& slot = slot_of(envelope.to, id);
  if (slot.request.empty() || slot.caller.call != id || slot.caller.incarnation != envelope.incarnation) return;
  const Call call = std::exchange(slot, {});

  const Message& answer = envelope.answer;
  const auto* single = answer.as<Result>();
  const auto* multi = answer.as<MultiReply>();
  if (single != nullptr || multi != nullptr) {
    const Result* next = single != nullptr ? single : multi->results.data();
    for_each_action(call.request, [&](RegionId region_id, const Action& action) {
      const Result& result = *next++;
      const KnownRegion* region = find(region_id);
      if (region == nullptr) return;
      const Exchange exchange{call, *region, world, metrics};
      if (!action.mutation) return hear_get(exchange, *action.get, result);
      hear_write(exchange, *action.mutation, result);
      hear_fate(exchange, action, result);
    });
  } else if (const auto* page = answer.as<ScanReply>()) {
    const ScanRequest& request = *call.request.as<ScanRequest>();
    hear_scan({call, *find(request.region), world, metrics}, request, *page);
  } else if (const auto* load = call.request.as<LoadingFiles>(); load != nullptr && answer.as<Done>() != nullptr) {
    hear_bulk_load({call, *find(load->region), world, metrics}, load->files);
  } else {
    const Result failed{.failure = answer.as<Failure>() != nullptr ? *answer.as<Failure>() : Failure{Exception::io}};
    if (!is_refusal(*failed.failure)) doubt(call, ledger_);
    for_each_action(call.request, [&](RegionId region_id, const Action& action) {
      if (const KnownRegion* region = action.mutation ? find(region_id) : nullptr)
        hear_fate({call, *region, world, metrics}, action, failed);
    });
  }
}

void Wiretap::hear_write(const Exchange& exchange, const Mutation& mutation, const Result& result) {
  if (result.failure ? is_refusal(*result.failure) : !result.applied) return;
  const Ledger::Receipt receipt = exchange.receipt(mutation.durability, result.sequence);
  if (!result.failure && mutation.kind == MutationKind::remove && mutation.cells.empty()) {
    return ledger_.add(receipt, Kind::row_deleted, mutation.row, result.timestamp);
  }
  // An increment's cells are in its answer. Of a put, the answer tells only the first cell's timestamp.
  const std::vector<Cell>& cells = mutation.needs_nonce() ? result.row.cells : mutation.cells;
  const auto is_unstamped = [](const Cell& cell) { return cell.timestamp == kLatestTimestamp; };
  if (result.failure || cells.empty() || may_remove_cells(mutation) ||
      (!is_unstamped(cells.front()) && std::ranges::any_of(cells, is_unstamped))) {
    return enter_doubt(ledger_, result.failure ? Ledger::Receipt{.table = receipt.table} : receipt, mutation);
  }
  for (const Cell& cell : cells) {
    const Timestamp timestamp = is_unstamped(cell) ? result.timestamp : cell.timestamp;
    ledger_.add_cell(receipt, mutation.row, cell, timestamp, &cell != cells.data());
  }
  bytes_written_ += data_size(mutation.row, cells);
}

void Wiretap::hear_bulk_load(const Exchange& exchange, std::span<const dfs::FileId> files) {
  const Ledger::Receipt receipt = exchange.receipt(Durability::fsync_wal, 0);
  for (const dfs::FileId id : files) {
    const auto file = dfs::open_store_file(exchange.world.files(), {.data = id});
    if (!file) continue;
    bytes_written_ += file->size();
    BytesView last_row;
    for (const store::CellView& cell : store::read_all_cells(*file).value_or({})) {
      ledger_.add_cell(receipt, cell.row, cell.to_cell(), cell.timestamp,
                       std::exchange(last_row, cell.row) == cell.row);
    }
  }
}

void Wiretap::hear_get(const Exchange& exchange, const Scan& get, const Result& result) {
  if (result.failure) return;
  count_get(exchange.series(Operation::get), get, result, exchange.metrics);
  if (is_plain(get)) check(exchange, Operation::get, get.start_row, result.row.cells);
}

void Wiretap::hear_scan(const Exchange& exchange, const ScanRequest& request, const ScanReply& reply) {
  count_scan(exchange.series(Operation::scan), exchange.region.info, request, reply, exchange.metrics);
  // Later calls read the region as it was when the scanner opened.
  if (!request.open || !is_plain(*request.open) || reply.rows.empty() || reply.last_row_continues) return;
  const Bytes& start = request.open->start_row;
  if (request.open->include_start && !start.empty() && start != reply.rows.front().key &&
      exchange.region.info.contains(start)) {
    check(exchange, Operation::scan, start, {});
  }
  for (const Row& row : reply.rows) check(exchange, Operation::scan, row.key, row.cells);
}

void Wiretap::check(const Exchange& exchange, Operation operation, BytesView row, std::span<const Cell> cells) {
  if (!ledger_.is_sampled(row)) return;
  const auto& [call, region, world, metrics] = exchange;
  const auto opened = region.opened.find(call.server);
  if (opened == region.opened.end()) return;
  ++rows_checked_;
  if (!cells.empty() && writes_.checks_rows(region.table)) check_atomicity(exchange, row, cells);
  auto fault = judge_read(ledger_, {region.table, row, cells, call.sent, world.clock(), call.server, opened->second});
  if (fault && !is_under_way(region.table, row, fault->lacks_a_cell)) {
    bad_reads_.push_back({world.now(), exchange.series(operation), Bytes(row), std::move(*fault)});
  }
}

void Wiretap::check_atomicity(const Exchange& exchange, BytesView row, std::span<const Cell> cells) {
  auto finding = writes_.hear_row(exchange.place(), row, cells);
  if (!finding) return;
  // A put that a marker hides comes to light family by family, as compactions drop the marker.
  const Timestamp oldest = std::ranges::min_element(cells, {}, &Cell::timestamp)->timestamp;
  bool undeleted = true;
  const bool looked = ledger_.visit_history(exchange.region.table, row, [&](std::size_t, const Ledger::Entry& entry) {
    return undeleted =
               entry.kind != Kind::maybe_deleted && (entry.kind != Kind::row_deleted || entry.timestamp < oldest);
  });
  if (looked && undeleted && !is_under_way(exchange.region.table, row, true)) findings_.push_back(*std::move(finding));
}

bool Wiretap::is_under_way(TableIndex table, BytesView row, bool only_deletes) const {
  bool found = false;
  for (const auto& [client, calls] : calls_) {
    for (const Call& call : calls) {
      for_each_action(call.request, [&](RegionId id, const Action& action) {
        if (!action.mutation || action.mutation->row != row || find(id) == nullptr || find(id)->table != table) return;
        found = found || !only_deletes || may_remove_cells(*action.mutation);
      });
    }
  }
  return found;
}

void Wiretap::doubt(const Call& call, Ledger& ledger) const {
  for_each_action(call.request, [&](RegionId id, const Action& action) {
    const KnownRegion* region = find(id);
    if (region != nullptr && action.mutation) enter_doubt(ledger, {.table = region->table}, *action.mutation);
  });
}

Ledger Wiretap::ledger_with_doubts() const {
  Ledger ledger = ledger_;
  for (const auto& [client, calls] : calls_) {
    for (const Call& call : calls) doubt(call, ledger);
  }
  return ledger;
}

}  // namespace regionlab
