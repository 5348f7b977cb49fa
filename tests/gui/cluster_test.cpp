#include "gui/model/cluster/chip_motion.h"
#include "gui/model/cluster/cluster_layout.h"
#include "gui/model/cluster/region_chips.h"
#include "gui/model/inspection/inspection.h"
#include "gui/model/panels/actions.h"
#include "tests/gui/sandbox.h"

namespace regionlab::gui {
namespace {

using State = RegionChip::State;

std::int64_t count_chips(const ClusterModel& cluster, State state) {
  std::int64_t count = 0;
  for (const ServerCard& server : cluster.servers) {
    count += std::ranges::count_if(
        server.regions, [&](const RegionChip& chip) { return chip.info.table == "events" && chip.state == state; });
  }
  return count;
}

const Link& link_of(const ClusterModel& cluster, NodeId server, Role peers) {
  return *std::ranges::find_if(cluster.links,
                               [&](const Link& link) { return link.server == server && link.peers == peers; });
}

std::vector<Action> actions_of(const Sandbox& box, const Selection& selection) {
  return actions_for(selection, box.cluster(), box.workspace.run().world());
}

TEST_CASE("a calm cluster shows its regions, their memstores and the traffic") {
  Sandbox box;
  box.seek(5_s);
  CHECK(count_chips(box.cluster(), State::serving) == 6);
  CHECK(box.cluster().recoveries.empty());
  CHECK(box.cluster().masters.summary.text.en == "master1 is active");
  CHECK(box.cluster().clients.summary.text.en.starts_with("100 ops/s"));
  double messages = 0;
  for (const ServerCard& server : box.cluster().servers) {
    CHECK(server.session > 0.5F);
    CHECK(server.regions.front().memstore > 0);
    CHECK(server.wal.unflushed > 0.5F);
    CHECK(link_of(box.cluster(), server.node, Role::workload).messages_per_second > 0);
    messages += link_of(box.cluster(), server.node, Role::workload).messages_per_second;
  }
  CHECK(messages == doctest::Approx(200).epsilon(0.2));
  box.type("flush 'events'");
  CHECK(box.card(kRs1).regions.front().files.size() == 1);
  CHECK(box.card(box.plain_server()).wal.unflushed < 0.3F);
}

TEST_CASE("edits that skip the log do not show in its strip") {
  Sandbox box;
  box.type("alter 'events', DURABILITY => 'SKIP_WAL'");
  box.seek(box.workspace.run().now() + 5_s);
  const ServerCard& server = box.card(box.plain_server());
  CHECK(server.regions.front().memstore > 0);
  CHECK(server.wal.unflushed < 0.3F);
}

TEST_CASE("a crash goes through the five phases, and rewinding shows them again") {
  Sandbox box;
  box.seek(5_s);
  const NodeId victim = box.plain_server();
  box.type("crash '" + name_of(victim) + "'");
  CHECK(box.card(victim).health == Health::down);
  CHECK(count_chips(box.cluster(), State::offline) == 2);
  CHECK(link_of(box.cluster(), victim, Role::workload).cut);
  const float session = *box.card(victim).session;
  box.seek(7_s);
  CHECK(*box.card(victim).session < session);

  std::vector<Phase> phases;
  while (!box.cluster().recoveries.at(0).finished) {
    const Phase phase = box.cluster().recoveries[0].phase;
    if (phases.empty() || phases.back() != phase) phases.push_back(phase);
    CHECK(count_chips(box.cluster(), State::offline) + count_chips(box.cluster(), State::changing) +
              count_chips(box.cluster(), State::serving) ==
          6);
    box.run_until([](const Event&) { return true; });
  }
  CHECK(phases == std::vector{Phase::detect, Phase::fence, Phase::split, Phase::assign, Phase::replay});
  CHECK(count_chips(box.cluster(), State::serving) == 6);
  CHECK(box.card(victim).regions.empty());

  Duration total;
  for (const PhaseProgress& phase : box.cluster().recoveries[0].phases) total += phase.took;
  CHECK(total.seconds() == doctest::Approx((box.workspace.run().now() - 5_s).seconds()).epsilon(0.001));

  box.seek(6_s);
  CHECK(box.cluster().recoveries.at(0).phase == Phase::detect);
  CHECK(box.cluster().recoveries[0].phases[0].took.seconds() == doctest::Approx(1).epsilon(0.01));
  box.seek(4_s);
  CHECK(box.cluster().recoveries.empty());
}

TEST_CASE("a paused server keeps a stale copy of regions that have moved on") {
  Sandbox box;
  const NodeId victim = box.plain_server();
  box.type("pause '" + name_of(victim) + "', '40s'");
  CHECK(box.card(victim).health == Health::paused);
  CHECK(box.cluster().recoveries.empty());
  box.seek(30_s);
  CHECK(box.cluster().recoveries.at(0).finished);
  CHECK(count_chips(box.cluster(), State::stale) == 2);
  CHECK(count_chips(box.cluster(), State::serving) == 6);
}

TEST_CASE("regions stay in sight when their server and every master are down") {
  Sandbox box;
  box.type("crash 'master1'; crash 'master2'; crash 'rs2'");
  box.seek(20_s);
  CHECK(box.cluster().masters.summary.tone == Tone::danger);
  CHECK(count_chips(box.cluster(), State::offline) == 2);
  CHECK(box.cluster().recoveries.at(0).phases[0].detail.en == "waiting for a master");
}

TEST_CASE("the inspector sets belief beside truth, and traces an outage to the crash") {
  Sandbox box;
  box.seek(3_s);
  const NodeId victim = box.plain_server();
  const RegionId region = box.card(victim).regions.front().info.id;
  box.type("crash '" + name_of(victim) + "'");
  box.run_until([](const Event& event) { return event.kind == "lease_recovery_started"; });

  box.workspace.selection = region;
  const Inspection inspection = inspect(box.workspace);
  CHECK(inspection.sections.at(0).facts.back().value.text.en == "nobody");
  CHECK(inspection.question.en == "Why is it offline?");
  const Journal& journal = box.workspace.run().journal();
  CHECK(journal.event(inspection.why.front()).kind == "lease_recovery_started");
  CHECK(journal.event(inspection.why.back()).kind == "node_crashed");
}

TEST_CASE("the shell accepts every action that is offered") {
  Sandbox box;
  box.seek(3_s);
  box.type("flush 'events'");
  box.seek(4_s);
  const RegionId region = box.card(kRs1).regions.front().info.id;
  std::vector<Action> actions{move_action(region, box.card(kRs2), box.cluster(), box.workspace.run().world())};
  for (const Selection& selection : std::vector<Selection>{{},
                                                           region,
                                                           kRs2,
                                                           node_of(Role::master, 1),
                                                           node_of(Role::coordinator, 2),
                                                           node_of(Role::datanode, 3),
                                                           node_of(Role::workload, 1)}) {
    std::ranges::copy(actions_of(box, selection), std::back_inserter(actions));
  }
  CHECK(std::ranges::count_if(actions, &Action::enabled) == 49);
  for (const Action& action : actions) {
    if (!action.enabled()) continue;
    CAPTURE(action.line);
    box.seek(4_s);
    box.type(action.line);
    CHECK(box.errors() == "");
    box.player().switch_to(0, 4_s);
  }
}

TEST_CASE("an action that cannot be done says why") {
  Sandbox box;
  const RegionId region = box.card(kRs1).regions.front().info.id;
  box.type("crash 'rs2'");
  CHECK(actions_of(box, kRs2).front().refusal.en == "rs2 is not running.");
  CHECK(actions_of(box, kRs2).back().enabled());
  const auto refusal_of_move = [&](NodeId to) {
    return move_action(region, box.card(to), box.cluster(), box.workspace.run().world()).refusal.en;
  };
  CHECK(refusal_of_move(kRs1) == "It is already on rs1.");
  CHECK(refusal_of_move(kRs2) == "rs2 is not running.");
  CHECK(refusal_of_move(kRs3) == "");
}

TEST_CASE("cards and chips never overlap, from one server to two hundred") {
  const auto holds = [](const Rect& outer, const Rect& inner) {
    return outer.inset(-0.1F).contains(inner.origin()) && outer.inset(-0.1F).contains(inner.corner());
  };
  for (const Rect area : {Rect{0, 0, 950, 380}, Rect{0, 0, 1190, 500}, Rect{0, 0, 2400, 1100}}) {
    for (const std::size_t servers : {1, 2, 3, 5, 8, 13, 50, 80, 200}) {
      for (const std::size_t regions : {0, 1, 4, 9, 40, 300}) {
        CAPTURE(area.width);
        CAPTURE(servers);
        CAPTURE(regions);
        ClusterModel cluster;
        cluster.servers.resize(servers);
        cluster.servers.back().regions.resize(regions);
        const ClusterLayout layout = lay_out_cluster(cluster, area);
        CHECK(holds(area, layout.storage));
        std::vector<Rect> cards{layout.clients, layout.masters, layout.coordinators, layout.storage};
        for (const CardLayout& card : layout.servers) cards.push_back(card.card);
        std::vector<Rect> contents = layout.servers.back().chips;
        contents.push_back(layout.servers.back().header);
        CHECK(std::ranges::all_of(contents, [&](const Rect& part) { return holds(cards.back(), part); }));
        for (const std::vector<Rect>& siblings : {cards, contents}) {
          CHECK(std::ranges::all_of(siblings, [&](const Rect& one) {
            return std::ranges::count_if(siblings, [&](const Rect& other) { return one.overlaps(other); }) == 1;
          }));
        }
      }
    }
  }
}

TEST_CASE("regions that would be too small to see are summed, and a thousand servers scroll") {
  ClusterModel cluster;
  cluster.servers.resize(200);
  cluster.servers.front().regions.resize(100);
  const ClusterLayout layout = lay_out_cluster(cluster, {0, 0, 950, 380});
  CHECK(layout.card_size == CardSize::tiny);
  CHECK(layout.chip_size == ChipSize::none);
  CHECK(layout.servers.front().chips.empty());
  CHECK(lay_out_cluster(cluster, {0, 0, 2400, 1100}).chip_size == ChipSize::tile);

  cluster.servers.resize(1000);
  const ClusterLayout largest = lay_out_cluster(cluster, {0, 0, 950, 380});
  CHECK(largest.servers.back().card.width >= 42);
  CHECK(largest.storage.bottom() > 380);
}

TEST_CASE("daughters glide out of their parent's place") {
  ChipMotion motion;
  motion.advance(0.016F);
  CHECK(motion.place(RegionInfo::make("t", "", "", 1), {0, 0, 100, 40}).x == 0);
  const RegionInfo daughter = RegionInfo::make("t", "m", "", 2);
  motion.advance(0.001F);
  CHECK(motion.place(RegionInfo::make("t", "", "m", 2), {0, 0, 100, 40}).right() == doctest::Approx(49).epsilon(0.02));
  CHECK(motion.place(daughter, {500, 0, 100, 40}).x == doctest::Approx(52).epsilon(0.05));
  motion.advance(0.016F);
  CHECK(motion.place(daughter, {500, 0, 100, 40}).x < 100);
  CHECK(motion.is_moving());
  motion.advance(2.5F);
  CHECK(motion.place(daughter, {500, 0, 100, 40}).x == 500);
  CHECK(!motion.is_moving());
}

TEST_CASE("a chip shows as much of its keys as tells them apart") {
  const auto range = [](Bytes start, Bytes end) {
    return short_range(RegionInfo::make("t", std::move(start), std::move(end), 1)).en;
  };
  CHECK(range("", "") == "");
  CHECK(range("", "2aaaaaaa") == "start–2aaa");
  CHECK(range("d5555552", "") == "d555–end");
  CHECK(range("20270108_101", "") == "20270108–end");
  CHECK(range("", "40000000") == "start–4000");
  CHECK(range("user17", "user42") == "user1–user4");
  CHECK(range("北京市", "广州市") == "北京–广州");
  CHECK(range("广东省广州市", "广东省深圳市") == "…省广–…省深");
  CHECK(range("sensor-000120", "sensor-000480") == "…0120–…0480");
  CHECK(range(Bytes("\x01\x02\x03\x04"), Bytes("\x80\x81\x82")) == R"(\x01\x02–\x80\x81)");
}

}  // namespace
}  // namespace regionlab::gui
