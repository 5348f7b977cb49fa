// What can be picked just now, for the menus and for the palette alike.
#pragma once

#include <vector>

#include "gui/frame/desk.h"
#include "gui/frame/parts.h"
#include "gui/model/panels/gallery_model.h"

namespace regionlab::gui {

std::vector<Offer> action_offers(Workspace& workspace);
std::vector<Offer> stop_offers(Workspace& workspace);
std::vector<Offer> variant_offers(Desk& desk);
// Other branches and variants, and another seed.
std::vector<Offer> comparison_offers(Desk& desk);

Departure departure_to(const Exhibit& exhibit);

}  // namespace regionlab::gui
