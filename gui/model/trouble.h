// In the window a mistake is something to show, never a reason to exit.
#pragma once

#include <optional>

#include "base/errors.h"
#include "gui/model/tone.h"

namespace regionlab::gui {

// Runs `work`, and turns whatever it throws into something to show.
std::optional<Status> trouble_in(const auto& work) {
  try {
    work();
    return std::nullopt;
  } catch (const InputError& error) {
    return Status{error.message(), Tone::danger};
  } catch (const std::exception& error) {
    return Status{text("This is a bug in regionlab: {}", "这是 regionlab 的缺陷：{}", error.what()), Tone::danger};
  }
}

}  // namespace regionlab::gui
