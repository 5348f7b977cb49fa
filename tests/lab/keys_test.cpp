// What `regionlab keys` finds, and that a running cluster agrees.
#include "lab/keys/advice.h"
#include "lab/keys/emit.h"
#include "tests/lab/scenarios.h"
#include "tests/support/lab.h"
#include "tests/support/scratch_folder.h"

namespace regionlab::test {
namespace {

using doctest::Contains;
using keys::Rating;

constexpr const char* kByUser = "{hex(crc32(user), 4)}_{user}_{invert(now)}_{seq}";

keys::Study study(keys::Request request) {
  if (!request.data) request.rows = request.rows.value_or(8000);
  return keys::study_keys(request);
}

std::string first_remark(const keys::Request& request) {
  const keys::Study done = study(request);
  const std::vector<keys::Remark> remarks = remarks_on(done.designs[0], done);
  return remarks.empty() ? "none" : std::string(remarks[0].kind);
}

TEST_CASE("a time-first key is hot, although its split points cut the sample evenly") {
  const keys::Design design = study({{"{now}_{seq}"}}).designs[0];
  CHECK(design.spread.whole_sample.region < 1.1 / 16);
  CHECK(design.spread.worst_window.server == 1);
  CHECK(design.rating == Rating::hot);
  CHECK(study({.patterns = {"{pad(seq, 4)}"}, .rows = 12}).designs[0].rating == Rating::hot);
}

TEST_CASE("with many regions, a window keeps the share of each band of them") {
  const keys::Spread spread = study({.patterns = {"{pad(seq, 4)}"}, .rows = 4800, .regions = 240}).designs[0].spread;
  REQUIRE(spread.windows.size() == 48);
  REQUIRE(spread.windows.front().size() == 24);
  CHECK(spread.windows.front().front() == 1);
  CHECK(spread.windows.back().back() == 1);
  CHECK(spread.worst_window.region == 0.2);
  CHECK(spread.windows_written == std::vector<std::size_t>(240, 1));
}

TEST_CASE("each way to be hot gets its own remark, and a sound key none") {
  CHECK(first_remark({{"{invert(now)}_{seq}"}}) == "moving_hot_spot");
  CHECK(first_remark({{"{now / 500 % 16}_{now}_{seq}"}}) == "moving_hot_spot");
  CHECK(first_remark({{"{date(now, 'yyyyMMdd')}_{user}_{seq}"}}) == "hot_later");
  CHECK(first_remark({{"total"}}) == "hot_row");
  CHECK(first_remark({{"{seq % 2}_{now}_{seq}"}}) == "few_prefixes");
  CHECK(first_remark({{"{hex(crc32(hotset(1000, 1, 0.5)), 4)}_{invert(now)}_{seq}"}}) == "few_prefixes");
  CHECK(first_remark({.patterns = {"user{md5(seq)}"}, .splits = "HexStringSplit"}) == "splits_do_not_fit");
  CHECK(first_remark({.patterns = {"{now}_{seq}"}, .splits = "a,b,c"}) == "moving_hot_spot");
  for (std::int64_t seed = 1; seed <= 5; ++seed) {
    for (const std::int64_t rows : {30, 300, 3000}) {
      CHECK(first_remark({.patterns = {kByUser}, .rows = rows, .seed = seed}) == "none");
    }
  }
}

TEST_CASE("split points keep to the borders of salts, and use HBase's algorithms where they fit") {
  const keys::Study done = study({{"{seq % 4}_{now}_{seq}", "{reverse(pad(seq, 8))}"}});
  CHECK(create_line("t", done.designs[0].proposed) == "create 't', 'cf', {SPLITS => ['1', '2', '3']}");
  CHECK(done.designs[0].rating == Rating::even);
  CHECK(done.designs[1].proposed.algorithm == "DecimalStringSplit");
}

TEST_CASE("the shell makes just those regions from the create line, whatever their bytes") {
  const keys::Presplit presplit{{Bytes("\0\xFF", 2), "#{x}'\"", "a\\x41", "北京"}};
  Lab lab;
  lab.run(create_line("t", presplit));
  std::vector<Bytes> starts;
  for (const Event* event : lab.journal.events_of_kind("region_opened")) {
    const RegionInfo& region = *event->find<RegionInfo>("region");
    if (region.table == "t" && !region.start_key.empty()) starts.push_back(region.start_key);
  }
  std::ranges::sort(starts);
  CHECK(starts == presplit.splits);
}

TEST_CASE("lengths, collisions and reads are counted on the sample") {
  const keys::Study done =
      study({.patterns = {"{pad(user, 3)}_{invert(now)}", "{pad(user, 3)}", "{seq % 8}_{now}_{seq}"},
             .queries = {"mine: {given: [user], newest: 5}", "last: 1s"},
             .fields = {"user=seq % 100"},
             .rate = "1000/s"});
  const auto& designs = done.designs;
  CHECK(designs[0].mean_bytes == 23);
  CHECK(designs[0].collisions == 0);
  CHECK(designs[1].collisions == 7900);
  CHECK(designs[0].reads[0].rows_read == 5);
  CHECK(designs[2].reads[0].reads_most_of_table);
  CHECK(designs[2].reads[1].plan.ranges == 8);
  CHECK(designs[2].reads[1].rows_read == 1001);
}

TEST_CASE("the verdict goes to the key that spreads writes and still finds a user's records") {
  const keys::Study done = study({{"{now}_{user}", "{uuid()}", "{seq % 8}_{now}_{seq}", "{user}", kByUser}});
  CHECK(verdict_of(done).en.starts_with("Take E"));
  CHECK(verdict_of(study({{"{now}_{seq}"}})).en.starts_with("Do not use"));
  CHECK(premises_of(done).at(1).en.starts_with("user = zipf("));
}

TEST_CASE("a file is studied in the order of its times, and the emitted scenario bears the study out") {
  const ScratchFolder folder;
  std::string orders = "编号;下单时间\n";
  for (int id = 1999; id >= 1000; --id) orders += fmt::format("{};{}\n", id, 1'800'000'000 + id * 10);
  const keys::Study done = study(
      {.patterns = {"{下单时间}_{编号}", "{reverse(编号)}"}, .data = folder.write("orders.csv", orders), .regions = 4});
  CHECK(done.sample.now(0) == 1'800'010'000'000);
  CHECK(done.designs[0].rating == Rating::hot);
  CHECK(done.designs[1].rating == Rating::even);

  const std::string path = folder.write("keys.yaml", keys::scenario_of(done, folder.file("keys.yaml"), Language::zh));
  passing(load_scenario(path));
  passing(
      load_scenario(path, "base", {"expect=['operations(put) == 1000', 'peak(hottest_server_share(put), 2s) < 40%']"}));
  passing(load_scenario(path, "key-a", {"expect=['peak(hottest_server_share(put), 2s) == 100%']"}));
}

TEST_CASE("a mistake in the request names its option") {
  const auto why = [](const keys::Request& request) { return complaint([&] { study(request); }); };
  CHECK(why({{"{md6(user)}"}}).starts_with("--key '{md6(user)}': There is no function 'md6'."));
  CHECK(why({.patterns = {"{usre}"}, .fields = {"user=seq"}}) == Contains("Did you mean 'user'?"));
  CHECK(why({.patterns = {"{seq}"}, .fields = {"user"}}).starts_with("--field 'user': write NAME=EXPRESSION"));
  CHECK(why({.patterns = {"{seq}"}, .queries = {"newst: 5"}}) == Contains("Did you mean 'newest'?"));
  CHECK(why({.patterns = {"{seq}"}, .splits = "a,,b"}).starts_with("--splits 'a,,b'"));
  CHECK(why({.patterns = {"{seq}"}, .time = "created"}) == Contains("--data"));
}

}  // namespace
}  // namespace regionlab::test
