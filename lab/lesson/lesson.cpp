#include "lab/lesson/lesson.h"

#include <algorithm>

#include "base/errors.h"

namespace regionlab::lesson {
namespace {

constexpr Label kKinds[] = {
    {"lesson", {"Lesson", "课程"}, {"Lessons", "课程"}},
    {"myth", {"Myth", "误区"}, {"Myths", "常见误区"}},
    {"interview", {"Interview question", "面试题"}, {"Interview questions", "面试题"}},
    {"challenge", {"Challenge", "设计挑战"}, {"Challenges", "设计挑战"}},
    {"drill", {"Drill", "故障演练"}, {"Drills", "故障演练"}},
};

constexpr Label kTopics[] = {
    {"fit", {"Fit", "选型"}, {"What HBase is for", "定位与选型"}},
    {"model", {"Model", "模型"}, {"The data model", "数据模型"}},
    {"paths", {"Paths", "读写"}, {"Writes and reads", "读写路径"}},
    {"keys", {"Keys", "行键"}, {"Row keys", "行键设计"}},
    {"upkeep", {"Upkeep", "运维"}, {"Compactions, splits and tuning", "合并、分裂与调优"}},
    {"failure", {"Failure", "故障"}, {"Components and failures", "组件与故障"}},
};

}  // namespace

std::span<const Label> kinds() { return kKinds; }
std::span<const Label> interview_topics() { return kTopics; }

bool only_waits(const Step& step) {
  return std::ranges::all_of(step.goals, [](const Goal& goal) { return goal.event && goal.solution.empty(); });
}

bool uses_shell(const Step& step) {
  const auto has_commands = [](const Part& part) {
    return part.action.script || !part.action.shows.empty() ||
           std::ranges::contains(part.prose, Block::Kind::commands, &Block::kind);
  };
  const auto is_typed = [](const Goal& goal) { return !goal.solution.script.empty(); };
  return has_commands(step.opening) || (step.result && has_commands(*step.result)) ||
         std::ranges::any_of(step.goals, is_typed);
}

void require_step(const Lesson& lesson, std::size_t index) {
  if (index < lesson.steps.size()) return;
  throw InputError(
      text("--step: '{}' ends with step {}.", "--step：'{}' 只有 {} 步。", lesson.name, lesson.steps.size()));
}

}  // namespace regionlab::lesson
