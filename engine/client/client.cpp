#include "engine/client/client.h"

#include "engine/client/limits.h"

namespace regionlab::client {

bool Client::receive(Context& context, const Message& message) {
  return region_caller_.receive(context, connection_, message) || scanners_.receive(context, route(), message) ||
         batches_.receive(context, connection_, message) || connection_.receive(context, message) ||
         master_caller_.receive(context, connection_, message) ||
         message.visit<MetaPageRead, TableRowRead>([&](const auto& own) { on(context, own); });
}

std::optional<Failure> Client::prepare(Context& context, Action& action) {
  auto failure = check_action(action, settings(context).max_cell_size);
  if (failure) connection_.retry_policy().count(failure->exception);
  if (action.mutation && action.mutation->needs_nonce() && settings(context).nonces) action.nonce = new_nonce(context);
  return failure;
}

void Client::mutate(Context& context, const TableName& table, Mutation mutation, Message then) {
  submit(context, table, {.mutation = std::make_shared<const Mutation>(std::move(mutation))}, std::move(then));
}

void Client::get(Context& context, const TableName& table, Scan get, Message then) {
  submit(context, table, {.get = std::make_shared<const Scan>(std::move(get))}, std::move(then));
}

void Client::submit(Context& context, const TableName& table, Action action, Message then) {
  if (auto failure = prepare(context, action)) return context.complete(std::move(then), std::move(*failure));
  region_caller_.call(context, connection_, connection_.id_of(table), std::move(action), std::move(then));
}

void Client::batch(Context& context, const TableName& table, std::vector<Action> actions, Message then) {
  std::vector<Result> results(actions.size());
  for (std::size_t index = 0; index < actions.size(); ++index)
    results[index].failure = prepare(context, actions[index]);
  batches_.start(context, connection_, connection_.id_of(table), std::move(actions), std::move(results),
                 std::move(then));
}

void Client::mutate_meta(Context& context, std::vector<Mutation> mutations, Message then) {
  if (mutations.empty()) return context.complete(std::move(then));
  RegionActions changes{RegionInfo::meta().id};
  for (Mutation& mutation : mutations)
    changes.actions.push_back({std::make_shared<const Mutation>(std::move(mutation))});
  call_region(context, RegionInfo::meta(), MultiRequest{{std::move(changes)}, true}, std::move(then));
}

SlotId Client::open_scanner(const TableName& table, Scan scan) {
  return scanners_.open(connection_.id_of(table), std::move(scan));
}

void Client::next(Context& context, SlotId scanner, Message then) {
  scanners_.next(context, route(), scanner, std::move(then));
}

void Client::close_scanner(Context& context, SlotId scanner) { scanners_.close(context, scanner); }

void Client::list_regions(Context& context, const TableName& table, Message then) {
  if (table == kMetaTable)
    return connection_.find_server(context, coordinator::kMetaServerZnode, MetaPageRead{.then = then});
  const SlotId scanner = scanners_.open(kMetaTableId, meta::scan_of_table(table));
  next(context, scanner, MetaPageRead{scanner, {}, std::move(then)});
}

void Client::on(Context& context, const MetaPageRead& read) {
  // Meta has no row about itself.
  if (const auto* found = context.answer<ServerFound>()) {
    const RegionState state = found->server ? RegionState::open : RegionState::offline;
    return context.complete(read.then, RegionList{{{RegionInfo::meta(), state, {found->server}}}});
  }
  const auto* page = context.answer<ScanPage>();
  if (page == nullptr) return context.complete(read.then, context.answer());
  MetaPageRead so_far = read;
  for (const Row& row : page->rows) {
    auto entry = meta::parse_entry(row);
    if (entry && !entry->is_split_parent()) so_far.regions.push_back(std::move(*entry));
  }
  if (page->finished) return context.complete(read.then, RegionList{std::move(so_far.regions)});
  next(context, read.scanner, std::move(so_far));
}

void Client::table_state(Context& context, const TableName& table, Message then) {
  if (table == kMetaTable) return context.complete(std::move(then), TableStateAnswer{TableState::enabled});
  get(context, TableName(kMetaTable), Scan::of_row(table), TableRowRead{std::move(then)});
}

void Client::on(Context& context, const TableRowRead& read) {
  const auto* result = context.answer<Result>();
  if (result == nullptr) return context.complete(read.then, context.answer());
  context.complete(read.then, TableStateAnswer{meta::parse_table_state(result->row)});
}

void Client::call_master(Context& context, Message request, Message then) {
  master_caller_.call(context, connection_, std::move(request), std::move(then));
}

void Client::call_region(Context& context, const RegionInfo& region, Message request, Message then) {
  region_caller_.call(context, connection_, connection_.id_of(region.table),
                      RegionRequest{region.start_key, Side::at, std::move(request), region.id}, std::move(then));
}

void Client::forget_locations() {
  connection_.forget_locations();
  master_caller_.forget_master();
}

NodeId Client::cached_server(const TableName& table, BytesView row) const {
  const Location* location = connection_.cached(table, row);
  return location != nullptr ? location->server : NodeId{};
}

}  // namespace regionlab::client
