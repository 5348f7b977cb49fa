// What the lab can do to a cluster from outside. Each is one shell command.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/bytes.h"
#include "base/text.h"
#include "base/units.h"
#include "sim/message.h"

namespace regionlab {

struct WorkloadSpec;

// Nodes are named as users name them: "rs2", "zk1", "active_master", or a workload's name.
namespace intervention {

struct Crash {
  std::string node;
};
struct Restart {  // crashes it first if it is running; after a power loss, the whole host comes back
  std::string node;
};
struct PowerOff {
  std::string node;
};
struct Pause {
  std::string node;
  Duration length;
};
struct ExpireSession {
  std::string node;
};
struct Partition {
  std::vector<std::string> from, to;
  bool one_way = false;
};
struct Isolate {
  std::string node;
};
struct Delay {
  std::string node;
  Duration extra;
};
struct TrapMessage {
  std::string from, to;
  std::string type;               // such as "OpenRegion"; empty: any
  std::optional<Duration> delay;  // nothing: it is lost
};
struct SlowDisk {
  std::string node;
  double factor = 1;
};
struct SlowCpu {
  std::string node;
  double factor = 1;
};
struct Heal {};
struct AddServer {};  // answered with the new server's NodeName
struct AddWorkload {
  std::shared_ptr<const WorkloadSpec> spec;  // each of its puts names a table
  std::vector<Bytes> first_families;         // of those tables
};
struct Set {
  std::string key, value;
};
// Changes nothing. Answered with the NodeName of the server that really holds the row.
struct ServerOf {
  std::string table;
  Bytes row;
};
struct ActiveMaster {};  // likewise

}  // namespace intervention

using Intervention =
    std::variant<intervention::Crash, intervention::Restart, intervention::PowerOff, intervention::Pause,
                 intervention::ExpireSession, intervention::Partition, intervention::Isolate, intervention::Delay,
                 intervention::TrapMessage, intervention::SlowDisk, intervention::SlowCpu, intervention::Heal,
                 intervention::AddServer, intervention::AddWorkload, intervention::Set, intervention::ServerOf,
                 intervention::ActiveMaster>;

struct NodeName {
  std::string name;
};
// The intervention made no sense, and nothing was done.
struct Refusal {
  Text why;
};
// It was accepted, but there is something that the user should know.
struct Remark {
  Text text;
};

// How a shell inside the world asks for one. The world catches this message, acts, and answers `then` with Done, a
// NodeName, a Remark or a Refusal.
struct InterventionRequest {
  Intervention intervention;
  Message then;
};

}  // namespace regionlab
