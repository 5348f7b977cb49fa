// All simulated state, as one value. A copy shares whatever neither side changes afterwards, so it is cheap, and it
// carries on exactly as the original would.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "engine/dfs/file_system.h"
#include "engine/protocol/context.h"
#include "engine/protocol/process.h"
#include "lab/journal/journal.h"
#include "sim/kernel.h"

namespace regionlab {

inline constexpr Timestamp kDefaultStartClock = 1'798'761'600'000;  // 2027-01-01T00:00:00Z

class World {
 public:
  // Holds no process yet; see start_cluster().
  World(std::uint64_t seed, const Settings& settings, Timestamp start_clock, std::vector<Safeguard> disabled = {});

  // Running. A world always writes to the same journal, or to a copy made with it.
  Time now() const { return kernel_.now(); }
  Time next_time() const { return kernel_.next_time(); }
  void step(Journal& journal);
  // The two halves of a step, for whoever listens in between. Deliver the envelope at once if take() gave one.
  bool take(sim::Envelope& envelope) { return kernel_.step(envelope); }
  void deliver(const sim::Envelope& envelope, Journal& journal);
  void run_until(Time time, Journal& journal);  // takes in what is due at that very time
  // Hands a process a message from outside, as the next thing at this moment.
  void post(NodeId node, Message message, EventId cause = 0);

  // Building. The process starts at once.
  sim::HostId add_host() { return kernel_.add_host(); }
  NodeId add_process(Role role, sim::HostId host, std::shared_ptr<Process> process);
  NodeId add_member(NodeId first, sim::HostId host);  // another node for the same Process object
  void give_name(NodeId node, std::string name) { names_[std::move(name)] = node; }

  // Looking
  std::uint64_t seed() const { return seed_; }
  Timestamp clock() const { return epoch_ + now().millis(); }
  const Settings& settings() const { return *settings_; }
  const sim::Kernel& kernel() const { return kernel_; }
  const dfs::FileSystem& files() const { return files_; }
  std::vector<NodeId> nodes(Role role) const;
  bool is_running(NodeId node) const;  // up, and done booting
  const std::map<std::string, NodeId>& given_names() const { return names_; }
  // The type must be the node's. The reference lasts until the world next runs.
  template <typename Kind>
  const Kind& process(NodeId node) const {
    return static_cast<const Kind&>(*processes_[process_of_[node.group][node.number - 1]]);
  }

  // Changing, between steps; see intervene().
  void set_clock(Timestamp clock) { epoch_ = clock - now().millis(); }
  void set_settings(const Settings& settings);
  sim::Kernel& kernel() { return kernel_; }
  dfs::FileSystem& files() { return files_; }
  void start(NodeId node, Duration boot_time);
  void forget_memory(NodeId node, Journal& journal);  // of a process that the kernel has stopped
  EventId record(Journal& journal, std::string_view kind, std::vector<Field> fields);

 private:
  Process& edit_process(NodeId node);
  Surroundings surroundings(Journal& journal) {
    return {kernel_, files_, *settings_, disabled_, epoch_, last_event_, journal};
  }
  NodeId add_node(Role role, sim::HostId host, std::size_t process);

  std::uint64_t seed_;
  std::shared_ptr<const Settings> settings_;
  std::vector<Safeguard> disabled_;
  Timestamp epoch_;
  sim::Kernel kernel_;
  dfs::FileSystem files_;
  std::vector<std::shared_ptr<Process>> processes_;   // each is copied when first changed
  std::vector<std::vector<std::size_t>> process_of_;  // by role and number
  std::vector<NodeId> booting_;
  std::map<std::string, NodeId> names_;
  EventId last_event_ = 0;
};

}  // namespace regionlab
