// What the terminal and the window both say around a lesson's own text.
#pragma once

#include "lab/lesson/page.h"

namespace regionlab::lesson {

// "Lesson 5", or "Drill".
Text caption_of(const Lesson& lesson);
// "Follow-up", or nothing for a plain step.
Phrase caption_of(Heading heading);

// What Player::proceed() would do now. Empty if nothing.
Phrase label_of_proceeding(const Lesson& lesson, const Page& page);
// And Player::solve(), while there are goals.
Phrase label_of_solving(const Step& step);

Phrase verdict_on_choice(const Step& step, const Page& page);
// "2 of 3 predictions right", "70 of 100 marks"; empty if nothing was scored.
Text tell_score(const Lesson& lesson, Score score);

inline constexpr Phrase kSurprise{"This run has not gone as the lesson expects. Going back restores it.",
                                  "这次运行与课程的预期不一致。返回上一步即可恢复。"};
inline constexpr Phrase kFixWorked{"The fix holds.", "修复有效。"};
inline constexpr Phrase kFixFailed{"That did not fix it.", "问题没有解决。"};

}  // namespace regionlab::lesson
