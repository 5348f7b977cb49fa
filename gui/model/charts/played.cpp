#include "gui/model/charts/played.h"

namespace regionlab::gui {
namespace {

constexpr double kMargin = 1.03;
constexpr std::int64_t kNarrowestPart = 8;  // of the horizon

// The greater of its own and that of the run beside it.
Duration of_both(const Workspace& workspace, Duration (*time_of)(const Workspace&)) {
  return std::max(time_of(workspace), workspace.beside != nullptr ? time_of(*workspace.beside) : Duration{});
}

Duration horizon_of(const Workspace& workspace) {
  return of_both(workspace, [](const Workspace& one) { return one.player().horizon(); });
}

}  // namespace

Window played_window(const Workspace& workspace) {
  const Duration played = of_both(workspace, [](const Workspace& one) { return one.furthest().now(); });
  const Duration horizon = horizon_of(workspace);
  return {{}, std::clamp(played.scaled(kMargin), std::min(horizon / kNarrowestPart, 10_s), horizon)};
}

Window summary_window(const Workspace& workspace) {
  const Duration played = played_window(workspace).to;
  Duration end = horizon_of(workspace);
  while (end / 2 >= played) end = end / 2;
  return {{}, end};
}

}  // namespace regionlab::gui
