// A small loaded cluster in a workspace, for tests with and without a window.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>

#include "gui/model/workspace.h"
#include "tests/support/scratch_folder.h"

namespace regionlab::gui {

inline constexpr NodeId kRs1 = node_of(Role::server, 1);
inline constexpr NodeId kRs2 = node_of(Role::server, 2);
inline constexpr NodeId kRs3 = node_of(Role::server, 3);

struct Sandbox {
  test::ScratchFolder folder;
  Workspace workspace;

  explicit Sandbox(int servers = 3, int regions = 6, std::string_view more = "")
      : workspace(Choice{folder.write("sandbox.yaml", fmt::format(R"(
name: Sandbox
duration: 60s
cluster: {{servers: {}, masters: 2, coordinators: 3, profile: classroom}}
setup: |
  create 'events', {{NAME => 'cf', BLOCKSIZE => 1024}}, {{NUMREGIONS => {}, SPLITALGO => 'HexStringSplit'}}
workloads:
  - {{name: clicks, table: events, clients: 4, rate: 100/s, mix: {{put: 100}}, key: "{{hex(crc32(seq), 8)}}"}}
{})",
                                                                  servers, regions, more))}) {
    settle();
  }

  Player& player() { return workspace.player(); }
  const ClusterModel& cluster() const { return workspace.cluster(); }
  const ServerCard& card(NodeId server) const { return cluster().servers.at(server.number - 1); }

  // Lets frames pass until the playhead rests.
  void settle() {
    do {
      workspace.update(0.1, {});
    } while (player().is_moving());
  }
  void seek(Duration time) {
    player().seek(time);
    settle();
  }
  void type(const std::string& line) {
    player().type(line);
    settle();
  }
  std::string errors() const {
    std::string all;
    for (const ShellLine& line : workspace.run().journal().shell_lines())
      all += line.kind == ShellLine::Kind::error ? line.text.en : "";
    return all;
  }
  void run_until(EventTest test) {
    player().step_forward(test);
    settle();
    REQUIRE(player().timeline().found() != 0);
  }
  // A server that holds some of the table, and not hbase:meta.
  NodeId plain_server() const {
    const auto found = std::ranges::find_if(cluster().servers, [](const ServerCard& server) {
      return std::ranges::none_of(server.regions, [](const RegionChip& chip) { return chip.info.is_meta(); });
    });
    return found->node;
  }
};

}  // namespace regionlab::gui
