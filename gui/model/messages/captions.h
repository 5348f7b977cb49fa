// What is written on a message's arrow, and what that message is for.
#pragma once

#include "base/text.h"
#include "gui/model/messages/message_log.h"

namespace regionlab::gui {

struct Caption {
  Text label;
  Phrase meaning;
};

Caption caption_of_request(const Exchange& exchange);
Caption caption_of_reply(const Exchange& exchange);
// Why a message did not arrive.
Phrase meaning_of(sim::Fate fate);

}  // namespace regionlab::gui
