#include "lab/scenario/saving.h"

#include "base/files.h"
#include "lab/timeline/timeline.h"
#include "tests/lab/scenarios.h"
#include "tests/support/scratch_folder.h"

namespace regionlab::test {
namespace {

constexpr std::string_view kSetup = "create 't', 'cf', {NUMREGIONS => 3, SPLITALGO => 'HexStringSplit'}";

void run_line_at(Timeline& timeline, Duration time, const std::string& line) {
  timeline.seek(time);
  timeline.work();
  timeline.type(line);
  timeline.work();
}

std::string output_of(const Run& run) {
  std::string output;
  for (const ShellLine& line : run.journal().shell_lines()) output += line.text.en + '\n';
  return output;
}

TEST_CASE("a saved run replays to the same digest, slips and interrupts included, and again after more is typed") {
  const ScratchFolder folder;
  const std::string path = folder.file("saved.yaml");
  Timeline timeline(Run(scenario_of("{duration: 60s, cluster: {profile: classroom}}", {"cluster.servers=4"}), 5));
  run_line_at(timeline, {}, std::string(kSetup));
  run_line_at(timeline, {}, "puts \"two\\n行\"\n3.times do |i|\n  puts i\nend");
  run_line_at(timeline, 2_s + 123'456'789_ns, "add_workload 'w', {table: 't', rate: '200/s', mix: {put: 8, get: 2}}");
  run_line_at(timeline, 3_s, "crash 'rs2");
  run_line_at(timeline, 3_s, "sleep 100");
  run_line_at(timeline, 4_s, std::string(kInterrupt));
  run_line_at(timeline, 5_s, "set 'workloads.w.rate', '50/s'; crash 'rs2'");
  timeline.seek(14_s);
  timeline.work();
  const Run& played = timeline.run();
  CHECK(save_run(played, played.inputs(), path).en.contains(played.digest()));

  const auto saved = load_scenario(path);
  const Run replayed = finished_run(saved, saved->seed);
  CHECK(replayed.digest() == played.digest());
  CHECK(output_of(replayed) == output_of(played));
  CHECK(replayed.verdict().passed);
  CHECK(metric(replayed.verdict(), "wal_edits_replayed") > 0);

  Timeline again(Run(saved, saved->seed));
  run_line_at(again, 3_s, "flush 't'");
  again.seek(14_s);
  again.work();
  save_run(again.run(), again.run().inputs(), path);
  CHECK(finished_run(load_scenario(path), 5).digest() == again.run().digest());
  CHECK(again.run().digest() != played.digest());
}

TEST_CASE("saving works in a variant and disabled safeguards, and spares files that it did not write") {
  const ScratchFolder folder;
  ScenarioSource source{"test.yaml",
                        "duration: 2s\nsetup: create 't', 'cf'\nworkloads: [{name: w, rate: 50/s}]\n"
                        "variants: {keyed: {workloads.w.key: '{pad(seq, 6)}'}}",
                        "keyed"};
  source.disabled = {"wal_sync"};
  const Run run = finished_run(load_scenario(source));
  save_run(run, {}, folder.file("a.yaml"));
  CHECK(finished_run(load_scenario(folder.file("a.yaml"))).digest() == run.digest());

  const std::string own = folder.write("own.yaml", "duration: 1s");
  CHECK(complaint([&] { save_run(run, {}, own); }).contains("did not write it"));
  CHECK(read_file(own, 100) == "duration: 1s");
  CHECK(complaint([&] { save_run(run, {}, folder.file("notes.txt")); }).contains(".yaml"));
}

TEST_CASE(
    "a saved run keeps its expectations and variants, but for those that a chosen variant leaves without a base") {
  const ScratchFolder folder;
  const std::string path = folder.file("a.yaml");
  ScenarioSource source{"test.yaml",
                        "duration: 8s\ncluster: {profile: classroom}\nsetup: create 't', 'cf'\n"
                        "expect: count(node_crashed) == 0\n"
                        "variants: {big: {cluster.servers: 5, expect: ['regions == base.regions', 'regions == 1']}}"};
  Timeline timeline(Run(load_scenario(source), 1));
  run_line_at(timeline, 1_s, "crash 'rs2'");
  CHECK(save_run(timeline.run(), timeline.inputs(), path).en.contains("keeps the scenario's `expect`"));
  const Verdict verdict = finished_run(load_scenario(path)).verdict();
  REQUIRE(verdict.expectations.size() == 1);
  CHECK(verdict.expectations.front().failed());
  CHECK(load_scenario(path, "big")->cluster.servers == 5);
  CHECK(load_scenario(path, "big")->typed.size() == 1);

  source.variant = "big";
  CHECK(save_run(Run(load_scenario(source), 1), {}, path).en.contains("no variants"));
  const auto saved = load_scenario(path);
  CHECK(saved->cluster.servers == 5);
  CHECK(saved->variants.empty());
  REQUIRE(saved->expectations.size() == 1);
  CHECK(saved->expectations.front().claim.source == "regions == 1");
}

TEST_CASE("only a save line that stands alone is one, and a scenario cannot save") {
  CHECK(find_save_line("list\n  save('a b.yaml') # keep\nlist")->path == "a b.yaml");
  CHECK(find_save_line("save \"x.yaml\"\r\n")->end == 15);
  CHECK_FALSE(find_save_line("if false\nsave 'x.yaml'\nend"));
  CHECK_FALSE(find_save_line("puts 1; save 'x.yaml'"));

  const ScratchFolder folder;
  const std::string line = "\"save '" + folder.file("x.yaml") + "'\"";
  const Run run = finished_run(scenario_of("duration: 1s\ntyped: [{at: 0, do: " + line + "}]"));
  CHECK(output_of(run).contains("cannot use it"));
  CHECK(std::filesystem::is_empty(folder.path));
}

TEST_CASE("add_workload says what is wrong, and the run goes on") {
  Timeline timeline(Run(scenario_of("duration: 9s\nsetup: create 't', 'cf'"), 1));
  Duration time;
  for (const auto& [options, words] : {std::pair("{table: 'u'}", "Unknown table u"),
                                       {"{rate: '5/s'}", "name a table"},
                                       {"{table: 't', rate: 'fast'}", "`rate` cannot be"},
                                       {"{table: 't', columns: {'x:a' => 5}}", "no family 'x'"},
                                       {"{table: 't', data: {file: 'a.csv'}}", "only a scenario's own"},
                                       {"{table: 't', rate: '5/s'}", "Started w"},
                                       {"{table: 't', rate: '5/s'}", "already a workload"}}) {
    run_line_at(timeline, time, std::string("add_workload 'w', ") + options);
    timeline.seek(time += 1_s);
    timeline.work();
    CHECK_MESSAGE(output_of(timeline.run()).contains(words), output_of(timeline.run()));
  }
}

}  // namespace
}  // namespace regionlab::test
