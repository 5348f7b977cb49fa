// A scenario of a test's own in a workspace, for the models of the store, recovery and data views.
#pragma once

#include "gui/model/store/region_choice.h"
#include "gui/model/store/region_sight.h"
#include "tests/gui/sandbox.h"

namespace regionlab::gui {

struct Played {
  test::ScratchFolder folder;
  Workspace workspace;
  RegionReader reader;

  explicit Played(std::string_view setup, std::string_view more = "")
      : workspace(
            {folder.write("played.yaml",
                          fmt::format("duration: 120s\ncluster: {{servers: 3, profile: classroom}}\nsetup: |\n  {}\n{}",
                                      setup, more))}) {
    settle();
  }

  const Run& run() const { return workspace.run(); }
  const StoreHistory& history() const { return workspace.chronicle().stores(); }

  void settle() {
    do {
      workspace.update(0.1, {});
    } while (workspace.player().is_moving());
  }
  void seek(Duration time) {
    workspace.player().seek(time);
    settle();
  }
  void type(const std::string& line) {
    workspace.player().type(line);
    settle();
  }
  // The next one after the playhead.
  void run_until(std::string_view kind) {
    static std::string_view awaited;
    awaited = kind;
    workspace.player().step_forward([](const Event& event) {
      const auto* region = event.find<RegionInfo>("region");
      return event.kind == awaited && (region == nullptr || !is_system_table(region->table));
    });
    settle();
    REQUIRE(workspace.player().timeline().found() != 0);
  }
  RegionSight region_with(const TableName& table, BytesView row) {
    const RegionInfo* region = region_of_row(history(), run().world(), run().journal(), table, row);
    REQUIRE(region != nullptr);
    return reader.look_at(run().world(), *region, workspace.history());
  }
};

inline void finish(const auto& work) {
  while (!work()) {
  }
}

}  // namespace regionlab::gui
