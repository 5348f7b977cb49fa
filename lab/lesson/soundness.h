// Finds the mistakes in a lesson that show without running it: in its scenarios, claims, events, marks and blanks.
#pragma once

#include "lab/lesson/lesson.h"

namespace regionlab::lesson {

// Throws InputError. What uses a note is left for the run, since only that knows the note's unit.
void require_sound(const Lesson& lesson);

}  // namespace regionlab::lesson
