#include "lab/shell/completion.h"

#include <algorithm>

#include "base/characters.h"
#include "engine/dfs/layout.h"
#include "engine/server/region.h"
#include "engine/store/filter/filter_language.h"
#include "lab/shell/command_table.h"
#include "lab/shell/ruby/constants.h"
#include "lab/shell/ruby/methods.h"
#include "lab/world/node_names.h"
#include "lab/world/regions_by_server.h"

namespace regionlab::shell {
namespace {

using Names = std::vector<std::string>;

struct Position {
  Names closed_strings;
  std::optional<std::size_t> string_start;  // if the cursor is in one
  std::string_view command;                 // the last one named before the cursor
};

Position position_at_end(std::string_view typed) {
  Position position;
  std::size_t word_start = 0;
  for (std::size_t at = 0; at < typed.size(); ++at) {
    const char c = typed[at];
    if (position.string_start) {
      if (c == '\\') ++at;
      if (c != typed[*position.string_start - 1]) continue;
      position.closed_strings.emplace_back(typed.substr(*position.string_start, at - *position.string_start));
      position.string_start.reset();
    } else if (is_word_character(c)) {
      continue;
    } else {
      const std::string_view word = typed.substr(word_start, at - word_start);
      if (find_command(word) != nullptr) position = {.command = word};
      if (c == '\'' || c == '"') position.string_start = at + 1;
    }
    word_start = at + 1;
  }
  return position;
}

Names family_names(const World& world, const std::string& table) {
  Names names;
  for (const HostedRegion& hosted : regions_by_server(world)) {
    if (hosted.region->info().table != table) continue;
    for (const FamilyDescriptor& family : hosted.region->stores.table().families) names.push_back(family.name + ':');
    break;
  }
  return names;
}

Names node_names(const World& world) {
  Names names;
  for (const NodeId node : named_nodes(world)) names.push_back(label_of(world, node));
  return names;
}

Names names_in_string(const World& world, const Position& position) {
  const CommandSpec* spec = find_command(position.command);
  const std::string_view usage = spec == nullptr ? "" : spec->usage;
  if (position.command == "help") return all_command_names();
  if (usage.starts_with("NODE") || usage.starts_with("FROM") || usage.contains("SERVER")) return node_names(world);
  if (position.closed_strings.empty()) return table_names(world.files());
  return family_names(world, position.closed_strings[0]);
}

}  // namespace

std::vector<std::string> table_names(const dfs::FileSystem& files) {
  Names names;
  for (const std::string& space : files.list(dfs::kDataDirectory)) {
    for (const std::string& table : files.list(dfs::join(dfs::kDataDirectory, space))) {
      if (!table.starts_with('.'))
        names.push_back(space == "default" ? table : std::string(space).append(":").append(table));
    }
  }
  return names;
}

Completion complete(const World& world, std::string_view typed) {
  const Position position = position_at_end(typed);
  Completion completion{.start = typed.size()};
  while (completion.start > 0 && is_word_character(typed[completion.start - 1])) --completion.start;
  const bool is_capitalized = completion.start < typed.size() && is_upper(typed[completion.start]);

  Names names;
  if (position.string_start && is_capitalized && typed.substr(0, *position.string_start).contains("FILTER")) {
    for (const std::string_view filter : store::filter_names()) names.push_back(std::string(filter) + '(');
  } else if (position.string_start) {
    completion.start = *position.string_start;
    names = names_in_string(world, position);
  } else if (is_capitalized) {
    names = constant_names();
  } else {
    names = all_command_names();
    names.append_range(function_names());
  }

  const std::string_view word = typed.substr(completion.start);
  std::erase_if(names, [&](const std::string& name) { return !name.starts_with(word); });
  std::ranges::sort(names);
  if (!names.empty()) {
    std::string_view shared(names.front().begin(), std::ranges::mismatch(names.front(), names.back()).in1);
    while (shared.size() > word.size() && continues_character(names.front()[shared.size()])) shared.remove_suffix(1);
    completion.addition = shared.substr(word.size());
  }
  completion.candidates = std::move(names);
  return completion;
}

}  // namespace regionlab::shell
