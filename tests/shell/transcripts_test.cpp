// Replays every file in transcripts/. Each holds commands, after "hbase> " and "hbase* ", with what HBase 2.6.4
// answered. Spacing, clock times, generated names and an error's wording are not compared, nor is the output of a
// command under a "# loose" comment, which only has to succeed.
#include <doctest/doctest.h>
#include <re2/re2.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "base/strings.h"
#include "tests/support/lab.h"

namespace regionlab::test {
namespace {

struct Step {
  std::string command;
  bool loose = false;
  std::string recorded;
};

std::vector<Step> read_transcript(const std::filesystem::path& path) {
  constexpr std::size_t kPromptLength = 7;
  std::vector<Step> steps;
  bool loose = false;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("hbase> ")) {
      steps.push_back({line.substr(kPromptLength), std::exchange(loose, false)});
    } else if (line.starts_with("hbase* ")) {
      steps.back().command += '\n' + line.substr(kPromptLength);
    } else if (line.starts_with('#')) {
      loose = loose || line.starts_with("# loose");
    } else if (!steps.empty()) {
      steps.back().recorded += line + '\n';
    }
  }
  return steps;
}

std::string comparable(std::string_view output, bool loose) {
  static const RE2 kNoise("^(=> |WARNING: |Current count: )");
  static const std::pair<RE2, const char*> kVarying[] = {
      {R"(20[2-9]\d-\d\d-\d\d[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z| \+0000| UTC)?)", "<now>"},
      {R"(\b(1[7-9]|2\d)\d{11}\b)", "<now>"},
      {R"(\b[0-9a-f]{32}\b)", "<id>"},
      {R"(\b[\w.-]+,\d+,<now>)", "<server>"},
      {R"(\b(localhost|rs\d+|master\d+):\d+)", "<server>"},
      {R"(\s+)", ""}};
  std::string kept;
  for (const std::string_view printed : split(output, '\n')) {
    if (printed.starts_with("ERROR")) return "ERROR";
    if (loose || trim(printed).empty() || RE2::PartialMatch(printed, kNoise)) continue;
    std::string line(printed);
    for (const auto& [pattern, mask] : kVarying) RE2::GlobalReplace(&line, pattern, mask);
    kept += line + '\n';
  }
  return kept;
}

TEST_CASE("the shell answers as real HBase did") {
  std::vector<std::filesystem::path> paths;
  for (const auto& entry : std::filesystem::directory_iterator("tests/shell/transcripts"))
    paths.push_back(entry.path());
  std::ranges::sort(paths);
  REQUIRE(paths.size() >= 52);

  for (const std::filesystem::path& path : paths) {
    Lab lab;
    for (const Step& step : read_transcript(path)) {
      const std::string output = lab.try_run(step.command);
      if (comparable(output, step.loose) == comparable(step.recorded, step.loose)) continue;
      FAIL_CHECK(path.string(), ": ", step.command, "\nrecorded:\n", step.recorded, "got:\n", output);
      break;
    }
  }
}

}  // namespace
}  // namespace regionlab::test
