#include "engine/client/connection.h"

#include <fmt/format.h>

#include "engine/protocol/meta_table.h"

namespace regionlab::client {

Connection::Connection(const std::optional<ClientSettings>& settings) : own_settings_(settings) {
  tables_.push_back({TableName(kMetaTable)});
  table_ids_.emplace(kMetaTable, kMetaTableId);
}

bool Connection::receive(Context& context, const Message& message) {
  return coordinator_.receive(context, message) ||
         message.visit<MetaAnswered, RegionRowRead, TableStateRead, MetaCall, ServerZnodeRead, MetaServerFound>(
             [&](const auto& own) { on(context, own); });
}

TableId Connection::id_of(const TableName& table) {
  if (tables_[last_table_].name == table) return last_table_;
  const auto [entry, is_new] = table_ids_.try_emplace(table, static_cast<TableId>(tables_.size()));
  if (is_new) tables_.push_back({table});
  return last_table_ = entry->second;
}

void Connection::call(Context& context, NodeId server, Message request, Duration timeout, Message then,
                      std::int64_t bytes) {
  if (!server) {
    return context.complete(std::move(then),
                            Failure{Exception::no_server_for_region, "No server address listed in hbase:meta"});
  }
  if (const auto avoided = avoided_until_.find(server); avoided != avoided_until_.end()) {
    if (context.now() < avoided->second) {
      const std::string message = "This server is in the failed servers list: " + regionlab::name_of(server);
      return context.complete(std::move(then), Failure{Exception::failed_server, message});
    }
    avoided_until_.erase(avoided);
  }
  ++calls_made_;
  context.call(server, std::move(request), timeout, std::move(then), bytes);
}

std::optional<Failure> Connection::failure(Context& context) {
  const auto* silence = context.answer<sim::Unanswered>();
  if (silence != nullptr && silence->reason == sim::Unanswered::Reason::refused) {
    avoided_until_[silence->peer] = context.now() + settings(context).failed_server_expiry;
  }
  return context.failure();
}

const Location* Connection::cached(const TableName& table, BytesView row) const {
  const auto id = table_ids_.find(table);
  return id == table_ids_.end() ? nullptr : cached(id->second, row, Side::at);
}

void Connection::reconsider(TableId table, const Location& location, const Failure& failure) {
  if (!casts_doubt_on_location(failure.exception)) return;
  LocationCache& cache = tables_[table].cache;
  cache.remove(location);
  const bool has_new_address = failure.exception == Exception::region_moved && failure.moved_to != 0;
  if (has_new_address && cache.find(location.region->start_key, Side::at) == nullptr) {
    cache.add({location.region, node_of(Role::server, failure.moved_to)});
  }
}

void Connection::forget_locations() {
  for (Table& table : tables_) table.cache = {};
  avoided_until_.clear();
}

void Connection::find_server(Context& context, std::string_view znode, Message then) {
  ++calls_made_;
  coordinator_.read(context, std::string(znode), ServerZnodeRead{std::move(then)});
}

void Connection::on(Context& context, const ServerZnodeRead& read) {
  const auto* znode = context.answer<coordinator::Znode>();
  if (znode == nullptr) return context.complete(read.then, context.answer());
  context.complete(read.then, ServerFound{parse_server_name(znode->data.value_or("")).value_or(ServerName{}).node});
}

void Connection::ask_meta(Context& context, const MetaCall& question) {
  if (const Location* meta = cached(kMetaTableId, "", Side::at)) return ask_meta_at(context, *meta, question);
  look_up(context, kMetaTableId, "", Side::at, question);
}

void Connection::on(Context& context, const MetaCall& waiting) {
  if (const auto* meta = context.answer<Location>()) return ask_meta_at(context, *meta, waiting);
  context.complete(waiting.then, context.answer());
}

void Connection::ask_meta_at(Context& context, const Location& meta, const MetaCall& question) {
  call(context, meta.server, question.request, settings(context).rpc_timeout, MetaAnswered{meta, question.then});
}

void Connection::on(Context& context, const MetaAnswered& answered) {
  if (const auto failed = failure(context)) reconsider(kMetaTableId, answered.meta, *failed);
  context.complete(answered.then, context.answer());
}

void Connection::look_up(Context& context, TableId table, BytesView row, Side side, Message then) {
  std::vector<Lookup>& lookups = tables_[table].lookups;
  lookups.push_back({Bytes(row), side, std::move(then)});
  if (lookups.size() == 1) start_first_lookup(context, table);
}

void Connection::start_first_lookup(Context& context, TableId table) {
  if (tables_[table].lookups.empty()) return;
  if (table == kMetaTableId) return find_server(context, coordinator::kMetaServerZnode, MetaServerFound{});
  const Lookup& lookup = tables_[table].lookups.front();
  read_region_row(context, table, meta::scan_to_locate(name_of(table), lookup.row, lookup.side == Side::before));
}

void Connection::on(Context& context, const MetaServerFound&) {
  const auto* found = context.answer<ServerFound>();
  if (found == nullptr) return fail_all_lookups(context, kMetaTableId, *context.failure());
  finish_lookups(context, kMetaTableId, {std::make_shared<const RegionInfo>(RegionInfo::meta()), found->server});
}

void Connection::read_region_row(Context& context, TableId table, Scan scan) {
  const ScanRequest request{.region = RegionInfo::meta().id,
                            .open = std::make_shared<const Scan>(std::move(scan)),
                            .max_results = 1,
                            .max_result_size = settings(context).scanner_max_result_size,
                            .rows_left = 1};
  ask_meta(context, {request, RegionRowRead{table}});
}

void Connection::on(Context& context, const RegionRowRead& read) {
  const auto* reply = context.answer<ScanReply>();
  if (reply == nullptr) return fail_all_lookups(context, read.table, *context.failure());
  const TableName& table = name_of(read.table);
  const Lookup& lookup = tables_[read.table].lookups.front();
  if (reply->rows.empty() && reply->scanner == 0) {
    return fail_first_lookup(context, read.table, {Exception::table_not_found, table});
  }

  const auto entry = reply->rows.empty() ? std::nullopt : meta::parse_entry(reply->rows.front());
  if (entry && entry->is_split_parent()) {
    Scan rest = meta::scan_to_locate(table, "", true);
    rest.start_row = reply->rows.front().key;
    return read_region_row(context, read.table, std::move(rest));
  }
  if (!entry || !covers(entry->region, lookup.row, lookup.side)) {
    const std::string message = fmt::format("Unable to find region for {} in {}", to_string_binary(lookup.row), table);
    return fail_first_lookup(context, read.table, {Exception::no_server_for_region, message});
  }
  finish_lookups(context, read.table, {std::make_shared<const RegionInfo>(entry->region), entry->server.node});
}

void Connection::finish_lookups(Context& context, TableId table, const Location& location) {
  tables_[table].cache.add(location);
  const Message answer = location;
  for (Lookup& lookup : std::exchange(tables_[table].lookups, {})) {
    if (covers(*location.region, lookup.row, lookup.side)) {
      context.complete(std::move(lookup.then), answer);
    } else {
      tables_[table].lookups.push_back(std::move(lookup));
    }
  }
  start_first_lookup(context, table);
}

void Connection::fail_first_lookup(Context& context, TableId table, Failure failure) {
  std::vector<Lookup>& lookups = tables_[table].lookups;
  context.complete(std::move(lookups.front().then), std::move(failure));
  lookups.erase(lookups.begin());
  start_first_lookup(context, table);
}

void Connection::fail_all_lookups(Context& context, TableId table, const Failure& failure) {
  const Message answer = failure;
  for (Lookup& lookup : std::exchange(tables_[table].lookups, {})) context.complete(std::move(lookup.then), answer);
}

void Connection::check_table(Context& context, TableId table, Message then) {
  if (table == kMetaTableId) return context.complete(std::move(then));
  std::vector<Message>& awaiting = tables_[table].awaiting_state;
  awaiting.push_back(std::move(then));
  if (awaiting.size() > 1) return;
  const Action get{.get = std::make_shared<const Scan>(Scan::of_row(name_of(table)))};
  ask_meta(context, {GetRequest{RegionInfo::meta().id, get}, TableStateRead{table}});
}

void Connection::on(Context& context, const TableStateRead& read) {
  Table& table = tables_[read.table];
  Message answer = Done{};
  if (const auto failed = context.failure()) {
    answer = *failed;
  } else if (const auto state = meta::parse_table_state(context.answer<Result>()->row); !state) {
    answer = Failure{Exception::table_not_found, table.name};
  } else if (state == TableState::disabled) {
    answer = Failure{Exception::table_not_enabled, table.name + " is disabled."};
  }
  for (Message& then : std::exchange(table.awaiting_state, {})) context.complete(std::move(then), answer);
}

}  // namespace regionlab::client
