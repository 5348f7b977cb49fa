// A user's file on its way into a shell session. The world does no I/O, so whoever hands a session its input reads the
// files that the input names, and they travel with it: into checkpoints, branches and recordings.
#pragma once

#include <memory>
#include <string>

#include "base/text.h"

namespace regionlab {

struct Attachment {
  std::string name;                             // as the command gives it
  std::shared_ptr<const std::string> contents;  // null if it could not be read
  Text problem;                                 // why not
};

}  // namespace regionlab
