// The messages between processes, each with its reply, as a tracer sees them pass.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <tuple>
#include <vector>

#include "sim/tracer.h"

namespace regionlab::gui {

struct Leg {
  Message message;  // empty: there is no reply, or none yet
  EventId cause = 0;
  Time sent;
  Time arrived = Time::forever();
  sim::Fate fate = sim::Fate::on_its_way;

  bool is_delivered() const { return fate == sim::Fate::delivered; }
  bool is_lost() const { return !is_delivered() && fate != sim::Fate::on_its_way; }
};

struct Exchange {
  NodeId from, to;
  Time deadline;  // of a call; zero if no reply is awaited
  Time taken;     // from the call queue, by a handler; zero if it did not queue
  Leg request, reply;
};

class MessageLog final : public sim::Tracer {
 public:
  // Decides which are kept.
  std::function<bool(const Exchange&)> wants;

  // In the order of their sending.
  const std::vector<Exchange>& exchanges() const { return exchanges_; }
  // Counts what it has noted, so that a reader can tell whether there is news.
  std::size_t changes() const { return changes_; }
  void clear();

  void sent(const sim::Envelope& envelope) override;
  void met(const sim::Envelope& envelope, sim::Fate fate, Time now) override;

 private:
  // A call is known by its caller's life and its id; any other message by its two ends and when it left.
  using Key = std::tuple<NodeId, NodeId, std::uint64_t, std::uint64_t>;

  static Key key_of(const sim::Envelope& envelope);
  Exchange* find(const Key& key, auto&& test);

  std::vector<Exchange> exchanges_;
  std::multimap<Key, std::size_t> index_;
  std::size_t changes_ = 0;
};

}  // namespace regionlab::gui
