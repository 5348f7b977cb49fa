// What HBase promises, checked in every run; docs/reference/checks.md lists the checks. What HBase permits is counted,
// and fails nothing.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "base/cow_map.h"
#include "lab/checks/audit.h"
#include "lab/checks/coverage.h"
#include "lab/checks/finding.h"
#include "lab/checks/outcome.h"
#include "lab/checks/wiretap.h"

namespace regionlab {

class Checks {
 public:
  // Failures tell the time from here, and outages count from here.
  void start_clock(const World& world, Metrics& metrics);

  // Watching
  void overhear(World& world, const sim::Envelope& envelope, Journal& journal) {
    wiretap_.overhear(world, envelope, journal.metrics());
  }
  bool has_news() const {
    return wiretap_.bad_reads().size() > bad_reads_seen_ || wiretap_.findings().size() > findings_seen_;
  }
  void take_news(World& world, Journal& journal);
  void notice(const Event& event, World& world, Journal& journal);
  void look_at_regions(World& world, Journal& journal);
  std::vector<Frame::OutageRow> take_outages(const World& world) { return coverage_.take_outages(world.now(), zero_); }

  // Regions that recover at about the same time are audited together, in one pass over the ledger.
  Time next_audit() const { return next_audit_; }
  void audit_recovered(World& world, Journal& journal);
  // The cluster has been healed and given time; `stuck` says what has not recovered, if anything.
  void judge_recovery(const std::optional<Text>& stuck, World& world, Journal& journal);
  // Any hole that is left now is a failure.
  void audit_everything(World& world, Journal& journal);
  // Drops what it can of the ledger's first `end` entries, if that is worth while, and says how many; see thinning.h.
  std::size_t thin_ledger(const World& world, std::size_t end, Metrics& metrics);

  // Looking
  std::vector<Outcome> outcomes() const;
  const Wiretap& wiretap() const { return wiretap_; }
  bool has_seen_faults() const { return has_seen_faults_; }
  const Coverage& coverage() const { return coverage_; }
  // Each lost write's first entry in the ledger.
  const std::vector<std::uint32_t>& lost_writes() const { return *lost_; }

 private:
  void add_exhibit(const World& world, const store::RegionStores& stores, Metrics& metrics);
  void exhibit_all_regions(const World& world, Metrics& metrics);
  std::int64_t audit_exhibits(World& world, Journal& journal);
  bool is_loss_permitted(const World& world, const Ledger::Entry& write) const;
  void report_loss(World& world, Journal& journal, const Ledger::Entry& entry, std::optional<Timestamp> found);
  void notice_recovery(const Event& event, World& world, Journal& journal);
  void report(const std::optional<Finding>& finding, World& world, Journal& journal);

  // In summary.cpp
  Outcome summary_of(Check check) const;
  Text durability_so_far() const;
  Text anomalies_of(Check check) const;

  Time zero_;
  bool started_ = false;
  Wiretap wiretap_;
  Coverage coverage_;
  std::array<Outcome, kCheckNames.size()> failures_;  // the first of each check

  CowMap<RegionId, NodeId> unclosed_;  // with its server; such a region opens again only by recovering
  std::vector<Exhibit> exhibits_;
  EventId last_recovery_ = 0;
  Time next_audit_ = Time::forever();
  std::map<NodeId, Time> logs_cut_;  // when a WAL of each server last came back short
  std::int64_t writes_audited_ = 0;  // by the largest audit
  Cow<std::vector<std::uint32_t>> lost_;
  std::int64_t permitted_losses_ = 0;
  std::size_t size_to_thin_at_ = 0;

  std::size_t bad_reads_seen_ = 0;
  std::size_t findings_seen_ = 0;
  std::array<std::int64_t, kAnomalyNames.size()> anomalies_{};
  std::int64_t clean_ups_checked_ = 0;
  bool has_seen_faults_ = false;
  bool has_recovered_ = false;
};

}  // namespace regionlab
