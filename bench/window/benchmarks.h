// What decides whether the window stalls. Each function registers the benchmarks of one file.
#pragma once

namespace regionlab::gui {

void add_history_benchmarks();
void add_frame_benchmarks();
void add_lesson_benchmarks();

}  // namespace regionlab::gui
