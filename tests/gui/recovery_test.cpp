#include "gui/model/recovery/ownership.h"
#include "gui/model/recovery/recovery_study.h"
#include "tests/gui/played.h"

namespace regionlab::gui {
namespace {

struct Studied : Played {
  using Played::Played;

  // As frames would: the study may move the playhead.
  const FateCounts& look() {
    for (int frame = 0; frame < 2; ++frame) {
      finish([&] { return study.work(workspace, *chosen_recovery(workspace)); });
      settle();
    }
    return study.fates().counts();
  }
  std::string belief(Belief::Party party) {
    return beliefs_about(region_with("t", "a").info, workspace).at(static_cast<std::size_t>(party)).says.text.en;
  }
  std::int64_t metric(std::string_view name) const {
    const Verdict verdict = run().verdict();
    return static_cast<std::int64_t>(
        std::ranges::find(verdict.metrics, name, &std::pair<std::string, double>::first)->second);
  }

  RecoveryStudy study;
};

constexpr std::string_view kLoad = R"yaml(workloads: [{name: w, rate: 1000/s, during: ..3s, value_size: 20}]
timeline: [{at: 1s, do: "flush 't'"}, {at: 2s, do: "crash server_of('t', 'a')"}])yaml";

}  // namespace

TEST_CASE("stepping replays a dead server's edits one at a time, and moves the playhead there") {
  Studied box("create 't', 'f'");
  CHECK(chosen_recovery(box.workspace) == nullptr);
  box.type("put 't', 'a', 'f:q', '1'; flush 't'; put 't', 'b', 'f:q', '2'; delete 't', 'a', 'f:q'");
  box.type("crash server_of('t', 'a')");
  CHECK(box.look()[Fate::flushed] == 1);
  CHECK(box.look()[Fate::waiting] == 2);
  for (const DeadEdit& edit : box.study.log().edits()) CHECK(box.study.fates().is_answered(edit));
  CHECK(box.study.fates().station_of(box.study.edit_at(1)) == Station::wal);

  for (const std::int64_t replayed : {1, 2}) {
    box.study.step_forward(box.workspace);
    CHECK(box.look()[Fate::replayed] == replayed);
    CHECK(box.region_with("t", "a").status().text.en.starts_with("replaying"));
  }
  box.study.step_back(box.workspace);
  CHECK(box.look()[Fate::replayed] == 1);
  CHECK(box.study.fates().station_of(box.study.edit_at(2)) == Station::recovered_edits);
}

TEST_CASE("the fates of a loaded server's edits agree with the replay's own count, and with the audit") {
  for (const std::string_view durability : {"SYNC_WAL", "ASYNC_WAL", "SKIP_WAL"}) {
    CAPTURE(durability);
    Studied box(fmt::format("create 't', 'f', {{DURABILITY => '{}'}}", durability), kLoad);
    box.run_until("recovery_finished");
    box.seek(box.run().now() + 1_s);
    const FateCounts counts = box.look();
    CHECK(counts[Fate::replayed] == box.metric("wal_edits_replayed"));
    CHECK(counts.lost == box.metric("lost_writes"));
    CHECK((counts.lost == 0) == (durability == "SYNC_WAL"));
    CHECK(counts[Fate::waiting] + counts[Fate::in_doubt] == 0);
  }
}

TEST_CASE("a paused server still claims a region that has long been another's") {
  Studied box("create 't', 'f'");
  box.type("put 't', 'a', 'f:q', '1'");
  const std::string old_home = name_of(box.region_with("t", "a").server);
  CHECK(box.belief(Belief::Party::client) == old_home);
  box.type("pause '" + old_home + "', '60s'");
  CHECK(box.belief(Belief::Party::truth) == old_home + ", paused");

  box.run_until("recovery_finished");
  const std::string home = name_of(box.region_with("t", "a").server);
  CHECK(box.belief(Belief::Party::client) == old_home + " (stale)");
  CHECK(box.belief(Belief::Party::meta) == home);
  CHECK(box.belief(Belief::Party::master) == home);
  CHECK(box.belief(Belief::Party::server).contains(old_home + " (stale)"));
  CHECK(box.belief(Belief::Party::truth) == home);
  CHECK(box.look()[Fate::replayed] == 1);
}

}  // namespace regionlab::gui
