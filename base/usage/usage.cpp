#include "base/usage/usage.h"

#include <algorithm>

namespace regionlab {

std::string CommandUsage::full_name() const { return parent == nullptr ? name : parent->full_name() + ' ' + name; }

std::vector<const ArgumentUsage*> CommandUsage::options() const {
  std::vector<const ArgumentUsage*> found;
  for (const ArgumentUsage& argument : arguments) {
    if (!argument.is_positional()) found.push_back(&argument);
  }
  if (parent != nullptr) found.append_range(parent->options());
  return found;
}

std::vector<const ArgumentUsage*> CommandUsage::positionals() const {
  std::vector<const ArgumentUsage*> found;
  for (const ArgumentUsage& argument : arguments) {
    if (argument.is_positional()) found.push_back(&argument);
  }
  return found;
}

const ArgumentUsage* CommandUsage::find_option(std::string_view spelling) const {
  for (const ArgumentUsage* option : options()) {
    if (!spelling.empty() && (option->name == spelling || option->short_name == spelling)) return option;
  }
  return nullptr;
}

const CommandUsage* CommandUsage::find_command(std::string_view spelling) const {
  const auto found = std::ranges::find(commands, spelling, &CommandUsage::name);
  return found == commands.end() ? nullptr : &*found;
}

}  // namespace regionlab
