#include <filesystem>

#include "lab/grading/answer_files.h"
#include "lab/grading/grader.h"
#include "tests/lab/scenarios.h"
#include "tests/support/scratch_folder.h"

namespace regionlab::test {
namespace {

using grading::Grade;
using grading::Grader;

const std::string kChallenge = R"(
duration: 4s
cluster: {profile: classroom}
editable: [setup, workloads.orders.key]
setup: create 'orders', 'o'
workloads:
  - name: orders
    table: orders
    rate: 50/s
    key: "{now}_{seq}"
expect:
  - overwritten_rows == 0
  - {that: "hottest_server_share < 60%", points: 70, title: {en: Spread, zh: 分散}}
  - {that: "key_bytes < 16", points: 29.5}
)";
const std::string kSplit = "setup: create 'orders', 'o', {NUMREGIONS => 6, SPLITALGO => 'HexStringSplit'}\n";
const std::string kHashed = "workloads.orders.key: \"{hex(crc32(seq), 4)}_{seq}\"\n";

Grade grade_of(const std::string& answer, const std::string& challenge = kChallenge) {
  return Grader(scenario_of(challenge)).grade({"answer.yaml", answer}, 1, 1);
}

std::string refusal_of(const std::string& answer, const std::string& challenge = kChallenge) {
  const Grade grade = grade_of(answer, challenge);
  CHECK(grade.score == 0);
  return grade.refusal.value_or(Text{"not refused"}).en;
}

std::string replaced(std::string all, std::string_view part, std::string_view by) {
  return all.replace(all.find(part), part.size(), by);
}

TEST_CASE("an answer gets the points of the expectations that hold") {
  const Grade full = grade_of(kSplit + kHashed);
  CHECK(full.score == 99.5);
  CHECK(full.is_perfect());

  const Grade unsplit = grade_of(kHashed);
  CHECK(unsplit.score == 29.5);
  CHECK(unsplit.out_of == 99.5);
  const grading::Criterion& spread = unsplit.criteria.at(1);
  CHECK(spread.title.zh == "分散");
  CHECK(spread.measured.en == "hottest_server_share = 1");
  CHECK(spread.shortfall.en == "hottest_server_share = 1, but it must be < 60%");
  CHECK(spread.explanation.en.contains("one server takes them all"));
  CHECK(spread.spot.view == "keys");
}

TEST_CASE("an expectation without points must hold, and so must the checks") {
  const Grade overwriting = grade_of(kSplit + "workloads.orders.key: \"{hex(crc32(seq % 40), 4)}\"");
  CHECK(overwriting.criteria.at(1).met);
  CHECK(overwriting.criteria.at(0).explanation.en.contains("same row key"));
  CHECK(overwriting.score == 0);

  const Grade failing = grade_of(kSplit + kHashed, kChallenge + "timeline: [{at: 1s, do: \"flush 'index'\"}]");
  CHECK(failing.criteria.back().claim == "timeline");
  CHECK(failing.score == 0);
}

TEST_CASE("a lost mark names the part of its claim that failed, and the plan that the key forces") {
  const Grader orders(load_scenario("orders"));
  const Grade grade = orders.grade(grading::read_answer("scenarios/challenges/orders/random-key.yaml"), 1, 1);
  const grading::Criterion& by_user = grade.criteria.at(2);
  CHECK(by_user.shortfall.en.starts_with("rows_read_per_result(by_user) = "));
  CHECK(!by_user.shortfall.en.contains("ranges_per_read"));
  CHECK(by_user.explanation.en.contains("full scan"));
}

TEST_CASE("the worst seed counts") {
  const Grader grader(scenario_of(replaced(kChallenge, "rate: 50/s", "count: 1")));
  const Answer lucky{"answer.yaml", "workloads.orders.key: \"{if(random(2) < 1, 'short', 'far-too-long-for-a-key')}\""};
  std::vector<double> scores;
  for (std::uint64_t seed = 1; seed <= 5; ++seed) scores.push_back(grader.grade(lucky, seed, seed).score);
  REQUIRE(std::ranges::min(scores) < std::ranges::max(scores));
  const Grade worst = grader.grade(lucky);
  CHECK(worst.score == std::ranges::min(scores));
  CHECK(worst.seed == std::ranges::min_element(scores) - scores.begin() + 1);
}

TEST_CASE("an answer may be flat, nested or the whole scenario") {
  const std::string key = "\"{hex(crc32(seq), 4)}_{seq}\"";
  const std::string whole =
      replaced(replaced(kChallenge, "\"{now}_{seq}\"", key), "setup: create 'orders', 'o'\n", kSplit);
  const std::vector<std::string> answers{kSplit + "workloads: {orders: {key: " + key + "}}",
                                         kSplit + "workloads.0.key: " + key, "name: 张三\n" + kSplit + kHashed,
                                         kSplit + replaced(kHashed, " ", "\u00A0"), whole};
  for (const std::string& answer : answers) CHECK_MESSAGE(grade_of(answer).is_perfect(), answer);
  CHECK(refusal_of(replaced(whole, "50/s", "1/s"))
            .starts_with("answer.yaml:9: An answer may not change `workloads.orders.rate`"));
}

TEST_CASE("an answer changes nothing but the editable paths") {
  CHECK(refusal_of("expect: []").contains("may not change `expect`"));
  CHECK(refusal_of("expect.0: key_bytes > 0").contains("may not change `expect.0`"));
  CHECK(refusal_of("editable: [duration]\nduration: 1s").contains("may not change"));
  CHECK(refusal_of("hbase.regionserver.handler.count: 99").contains("`config.hbase.regionserver.handler.count`"));
  CHECK(refusal_of("workloads: [{name: orders, key: a}]").contains("may not change `workloads.orders.table`"));
  CHECK(refusal_of("workloads.orders.kye: a").contains("Did you mean 'workloads.orders.key'?"));
}

TEST_CASE("an answer's setup runs nothing but create") {
  for (const char* more : {"balance_switch false", "t.put 'r', 'o:a', 'v'", "[1].each { sleep 1 }", "exit"}) {
    CHECK_MESSAGE(
        refusal_of(std::string("setup: |\n  t = create 'orders', 'o'\n  ") + more).contains("may only `create`"), more);
  }
  CHECK(refusal_of("setup: 'loop { }'").contains("Is a loop endless?"));
  // It may compute its split points, but what it defines does not reach the timeline.
  const std::string computed =
      "setup: |\n  def flush(table); end\n  create 'orders', 'o', SPLITS => (1..5).map { |n| '%x' % (n * 3) }\n";
  const Grade grade =
      grade_of(computed + kHashed, kChallenge + "  - flushes == 6\ntimeline: [{at: 3s, do: \"flush 'orders'\"}]");
  CHECK(grade.is_perfect());
  // The scenario's own setup is not the answer's.
  CHECK(grade_of(kHashed, replaced(kChallenge, "'orders', 'o'", "'orders', 'o'; balance_switch false")).score == 29.5);
}

TEST_CASE("an answer reads no file, and runs neither for ever nor out of memory") {
  const ScratchFolder folder;
  const std::string site = folder.write("site.xml", "<configuration/>");
  CHECK(refusal_of("config_file: " + site, replaced(kChallenge, "[setup,", "[config_file, setup,"))
            .contains("cannot read"));
  const std::string rows = folder.write("rows.csv", "id\n7\n");
  const std::string open_handed = replaced(kChallenge, "[setup,", "[workloads, timeline, setup,");
  for (const std::string& answer :
       {"workloads.orders.data: " + rows, "workloads: {orders: {data: {file: '" + rows + "'}}}",
        "setup: import_csv 'orders', '" + rows + "'",
        "timeline:\n- at: 0s\n  do: import_csv 'orders', '" + rows + "'"}) {
    CHECK_MESSAGE(refusal_of(answer, open_handed).contains("An answer cannot read"), answer);
  }
  CHECK(refusal_of("workloads.orders.key: \"{pad(seq, 1000)}\"", kChallenge + "memory_limit: 500KB")
            .contains("memory limit"));
  const Grade late = Grader(scenario_of(kChallenge), 1_ns).grade({"answer.yaml", kHashed});
  CHECK(late.refusal.value_or(Text{}).en.contains("was stopped"));
  CHECK(grading::with_answer(*scenario_of(kChallenge), {"answer.yaml", kHashed})->memory_limit == 512 * kMegabyte);
}

TEST_CASE("a malformed answer scores zero, with the reason") {
  CHECK(refusal_of("").contains("The answer is empty"));
  CHECK(refusal_of("setup：create 'orders'").contains("ASCII colon"));
  CHECK(refusal_of("workloads.orders.key: {seq}").contains("without quotes"));
  CHECK(refusal_of("workloads.orders.key:").contains("has no value"));
  CHECK(refusal_of(kSplit + "workloads.orders.key：\"{seq}\"").starts_with("answer.yaml:2:"));
  CHECK(
      refusal_of(replaced(kChallenge, "    key: \"{now}_{seq}\"\n", "")).contains("leaves out `workloads.orders.key`"));
  CHECK(refusal_of("setup: create 'other', 'o'").contains("There is no table 'orders'"));
}

TEST_CASE("base in a challenge is the scenario without the answer") {
  const std::string challenge = replaced(kChallenge, "key_bytes < 16", "key_bytes < base.key_bytes / 2 + 1");
  CHECK(grade_of(kHashed, challenge).criteria.at(2).met);
}

TEST_CASE("a challenge's own slips are the teacher's to mend") {
  const auto complaint_about = [](std::string_view part, std::string_view by) {
    return complaint([&] { const Grader grader(scenario_of(replaced(kChallenge, part, by))); });
  };
  CHECK(complaint_about("workloads.orders.key]", "workloads.order.key]")
            .starts_with("test.yaml:4: `workloads` has no entry 'order'"));
  CHECK(complaint_about("points: 70", "points: many").contains("`points` cannot be 'many'"));
  CHECK(complaint_about("that: \"key_bytes < 16\", ", "").contains("needs a `that`"));
  CHECK(complaint_about("editable: [setup, workloads.orders.key]", "").contains("to be graded"));
}

TEST_CASE("a folder gives its answers in order, and names what it skips") {
  const ScratchFolder folder;
  std::filesystem::create_directories(folder.path / "李四");
  std::filesystem::create_directories(folder.path / "__MACOSX");
  for (const char* name :
       {"b.YML", "a.yaml.txt", "李四/answer.yaml", "__MACOSX/a.yaml", ".a.yaml", "task.yaml", "c.docx"})
    folder.write(name, "");
  std::filesystem::create_symlink(folder.file("b.YML"), folder.file("link.yaml"));
  const auto files =
      grading::find_answers(std::vector{folder.path.string(), folder.file("b.YML")}, folder.file("task.yaml"));
  std::vector<std::string> names;
  names.reserve(files.found.size());
  for (const grading::AnswerFile& file : files.found) names.push_back(file.name);
  CHECK(names == std::vector<std::string>{"a", "b", "李四/answer"});
  CHECK(files.skipped == std::vector{folder.file("c.docx"), folder.file("link.yaml")});
  CHECK(complaint([&] {
          grading::find_answers(std::vector{folder.file("absent")}, "");
        }).starts_with("There is no answer or folder"));
}

}  // namespace
}  // namespace regionlab::test
