// A process acts in the very instant in which an answer reaches it. So the calls that a request waited for are found by
// going back from its reply: which call was answered just then, and which when that one left.
#include "gui/model/messages/request_diagram.h"

#include <algorithm>

#include "engine/dfs/datanode_calls.h"
#include "engine/protocol/data_calls.h"
#include "gui/model/messages/requests.h"
#include "lab/journal/catalog.h"

namespace regionlab::gui {
namespace {

using Part = Lifeline::Part;

constexpr Duration kFaultsBefore = 1_s;

bool is_wal_packet(const Exchange& exchange) {
  const auto* packet = exchange.request.message.as<dfs::WritePacket>();
  return packet != nullptr && packet->ack != dfs::Ack::written;
}

bool is_block_read(const Exchange& exchange) { return exchange.request.message.as<dfs::ReadBlocks>() != nullptr; }

const ReadReport* report_in(const Message& reply) {
  if (const auto* rows = reply.as<ScanReply>()) return &rows->report;
  const auto* result = reply.as<Result>();
  return result != nullptr ? &result->report : nullptr;
}

class RequestDiagram {
 public:
  RequestDiagram(std::span<const Exchange> log, const void* identity, const Run& run, const Workspace& workspace)
      : log_(log), identity_(identity), run_(run), builder_(run, workspace) {}

  Diagram draw(std::span<const std::size_t> attempts) {
    const Exchange& first = log_[attempts.front()];
    const Exchange& last = log_[attempts.back()];
    for (const std::size_t attempt : attempts) add_attempt(log_[attempt], &log_[attempt] == &last);
    if (attempts.size() > 1 || !has_succeeded(last)) add_events(first, last);
    const Request request = request_of(first);
    const Text title = Text::verbatim(std::string(operation_names()[static_cast<std::size_t>(request.operation)]) +
                                      " '" + to_string_binary(request.row.substr(0, 80)) + "'");
    return builder_.finish(title, outcome_of(first, last, attempts.size()));
  }

 private:
  Request request_of(const Exchange& attempt) const { return *request_in(attempt.request.message, identity_); }
  bool has_succeeded(const Exchange& attempt) const {
    return attempt.reply.is_delivered() && !failure_in(attempt, request_of(attempt));
  }

  // The node's call whose answer came at this very time.
  const Exchange* answered_at(NodeId node, Time time, bool (*test)(const Exchange&)) const {
    const auto found = std::ranges::find_if(
        log_, [&](const Exchange& one) { return one.reply.arrived == time && one.from == node && test(one); });
    return found == log_.end() ? nullptr : &*found;
  }

  // Those that a node made one after the other, up to this time.
  void add_chain(NodeId node, Time end, bool (*test)(const Exchange&)) {
    std::vector<const Exchange*> chain;
    for (const Exchange* call = nullptr; (call = answered_at(node, end, test)) != nullptr; end = call->request.sent)
      chain.insert(chain.begin(), call);
    for (const Exchange* call : chain) builder_.add_exchange(*call);
  }

  void add_attempt(const Exchange& attempt, bool is_last) {
    add_chain(attempt.from, attempt.request.sent, is_lookup);
    builder_.add_request(attempt);
    if (attempt.taken > attempt.request.arrived) {
      builder_
          .add_note({attempt.to}, attempt.request.arrived,
                    text("Queues for {}", "排队 {}", format_duration(attempt.taken - attempt.request.arrived)),
                    {"Every handler is busy with another call.", "所有 Handler 都在处理别的请求。"})
          .tone = Tone::warning;
    }
    if (attempt.request.is_delivered()) is_read(request_of(attempt).operation) ? add_read(attempt) : add_write(attempt);
    if (!attempt.reply.message.empty()) builder_.add_reply(attempt);

    const bool timed_out = !attempt.reply.is_delivered() && attempt.deadline <= run_.world().now();
    const auto failure = attempt.reply.is_delivered() ? failure_in(attempt, request_of(attempt)) : std::nullopt;
    if (timed_out) {
      builder_
          .add_note({attempt.from}, attempt.deadline,
                    text("No answer in {}", "{} 内没有回应", format_duration(attempt.deadline - attempt.request.sent)),
                    {"Silence looks the same whether the server is dead or slow.",
                     "仅凭沉默，无法区分服务器是宕机还是太慢。"})
          .tone = Tone::danger;
    } else if (failure && (!is_last || is_retriable(failure->exception))) {
      builder_
          .add_note({attempt.from}, attempt.reply.arrived, {"Backs off", "退避等待"},
                    {"It sleeps longer after each failure. The application only sees a slow call.",
                     "每失败一次就等得更久；应用只会觉得这次调用很慢。"})
          .tone = Tone::warning;
    }
  }

  void add_read(const Exchange& attempt) {
    const ReadReport* report = report_in(attempt.reply.message);
    if (report == nullptr) return;
    const ReadCost& cost = report->cost;
    const Time began = std::max(attempt.taken, attempt.request.arrived);
    builder_.add_arrow({attempt.to}, {attempt.to, Part::memstore}, began, {"look", "查找"},
                       {"The newest edits are only in memory.", "最新的修改只存在于内存中。"});
    if (cost.files_read == 0) {
      builder_.add_note({attempt.to}, began, {"No store file is read", "无需读取 HFile"},
                        {"There are none, or their key ranges and Bloom filters rule them out.",
                         "要么没有 HFile，要么已被键范围和布隆过滤器排除。"});
    } else {
      builder_.add_note(
          {attempt.to}, began,
          text("Store files: {} · blocks in the cache: {} of {}", "HFile {0} 个 · {2} 个块中 {1} 个命中缓存",
               cost.files_read, cost.cache_hits, cost.cache_hits + cost.cache_misses),
          {"It merges the memstore with each file that may hold the row.",
           "把 MemStore 与每个可能含有该行的 HFile 归并。"});
    }
    add_chain(attempt.to, attempt.reply.sent, is_block_read);
  }

  // When each write to the WAL left that the attempt waited for: those that failed, and the one that let it end.
  std::vector<Time> syncs_of(const Exchange& attempt, bool is_applied) const {
    const Time until = attempt.reply.message.empty() ? Time::forever() : attempt.reply.sent;
    const bool is_cut_off = attempt.reply.message.empty() || attempt.reply.message.as<sim::Unanswered>() != nullptr;
    std::vector<Time> syncs;
    for (const Exchange& packet : log_) {
      if (packet.from != attempt.to || !is_wal_packet(packet)) continue;
      if (packet.request.sent <= attempt.request.arrived || packet.request.sent >= until) continue;
      const bool has_failed = packet.request.is_lost() || failure_in(packet);
      const bool counts = has_failed || (is_applied && packet.reply.arrived == until) || (is_cut_off && syncs.empty());
      if (counts && !std::ranges::contains(syncs, packet.request.sent)) syncs.push_back(packet.request.sent);
    }
    return syncs;
  }

  void add_sync(NodeId server, Time sent) {
    for (const Exchange& packet : log_) {
      if (packet.from != server || packet.request.sent != sent || !is_wal_packet(packet)) continue;
      builder_.add_request(packet).from.part = Part::wal;
      if (!packet.reply.message.empty()) builder_.add_reply(packet).to.part = Part::wal;
    }
  }

  void add_write(const Exchange& attempt) {
    const Lifeline server{attempt.to};
    const Lifeline wal{attempt.to, Part::wal};
    const bool is_applied = !attempt.reply.message.empty() && !failure_in(attempt, request_of(attempt));
    const std::vector<Time> syncs = syncs_of(attempt, is_applied);
    if (!syncs.empty()) {
      add_chain(attempt.to, syncs.front(), is_block_read);
      const bool has_waited = answered_at(attempt.to, syncs.front(), is_wal_packet) != nullptr;
      builder_.add_arrow(server, wal, syncs.front(), {"append and sync", "追加并同步"},
                         has_waited ? Phrase{"The log comes first. It shares this sync with other writes.",
                                             "先写日志。它与其他写入共用这一次同步。"}
                                    : Phrase{"The log comes first, so that a crash cannot lose the edit.",
                                             "先写日志，这样即使崩溃也不会丢失这次修改。"});
    }
    for (const Time sent : syncs) add_sync(attempt.to, sent);
    if (!is_applied) return;
    if (syncs.empty()) {
      builder_
          .add_note(
              server, attempt.reply.sent, {"No wait for the WAL", "不等待 WAL"},
              {"Until it is flushed or synced, a crash would lose this edit.", "在刷写或同步之前，一旦崩溃就会丢失。"})
          .tone = Tone::warning;
    } else {
      builder_
          .add_arrow(wal, server, attempt.reply.sent, {"synced", "已同步"},
                     {"Every replica has it: the edit now outlives this server.",
                      "所有副本都已收到：即使本机宕机也不会丢失。"})
          .kind = DiagramRow::Kind::reply;
    }
    builder_.add_arrow(
        server, {attempt.to, Part::memstore}, attempt.reply.sent, {"add", "写入"},
        {"Readers see it from here on. No store file is touched.", "从此读请求可以看到它；不涉及任何 HFile。"});
  }

  // What explains its trouble: faults, and its region coming back.
  void add_events(const Exchange& first, const Exchange& last) {
    const auto& events = run_.journal().events();
    const Time from = std::max(first.request.sent - kFaultsBefore, run_.zero());
    const Time until = has_succeeded(last) ? last.reply.arrived : Time::forever();
    std::size_t index = events.partition_point([&](const Event& event) { return event.time < from; });
    for (; index < events.size() && events[index].time <= until; ++index) {
      const Event& event = events[index];
      const auto* region = event.find<RegionInfo>("region");
      const auto* server = event.find<NodeId>("server");
      const bool is_of_region = region != nullptr && region->id == request_of(last).region &&
                                (event.kind == "region_opened" || event.kind == "region_too_busy");
      const bool is_of_server = find_event_kind(event.kind)->topic == Topic::fault
                                    ? node_struck_by(event) == first.to
                                    : event.kind == "session_expired" && *server == first.to;
      if (is_of_region || is_of_server) builder_.add_event(event);
    }
  }

  Status outcome_of(const Exchange& first, const Exchange& last, std::size_t attempts) const {
    if (!has_succeeded(last)) {
      const auto failure = last.reply.is_delivered() ? failure_in(last, request_of(last)) : std::nullopt;
      if (failure && !is_retriable(failure->exception)) return {{"failed", "失败"}, Tone::danger};
      return {{"no success so far", "至今未成功"}, Tone::warning};
    }
    const std::string took = format_duration(last.reply.arrived - first.request.sent);
    if (attempts == 1) return {text("took {}", "耗时 {}", took), Tone::good};
    return {text("took {} and {} calls", "耗时 {}，调用 {} 次", took, attempts), Tone::warning};
  }

  std::span<const Exchange> log_;
  const void* identity_;
  const Run& run_;
  DiagramBuilder builder_;
};

}  // namespace

Diagram draw_request(std::span<const Exchange> log, std::span<const std::size_t> attempts, const void* identity,
                     const Run& run, const Workspace& workspace) {
  return RequestDiagram(log, identity, run, workspace).draw(attempts);
}

}  // namespace regionlab::gui
