#include "gui/frame/doorman.h"

#include "base/strings.h"
#include "gui/frame/consent_sheet.h"
#include "gui/model/trouble.h"

namespace regionlab::gui {

Departure departure_to_file(const std::string& path) {
  return to_lower(path).ends_with(".md") ? Departure(ToLesson{path}) : Choice{.source = path};
}

std::optional<Departure> Doorman::draw(Ui& ui, Desk& desk) {
  if (desk.departure) {
    // A lesson keeps its own progress.
    if (desk.in_lesson || !desk.workspace.has_unsaved_work()) return std::exchange(desk.departure, {});
    waiting_ = std::exchange(desk.departure, {});
    desk.workspace.player().pause();
    ui.open_sheet(kConsentSheet);
  }
  const std::optional<Consent> consent = draw_consent_sheet(ui, desk.workspace.player().timeline().branches().size());
  if (consent == Consent::discard) return std::exchange(waiting_, {});
  if (consent == Consent::save_first) desk.errand = Errand::save;

  if (const std::optional<Errand> errand = std::exchange(desk.errand, {})) {
    desk.workspace.player().pause();
    file_sheet_.open(ui, *errand, desk.workspace);
  } else if (const std::optional<std::string> path = file_sheet_.draw(ui)) {
    finish_errand(ui, desk, *path);
  }
  if (!ui.is_open(kConsentSheet) && !file_sheet_.is_open(ui)) waiting_.reset();
  return std::nullopt;
}

void Doorman::finish_errand(Ui& ui, Desk& desk, const std::string& path) {
  switch (file_sheet_.errand()) {
    case Errand::open: desk.departure = departure_to_file(path); break;
    case Errand::export_picture: picture_path_ = path; break;
    case Errand::save:
      if (auto trouble = trouble_in([&] { desk.workspace.notice = {desk.workspace.save(path), Tone::good}; }))
        return file_sheet_.refuse(ui, std::move(trouble->text));
      desk.departure = std::exchange(waiting_, {});  // which asks again if another branch is still unsaved
  }
}

}  // namespace regionlab::gui
