// Reads a znode without a session, which is all that HBase's clients ask of the coordinator.
#pragma once

#include <cstddef>
#include <string>

#include "engine/coordinator/znode.h"
#include "engine/protocol/context.h"

namespace regionlab::coordinator {

class Reader {
 public:
  // True if the message was the library's own.
  bool receive(Context& context, const Message& message);

  // Answered with the Znode, or with a Failure once every member has been tried.
  void read(Context& context, std::string path, Message then);

 private:
  struct Attempt {
    std::string path;
    Message then;
    std::size_t member = 0;  // counted from 0
    std::size_t earlier_attempts = 0;
  };

  static void send(Context& context, const Attempt& attempt);

  std::size_t member_ = 0;  // the one that answered last
};

}  // namespace regionlab::coordinator
