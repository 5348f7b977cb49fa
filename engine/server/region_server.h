// A region server. It only routes each message to the part whose job it is; server_state.h has what the parts share.
#pragma once

#include <cstdint>
#include <map>

#include "engine/protocol/process.h"
#include "engine/server/compactor.h"
#include "engine/server/flusher.h"
#include "engine/server/membership.h"
#include "engine/server/region_closer.h"
#include "engine/server/region_opener.h"
#include "engine/server/row_calls.h"
#include "engine/server/scan_calls.h"
#include "engine/server/server_state.h"
#include "engine/server/wal_splitter.h"

namespace regionlab::server {

class RegionServer : public CopyableProcess<RegionServer> {
 public:
  void start(Context& context) override;
  void receive(Context& context, const Message& message) override;
  void crash(Context& context) override;

  // Empty while the process is down or starting.
  const ServerState& state() const { return state_; }
  const Flusher& flusher() const { return flusher_; }
  const Compactor& compactor() const { return compactor_; }
  const WalSplitter& splitter() const { return splitter_; }

 private:
  struct ChoresDue {};
  struct DischargeDue {};

  bool receive_client_call(Context& context, const Message& message);
  void serve(Context& context, const Handler& handler, const Message& request);
  bool accept_order(Context& context, const ServerName& addressee, RegionId region, std::uint64_t order);
  void on(Context& context, const CallTaken& taken);
  void on(Context& context, const OpenRegion& order);
  void on(Context& context, const CloseRegion& order);
  void on(Context& context, const ClearBlockCache& request);
  void on(Context& context, const RollWal& request);
  void on(Context& context, const ChoresDue& due);
  void on(Context& context, const DischargeDue& due);
  void on(Context& context, const SettingsChanged& changed);

  ServerState state_;
  Membership membership_;
  RowCalls row_calls_;
  ScanCalls scan_calls_;
  Flusher flusher_;
  Compactor compactor_;
  RegionOpener opener_;
  RegionCloser closer_;
  WalSplitter splitter_;
  std::map<RegionId, std::uint64_t> latest_orders_;
  std::int64_t chore_rounds_ = 0;
  Time next_discharge_;
  std::uint64_t edits_at_discharge_ = 0;
};

}  // namespace regionlab::server
