// `regionlab show`.
#include <fmt/format.h>

#include <algorithm>

#include "cli/commands.h"
#include "cli/report.h"
#include "lab/journal/catalog.h"
#include "lab/results/history.h"
#include "lab/scenario/story.h"

namespace regionlab::cli {
namespace {

struct ShowOptions {
  std::string path;
  bool all = false;
};

// A kind that this release no longer has might have mattered.
bool is_headline(const History::Event& event) {
  const EventKind* kind = find_event_kind(event.kind);
  return kind == nullptr || kind->importance == Importance::headline;
}

std::vector<StoryLine> story_of(const History& history, bool all) {
  using Kind = StoryLine::Kind;
  std::vector<StoryLine> story;
  story.reserve(history.marks.size());
  for (const auto& [name, time] : history.marks) story.push_back({time, Kind::mark, Text::verbatim(name)});
  for (const History::ShellLine& line : history.shell_lines) {
    if (all || line.time >= 0_s)
      story.push_back({line.time, line.kind == "input" ? Kind::command : Kind::output, line.words});
  }
  for (const History::Event& event : history.events) {
    if (all || (event.time >= 0_s && is_headline(event))) story.push_back({event.time, Kind::event, event.words});
  }
  std::ranges::stable_sort(story, {}, &StoryLine::time);
  return story;
}

Outcome outcome_of(const History::Outcome& stored) {
  using enum Outcome::Status;
  return {.name = stored.name,
          .status = stored.status == "passed"     ? passed
                    : stored.status == "untested" ? untested
                                                  : failed,
          .detail = stored.detail,
          .expected = stored.status == "expected"};
}

int show_recording(const ShowOptions& options, Language language) {
  const History history = read_history(options.path);
  const Style style{language, Palette(stdout)};
  fmt::println("{}\n{}\n",
               style.palette(Ink::bold, name_of(ScenarioSource{.origin = history.origin, .variant = history.variant})),
               style(Ink::dim, text("{} with seed {}, recorded by regionlab {} in format {}: {} events, digest {}",
                                    "时长 {}，种子 {}，由 regionlab {} 以格式 {} 录制：{} 个事件，摘要 {}",
                                    format_duration(history.end), history.seed, history.program_version, history.format,
                                    format_count(std::ssize(history.events)), history.digest)));
  for (const StoryLine& line : story_of(history, options.all)) fmt::print("{}", tell(line, style));
  if (!history.passed) return kPassed;

  if (!history.findings.empty()) fmt::print("{}", heading({"Findings", "诊断"}, style));
  for (const History::Finding& finding : history.findings) {
    fmt::print(
        "{}", tell(
                  diagnosis::Finding{
                      .kind = finding.kind, .title = finding.title, .evidence = finding.evidence, .cure = finding.cure},
                  style));
  }
  fmt::print("{}", heading({"Checks and expectations", "检查与期望"}, style));
  for (const History::Outcome& outcome : history.outcomes) fmt::print("{}", tell(outcome_of(outcome), style));
  fmt::println("{}{}\n{}", heading({"Metrics", "指标"}, style), tell_metrics(history.metrics, style),
               verdict_word(*history.passed, style));
  return kPassed;
}

}  // namespace

void add_show_command(Command program) {
  const auto options = std::make_shared<ShowOptions>();
  const Command command = program.add_command("show", {"Print what a recording holds", "显示录制文件的内容"});
  command
      .add("RECORDING", options->path, "",
           {"A file that `run --record` or the window saved", "由 `run --record` 或窗口保存的文件"})
      .required()
      .offers(Paths::files);
  command.add_flag("--all", options->all, {"Every event, and the setup too", "显示全部事件，包括 setup 阶段"});
  command.add_example("regionlab run wal-replay --record crash.db && regionlab show crash.db",
                      {"Record a run, and read it", "录制一次运行，再查看它"});
  command.on_run([=] { return show_recording(*options, program.language()); });
}

}  // namespace regionlab::cli
