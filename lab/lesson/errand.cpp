#include "lab/lesson/errand.h"

#include <re2/re2.h>

#include <algorithm>

#include "base/strings.h"
#include "lab/journal/catalog.h"
#include "lab/scenario/document.h"
#include "lab/shell/session.h"
#include "lab/timeline/console.h"

namespace regionlab::lesson {
namespace {

// On the real clock, against an endless loop.
constexpr std::chrono::seconds kPatience{30};

[[noreturn]] void fail(const Written& where, const Text& why) {
  if (where.place.empty()) throw InputError(why);
  Node{.origin = where.place}.fail(why);
}

std::optional<Duration> time_of_mark(const Run& run, const std::string& name) {
  const std::vector<Mark> marks = run.marks();
  const auto mark = std::ranges::find(marks, name, &Mark::name);
  return mark == marks.end() ? std::nullopt : std::optional(mark->time);
}

// What was printed at that very time answers an earlier command.
std::size_t first_line_since(const Run& run, Duration time) {
  const auto& lines = run.journal().shell_lines();
  std::size_t index = lines.partition_point([&](const ShellLine& line) { return run.since_zero(line.time) < time; });
  while (index < lines.size() && run.since_zero(lines[index].time) == time &&
         lines[index].kind != ShellLine::Kind::input)
    ++index;
  return index;
}

}  // namespace

Destination::Destination(const Written& written, const Scenario& scenario, const Notes& notes)
    : is_relative(written.text.starts_with('+') || written.text.starts_with('-')) {
  std::vector<std::string> names = event_kind_names();
  for (const TimelineEntry& entry : scenario.timeline) {
    if (!entry.mark.empty()) names.push_back(entry.mark);
    if (entry.mark == written.text) mark = entry.mark;
  }
  if (!mark.empty()) return;
  time = written.text == "end" ? scenario.duration : parse_duration(written.text.substr(is_relative ? 1 : 0), 1_s);
  if (time && written.text.starts_with('-')) time = 0_s - *time;
  if (time) return;
  if (!written.text.contains('(') && find_event_kind(written.text) == nullptr) {
    fail(written, text("'{:.60}' is no time (20s, +5s, end), no mark of the scenario and no event.",
                       "'{:.60}' 既不是时间（20s、+5s、end），也不是场景中的标记或事件。", written.text) +
                      did_you_mean(written.text, names));
  }
  event = event_of(written, scenario, notes);
}

std::vector<ShellLine> lines_to_tell(const Run& run, Duration time, bool is_operator) {
  constexpr std::size_t kMostOfAnAnswer = 10, kMostInAll = 60;
  std::vector<ShellLine> told;
  std::size_t of_answer = 0, in_all = 0;
  for (std::size_t index = first_line_since(run, time); index < run.journal().shell_lines().size(); ++index) {
    const ShellLine& line = run.journal().shell_lines()[index];
    if (line.session == run.console()) {
      told.push_back(line);
    } else if (!is_operator) {
      of_answer = line.kind == ShellLine::Kind::input ? 0 : of_answer + 1;
      if (of_answer > kMostOfAnAnswer || ++in_all > kMostInAll) continue;
      told.push_back(line);
      if (of_answer == kMostOfAnAnswer || in_all == kMostInAll)
        told.back() = {.time = line.time, .text = Text::verbatim("…")};
    }
  }
  return told;
}

std::string heard_since(const Run& run, Duration time, Heard what) {
  const auto& lines = run.journal().shell_lines();
  std::string heard;
  for (std::size_t index = first_line_since(run, time); index < lines.size(); ++index) {
    const ShellLine& line = lines[index];
    if (what != Heard::all_output && line.session != run.console()) continue;
    if ((what == Heard::console_input) != (line.kind == ShellLine::Kind::input)) continue;
    if (what != Heard::console_errors || line.kind == ShellLine::Kind::error)
      heard.append(line.text.en).push_back('\n');
  }
  return heard;
}

std::optional<Text> mismatch(const Written& pattern, const Values& values, const std::string& heard) {
  constexpr std::size_t kLongestQuote = 600;
  const std::string regex = filled(pattern.text, values);
  if (RE2::PartialMatch(heard, RE2("(?m)" + regex, RE2::Quiet))) return std::nullopt;
  if (heard.empty())
    return text("nothing matches `{}`, as the shell is silent", "shell 没有内容，无法匹配 `{}`", regex);
  const std::size_t start = heard.size() > kLongestQuote ? heard.rfind('\n', heard.size() - kLongestQuote) + 1 : 0;
  return text("nothing matches `{}` in:\n{:.1000}", "以下内容与 `{}` 不匹配：\n{:.1000}", regex,
              trim(std::string_view(heard).substr(start)));
}

Errand::Errand(Action action, const Notes& notes, const Values& values, Timeline& timeline)
    : action_(std::move(action)), began_(timeline.run().now()) {
  if (action_.script) statements_.append_range(statements_of(filled(action_.script->text, values)));
  if (action_.until) destination_.emplace(*action_.until, timeline.run().scenario(), notes);
  timeline.cancel();
  if (action_.rewind) rewind(timeline, notes);
}

void Errand::rewind(Timeline& timeline, const Notes& notes) {
  const Run& run = timeline.run();
  const Destination past(*action_.rewind, run.scenario(), notes);
  std::optional<Duration> time = past.time;
  if (past.is_relative) time = run.now() + *time;
  // To just before a mark or an event, so that the lesson can act first.
  if (!past.mark.empty()) time = time_of_mark(run, past.mark).transform([](Duration at) { return at - 1_ns; });
  if (past.event) {
    Term last = *past.event;
    last.kind = Term::Kind::statistic;
    last.summary = Term::Summary::last;
    last.field = "time";
    time =
        read_term(last, {run, run.checks_so_far()}).value.transform([](double at) { return (1_s).scaled(at) - 1_us; });
  }
  if (!time || *time > run.now()) {
    fail(*action_.rewind, text("The run has not reached '{}', so it cannot go back there.",
                               "运行尚未到达 '{}'，无法倒回到那里。", action_.rewind->text));
  }
  began_ = std::max(*time, 0_s);
  timeline.seek(began_);
}

bool Errand::work(Timeline& timeline, std::int64_t max_steps) {
  const auto start = std::chrono::steady_clock::now();
  const bool is_done = advance(timeline, max_steps);
  worked_ += std::chrono::steady_clock::now() - start;
  if (is_done || worked_ < kPatience) return is_done;
  timeline.cancel();
  if (is_console_busy(timeline.run())) timeline.type(std::string(kInterrupt));
  timeline.work();
  fail(action_.script.value_or(action_.until.value_or(Written{})),
       text("This was stopped after {} s of work. Is a loop endless, or a time too far away?",
            "已连续计算 {} 秒，故将其终止。是不是死循环，或者时间太远了？", kPatience.count()));
}

bool Errand::advance(Timeline& timeline, std::int64_t max_steps) {
  if (timeline.goal()) {
    timeline.work(max_steps);
    return false;
  }
  if (destination_ && destination_->event && !events_before_)
    events_before_ = count_events(*destination_->event, timeline.run());
  const bool is_busy = typed_at_ && is_console_busy(timeline.run());
  // `until` may stop the run in the middle of a command, unless its output is wanted.
  const bool awaits_shell = !statements_.empty() || (!destination_ && (!action_.until || !action_.shows.empty()));
  if (is_busy && awaits_shell) {
    wait_for_shell(timeline);
  } else if (!statements_.empty()) {
    timeline.type(statements_.front());
    statements_.pop_front();
    typed_at_ = timeline.run().now();
    wait_for_shell(timeline);
  } else if (destination_) {
    head_for_destination(timeline);
  } else {
    const std::string errors = typed_at_ ? heard_since(timeline.run(), began_, Heard::console_errors) : "";
    if (errors.empty() || action_.may_fail) return true;
    fail(*action_.script, text("A command failed; if it is meant to, add `may_fail: true`.\n{:.600}",
                               "命令执行失败；如果这正是预期，请加上 `may_fail: true`。\n{:.600}", trim(errors)));
  }
  return false;
}

// In strides that grow, so that a quick command moves the clock hardly at all and a slow one takes few.
void Errand::wait_for_shell(Timeline& timeline) const {
  constexpr std::int64_t kPrecision = 50;
  const Duration now = timeline.run().now();
  timeline.seek(now + Duration::from_millis(1 + (now - *typed_at_).millis() / kPrecision));
}

std::optional<Duration> Errand::time_of_destination(const Run& run) {
  if (destination_->time) return *destination_->time + (destination_->is_relative ? began_ : 0_s);
  if (!destination_->event) return time_of_mark(run, destination_->mark);
  bool has_news = false;
  for (const auto& events = run.journal().events(); events_seen_ < events.size(); ++events_seen_) {
    has_news = has_news || events[events_seen_].kind == destination_->event->word;
  }
  if (has_news && count_events(*destination_->event, run) > events_before_) return run.now();
  return std::nullopt;
}

void Errand::head_for_destination(Timeline& timeline) {
  const Run& run = timeline.run();
  const Duration limit = began_ + run.scenario().duration;
  if (const std::optional<Duration> time = time_of_destination(run)) {
    destination_.reset();
    timeline.seek(std::max(*time + action_.after, run.now()));
  } else if (run.now() < limit) {
    timeline.run_until([](const Event&) { return true; }, limit);
  } else {
    fail(*action_.until, text("'{}' did not come between {} and {}.", "从 {1} 到 {2}，'{0}' 都没有发生。",
                              action_.until->text, format_duration(began_), format_duration(limit)));
  }
}

}  // namespace regionlab::lesson
