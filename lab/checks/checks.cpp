#include "lab/checks/checks.h"

#include <algorithm>

#include "engine/server/region.h"
#include "lab/journal/catalog.h"
#include "lab/world/cluster.h"

namespace regionlab {
namespace {

using Status = Outcome::Status;

constexpr Duration kAuditDelay = 100_ms;

bool may_change_coverage(const Event& event) {
  constexpr std::array<std::string_view, 6> kKinds{"wal_fenced",    "region_opened",  "region_closing",
                                                   "region_closed", "server_aborted", "session_expired"};
  return std::ranges::contains(kKinds, event.kind) || find_event_kind(event.kind)->topic == Topic::fault;
}

Text row_of(const Journal& journal, TableIndex table, BytesView row) {
  return text("row '{:.100}' of {}", "表 {1} 的行 '{0:.100}'", to_string_binary(row),
              journal.metrics().tables()[table]);
}

Text mismatch(const Text& expected, const Text& actual) {
  return text("expected {}, found {}", "预期为 {}，实际为 {}", expected, actual);
}

}  // namespace

void Checks::start_clock(const World& world, Metrics& metrics) {
  zero_ = world.now();
  started_ = true;
  coverage_.update(world, wiretap_.closures());
  take_outages(world, metrics);
}

void Checks::take_news(World& world, Journal& journal) {
  for (; has_news(); ++bad_reads_seen_) {
    const auto& [time, series, row, fault] = wiretap_.bad_reads()[bad_reads_seen_];
    const Text what = text("{} answered a read of {}: {}", "{} 应答了对{} 的读取：{}", name_of(series.server),
                           row_of(journal, series.table, row), mismatch(fault.expected, fault.actual));
    if (fault.kind == ReadFault::Kind::wrong) {
      fail(Check::reads, world, journal, what);
    } else if (++stale_reads_ == 1) {
      world.record(journal, "stale_read", {{"what", what}});
    }
  }
}

void Checks::notice(const Event& event, World& world, Journal& journal) {
  const auto* info = event.find<RegionInfo>("region");
  if (event.kind == "region_closed") unclosed_.erase(info->id);
  if (event.kind == "region_opened" && !is_system_table(info->table) && !unclosed_.insert(info->id).second) {
    if (std::ranges::any_of(exhibits_, [&](const Exhibit& held) { return held.stores.info().id == info->id; })) {
      audit_recovered(world, journal);
    }
    for (const HostedRegion& hosted : hosted_regions(world)) {
      if (hosted.server.node == event.node && hosted.region->id() == info->id) {
        add_exhibit(world, hosted.region->stores, journal.metrics());
      }
    }
    last_recovery_ = event.id;
    next_audit_ = std::min(next_audit_, world.now() + kAuditDelay);
  }
  if (event.kind == "power_lost") {
    for (const NodeId datanode : world.nodes(Role::datanode)) {
      const sim::HostId host = world.kernel().host_of(datanode);
      if (!world.kernel().host(host).powered) power_losses_[host] = world.now();
    }
  }
  if (started_ && may_change_coverage(event)) look_at_regions(world, journal);
}

void Checks::look_at_regions(World& world, Journal& journal) {
  if (const auto overlap = coverage_.update(world, wiretap_.closures())) {
    fail(Check::tiling, world, journal,
         text("{} and {} are both open, and overlap", "{} 与 {} 同时处于打开状态，且范围重叠", overlap->first.label(),
              overlap->second.label()));
  }
}

void Checks::add_exhibit(const World& world, const store::RegionStores& stores, Metrics& metrics) {
  const TableIndex table = metrics.table_index(stores.info().table);
  const Ledger& ledger = wiretap_.ledger();
  if (ledger.terms(table).written) exhibits_.push_back({table, stores, world.clock(), ledger.entries().size()});
}

void Checks::audit_recovered(World& world, Journal& journal) {
  const std::int64_t regions = std::ssize(exhibits_);
  const std::size_t lost_before = lost_->size();
  world.kernel().set_cause(last_recovery_);
  const std::int64_t writes = audit_exhibits(world, journal);
  if (writes == 0) return;
  const std::int64_t lost = count_of(lost_->size() - lost_before);
  world.record(journal, lost > 0 ? "writes_lost" : "recovery_audited",
               {{"regions", regions}, {"writes", writes}, {"lost", lost}});
}

void Checks::audit_everything(World& world, Journal& journal) {
  audit_recovered(world, journal);
  look_at_regions(world, journal);
  for (const auto& [name, table] : coverage_.tables()) {
    if (!table.hole) continue;
    const Text what = text("even after healing, no region serves {}", "集群恢复正常后，仍没有 Region 为{} 提供服务",
                           row_of(journal, journal.metrics().table_index(name), *table.hole));
    fail(Check::tiling, world, journal, what);
    if (wiretap_.ledger().terms(journal.metrics().table_index(name)).written) {
      fail(Check::durability, world, journal, what);
    }
  }
  for (const HostedRegion& hosted : hosted_regions(world)) {
    if (hosted.region->is_serving() && !is_system_table(hosted.region->info().table)) {
      add_exhibit(world, hosted.region->stores, journal.metrics());
    }
  }
  audit_exhibits(world, journal);
}

std::int64_t Checks::audit_exhibits(World& world, Journal& journal) {
  next_audit_ = Time::forever();
  if (exhibits_.empty()) return 0;
  const Ledger ledger = wiretap_.ledger_with_doubts();
  const auto result = audit(ledger, std::exchange(exhibits_, {}));
  if (!result) {
    fail(Check::durability, world, journal, Text::verbatim(to_string(result.error())));
    return 0;
  }
  std::vector<std::uint32_t> fresh;
  for (const LostWrite& loss : result->lost) {
    if (std::ranges::binary_search(*lost_, loss.write)) continue;
    fresh.push_back(loss.write);
    const Ledger::Entry& entry = ledger.entries()[loss.entry];
    if (is_loss_permitted(world, entry)) {
      ++permitted_losses_;
    } else {
      report_loss(world, journal, entry, loss.found);
    }
  }
  std::vector<std::uint32_t>& lost = lost_.edit();
  std::ranges::inplace_merge(lost, lost.insert(lost.end(), fresh.begin(), fresh.end()));
  writes_audited_ = std::max(writes_audited_, result->writes);
  return result->writes;
}

// SYNC_WAL waits only for the datanodes' memory, so it does not outlast a power loss of every replica.
bool Checks::is_loss_permitted(const World& world, const Ledger::Entry& write) const {
  if (write.receipt.durability != Durability::sync_wal) return !write.is_durable();
  const auto hosts_lost =
      std::ranges::count_if(power_losses_, [&](auto loss) { return loss.second >= write.receipt.time; });
  const auto hosts_spared = std::ranges::count_if(world.nodes(Role::datanode), [&](NodeId datanode) {
    return world.kernel().is_up(datanode) && !power_losses_.contains(world.kernel().host_of(datanode));
  });
  return hosts_lost >= world.settings().dfs.replication || (hosts_lost > 0 && hosts_spared == 0);
}

void Checks::report_loss(World& world, Journal& journal, const Ledger::Entry& entry, std::optional<Timestamp> found) {
  if (failures_[static_cast<std::size_t>(Check::durability)].failed()) return;
  const Text expected = entry.kind == Ledger::Kind::cell ? describe_version(entry.column(), entry.timestamp)
                                                         : Text{"it to be deleted", "已删除"};
  Text actual{"nothing", "空"};
  if (found) actual = text("a version at timestamp {}", "时间戳为 {} 的版本", *found);
  if (found == entry.timestamp && entry.kind == Ledger::Kind::cell) actual = {"another value", "另一个值"};
  fail(Check::durability, world, journal,
       text("a write to {} that rs{} acknowledged at {} is gone: {}", "rs{1} 在 {2} 确认的对{0} 的写入丢失了：{3}",
            row_of(journal, entry.receipt.table, entry.row()), entry.receipt.server,
            format_duration(entry.receipt.time - zero_), mismatch(expected, actual)));
}

void Checks::fail(Check check, World& world, Journal& journal, const Text& what) {
  Outcome& outcome = failures_[static_cast<std::size_t>(check)];
  if (outcome.failed()) return;
  outcome.name = kCheckNames[static_cast<std::size_t>(check)];
  outcome.status = Status::failed;
  outcome.detail =
      text("seed {}, at {}: {}", "种子 {}，{} 时：{}", world.seed(), format_duration(world.now() - zero_), what);
  outcome.evidence = world.record(journal, "check_failed", {{"check", outcome.name}, {"what", what}});
}

Text Checks::durability_so_far() const {
  const std::string audited = format_count(writes_audited_);
  if (writes_audited_ == 0 && wiretap_.ledger().writes() == 0) return {"no write was acknowledged", "没有已确认的写入"};
  if (writes_audited_ == 0) return {"nothing has been audited so far", "尚未核对任何写入"};
  if (lost_->empty())
    return text("{} acknowledged writes audited, none lost", "核对了 {} 次已确认的写入，无一丢失", audited);
  return text("{} acknowledged writes audited; {} lost, which their DURABILITY permits",
              "核对了 {} 次已确认的写入；丢失 {} 次，均为其 DURABILITY 级别所允许", audited,
              format_count(permitted_losses_));
}

std::vector<Outcome> Checks::outcomes() const {
  const std::int64_t rows = wiretap_.rows_checked();
  Text reads = rows == 0 ? Text{"no row was read", "没有读取任何行"}
                         : text("{} rows that were read match the ledger", "抽查了读到的 {} 行，均与账本相符",
                                format_count(rows - stale_reads_));
  if (stale_reads_ > 0) {
    reads = reads + text("; {} more were stale, from a server that had lost the region, which HBase permits",
                         "；另有 {} 行是已失去该 Region 的 RegionServer 返回的旧数据，HBase 允许这种情况",
                         format_count(stale_reads_));
  }
  const bool has_tables = !coverage_.tables().empty();
  const auto status = [](bool tested) { return tested ? Status::passed : Status::untested; };
  std::vector<Outcome> all{
      {.status = status(writes_audited_ > 0), .detail = durability_so_far()},
      {.status = status(rows > 0), .detail = reads},
      {.status = status(has_tables),
       .detail = has_tables ? Text{"no regions overlap, and no hole has lasted", "Region 互不重叠，也没有遗留的空洞"}
                            : Text{"there is no table", "没有任何表"}}};
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (failures_[index].failed()) all[index] = failures_[index];
    all[index].name = kCheckNames[index];
  }
  if (const std::int64_t broken = std::ssize(*lost_) - permitted_losses_; broken > 1) {
    all.front().detail =
        all.front().detail + text(" ({} such writes in all)", "（此类写入共 {} 次）", format_count(broken));
  }
  return all;
}

}  // namespace regionlab
