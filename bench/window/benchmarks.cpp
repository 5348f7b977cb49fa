#include "bench/window/benchmarks.h"

namespace regionlab::gui {
namespace {

// A process's peak memory only rises, so the seeks, which report it, come first.
const bool kRegistered = [] {
  add_history_benchmarks();
  add_frame_benchmarks();
  add_lesson_benchmarks();
  return true;
}();

}  // namespace
}  // namespace regionlab::gui
