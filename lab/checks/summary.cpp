// What each check has to say so far. One that has seen nothing does not claim to have passed.
#include "lab/checks/checks.h"

namespace regionlab {
namespace {

using Status = Outcome::Status;

Outcome counted(std::int64_t seen, Phrase passed, Phrase untested) {
  if (seen == 0) return {.status = Status::untested, .detail = Text::of(untested)};
  return {.status = Status::passed, .detail = text(passed.en, passed.zh, format_count(seen))};
}

}  // namespace

Text Checks::durability_so_far() const {
  const std::string audited = format_count(writes_audited_);
  if (writes_audited_ == 0 && wiretap_.ledger().writes() == 0) return {"no write was acknowledged", "没有已确认的写入"};
  if (writes_audited_ == 0) return {"nothing has been audited so far", "尚未核对任何写入"};
  if (lost_->empty()) {
    return text("{} acknowledged writes audited, none lost", "核对了 {} 次已确认的写入，无一丢失", audited);
  }
  return text("{} acknowledged writes audited; {} lost, which their DURABILITY permits",
              "核对了 {} 次已确认的写入；丢失 {} 次，均为其 DURABILITY 级别所允许", audited,
              format_count(permitted_losses_));
}

Text Checks::anomalies_of(Check check) const {
  const auto told = [&](Anomaly anomaly, std::string_view en, std::string_view zh) {
    const std::int64_t count = anomalies_[static_cast<std::size_t>(anomaly)];
    return count == 0 ? Text{} : text(en, zh, format_count(count));
  };
  switch (check) {
    case Check::durability:
      return told(Anomaly::put_repeated, "; retried puts that may have been applied twice: {}",
                  "；{} 次重试的 put 可能被执行了两次");
    case Check::reads:
      return told(Anomaly::stale_read,
                  "; {} more were stale, from a server that had lost the region, which HBase permits",
                  "；另有 {} 行是已失去该 Region 的 RegionServer 返回的旧数据，HBase 允许这种情况");
    case Check::counters:
      return told(Anomaly::increment_repeated, "; retries that no nonce could stop, which HBase permits: {}",
                  "；有 {} 次重试因没有 nonce 可识别而重复计入，HBase 允许这种情况") +
             told(Anomaly::answer_outdated, "; retries that were answered with an older value, which HBase permits: {}",
                  "；有 {} 次重试得到的是较旧的值，HBase 允许这种情况");
    default: return {};
  }
}

Outcome Checks::summary_of(Check check) const {
  const WriteWatch& writes = wiretap_.writes();
  switch (check) {
    case Check::durability:
      return {.status = writes_audited_ > 0 ? Status::passed : Status::untested, .detail = durability_so_far()};
    case Check::reads:
      return counted(wiretap_.rows_checked() - anomalies_[static_cast<std::size_t>(Anomaly::stale_read)],
                     {"{} rows that were read match the ledger", "抽查了读到的 {} 行，均与账本相符"},
                     {"no row was read", "没有读取任何行"});
    case Check::atomicity:
      return counted(writes.rows_checked(), {"{} rows were read whole", "读到的 {} 行都是完整的"},
                     {"no read could have seen half a write", "没有可能读到半次写入的读取"});
    case Check::counters:
      return counted(
          writes.increments_checked(),
          {"{} increments lie between acknowledged and attempted", "{} 次 increment 的结果都介于已确认与已尝试之间"},
          {"no counter was followed", "没有可跟踪的计数器"});
    case Check::single_writer:
      return counted(writes.commits_checked(),
                     {"{} logged writes, each by its region's one owner", "{} 次写入均由所在 Region 唯一的持有者提交"},
                     {"no logged write was acknowledged", "没有经过 WAL 的已确认写入"});
    case Check::tiling:
      return counted(coverage_.table_count(),
                     {"no regions overlap, and no hole has lasted", "Region 互不重叠，也没有遗留的空洞"},
                     {"there is no table", "没有任何表"});
    case Check::files:
      return counted(clean_ups_checked_,
                     {"nothing needed was removed; clean-ups checked: {}", "{} 次清理均未删除仍需要的文件"},
                     {"no file has been cleared away", "尚未清理任何文件"});
    case Check::recovery: break;
  }
  return counted(has_recovered_ ? 1 : 0,
                 {"once healed, every region is open and every procedure done",
                  "排除故障后，所有 Region 均已上线，所有 Procedure 均已完成"},
                 has_seen_faults_ ? Phrase{"judged at the end, on a healed copy", "在结束时对排除故障后的副本进行判定"}
                                  : Phrase{"there has been no fault", "没有发生故障"});
}

std::vector<Outcome> Checks::outcomes() const {
  std::vector<Outcome> all(failures_.begin(), failures_.end());
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (all[index].failed()) continue;
    all[index] = summary_of(static_cast<Check>(index));
    all[index].name = kCheckNames[index];
    all[index].detail = all[index].detail + anomalies_of(static_cast<Check>(index));
  }
  if (const std::int64_t broken = std::ssize(*lost_) - permitted_losses_; broken > 1) {
    all.front().detail =
        all.front().detail + text(" ({} such writes in all)", "（此类写入共 {} 次）", format_count(broken));
  }
  return all;
}

}  // namespace regionlab
