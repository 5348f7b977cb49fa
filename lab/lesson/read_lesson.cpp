// From an Outline to a Lesson: which sections make a step, and what each kind of lesson must have.
#include <algorithm>
#include <filesystem>

#include "base/strings.h"
#include "lab/lesson/lesson.h"
#include "lab/lesson/read_keys.h"

namespace regionlab::lesson {
namespace {

constexpr std::size_t kMaxSections = 1000;
constexpr std::size_t kMaxOptions = 9;
constexpr std::size_t kMaxEditsOrWrongAnswers = 20;  // of `edit` and `wrong`

std::size_t read_label(const Node& node, std::span<const Label> labels) {
  std::vector<std::string> names;
  for (const Label& label : labels) names.emplace_back(label.name);
  return node.as_choice(names);
}

Node read_map(const std::string& yaml, const std::string& origin) {
  Node keys = parse_document(yaml, origin);
  if (keys.kind == Node::Kind::scalar || keys.kind == Node::Kind::list) {
    keys.fail({"This takes keys with values, as in `until: 20s`, with a space after an ASCII colon.",
               "此处应为键值对，如 `until: 20s`（冒号须为半角，其后要有空格）。"});
  }
  return keys;
}

std::string commands_in(const Prose& prose) {
  std::string script;
  for (const Block& block : prose) {
    if (block.kind == Block::Kind::commands) script += block.code + '\n';
  }
  return script;
}

[[noreturn]] void fail(const std::string& place, const Text& why) { Node{.origin = place}.fail(why); }

class StepReader {
 public:
  StepReader(const Outline& outline, const Node& front_matter) : outline_(outline), setups_(front_matter) {}

  std::vector<Step> read() {
    for (const Section& section : std::span(outline_.sections).subspan(1)) {
      const Node keys = read_map(section.yaml.value_or(""), outline_.origin);
      for (const Block& block : section.prose) {
        if (block.kind == Block::Kind::commands) require_sound_script(block.code, at(block.line), block.line + 1);
      }
      if (section.heading < Heading::predict) {
        read_opening(section, keys);
      } else if (steps_.empty()) {
        at(section.line)
            .fail({"This belongs in a step. Start one above it with ##.",
                   "这一部分应属于某个步骤。请在上方用 ## 开始一个步骤。"});
      } else {
        read_part(section, keys, steps_.back());
      }
    }
    for (Step& step : steps_) complete(step);
    return std::move(steps_);
  }

 private:
  Node at(std::size_t line) const { return {.origin = outline_.origin, .line = line}; }

  Part part_of(const Section& section, const Node& keys) {
    Part part{read_action(keys), read_cue(keys), section.prose};
    part.action.setup = setups_.read(keys);
    return part;
  }

  void read_opening(const Section& section, const Node& keys) {
    keys.allow_only({"scenario", "variant", "set", "seed", "rewind", "do", "may_fail", "until", "after", "speed",
                     "note", "expect", "shows", "view", "select", "point", "edit"});
    Step step{section.heading, section.words, at(section.line).place(), part_of(section, keys)};
    if (const Node* editable = keys.find("edit")) {
      for (const Node& path : editable->as_list(kMaxEditsOrWrongAnswers)) step.editable.push_back(path.as_string());
    }
    if (steps_.empty() || !step.editable.empty()) step.opening.action.setup = setups_.current();
    if (step.is_question()) {
      for (const Block& block : step.opening.prose) {
        if (block.ticked) step.points.push_back(block.cells.front());
      }
      std::erase_if(step.opening.prose, [](const Block& block) { return block.ticked.has_value(); });
    }
    if (section.heading == Heading::answer && step.title.empty()) step.title = outline_.sections.front().words;
    if (step.title.empty()) fail(step.place, {"This heading needs words of its own.", "这个标题缺少内容。"});
    steps_.push_back(std::move(step));
  }

  void read_part(const Section& section, const Node& keys, Step& step) {
    const Node heading = at(section.line);
    if (step.is_question() || step.result || (section.heading == Heading::predict && step.prediction)) {
      heading.fail(
          {"The step has no room for this: it has one Predict, its Result comes last, and a question has no "
           "parts. Start a new step with ##.",
           "当前步骤容纳不了这一部分：每步只能有一个“预测”，“结果”必须在最后，问答步骤不能再分部分。请用 ## "
           "开始新的步骤。"});
    }
    const bool takes_keys = section.heading != Heading::predict && section.heading != Heading::hint;
    if (section.yaml && !takes_keys) {
      keys.fail({"A prediction or a hint runs nothing. Move this block under `### Result`.",
                 "“预测”和“提示”不执行任何操作。请把这个代码块移到“### 结果”之下。"});
    }
    if (section.heading <= Heading::fix && section.words.empty()) {
      heading.fail({"Say it after a colon, as in: ### Goal: Put a row", "请在冒号后写出内容，如：### 目标：写入一行"});
    }
    switch (section.heading) {
      case Heading::predict: step.prediction = read_prediction(section); break;
      case Heading::hint: step.hints.push_back(section.prose); break;
      case Heading::result:
        keys.allow_only({"scenario", "variant", "set", "seed", "rewind", "do", "may_fail", "until", "after", "speed",
                         "note", "expect", "shows", "view", "select", "point"});
        step.result = part_of(section, keys);
        break;
      default: step.goals.push_back(read_goal(section, keys));
    }
    if (step.is_marked() && !step.opening.action.setup) step.opening.action.setup = setups_.current();
  }

  Prediction read_prediction(const Section& section) const {
    Prediction prediction{section.words};
    std::vector<Option>& options = prediction.options;
    for (Block block : section.prose) {
      if (block.ticked && block.depth == 0) {
        options.push_back({.words = block.cells.front(), .right = *block.ticked});
      } else if (block.depth > 0 && !options.empty()) {
        --block.depth;
        if (block.kind == Block::Kind::quote) block.kind = Block::Kind::paragraph;
        options.back().explanation.push_back(std::move(block));
      } else {
        prediction.prose.push_back(std::move(block));
      }
    }
    if (options.size() < 2 || options.size() > kMaxOptions || std::ranges::count(options, true, &Option::right) != 1) {
      at(section.line)
          .fail(text("A prediction takes 2 to {} choices as `- [ ] …`, and the one right choice as `- [x] …`.",
                     "预测需要 2 到 {} 个形如 `- [ ] …` 的选项，唯一正确的选项写作 `- [x] …`。", kMaxOptions));
    }
    for (const Option& option : options) {
      if (option.right || !option.explanation.empty()) continue;
      at(section.line)
          .fail(text("The wrong choice '{:.60}' needs its explanation: an indented line `> …` below it.",
                     "错误选项“{:.60}”缺少解释：请在其下方缩进写一行 `> …`。", plain(option.words)));
    }
    return prediction;
  }

  Goal read_goal(const Section& section, const Node& keys) const {
    Goal goal{section.words, section.prose, at(section.line).place(), read_cue(keys)};
    if (section.heading == Heading::fix) {
      keys.allow_only({"until", "after", "speed", "expect", "solution", "wrong", "view", "select", "point"});
      goal.trial = read_action(keys);
      if (!goal.trial->until || goal.trial->expect.empty() || keys.find("solution") == nullptr) {
        fail(goal.place,
             {"A fix needs `until`, `expect` and `solution`.", "“修复”需要 `until`、`expect` 和 `solution`。"});
      }
    } else {
      keys.allow_only(
          {"event", "expect", "shows", "typed", "rewound", "marks", "solution", "wrong", "view", "select", "point"});
      read_conditions(keys, goal);
      if (!goal.event && goal.expect.empty() && goal.shows.empty() && !goal.typed && !goal.rewound && !goal.marks) {
        fail(goal.place, {"Nothing ticks this goal off. Give it a `yaml` block with `event`, `expect`, `shows`, "
                          "`typed`, `rewound` or `marks`.",
                          "这个目标无法判定。请为它添加 `yaml` 代码块，写上 `event`、`expect`、`shows`、`typed`、"
                          "`rewound` 或 `marks`。"});
      }
    }
    const Node* solution = keys.find("solution");
    goal.solution = solution != nullptr ? read_attempt(*solution) : Attempt{commands_in(goal.prose), {}, goal.place};
    if (const Node* wrong = keys.find("wrong")) {
      for (const Node& attempt : wrong->as_list(kMaxEditsOrWrongAnswers)) goal.wrong.push_back(read_attempt(attempt));
    }
    return goal;
  }

  static void complete(Step& step) {
    for (Goal& goal : step.goals) {
      if ((goal.trial || goal.marks) && step.goals.size() > 1) {
        fail(goal.place, {"A fix, or a goal with `marks`, must be the only goal of its step.",
                          "“修复”或带 `marks` 的目标必须是所在步骤唯一的目标。"});
      }
      if (goal.solution.empty() && step.goals.size() == 1) goal.solution.script = commands_in(step.opening.prose);
      for (const Edit& edit : goal.solution.edits) {
        if (goal.marks || std::ranges::contains(step.editable, edit.path)) continue;
        fail(goal.solution.place,
             text("The solution changes '{}', which the step's `edit` does not hand to the learner.",
                  "解法修改了 '{}'，但本步骤的 `edit` 并未把它交给学习者。", edit.path) +
                 did_you_mean(edit.path, step.editable));
      }
    }
    const bool is_proved = step.result && (!step.result->action.expect.empty() || !step.result->action.shows.empty());
    if (step.prediction && !is_proved) {
      fail(step.place, {"The run must prove the right choice. Give this step a `### Result` with `expect` or `shows`.",
                        "正确选项必须由运行结果来证明。请为本步骤添加带 `expect` 或 `shows` 的“### 结果”。"});
    }
  }

  const Outline& outline_;
  SetupReader setups_;
  std::vector<Step> steps_;
};

void require_parts_of_kind(const Lesson& lesson) {
  const auto require = [&](const auto& is_so, Phrase what) {
    if (std::ranges::any_of(lesson.steps, is_so)) return;
    fail(lesson.origin, text("`kind: {}` needs {}.", "`kind: {}` 需要{}。", label_of(lesson.kind).name, what));
  };
  const auto predicts = [](const Step& step) { return step.prediction.has_value(); };
  switch (lesson.kind) {
    case Kind::lesson: break;
    case Kind::myth: require(predicts, {"a `### Predict:` for the verdict", "一个用于判断真假的“### 预测：”"}); break;
    case Kind::challenge: require(&Step::is_marked, {"a goal with `marks`", "一个带 `marks` 的目标"}); break;
    case Kind::drill:
      require(predicts, {"a `### Predict:` that asks for the cause", "一个询问原因的“### 预测：”"});
      require(&Step::has_fix, {"a `### Fix:`", "一个“### 修复：”"});
      break;
    case Kind::interview:
      require([&](const Step&) { return !lesson.topic.empty(); }, {"a `topic`", "设置 `topic`"});
      require(
          [&](const Step& step) {
            return step.heading == Heading::answer && !step.points.empty() && &step == lesson.steps.data();
          },
          {"to start with `## Model answer`, with points as `- [ ] …`",
           "以“## 参考回答”开头，并用 `- [ ] …` 列出要点"});
      require([](const Step& step) { return step.heading == Heading::follow_up; },
              {"a `## Follow-up:`", "一个“## 追问：”"});
      require([](const Step& step) { return step.heading == Heading::wrong_answer; },
              {"a `## Wrong answer:`", "一个“## 常见错误回答：”"});
      require(
          [](const Step& step) {
            const Action& last = step.result ? step.result->action : step.opening.action;
            return !last.expect.empty() || !last.shows.empty();
          },
          {"a step whose `expect` or `shows` proves the answer", "一个用 `expect` 或 `shows` 证明答案的步骤"});
  }
}

}  // namespace

Lesson read_lesson(const Outline& outline) {
  if (outline.sections.size() < 2 || outline.sections.size() > kMaxSections) {
    fail(outline.origin, text("A lesson needs a title (#) and at least one step (##), and has at most {} headings.",
                              "课程需要一个标题（#）和至少一个步骤（##），标题总数不能超过 {}。", kMaxSections));
  }
  const Node front_matter = read_map(outline.front_matter, outline.origin);
  front_matter.allow_only({"kind", "number", "topic", "scenario", "variant", "set", "seed"});
  const Section& head = outline.sections.front();
  if (head.yaml || head.prose.size() > 1 || (!head.prose.empty() && head.prose.front().cells.size() != 1)) {
    Node{.origin = outline.origin, .line = head.line}.fail(
        {"The title is followed by one paragraph for the list of lessons, and perhaps a `yaml scenario`. Move the rest "
         "into a step (##).",
         "标题之后只能有一段用于课程列表的简介，以及可选的 `yaml scenario`。其余内容请移入步骤（##）。"});
  }
  Lesson lesson{.name = std::filesystem::path(outline.origin).stem().string(),
                .origin = outline.origin,
                .title = plain(head.words),
                .summary = head.prose.empty() ? Text{} : plain(head.prose.front().cells.front()),
                .scenario = outline.scenario,
                .steps = StepReader(outline, front_matter).read()};
  if (const Node* kind = front_matter.find("kind")) lesson.kind = static_cast<Kind>(read_label(*kind, kinds()));
  if (const Node* number = front_matter.find("number")) lesson.number = number->as_integer(1, 9999);
  if (const Node* topic = front_matter.find("topic"))
    lesson.topic = interview_topics()[read_label(*topic, interview_topics())].name;
  require_parts_of_kind(lesson);
  return lesson;
}

}  // namespace regionlab::lesson
