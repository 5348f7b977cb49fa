#include "lab/checks/checks.h"

#include <algorithm>

#include "engine/server/region_server.h"
#include "lab/checks/file_check.h"
#include "lab/checks/proof.h"
#include "lab/checks/thinning.h"
#include "lab/journal/catalog.h"
#include "lab/world/regions_by_server.h"

namespace regionlab {
namespace {

using Status = Outcome::Status;

constexpr Duration kAuditDelay = 100_ms;
constexpr std::size_t kFewestEntriesToThin = 1 << 18;

bool may_change_coverage(const Event& event) {
  constexpr std::array<std::string_view, 6> kKinds{"wal_fenced",    "region_opened",  "region_closing",
                                                   "region_closed", "server_aborted", "session_expired"};
  return std::ranges::contains(kKinds, event.kind) || find_event_kind(event.kind)->topic == Topic::fault;
}

Scene scene_of(const Journal& journal, TableIndex table, BytesView row, Time since = {}) {
  return {journal.metrics().tables()[table], Bytes(row), since};
}

}  // namespace

void Checks::start_clock(const World& world, Metrics& metrics) {
  zero_ = world.now();
  started_ = true;
  coverage_.update(world, wiretap_.closures(), metrics);
  take_outages(world);
}

void Checks::take_news(World& world, Journal& journal) {
  for (; bad_reads_seen_ < wiretap_.bad_reads().size(); ++bad_reads_seen_) {
    const auto& [time, series, row, fault] = wiretap_.bad_reads()[bad_reads_seen_];
    Finding finding{.check = Check::reads, .scene = scene_of(journal, series.table, row)};
    finding.what = text("{} answered a read of {}: {}", "{} 应答了对{} 的读取：{}", name_of(series.server),
                        finding.scene.label(), mismatch(fault.expected, fault.actual));
    if (fault.kind == ReadFault::Kind::stale) finding.permitted = Anomaly::stale_read;
    report(finding, world, journal);
  }
  while (findings_seen_ < wiretap_.findings().size()) report(wiretap_.findings()[findings_seen_++], world, journal);
}

void Checks::notice(const Event& event, World& world, Journal& journal) {
  notice_recovery(event, world, journal);
  if (event.kind == "region_opened") wiretap_.note_opening(event);
  if (event.kind == "procedure_step") wiretap_.note_procedure_step(event, journal.metrics());
  if (event.kind == "power_lost") wiretap_.writes().note_power_loss();
  if (event.kind == "wal_cut_short") logs_cut_[*event.find<NodeId>("server")] = event.time;
  const bool is_change_of_plan = event.kind == "setting_changed" || event.kind == "server_added";
  has_seen_faults_ |= find_event_kind(event.kind)->topic == Topic::fault && !is_change_of_plan;
  if (!started_) return;
  if (event.kind == "archive_cleaned" || event.kind == "wal_archived") {
    ++clean_ups_checked_;
    world.kernel().set_cause(event.id);
    report(
        event.kind == "wal_archived" ? find_missing_log(world, event.node, wiretap_) : find_missing_store_file(world),
        world, journal);
  }
  if (may_change_coverage(event)) look_at_regions(world, journal);
}

void Checks::notice_recovery(const Event& event, World& world, Journal& journal) {
  const auto* info = event.find<RegionInfo>("region");
  if (event.kind == "region_closed") unclosed_.erase(info->id);
  if (event.kind != "region_opened" || is_system_table(info->table)) return;
  const bool has_recovered = unclosed_.contains(info->id);
  unclosed_.put(info->id, event.node);
  if (!has_recovered) return;
  if (std::ranges::any_of(exhibits_, [&](const Exhibit& held) { return held.stores.info().id == info->id; })) {
    audit_recovered(world, journal);
  }
  const server::Region* region = world.process<server::RegionServer>(event.node).state().regions.find(info->id);
  if (region != nullptr && !is_deposed(world, event.node)) add_exhibit(world, region->stores, journal.metrics());
  last_recovery_ = event.id;
  next_audit_ = std::min(next_audit_, world.now() + kAuditDelay);
}

void Checks::look_at_regions(World& world, Journal& journal) {
  coverage_.update(world, wiretap_.closures(), journal.metrics());
  if (const auto overlap = coverage_.overlap(journal.metrics())) {
    const Text what = text("{} and {} are both open, and overlap", "{} 与 {} 同时处于打开状态，且范围重叠",
                           overlap->first.label(), overlap->second.label());
    report(Finding{Check::tiling, {}, {overlap->second.table, overlap->second.start_key}, what}, world, journal);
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

void Checks::judge_recovery(const std::optional<Text>& stuck, World& world, Journal& journal) {
  has_recovered_ = !stuck;
  if (stuck) report(Finding{.check = Check::recovery, .what = *stuck}, world, journal);
}

void Checks::audit_everything(World& world, Journal& journal) {
  audit_recovered(world, journal);
  look_at_regions(world, journal);
  for (const Scene& scene : coverage_.holes(journal.metrics())) {
    const Text what =
        text("even after healing, no region serves {}", "集群恢复正常后，仍没有 Region 为{} 提供服务", scene.label());
    report(Finding{Check::tiling, {}, scene, what}, world, journal);
    if (wiretap_.ledger().terms(journal.metrics().table_index(scene.table)).written) {
      report(Finding{Check::durability, {}, scene, what}, world, journal);
    }
  }
  exhibit_all_regions(world, journal.metrics());
  audit_exhibits(world, journal);
}

void Checks::exhibit_all_regions(const World& world, Metrics& metrics) {
  for (const HostedRegion& hosted : regions_by_server(world)) {
    if (hosted.region->is_serving() && !is_system_table(hosted.region->info().table)) {
      add_exhibit(world, hosted.region->stores, metrics);
    }
  }
}

// It waits for the ledger to have doubled, so the cost of a write stays constant; for longer, if little could go.
std::size_t Checks::thin_ledger(const World& world, std::size_t end, Metrics& metrics) {
  Ledger& ledger = wiretap_.ledger();
  const std::size_t size = ledger.entries().size();
  if (size < std::max(size_to_thin_at_, kFewestEntriesToThin) || end < size / 2 || !exhibits_.empty()) return 0;
  exhibit_all_regions(world, metrics);
  const std::vector<std::uint32_t> heirs = find_heirs(ledger, end, std::exchange(exhibits_, {}), *lost_);
  const auto staying = static_cast<std::size_t>(std::ranges::count(heirs, 0U));
  const bool is_worth_it = staying < size - size / 4;
  size_to_thin_at_ = is_worth_it ? 2 * staying : 3 * size;
  if (!is_worth_it) return 0;
  const std::vector<std::uint32_t> places = ledger.drop(heirs);
  for (std::uint32_t& write : lost_.edit()) write = places[write];
  return size - staying;
}

std::int64_t Checks::audit_exhibits(World& world, Journal& journal) {
  next_audit_ = Time::forever();
  if (exhibits_.empty()) return 0;
  const Ledger ledger = wiretap_.ledger_with_doubts();
  const auto result = audit(ledger, std::exchange(exhibits_, {}));
  if (!result) {
    report(Finding{.check = Check::durability, .what = Text::verbatim(to_string(result.error()))}, world, journal);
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

// SYNC_WAL waits only for the datanodes' memory, so it does not outlast a power loss of every replica that is left.
bool Checks::is_loss_permitted(const World& world, const Ledger::Entry& write) const {
  if (write.receipt.durability != Durability::sync_wal) return !write.is_durable();
  const auto cut = logs_cut_.find(node_of(Role::server, write.receipt.server));
  // The acknowledgement may still have been on its way.
  return cut != logs_cut_.end() && cut->second + world.settings().client.rpc_timeout >= write.receipt.time;
}

void Checks::report_loss(World& world, Journal& journal, const Ledger::Entry& entry, std::optional<Timestamp> found) {
  if (failures_[static_cast<std::size_t>(Check::durability)].failed()) return;
  const Text expected = entry.kind == Ledger::Kind::cell ? describe_version(entry.column(), entry.timestamp)
                                                         : Text{"it to be deleted", "已删除"};
  Text actual{"nothing", "空"};
  if (found) actual = text("a version at timestamp {}", "时间戳为 {} 的版本", *found);
  if (found == entry.timestamp && entry.kind == Ledger::Kind::cell) actual = {"another value", "另一个值"};
  const Scene scene = scene_of(journal, entry.receipt.table, entry.row(), entry.receipt.time);
  const Text what = text("a write to {} that rs{} acknowledged at {} is gone: {}",
                         "rs{1} 在 {2} 确认的对{0} 的写入丢失了：{3}", scene.label(), entry.receipt.server,
                         format_duration(entry.receipt.time - zero_), mismatch(expected, actual));
  report(Finding{Check::durability, {}, scene, what}, world, journal);
}

void Checks::report(const std::optional<Finding>& finding, World& world, Journal& journal) {
  if (!finding) return;
  if (finding->permitted) {
    const auto anomaly = static_cast<std::size_t>(*finding->permitted);
    if (++anomalies_[anomaly] == 1) world.record(journal, kAnomalyNames[anomaly], {{"what", finding->what}});
    return;
  }
  Outcome& outcome = failures_[static_cast<std::size_t>(finding->check)];
  if (outcome.failed()) return;
  outcome.name = kCheckNames[static_cast<std::size_t>(finding->check)];
  outcome.status = Status::failed;
  outcome.detail = text("seed {}, at {}: {}", "种子 {}，{} 时：{}", world.seed(), format_duration(world.now() - zero_),
                        finding->what);
  outcome.at = world.now() - zero_;
  outcome.proof = proof_of(finding->scene, journal, zero_);
  outcome.evidence = world.record(journal, "check_failed", {{"check", outcome.name}, {"what", finding->what}});
}

}  // namespace regionlab
