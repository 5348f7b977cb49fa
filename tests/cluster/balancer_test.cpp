#include <doctest/doctest.h>

#include "engine/master/balancer/search.h"
#include "lab/journal/catalog.h"
#include "tests/support/health.h"

namespace regionlab::master {
namespace {

MasterSettings defaults() { return settings_of(Profile::production).master; }

std::vector<RegionFacts> regions_by_server(const std::vector<std::size_t>& counts) {
  std::vector<RegionFacts> regions;
  for (std::size_t server = 0; server < counts.size(); ++server)
    regions.insert(regions.end(), counts[server], {server});
  return regions;
}

Imbalance::Reason verdict(const std::vector<RegionFacts>& regions, std::size_t servers) {
  const MasterSettings settings = defaults();
  return find_imbalance(Placement(servers, regions, settings), settings).reason;
}

Imbalance::Reason verdict(const std::vector<std::size_t>& counts) {
  return verdict(regions_by_server(counts), counts.size());
}

std::size_t moves_in(const Placement& placement) {
  std::size_t moves = 0;
  for (std::size_t region = 0; region < placement.regions().size(); ++region) {
    moves += placement.server_of(region) != placement.regions()[region].server ? 1 : 0;
  }
  return moves;
}

}  // namespace

TEST_CASE("a skew runs from 0 at the best spread to 1 with everything on one server") {
  CHECK(Skew({4, 3, 3}).cost() == 0);
  CHECK(Skew({10, 0, 0}).cost() == 1);
  Skew skew({9, 0, 0});
  skew.shift(0, 1, 3);
  CHECK(skew.cost() == doctest::Approx(0.57735));  // sqrt(18 / 54)
}

TEST_CASE("the balancer acts on an idle server, a sloppy count or a high cost") {
  using enum Imbalance::Reason;
  CHECK(verdict({1, 1, 0}) == none);
  CHECK(verdict({2, 1, 0}) == idle_server);
  CHECK(verdict({13, 9, 8}) == sloppy_server);
  CHECK(verdict({11, 10, 9}) == cost);
  CHECK(verdict({101, 100, 99}) == none);
}

TEST_CASE("request load alone cannot start the balancer") {
  std::vector<RegionFacts> regions = regions_by_server({2, 2, 2});
  regions[0].loads = regions[1].loads = {1000, 1000, 0, 0};
  CHECK(verdict(regions, 3) == Imbalance::Reason::none);
}

TEST_CASE("of the regions that could move, those go whose files are at the other end") {
  std::vector<RegionFacts> regions = regions_by_server({6, 0});
  for (std::size_t region = 0; region < 6; ++region) regions[region].local_bytes = {{region % 2, 100}};
  const MasterSettings settings = defaults();
  Placement placement(2, regions, settings);
  Random random(1, "balancer");

  CHECK(improve(placement, settings, random) == 800 * 6 * 2);
  for (std::size_t region = 0; region < 6; ++region) CHECK(placement.server_of(region) == region % 2);
}

TEST_CASE("ten new servers among two hundred get their share of 20,000 regions, and most regions stay put") {
  std::vector<RegionFacts> regions(20'000);
  for (std::size_t region = 0; region < regions.size(); ++region) regions[region] = {region % 190, region / 2000};
  const MasterSettings settings = defaults();
  Placement placement(200, regions, settings);
  Random random(1, "balancer");
  improve(placement, settings, random);

  const Imbalance after = find_imbalance(placement, settings);
  CHECK(after.fewest == 100);
  CHECK(after.most == 100);
  CHECK(moves_in(placement) < 2500);
}

TEST_CASE("the balancer waits out a recovery, then fills a new server, and says why each time") {
  test::Lab lab;
  const auto told = [&](std::string_view kind) {
    REQUIRE(lab.count(kind) > 0);
    return describe(*lab.journal.events_of_kind(kind).back(), Language::en);
  };
  lab.run("create 't', 'f', {NUMREGIONS => 10, SPLITALGO => 'HexStringSplit'}\n restart 'rs3'");
  while (lab.count("wal_fenced") == 0) lab.world.step(lab.journal);
  CHECK(lab.run("balancer") == "false\n");
  CHECK(told("balancer_refused") == "The balancer does not run: a dead server is being recovered");

  lab.run("sleep 20\n add_server\n sleep 20\n balancer");
  CHECK(told("balancer_acted").contains("because one server has no region while another has"));
  lab.run("3.times { sleep 5; balancer }");  // the moves flushed, which gave locality a say
  CHECK(told("balancer_content").starts_with("The balancer moves nothing: servers hold 3 to 3 regions"));
}

}  // namespace regionlab::master
