// What scripts call and define, as far as their text tells without running them.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "lab/shell/ruby/syntax.h"

namespace regionlab::shell {

// A call without a receiver, or the use of a constant.
struct Mention {
  struct Argument {
    std::vector<std::string> texts;  // a string that is written out, or those of an array
    bool is_written_out = false;
  };

  std::string name;
  bool is_constant = false;
  std::vector<Argument> arguments;
  bool spreads = false;         // an array among its arguments, so their number is unknown
  bool is_conditional = false;  // it may never be reached
  bool is_rescued = false;      // its failure may be caught
  std::size_t offset = 0;       // in its script
};

// Of scripts that run in one session, and so share what they define.
class Survey {
 public:
  // A statement that is not plain Ruby is passed over.
  std::vector<Mention> take_in(std::string_view script);

  // The variables, constants and methods of all that has been taken in.
  std::set<std::string> own_names() const;
  // Whether every statement could be read.
  bool is_complete() const { return is_complete_; }

 private:
  void walk(const Node& node, Mention context, std::vector<Mention>& mentions);

  Variables variables_;
  std::set<std::string> defined_;
  bool is_complete_ = true;
};

}  // namespace regionlab::shell
