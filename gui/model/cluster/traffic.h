// The messages between region servers and everything else, from the kernel's counters and its queue.
#pragma once

#include <vector>

#include "gui/model/cluster/cluster_model.h"

namespace regionlab::gui {

std::vector<Link> look_at_links(const Timeline& timeline);
std::vector<MessageInFlight> look_at_messages(const World& world);

}  // namespace regionlab::gui
