#include "engine/master/meta_access.h"

#include <algorithm>
#include <limits>

namespace regionlab::master {
namespace {

// The client's backoff grows to 200 pauses.
constexpr Duration kPause = 5_ms;
constexpr Duration kPauseAfterFailure = 1_s;

}  // namespace

void MetaAccess::start(const ClientSettings& cluster) {
  ClientSettings tireless = cluster;
  tireless.pause = kPause;
  tireless.retries = std::numeric_limits<std::int32_t>::max();
  tireless.operation_timeout = Duration::forever();
  tireless.failed_server_expiry = {};
  tireless.max_cell_size = std::numeric_limits<std::int32_t>::max();
  client_ = client::Client(tireless);
}

bool MetaAccess::receive(Context& context, const Message& message) {
  return message.visit<WriteDue, Written, PageRead, TryAgain, ReadAgain>([&](const auto& own) { on(context, own); }) ||
         client_.receive(context, message);
}

void MetaAccess::on_meta_published(Context& context) {
  client_.forget_locations();
  begin_attempt(context);
}

void MetaAccess::on(Context& context, const TryAgain& again) {
  if (again.attempt == attempt_) begin_attempt(context);
}

void MetaAccess::begin_attempt(Context& context) {
  ++attempt_;
  if (!writing_.empty()) client_.mutate_meta(context, writing_, Written{attempt_});
}

void MetaAccess::read_all(Context& context, Message then) {
  const SlotId scanner = client_.open_scanner(TableName(kMetaTable), Scan{});
  readings_[scanner].then = std::move(then);
  client_.next(context, scanner, PageRead{scanner});
}

void MetaAccess::on(Context& context, const PageRead& read) {
  Reading& reading = readings_.at(read.scanner);
  if (const auto* page = context.answer<client::ScanPage>()) {
    for (const Row& row : page->rows) take_row(row, reading.contents);
    if (!page->finished) return client_.next(context, read.scanner, read);
    context.complete(std::move(reading.then), std::move(reading.contents));
  } else {
    context.after(kPauseAfterFailure, ReadAgain{std::move(reading.then)});
  }
  readings_.erase(read.scanner);
}

void MetaAccess::take_row(const Row& row, MetaContents& contents) {
  if (auto entry = meta::parse_entry(row)) {
    contents.regions.push_back(*std::move(entry));
  } else if (const auto state = meta::parse_table_state(row)) {
    contents.tables[row.key] = *state;
  } else {
    contents.unreadable_rows.push_back(meta::shown_key(row.key));
    return;
  }
  for (const Cell& cell : row.cells) last_timestamp_ = std::max(last_timestamp_, cell.timestamp);
}

void MetaAccess::sync(Context& context, Message then) {
  if (for_next_write_.empty()) context.complete(WriteDue{});
  for_next_write_.add(context, std::move(then));
}

void MetaAccess::on(Context& context, const WriteDue&) {
  if (!writing_.empty()) return;
  if (unwritten_.empty()) return for_next_write_.release(context);
  const Timestamp timestamp = last_timestamp_ = std::max(context.clock(), last_timestamp_ + 1);
  for (const auto& [row, change] : std::exchange(unwritten_, {})) {
    if (const auto* entry = std::get_if<MetaEntry>(&change)) {
      writing_.push_back(meta::put(*entry, timestamp));
    } else if (const auto* region = std::get_if<RegionInfo>(&change)) {
      writing_.push_back(meta::remove(*region, timestamp));
    } else if (const auto state = std::get<std::optional<TableState>>(change)) {
      writing_.push_back(meta::put_table_state(row, *state, timestamp));
    } else {
      writing_.push_back(meta::remove_table_state(row, timestamp));
    }
    // Else a power loss could leave meta behind the procedures, which are forced to disk.
    writing_.back().durability = Durability::fsync_wal;
  }
  for_this_write_.absorb(for_next_write_);
  begin_attempt(context);
}

void MetaAccess::on(Context& context, const Written& written) {
  if (written.attempt != attempt_) return;
  if (context.failure()) return context.after(kPauseAfterFailure, TryAgain{attempt_});
  writing_.clear();
  for_this_write_.release(context);
  on(context, WriteDue{});
}

}  // namespace regionlab::master
