#include "lab/lesson/wording.h"

namespace regionlab::lesson {

Text caption_of(const Lesson& lesson) {
  const Phrase kind = label_of(lesson.kind).one;
  if (lesson.number == 0 || lesson.kind != Kind::lesson) return Text::of(kind);
  return text("Lesson {}", "第 {} 课", lesson.number);
}

Phrase caption_of(Heading heading) {
  switch (heading) {
    case Heading::follow_up: return {"Follow-up", "追问"};
    case Heading::wrong_answer: return {"The usual wrong answer", "常见错误回答"};
    default: return {};
  }
}

Phrase label_of_proceeding(const Lesson& lesson, const Page& page) {
  const Step& step = lesson.steps[page.step];
  switch (page.phase) {
    case Phase::thinking: return {"Show the answer", "查看参考回答"};
    case Phase::predicting:
      if (step.has_fix()) return {"That is the cause", "就是这个原因"};
      if (!step.goals.empty()) return {"Try it", "动手试试"};
      [[fallthrough]];
    case Phase::ready:
      if (!step.result->action.moves()) return {"Find out", "揭晓"};
      return lesson.kind == Kind::myth ? Phrase{"Run the experiment", "运行实验"} : Phrase{"Run it", "运行"};
    case Phase::acting: return step.has_fix() ? Phrase{"Run on and judge", "继续运行并评判"} : Phrase{};
    case Phase::setback: return {"Try again", "再试一次"};
    default: return page.step + 1 == lesson.steps.size() ? Phrase{"Finish", "完成"} : Phrase{"Next", "下一步"};
  }
}

Phrase label_of_solving(const Step& step) {
  if (only_waits(step)) return {"Run on", "继续运行"};
  if (step.has_fix()) return {"Give up", "放弃"};
  return step.is_marked() ? Phrase{"Model answer", "参考答案"} : Phrase{"Show me", "演示给我看"};
}

Phrase verdict_on_choice(const Step& step, const Page& page) {
  if (!page.choice || page.was_skipped) return {"The answer", "答案"};
  return step.prediction->options[*page.choice].right ? Phrase{"Right", "答对了"} : Phrase{"Not quite", "不太对"};
}

Text tell_score(const Lesson& lesson, Score score) {
  const auto [earned, possible] = score;
  if (possible == 0) return {};
  switch (lesson.kind) {
    case Kind::interview: return text("{:g} of {:g} points made", "答到 {:g} 个要点，共 {:g} 个", earned, possible);
    case Kind::challenge: return text("{:g} of {:g} marks", "得 {:g} 分，满分 {:g}", earned, possible);
    case Kind::drill: return text("{:g} of {:g} for cause and fix", "原因与修复：{:g} / {:g}", earned, possible);
    default: return text("{:g} of {:g} predicted right", "预测正确 {:g} 次，共 {:g} 次", earned, possible);
  }
}

}  // namespace regionlab::lesson
