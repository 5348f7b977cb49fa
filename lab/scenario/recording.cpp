#include "lab/scenario/recording.h"

#include <algorithm>

#include "lab/results/recording_file.h"

namespace regionlab {
namespace {

using recording_file::Columns;
using recording_file::Reader;

void read_source(const Reader& file, ScenarioSource& source) {
  file.for_each_row("SELECT origin, scenario, variant FROM run",
                    [&](Columns row) { source = {row.string(), row.string(), row.string()}; });
  file.for_each_row("SELECT assignment FROM overrides ORDER BY rowid",
                    [&](Columns row) { source.overrides.push_back(row.string()); });
  file.for_each_row("SELECT safeguard FROM disabled ORDER BY rowid",
                    [&](Columns row) { source.disabled.push_back(row.string()); });
  file.for_each_row("SELECT name, contents FROM files",
                    [&](Columns row) { source.files.insert(std::pair{row.string(), row.string()}); });
  if (file.format() < 2) return;
  file.for_each_row("SELECT origin, text FROM answer",
                    [&](Columns row) { source.answer = Answer{row.string(), row.string()}; });
  source.sealed = source.answer.has_value();
}

void read_inputs(const Reader& file, std::vector<Input>& inputs) {
  file.for_each_row("SELECT time, steps, text FROM inputs ORDER BY rowid",
                    [&](Columns row) { inputs.push_back({{row.time(), row.integer()}, row.string()}); });
  if (file.format() < 2) return;
  file.for_each_row(
      "SELECT input, name, contents, problem_en, problem_zh, contents IS NULL FROM input_files ORDER BY rowid",
      [&](Columns row) {
        const auto index = static_cast<std::size_t>(row.integer()) - 1;
        Attachment attachment{row.string(), std::make_shared<const std::string>(row.string()), row.words()};
        if (row.integer() == 1) attachment.contents.reset();
        if (index < inputs.size()) inputs[index].files.push_back(std::move(attachment));
      });
}

}  // namespace

Recording read_recording(const std::string& path) {
  Recording recording;
  Reader::open(path, [&](const Reader& file) {
    file.for_each_row("SELECT program_version, seed, end_time, end_steps FROM run", [&](Columns row) {
      recording.program_version = row.string();
      recording.seed = static_cast<std::uint64_t>(row.integer());
      recording.end = {row.time(), row.integer()};
    });
    read_source(file, recording.source);
    read_inputs(file, recording.inputs);
    file.for_each_row("SELECT time, digest FROM digests ORDER BY time",
                      [&](Columns row) { recording.digests.push_back({row.time(), row.string()}); });
  });
  return recording;
}

Run replay(const Recording& recording) {
  Run run(load_scenario(recording.source), recording.seed);
  for (const Input& input : recording.inputs) {
    run.advance_to(input.moment);
    run.give(input);
  }
  run.advance_to(recording.end);
  return run;
}

std::optional<Duration> first_divergence(const Recording& recording, const Run& run) {
  const auto& frames = run.journal().metrics().frames();
  for (std::size_t index = 0; index < std::min(frames.size(), recording.digests.size()); ++index) {
    if (frames[index].digest.hex() != recording.digests[index].digest) return recording.digests[index].time;
  }
  return std::nullopt;
}

}  // namespace regionlab
