#include "gui/model/charts/axes.h"
#include "gui/model/keys/key_map.h"
#include "gui/model/keys/key_trial.h"
#include "gui/model/metrics/charts.h"
#include "gui/model/metrics/load_table.h"
#include "gui/model/metrics/setting_rows.h"
#include "tests/gui/sandbox.h"

namespace regionlab::gui {
namespace {

constexpr std::string_view kTimeFirst =
    R"yaml(  - {name: log, table: events, rate: 500/s, fields: {user: "uniform(1, 9999)"}, key: "{now}_{user}_{seq}"})yaml";

const Metrics& metrics_of(const Workspace& workspace) { return workspace.furthest().journal().metrics(); }

Heatmap heatmap_of(const Workspace& workspace, HeatmapShape shape = {}) {
  shape.table = *busiest_table(metrics_of(workspace));
  shape.window = {0_s, workspace.run().now()};
  KeyMap map;
  while (!map.follow(metrics_of(workspace), shape)) {
  }
  return *map.heatmap();
}

double brightest_rate(const Heatmap& heatmap) {
  double most = 0;
  for (std::size_t column = 0; column < heatmap.columns(); ++column) {
    for (std::size_t band = 0; band < heatmap.bands().size(); ++band)
      most = std::max(most, heatmap.rate(column, band).value_or(0));
  }
  return most;
}

std::string rewritten(const KeyInUse& key, std::string_view name) {
  const std::vector<Rewrite> rewrites = rewrites_of(key);
  const auto found = std::ranges::find(rewrites, name, &Rewrite::name);
  REQUIRE(found != rewrites.end());
  return found->pattern;
}

TEST_CASE("a key that starts with the time burns one band, and hashing it cools the map at the readers' cost") {
  Sandbox sandbox(3, 6, kTimeFirst);
  sandbox.seek(3_s);
  const Heatmap hot = heatmap_of(sandbox.workspace, {.most_columns = 6});
  CHECK(brightest_rate(hot) > 300);
  CHECK(owners_at(hot, 3_s).size() == 6);
  CHECK(owners_at(hot, 3_s).front().share > 0.8);
  CHECK(hottest_server(metrics_of(sandbox.workspace), hot.shape(), 3_s)->server == owners_at(hot, 3_s).front().server);
  CHECK(brightest_rate(heatmap_of(sandbox.workspace, {.counted = HeatOf::reads})) == 0);

  const KeyInUse key = keys_in_use(sandbox.workspace, "events").at(0);
  CHECK(key.workload_name() == "log");
  CHECK(try_key(key, key.pattern()).spread.busiest() == doctest::Approx(1));
  CHECK_FALSE(try_key(key, key.pattern()).presplit);
  CHECK(rewritten(key, "swap") == "{user}_{now}_{seq}");
  CHECK(try_key(key, rewritten(key, "salt")).reads.at(1).cost.text.en == "16 ranges");
  const KeyTrial trial = try_key(key, rewritten(key, "hash"));
  CHECK(trial.spread.busiest() < 0.25);
  CHECK(trial.reads.at(0).cost.text.en == "one range");
  CHECK(trial.reads.at(0).cost_before.en == "a full scan");
  CHECK(trial.reads.at(1).cost.tone == Tone::danger);

  Workspace changed(choice_with(sandbox.workspace.run(), key, trial, true));
  changed.player().seek(3_s);
  changed.update(0, {});
  CHECK(brightest_rate(heatmap_of(changed, {.most_columns = 6})) < 50);
}

TEST_CASE("a salted key on a table of one region is offered regions that fit, and the new run has them") {
  Sandbox sandbox(3, 2, kTimeFirst);
  const KeyInUse key = keys_in_use(sandbox.workspace, "events").at(0);
  const KeyTrial trial = try_key(key, "it's_{hex(crc32(seq), 1)}_{now}");
  CHECK(trial.spread.busiest() == doctest::Approx(1));
  REQUIRE(trial.presplit);
  CHECK(trial.presplit->busiest() < 0.3);
  const Workspace changed(choice_with(sandbox.workspace.run(), key, trial, true));
  CHECK(keys_in_use(changed, "events").at(0).borders == trial.presplit->borders);
  CHECK(keys_in_use(changed, "events").at(0).pattern() == trial.pattern);
}

TEST_CASE("a query through an index costs both of its reads") {
  Choice choice{"order-table"};
  choice.variant = "full-index";
  const KeyInUse key = keys_in_use(Workspace(choice), "orders").at(0);
  const std::vector<KeyTrial::Read> reads = try_key(key, key.pattern()).reads;
  CHECK(reads.at(0).cost.text.en == "one get + one get");
  CHECK(reads.at(1).cost.text.en == "one range");
}

TEST_CASE("a mistake in a key pattern is told without the place that the user is typing in") {
  Sandbox sandbox(3, 6, kTimeFirst);
  const KeyInUse key = keys_in_use(sandbox.workspace, "events").at(0);
  CHECK(try_key(key, "{usr}").error.en.starts_with("There is no field 'usr'"));
  CHECK(try_key(key, "{usr}").error.zh.starts_with("没有名为 'usr'"));
  CHECK(try_key(key, "{user").error.en.starts_with("The braces"));
  CHECK(try_key(key, " ").error.en.starts_with("Write a pattern"));
  CHECK(try_key(key, "[{user}: {now}]").error.empty());
}

TEST_CASE("the heatmap shows a split as a new border, and a crash as regions with no server") {
  Sandbox sandbox;
  sandbox.seek(1_s);
  sandbox.type("split 'events', '1'");
  sandbox.seek(5_s);
  const NodeId victim = owners_at(heatmap_of(sandbox.workspace), 5_s).back().server;
  sandbox.type(fmt::format("crash '{}'", name_of(victim)));
  sandbox.seek(6_s);
  const Heatmap heatmap = heatmap_of(sandbox.workspace);
  CHECK(owners_at(heatmap, 500_ms).size() == 6);
  CHECK(owners_at(heatmap, 5_s).size() == 7);
  CHECK(heatmap.bands()[owners_at(heatmap, 5_s)[1].first_band].start == "1");
  CHECK_FALSE(owners_at(heatmap, 6_s).back().server);
  CHECK(owners_at(heatmap_of(sandbox.workspace, {.from_key = "1", .to_key = "3"}), 5_s).size() == 2);
}

TEST_CASE("keys that begin alike are labelled by where they differ") {
  CHECK(key_label("2aaaaaaa", "", 10) == "2aaaaaaa");
  CHECK(key_label("北京_1141_海淀", "上海", 10) == "北京_1141_");
  CHECK(key_label("1798761612345_7", "1798761611000_3", 8) == "…612345_");
  CHECK(key_label(std::string("\0\1\2", 3), "", 10) == "\\x00\\x01");
}

TEST_CASE("the charts and the table add up to the load that was given") {
  Sandbox sandbox;
  sandbox.seek(4_s);
  Trends whole(metrics_of(sandbox.workspace), {0_s, 4_s}, {});
  Trends sliced = whole;
  whole.follow(metrics_of(sandbox.workspace));
  while (!sliced.follow(metrics_of(sandbox.workspace), 1)) {
  }
  double writes = 0;
  for (std::size_t column = 0; column < whole.columns().size(); ++column) {
    writes += *whole.at(Curve::writes, column) / 10;
    CHECK(sliced.at(Curve::p99, column) == whole.at(Curve::p99, column));
    CHECK_FALSE(whole.at(Curve::hit_ratio, column));
  }
  CHECK(writes == doctest::Approx(400).epsilon(0.01));

  const LoadTable by_table(sandbox.workspace.run(), {Grouping::tables});
  const std::vector<const Load*> rows = by_table.rows([](const Load&) { return true; });
  REQUIRE(rows.size() == 7);
  CHECK(rows[0]->cell(LoadColumn::name) == "events");
  CHECK((*rows[0])[LoadColumn::writes] == doctest::Approx(100).epsilon(0.03));
  CHECK(std::ranges::is_sorted(rows, std::greater(), [](const Load* row) { return (*row)[LoadColumn::requests]; }));
  const LoadTable by_name(sandbox.workspace.run(), {Grouping::servers, LoadColumn::name, true});
  CHECK(by_name.rows([](const Load&) { return false; }).at(0)->server == kRs3);
}

TEST_CASE("a setting is shown beside HBase's default, and what the run changed comes first") {
  Settings settings = settings_of(Profile::classroom);
  REQUIRE(configure(settings, "hbase.hstore.blockingStoreFiles", "5"));
  const SettingRow first = setting_rows(settings, Profile::classroom, "").front();
  CHECK(first.setting->key == "hbase.hstore.blockingStoreFiles");
  CHECK(first.hbase_default == "16");
  const SettingRow flush = setting_rows(settings, Profile::classroom, "MEMSTORE.flush.size").at(0);
  CHECK(flush.value == "1 MB");
  CHECK(flush.hbase_default == "128 MB");
  CHECK(flush.origin == SettingRow::Origin::profile);
}

TEST_CASE("a zoom keeps its pivot, stays within the run, and goes with the playhead") {
  Zoom zoom(1_s);
  zoom.follow({0_s, 60_s}, 0_s);
  zoom.magnify(2, 20_s);
  CHECK(zoom.window().from == 10_s);
  zoom.shift(100_s);
  CHECK(zoom.window().to == 60_s);
  zoom.follow({0_s, 60_s}, 5_s);
  CHECK(zoom.window().from == 0_s);
  zoom.magnify(0.1, 5_s);
  CHECK_FALSE(zoom.is_zoomed());
  CHECK(ticks_of({20'001_ms, 20'009_ms}, 5).front().label == "20.002 s");
}

}  // namespace
}  // namespace regionlab::gui
