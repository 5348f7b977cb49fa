// Finds one request, and stays with it until it has succeeded or failed for good.
#include <algorithm>

#include "engine/dfs/datanode_calls.h"
#include "gui/model/messages/request_diagram.h"
#include "gui/model/messages/requests.h"
#include "gui/model/messages/trace.h"

namespace regionlab::gui {
namespace {

constexpr Duration kLookAhead = 1_s;       // past what has been played, for want of any request before that
constexpr Duration kLongestWait = 60_s;    // for its last attempt
constexpr Duration kLongestBackoff = 5_s;  // between errors that count as one spell of trouble
constexpr std::size_t kMostBystanders = 20'000;

// Where the latest spell of trouble begins, if there has been one.
std::optional<Duration> start_of_trouble(const Run& run) {
  const auto& frames = run.journal().metrics().frames();
  std::optional<Duration> start;
  Duration timeout;
  for (std::size_t index = frames.size(); index-- > 0;) {
    const Frame& frame = frames[index];
    if (start && (frame.end + kLongestBackoff < *start || frame.end + kLongestWait < run.now())) break;
    if (frame.errors.empty() && frame.outages.empty()) continue;
    start = frames[std::max(index, 1UZ) - 1].start;
    const bool timed_out = std::ranges::contains(frame.errors, Exception::call_timeout, &Frame::ErrorRow::exception);
    timeout = timed_out ? run.world().settings().client.rpc_timeout : 0_s;
  }
  return start.transform([&](Duration time) { return std::max(time - timeout, 0_s); });
}

// A stretch just before the playhead that has such a request, as far as the frames tell.
Window where_to_look(const Subject& subject, const Run& run) {
  if (subject.kind == Subject::Kind::retry) return {start_of_trouble(run).value_or(run.now()), run.now()};
  if (subject.client == run.console()) return {std::max(run.inputs().back().moment.time - 10_ms, 0_s), run.now()};
  const auto has_one = [&](const Frame::ServiceRow& row) {
    return row.service.rpcs > 0 && row.series.operation != Operation::lookup &&
           kind_of(row.series.operation) == subject.kind && (!subject.server || row.series.server == subject.server) &&
           (!subject.client || row.series.client == subject.client);
  };
  const auto& frames = run.journal().metrics().frames();
  for (std::size_t index = frames.size(); index-- > 0;) {
    if (std::ranges::none_of(frames[index].services, has_one)) continue;
    // It was counted as it arrived, after its lookups.
    return {std::max(frames[index].start - 20_ms, 0_s), index + 1 == frames.size() ? run.now() : frames[index].end};
  }
  return {frames.empty() ? 0_s : frames.back().end, run.now()};
}

bool has_failed(const Exchange& exchange, const Request& request) {
  return exchange.request.is_lost() || exchange.reply.is_lost() || failure_in(exchange, request);
}

class RequestQuarry final : public Quarry {
 public:
  RequestQuarry(const Subject& subject, const Run& run)
      : subject_(subject), search_(where_to_look(subject, run)), is_typed_(subject.client == run.console()) {}

  Window stretch(const Workspace& workspace) const override {
    return {search_.from, std::min(end_.value_or(search_.to), workspace.furthest().now() + kLookAhead)};
  }

  bool wants(const Exchange& exchange) override {
    const Message& message = exchange.request.message;
    const bool is_hdfs = message.visit<dfs::WritePacket, dfs::ReadBlocks>([](const auto&) {});
    if (identity_ == nullptr) return is_hdfs || is_client(exchange.from);
    if (is_hdfs) return exchange.from == server_;
    if (exchange.from != client_ || !is_attempt(exchange)) return exchange.from == client_ && is_lookup(exchange);
    server_ = exchange.to;
    return true;
  }

  void study(MessageLog& log, const Run& run) override {
    if (identity_ == nullptr) choose(log, run);
    if (identity_ == nullptr) return;
    for (; studied_ < log.exchanges().size(); ++studied_) {
      if (log.exchanges()[studied_].from == client_ && is_attempt(log.exchanges()[studied_]))
        attempts_.push_back(studied_);
    }
    const Exchange& latest = log.exchanges()[attempts_.back()];
    const bool is_answered = latest.reply.is_delivered();
    server_ = is_answered ? NodeId{} : latest.to;
    const auto failure = failure_in(latest, *request_in(latest.request.message, identity_));
    const bool is_over = is_answered && !(failure && is_retriable(failure->exception));
    end_ = run.since_zero(is_over ? latest.reply.arrived : log.exchanges()[attempts_[0]].request.sent + kLongestWait);
  }

  Diagram draw(const MessageLog& log, const Run& run, const Workspace& workspace) const override {
    if (attempts_.empty()) return {};
    Diagram diagram = draw_request(log.exchanges(), attempts_, identity_, run, workspace);
    if (is_typed_) diagram.kind = kind_of(request_in(log.exchanges()[attempts_[0]].request.message)->operation);
    return diagram;
  }

 private:
  bool is_attempt(const Exchange& exchange) const {
    const auto request = request_in(exchange.request.message, identity_);
    return request && request->identity == identity_;
  }

  // Higher is better, and 0 will not do.
  int merit_of(const Exchange& exchange, Time playhead) const {
    const auto request = is_client_data(exchange) ? request_in(exchange.request.message) : std::nullopt;
    if (!request) return 0;
    if (is_typed_) return exchange.from == subject_.client ? 3 : kind_of(request->operation) == subject_.kind ? 1 : 0;
    if ((subject_.server && exchange.to != subject_.server) || (subject_.client && exchange.from != subject_.client))
      return 0;
    if (subject_.kind == Subject::Kind::retry) return has_failed(exchange, *request) ? 1 : 0;
    if (kind_of(request->operation) != subject_.kind) return 0;
    return exchange.reply.arrived <= playhead && !has_failed(exchange, *request) ? 2 : 1;
  }

  // The last of the best before the playhead; but the first to fail, and the first after the playhead.
  void choose(MessageLog& log, const Run& run) {
    const bool takes_first = subject_.kind == Subject::Kind::retry || end_;
    if (!takes_first && run.now() < search_.to) return;
    const Exchange* chosen = nullptr;
    int best = takes_first ? 0 : 1;
    for (const Exchange& exchange : log.exchanges()) {
      const int merit = merit_of(exchange, run.zero() + search_.to);
      if (merit < best || (takes_first && (merit == 0 || chosen != nullptr))) continue;
      chosen = &exchange;
      best = merit;
    }
    if (chosen != nullptr) {
      identity_ = request_in(chosen->request.message)->identity;
      client_ = chosen->from;
      return;
    }
    if (run.now() >= search_.to) end_ = search_.to + kLookAhead;
    if (log.exchanges().size() > kMostBystanders) log.clear();
  }

  Subject subject_;
  Window search_;
  bool is_typed_;
  std::optional<Duration> end_;  // once the search is over

  const void* identity_ = nullptr;
  NodeId client_;
  NodeId server_;  // that has its latest attempt in hand
  std::vector<std::size_t> attempts_;
  std::size_t studied_ = 0;
};

}  // namespace

std::unique_ptr<Quarry> request_quarry(const Subject& subject, const Workspace& workspace) {
  return std::make_unique<RequestQuarry>(subject, workspace.run());
}

}  // namespace regionlab::gui
