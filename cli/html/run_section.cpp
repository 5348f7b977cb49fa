#include "cli/html/run_section.h"

#include <fmt/format.h>

#include <array>

#include "cli/html/figures.h"
#include "cli/html/markup.h"
#include "lab/results/metric_notes.h"
#include "lab/scenario/story.h"

namespace regionlab::cli::html {
namespace {

constexpr std::size_t kMostStoryLines = 200;
constexpr std::size_t kMostFailuresInCard = 10;

std::string heading(const Text& title) { return "\n" + tag("h2", "", both(title)); }

std::string introduction(const RunResult& result) {
  const Scenario& scenario = *result.scenario;
  std::string facts =
      both(text("{} · {} simulated · {} servers · digest {}", "{} · 模拟时长 {} · {} 台服务器 · 摘要 {}",
                result.label(), format_duration(result.duration), scenario.cluster.servers, result.digest));
  for (const std::string& assignment : scenario.source.overrides) facts += " · " + tag("code", "", escaped(assignment));
  return (scenario.description.empty() ? "" : tag("p", "lead", prose(scenario.description))) + tag("p", "facts", facts);
}

std::string metric_tiles(const Verdict& verdict) {
  std::string tiles;
  for (const auto& [name, shown] : main_metrics(verdict.metrics)) {
    tiles += fmt::format(R"(<div title="{}"><b>{}</b>{}</div>)", name, shown, both(Text::of(note_on(name).meaning)));
  }
  return tag("div", "tiles", tiles);
}

std::string story_row(const StoryLine& line) {
  using Kind = StoryLine::Kind;
  constexpr std::array kClasses{"", "warn", "bad", "accent", "", "muted"};
  std::string words = both(line.words);
  if (line.kind == Kind::mark) words = tag("b", "", "▸ " + words);
  if (line.kind == Kind::command) words = tag("code", "lines", "&gt; " + words);
  if (line.kind == Kind::output) words = tag("pre", "", words);
  if (line.repeats > 0) words += tag("span", "muted", both(wording_of_repeats(line)));
  return tag("tr", "",
             tag("td", "time", line.kind == Kind::output ? "" : fmt::format("{:.3f} s", line.time.seconds())) +
                 tag("td", kClasses[static_cast<std::size_t>(line.kind)], words)) +
         '\n';
}

std::string story_card(const Run& run) {
  const std::vector<StoryLine> story = story_of(run);
  std::string rows;
  for (std::size_t index = 0; index < std::min(story.size(), kMostStoryLines); ++index) rows += story_row(story[index]);
  if (story.size() > kMostStoryLines) {
    rows += story_row({.time = story[kMostStoryLines].time,
                       .words = text("… and {} more lines", "…… 另有 {} 行", story.size() - kMostStoryLines)});
  }
  return rows.empty() ? "" : tag("div", "card", tag("table", "story", rows));
}

std::string outcome_row(const Outcome& outcome, const RunResult& result) {
  std::string sign = tag("td", "sign good", "✓");
  if (outcome.status == Outcome::Status::untested) sign = tag("td", "sign muted", "–");
  if (outcome.failed()) sign = outcome.expected ? tag("td", "sign warn", "!") : tag("td", "sign bad", "✗");
  const Expectation* expectation = result.expectation_of(outcome);
  const Text caption = expectation != nullptr ? caption_of(*expectation) : Text{};
  const std::string name = (caption.empty() ? "" : both(caption) + "<br>") + tag("code", "", escaped(outcome.name));
  std::string proof;
  for (const Outcome::Clue& clue : outcome.proof) proof += story_row({.time = clue.time, .words = clue.words});
  const std::string detail =
      tag("div", "lines", both(detail_of(outcome))) + (proof.empty() ? "" : tag("table", "story muted", proof));
  return tag("tr", "", sign + tag("td", "", name) + tag("td", outcome.failed() ? "" : "muted", detail)) + '\n';
}

std::string outcome_card(const Text& title, const std::vector<Outcome>& outcomes, const RunResult& result) {
  std::string rows;
  for (const Outcome& outcome : outcomes) rows += outcome_row(outcome, result);
  return rows.empty() ? "" : heading(title) + tag("div", "card", tag("table", "outcomes", rows));
}

std::string notes_card(const Verdict& verdict) {
  std::string notes;
  for (const Text& note : verdict.notes) notes += tag("p", "", prose(note));
  return notes.empty() ? "" : heading({"Notes", "说明"}) + tag("div", "card", notes);
}

}  // namespace

std::string title_of(const Scenario& scenario) {
  const std::string& variant = scenario.source.variant;
  return both(scenario.name) + (variant.empty() ? "" : tag("span", "accent", " +" + escaped(variant)));
}

std::string failure_card(const RunResult& result) {
  const std::vector<const Outcome*> failures = result.failures();
  if (failures.empty()) return {};
  std::string card = tag("h3", "bad", both({"What failed", "未通过的项目"}));
  for (const Outcome* failure : std::span(failures).first(std::min(failures.size(), kMostFailuresInCard))) {
    card += tag("p", "", tag("code", "", escaped(failure->name)) + tag("small", "lines", both(failure->detail)));
  }
  return tag("div", "card failure", card + tag("pre", "command", escaped(window_command(result))));
}

std::string finding_cards(const RunResult& result) {
  std::string cards;
  std::size_t number = 0;
  for (const diagnosis::Finding& finding : result.findings) {
    cards += tag("div", "card finding",
                 tag("h3", "", tag("span", "warn", fmt::format("{} ", ++number)) + both(finding.title)) +
                     tag("p", "", prose(finding.evidence)) + tag("p", "muted", "→ " + prose(finding.cure))) +
             '\n';
  }
  return cards;
}

std::string run_section(const Run& run, const RunResult& result) {
  const TimeAxis axis = axis_of(run);
  std::string section =
      introduction(result) + failure_card(result) + metric_tiles(result.verdict) + heading({"Findings", "诊断"});
  section += result.findings.empty()
                 ? tag("div", "card muted",
                       both({"None: the metrics and logs show no trouble.", "无：指标和日志均未显示异常。"}))
                 : finding_cards(result);
  section += outcome_card({"Expectations", "期望"}, result.verdict.expectations, result);
  const std::string load = heatmap_figures(run, result, axis) + service_figures(run, axis);
  if (!load.empty()) section += heading({"Load", "负载"}) + load;
  const std::string timeline = timeline_figure(run, result, axis) + story_card(run);
  if (!timeline.empty()) section += heading({"Timeline", "时间线"}) + timeline;
  return section + outcome_card({"Checks", "检查"}, result.verdict.checks, result) + notes_card(result.verdict);
}

}  // namespace regionlab::cli::html
