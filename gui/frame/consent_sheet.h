// Asks what should become of unsaved work, before the run is left.
#pragma once

#include <cstdint>
#include <optional>

#include "gui/toolkit/ui.h"

namespace regionlab::gui {

inline constexpr std::string_view kConsentSheet = "consent";

enum class Consent : std::uint8_t { save_first, discard };

// Nothing until the user has chosen, and also if the sheet is closed.
std::optional<Consent> draw_consent_sheet(Ui& ui, std::size_t branches);

}  // namespace regionlab::gui
