#include "engine/master/master_store.h"

#include <fmt/format.h>

#include <algorithm>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <ranges>

#include "base/archive.h"
#include "base/hash.h"
#include "base/strings.h"
#include "engine/dfs/layout.h"

namespace regionlab::master {
namespace {

// A log is replaced when it has outgrown both this and a multiple of the map, which keeps the cost of a change
// constant.
constexpr std::int64_t kLeastRollSize = 256 * kKilobyte;
constexpr std::int64_t kRollMultiple = 4;

struct Record {
  std::uint64_t checksum = 0;
  BytesView body;

  void serialize(auto& archive) { archive(checksum, body); }
};

// Nothing at the end of the log, and at a torn or damaged record.
std::optional<BytesView> read_record(ByteReader& reader) {
  try {
    Record record;
    reader(record);
    return record.checksum == hash_bytes(record.body) ? std::optional(record.body) : std::nullopt;
  } catch (const cereal::Exception&) {
    return std::nullopt;
  }
}

}  // namespace

// The new log comes first, so that a successor can fence this master even while it is loading.
void MasterStore::open(Context& context, Message then) {
  for_next_write_.add(context, std::move(then));
  old_logs_ = context.files().files_under(dfs::kMasterDataDirectory);
  if (!old_logs_.empty()) {
    const std::string_view newest = dfs::name_in_directory(context.files().find(old_logs_.back())->path);
    log_number_ = static_cast<std::uint64_t>(*parse_integer(newest));
  }
  start_log(context);
  epoch_ = log_number_;
  on(context, RecoverLeases{});
}

bool MasterStore::receive(Context& context, const Message& message) {
  return dfs_.receive(context, message) ||
         message.visit<WriteDue, Written, RollDue, RecoverLeases, LogsRead>([&](const auto& own) { on(context, own); });
}

bool MasterStore::is_fenced(const dfs::FileSystem& files) const {
  const dfs::File* log = files.find(log_);
  return log_ != 0 && (log == nullptr || log->state != dfs::File::State::open);
}

void MasterStore::on(Context& context, const RecoverLeases& attempt) {
  bool recovered = true;
  std::int64_t size = 0;
  for (const dfs::FileId log : old_logs_) {
    recovered &= context.files().recover_lease(log, context.now(), context.settings().dfs.heartbeat_period);
    size += context.files().find(log)->size;
  }
  if (!recovered) {
    if (attempt.first) context.record("master_store_fenced");
    const ServerSettings& settings = context.settings().server;
    return context.after(attempt.first ? settings.lease_recovery_first_pause : settings.lease_recovery_pause,
                         RecoverLeases{false});
  }
  if (old_logs_.empty()) return write_everything(context);
  dfs_.read(context, old_logs_.front(), std::ssize(old_logs_), size, LogsRead{});
}

// The newest log that got as far as its first record has everything.
void MasterStore::on(Context& context, const LogsRead&) {
  if (context.failure()) return context.after(context.settings().server.lease_recovery_pause, RecoverLeases{false});
  for (const auto& log : std::views::reverse(old_logs_)) {
    if (replay(*context.files().find(log))) break;
  }
  write_everything(context);
}

bool MasterStore::replay(const dfs::File& log) {
  const Bytes contents = log.bytes.to_bytes();
  ByteReader reader(contents);
  bool any = false;
  while (const auto body = read_record(reader)) {
    any = true;
    for (Changes changes = decode<Changes>(*body).value(); auto& [key, value] : changes) {
      value ? put(key, *std::move(value)) : remove(key);
    }
  }
  return any;
}

const Bytes* MasterStore::find(std::string_view key) const {
  const auto found = entries_->find(key);
  return found == entries_->end() ? nullptr : &found->second;
}

std::vector<BytesView> MasterStore::values_under(std::string_view prefix) const {
  std::vector<BytesView> values;
  for (auto at = entries_->lower_bound(prefix); at != entries_->end() && at->first.starts_with(prefix); ++at) {
    values.emplace_back(at->second);
  }
  return values;
}

void MasterStore::put(const std::string& key, Bytes value) {
  unwritten_[key] = value;
  entries_.edit()[key] = std::move(value);
}

void MasterStore::remove(const std::string& key) {
  unwritten_[key] = std::nullopt;
  entries_.edit().erase(key);
}

void MasterStore::sync(Context& context, Message then) {
  for_next_write_.add(context, std::move(then));
  if (!std::exchange(busy_, true)) context.complete(WriteDue{});
}

void MasterStore::on(Context& context, const WriteDue&) {
  if (unwritten_.empty()) {
    busy_ = false;
    return for_next_write_.release(context);
  }
  if (context.files().find(log_)->size > roll_size_) return on(context, RollDue{});
  write(context, unwritten_);
}

void MasterStore::on(Context& context, const RollDue&) {
  if (!old_logs_.empty()) {
    context.files().remove(std::string(context.files().find(log_)->path));  // nothing in it was ever acknowledged
  } else {
    old_logs_.push_back(log_);
  }
  start_log(context);
  write_everything(context);
}

void MasterStore::start_log(Context& context) {
  log_ = dfs_.create(context, fmt::format("{}/WALs/{:010}", dfs::kMasterDataDirectory, ++log_number_));
}

void MasterStore::write_everything(Context& context) {
  write(context, Changes(entries_->begin(), entries_->end()));
  roll_size_ = std::max(kLeastRollSize, kRollMultiple * context.files().find(log_)->size);
}

void MasterStore::write(Context& context, const Changes& changes) {
  const Bytes body = encode(changes);
  const Bytes record = encode(Record{hash_bytes(body), body});
  context.files().append(log_, record);
  unwritten_.clear();
  for_this_write_.absorb(for_next_write_);
  dfs_.write(context, log_, context.files().find(log_)->size, std::ssize(record), dfs::Ack::forced, dfs::OnLoss::fail,
             Written{});
}

// Like any WAL, it rolls when it loses a datanode. It pauses first if that keeps happening.
void MasterStore::on(Context& context, const Written&) {
  if (context.failure()) {
    return context.after(old_logs_.empty() ? Duration{} : context.settings().server.lease_recovery_pause, RollDue{});
  }
  for (const dfs::FileId log : std::exchange(old_logs_, {})) {
    context.files().remove(std::string(context.files().find(log)->path));
  }
  for_this_write_.release(context);
  on(context, WriteDue{});
}

}  // namespace regionlab::master
