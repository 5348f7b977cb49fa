// Scenarios as editors save them and as people type them: each is the clean one, or is refused at its slip.
#include "tests/lab/scenarios.h"
#include "tests/support/scratch_folder.h"

namespace regionlab::test {
namespace {

constexpr std::string_view kClean = R"yaml(duration: 100ms
cluster:
  profile: classroom
config:
  zookeeper.session.timeout: 6000
setup: |
  create 'events', 'cf'
workloads:
  - name: clicks
    rate: 1000/s
    count: 2000
    fields: {user: "choice('a', 'b')"}
    key: "{hex(crc32(seq), 4)}_{user}"
timeline:
  - at: 50ms
    do: "flush 'events'"
    hidden: true
expect:
  - p99(put) <= 1s
)yaml";

std::string retyped(std::string_view part, std::string_view by) {
  std::string yaml(kClean);
  REQUIRE(yaml.contains(part));
  for (std::size_t at = yaml.find(part); at != std::string::npos; at = yaml.find(part, at + by.size())) {
    yaml.replace(at, part.size(), by);
  }
  return yaml;
}

std::string digest_of(const std::string& yaml) { return finished_run(scenario_of(yaml)).digest(); }

void check_refusal(const std::string& yaml, int line, std::string_view cause) {
  const std::string message = complaint([&] { scenario_of(yaml); });
  CHECK_MESSAGE(message.starts_with(fmt::format("test.yaml:{}: ", line)), message);
  CHECK_MESSAGE(message.contains(cause), message);
}

TEST_CASE("typing: what an editor adds to a file changes nothing") {
  const std::string clean(kClean);
  std::string utf16 = "\xFF\xFE";
  for (const char letter : retyped("\n", "\r\n")) utf16 += {letter, '\0'};
  for (const std::string& saved : {"\uFEFF" + clean, retyped("\n", "\r\n") + "\x1A\r\n", retyped(" ", "\u00A0"), utf16,
                                   "---\n" + clean + "---\n", clean + "# \xC3\xFB in GBK\n  "}) {
    CHECK_MESSAGE(digest_of(saved) == digest_of(clean), saved);
  }
}

TEST_CASE("typing: values may be in full width, in curly quotes, or with their digits in groups") {
  const std::pair<const char*, const char*> habits[] = {
      {"100ms", "１００ MS\u3000"},
      {"classroom", "ｃｌａｓｓｒｏｏｍ"},
      {"6000", "６０００"},
      {"1000/s", "1,000／s"},
      {"2000", "2,000"},
      {"true", "Yes"},
      {"choice('a', 'b')", "choice（‘a’，‘b’）"},
      {"\"{hex(crc32(seq), 4)}_{user}\"", "“{hex（crc32（seq），4）}_{user}”"},
      {"\"flush 'events'\"", "“flush 'events'”"},
      {"p99(put) <= 1s", "p99（put）≤ 1s"},
  };
  const std::string clean = digest_of(std::string(kClean));
  for (const auto& [usual, typed] : habits)
    CHECK_MESSAGE(digest_of(retyped(usual, typed)) == clean, std::string(typed));
  CHECK(digest_of(retyped("choice('a', 'b')", "choice('，', 'b')")) != digest_of(retyped("'a'", "','")));
}

TEST_CASE("typing: a slip in YAML is named at its own line, not where the parser gave up") {
  check_refusal(retyped("duration: ", "duration："), 1, "ASCII ':' in place of '：'");
  check_refusal(retyped("count: ", "count："), 11, "ASCII ':' in place of '：'");
  check_refusal(retyped("count: ", "count:"), 11, "A colon needs a space");
  check_refusal(retyped("count: ", "count:\u3000"), 11, "full-width or no-break space");
  check_refusal(retyped("count: ", "count = "), 11, "Write key: value");
  check_refusal(retyped("  profile", "\tprofile"), 3, "not tabs");
  check_refusal(retyped("  profile", "\u3000profile"), 3, "full-width or no-break space");
  check_refusal(retyped("  - name", "  -name"), 9, "A dash needs a space");
  check_refusal(retyped("    count", "     count"), 11, "indentation");
  check_refusal(retyped("\"}\n", "\"\n"), 12, "bracket that opens here");
  check_refusal(retyped("\"}\n", "\"，id: seq}\n"), 12, "ASCII ',' in place of '，'");
  check_refusal(retyped("\"flush 'events'\"", "'flush 'events''"), 16, "other kind of quotes");
  check_refusal(retyped("_{user}\"", "_{user}"), 13, "quote that opens here");
  check_refusal(retyped("name: clicks", "name: a: b"), 9, "holds a colon needs quotes");
  check_refusal("duration: 1s\ntimeline: [{at: 0s, do: heal, shows: a?b}]", 2, "holds a ? needs quotes");
  check_refusal("duration: 1s\nconfig_file: \"C:\\Users\\site.xml\"", 2, "write a backslash twice");
}

TEST_CASE("typing: a quote that is never closed does not swallow the expectations") {
  for (const char* ending : {"", "\n", "\n  "}) {
    check_refusal(std::string("duration: 1s\nname: \"Crash\nexpect: [flushes > 5]") + ending, 2, "never closed");
  }
}

TEST_CASE("typing: a key in the wrong place, or in the wrong letters, is told where it belongs") {
  check_refusal(retyped("  profile", "profile"), 3, "belongs under `cluster`");
  check_refusal(retyped("  zookeeper", "zookeeper"), 5, "belongs under `config`");
  check_refusal("duration: 1s\nrate: 5/s", 2, "belongs to a workload");
  check_refusal(retyped("  - name: clicks", "  clicks:"), 9, "- name: clicks");
  check_refusal(retyped("rate", "Rate"), 10, "Did you mean 'rate'? Letter case counts.");
  check_refusal(retyped("setup: |\n", "setup:\n  create 'other', 'cf'\n"), 6, "YAML has joined these lines");
  check_refusal(retyped("  - p99", "  flushes == 1\n  p99"), 18, "YAML has joined these lines");
  check_refusal(retyped("{hex(crc32(seq), 4)}_{user}", "｛seq｝"), 13, "ASCII '{' in place of '｛'");
  CHECK(complaint([] { scenario_of("# nothing yet\n"); }).starts_with("test.yaml: The file is empty."));
}

TEST_CASE("typing: a path may have backslashes, and a file that is not there has its near miss") {
  const ScratchFolder folder;
  std::filesystem::create_directory(folder.path / "data");
  folder.write("data/orders.csv", "id\n7\n");
  const std::string path =
      folder.write("load.yaml.txt", "duration: 1s\nsetup: create 't', 'f'\nworkloads: [{data: data\\orders.csv}]");
  CHECK(passing(load_scenario(path)).operations == 1);
  CHECK(complaint([&] { load_scenario(folder.file("load.yaml")); }).contains("Did you mean 'load.yaml.txt'?"));
  CHECK(complaint([&] { load_scenario(path, {}, {"workloads.0.data=data/Orders.CSV"}); }).contains("'orders.csv'?"));
  CHECK(complaint([&] { load_scenario(path, {}, {"workloads.0.data=data"}); }).contains("it is a folder"));
}

TEST_CASE("typing: a no-break space in a row key, and full-width brackets in a name, stay as they are") {
  passing(
      "duration: 1s\nsetup: |\n  create 't', 'f'\n  put 't', 'a\u00A0b', 'f:q', 1\n  put\u00A0't', 'a b', 'f:q', 1\n"
      "timeline: [{at: 0s, do: count 't', shows: 2 row}]");
  passing(R"yaml(duration: 1s
setup: create 't', 'f'
workloads: [{name: 写入（主）, count: 5, fields: {金额（元）: "uniform(1, 5)"}, key: "{金额（元）}_{seq}"}]
expect: [operations(写入（主）) == 5]
)yaml");
}

TEST_CASE("a site file may have keys of its own, but no slip in a simulated one") {
  const auto load_with = [](const std::string& key) {
    const std::string site =
        "<configuration><property><name>" + key + "</name><value>5</value></property></configuration>";
    return load_scenario(
        ScenarioSource{"test.yaml", "duration: 1s", "", {"config_file=site.xml"}, {{"site.xml", site}}});
  };
  CHECK(load_with("shop.audit.level")->notes.at(0).en == "site.xml: not known, so without effect: shop.audit.level");
  CHECK(complaint([&] {
          load_with("hbase.regionserver.handlers.count");
        }).contains("Did you mean 'hbase.regionserver.handler.count'?"));
}

}  // namespace
}  // namespace regionlab::test
