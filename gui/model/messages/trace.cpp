#include "gui/model/messages/trace.h"

#include "base/errors.h"

namespace regionlab::gui {
namespace {

constexpr std::int64_t kStepsBetweenStudies = 1500;
constexpr std::size_t kMostExchanges = 100'000;

}  // namespace

Trace::Trace(const Subject& subject, const Workspace& workspace)
    : quarry_(subject.is_request() ? request_quarry(subject, workspace) : story_quarry(subject, workspace)),
      flashback_(workspace.player().timeline(), quarry_->stretch(workspace).from) {
  log_.wants = [quarry = quarry_.get()](const Exchange& exchange) { return quarry->wants(exchange); };
}

bool Trace::work(const Workspace& workspace) {
  try {
    return has_run_aground_ || advance(workspace);
  } catch (const InputError&) {
    // A trace looks a little ahead. The player reports the scenario's mistake when it gets there itself.
    return has_run_aground_ = true;
  }
}

bool Trace::advance(const Workspace& workspace) {
  const Window stretch = quarry_->stretch(workspace);
  const Duration eve = stretch.from - 1_ns;
  if (flashback_.run().now() < eve && !flashback_.advance_to({eve}, kStepsPerSlice)) return false;
  if (log_.exchanges().size() >= kMostExchanges) return true;

  bool has_arrived = false;
  {
    const sim::Tracing tracing(log_);
    has_arrived = flashback_.advance_to({stretch.to}, kStepsPerSlice);
  }
  const std::int64_t steps = flashback_.run().moment().steps;
  if (!has_arrived && steps < studied_at_ + kStepsBetweenStudies) return false;
  studied_at_ = steps;
  quarry_->study(log_, flashback_.run());
  return has_arrived && quarry_->stretch(workspace).to <= stretch.to;
}

Diagram Trace::diagram(const Workspace& workspace) const { return quarry_->draw(log_, flashback_.run(), workspace); }

}  // namespace regionlab::gui
