#include "lab/shell/ruby/survey.h"

#include <algorithm>
#include <span>

#include "base/characters.h"
#include "lab/shell/ruby/parser.h"
#include "lab/shell/ruby/reader.h"
#include "lab/shell/ruby/script_error.h"

namespace regionlab::shell {
namespace {

Mention::Argument written_argument(const Node& node) {
  Mention::Argument argument{.is_written_out = true};
  for (const Node& item : node.kind == NodeKind::array ? std::span(node.children) : std::span(&node, 1)) {
    if (item.kind == NodeKind::string) {
      argument.texts.push_back(item.text);
    } else {
      argument.is_written_out = false;
    }
  }
  return argument;
}

bool can_leave(const Node& node) {
  return node.kind == NodeKind::leave || std::ranges::any_of(node.children, can_leave);
}

// Only a block over something that is written out, as in 3.times, is sure to run, and then only up to a next or a
// break.
bool may_skip_block(const Node& call) {
  const NodeKind receiver = call.children[0].kind;
  const Node& block = call.children[1];
  const bool is_written_out = receiver == NodeKind::integer || receiver == NodeKind::array;
  return block.kind != NodeKind::absent && (!is_written_out || can_leave(block));
}

}  // namespace

std::vector<Mention> Survey::take_in(std::string_view script) {
  std::vector<Mention> mentions;
  for (std::size_t offset = 0; offset < script.size();) {
    const std::string_view rest = script.substr(offset);
    const std::size_t length = read_statement(rest, 1, variables_).length;
    try {
      walk(Parser(rest.substr(0, length), Quotes::strict, variables_).parse_line(), {.offset = offset}, mentions);
    } catch (const SyntaxError&) {
      is_complete_ = false;
    }
    offset += length;
  }
  return mentions;
}

std::set<std::string> Survey::own_names() const {
  std::set<std::string> names = defined_;
  for (const auto& [variable, slot] : variables_) names.insert(variable);
  return names;
}

// The context has the offset of the statement, and what the nodes above this one imply.
void Survey::walk(const Node& node, Mention context, std::vector<Mention>& mentions) {
  const auto mention = [&]() -> Mention& {
    Mention& added = mentions.emplace_back(context);
    added.name = node.text;
    added.offset += node.offset;
    return added;
  };
  switch (node.kind) {
    case NodeKind::global:
      if (is_upper(node.text[0])) mention().is_constant = true;
      break;
    case NodeKind::call:
      if (node.children[0].kind == NodeKind::absent) {
        Mention& call = mention();
        for (const Node& argument : std::span(node.children).subspan(2)) {
          call.arguments.push_back(written_argument(argument));
          call.spreads |= argument.kind == NodeKind::splat;
        }
      }
      context.is_conditional |= may_skip_block(node);
      break;
    case NodeKind::assign:
      if (node.children[0].kind == NodeKind::global) defined_.insert(node.children[0].text);
      break;
    case NodeKind::define: defined_.insert(node.text); [[fallthrough]];
    case NodeKind::loop:
    case NodeKind::both:
    case NodeKind::either:
    case NodeKind::branch: context.is_conditional = true; break;
    case NodeKind::rescue: context.is_rescued = true; break;
    default: break;
  }
  for (const Node& child : node.children) walk(child, context, mentions);
}

}  // namespace regionlab::shell
