// Compiled Ruby: instructions for a stack machine. Code never changes, so copies of a world share it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "lab/shell/ruby/script_error.h"
#include "lab/shell/ruby/syntax.h"

namespace regionlab::shell {

// Each comment says what the operand is.
enum class Op : std::uint8_t {
  push_nil,
  push_self,
  push_boolean,  // 0 or 1
  push_integer,  // the value
  push_real,     // its bits
  push_string,   // index into `names`
  push_symbol,   // index into `names`
  push_block,    // index into `parts`
  push_own_block,
  was_given,  // the number of an argument
  block_given,
  load,          // slot, in the scope that is `scopes_out` away
  store,         // the same; the value stays on the stack
  load_global,   // index into `names`
  store_global,  // the same; the value stays on the stack
  duplicate,
  pop,
  keep_below_top,  // how many of the frame's values stay under the top one
  join,            // how many values make the string
  make_array,      // how many items
  extend_array,    // moves the items of the top value into the array under it
  make_hash,       // how many keys and values
  jump,            // target
  jump_if,         // target; pops the condition
  jump_unless,     // target; pops the condition
  call,            // index into `calls`; takes receiver, arguments and block
  define,          // index into `parts`
  finish,          // gives the top value to the caller
  break_block,     // ends the call that this block was given to
  return_method,   // ends the method that this code is written in
};

struct Instruction {
  Op op = Op::push_nil;
  std::int16_t scopes_out = 0;
  std::uint32_t offset = 0;  // in the source
  std::int64_t operand = 0;
};

struct CallSite {
  std::string name;
  std::size_t argument_count = 0;
  bool has_receiver = false;
  bool spreads = false;       // the arguments come as one array
  std::size_t joined_at = 0;  // where two string arguments have no comma between them; else 0
};

// An error in the instructions from `first` up to `handler` continues at `handler`.
struct Rescue {
  std::size_t first = 0;
  std::size_t handler = 0;
  std::size_t stack_height = 0;
};

// A top-level statement, a method or a block.
struct Code {
  std::string name;
  Signature signature;
  std::vector<Instruction> instructions;
  std::vector<std::string> names;
  std::vector<CallSite> calls;
  std::vector<Rescue> rescues;  // inner ones first
  std::vector<std::shared_ptr<const Code>> parts;
  std::shared_ptr<const Source> source;  // none: the prelude, which errors never point into
};

}  // namespace regionlab::shell
