#include "lab/shell/commands/named_regions.h"

#include <algorithm>

#include "base/characters.h"

namespace regionlab::shell {
namespace {

bool names_region(std::string_view name) {
  const bool is_encoded = name.size() == 32 && std::ranges::all_of(name, [](char c) { return digit_value(c) < 16; });
  return is_encoded || name == RegionInfo::meta().encoded_name() || std::ranges::count(name, ',') >= 2;
}

}  // namespace

// Only meta can tell what an encoded name stands for.
std::optional<Regions> find_regions(Command& command, const std::vector<std::string>& names) {
  auto all = command.read_meta({});
  if (!all) return std::nullopt;
  all->push_back({.region = RegionInfo::meta(), .state = RegionState::open});
  Regions found;
  for (const std::string& name : names) {
    const auto match = std::ranges::find_if(*all, [&](const MetaEntry& entry) {
      const std::string encoded = entry.region.encoded_name();
      return name == encoded || name == entry.region.name() || name.ends_with("." + encoded + ".");
    });
    if (match == all->end()) {
      fail(name_of(Exception::unknown_region),
           text("UnknownRegionException: {}. `list_regions 'table'` shows the regions' names.",
                "UnknownRegionException: {}。用 `list_regions '表名'` 查看 Region 的名字。", excerpt(name)),
           name);
    }
    found.push_back(*match);
  }
  return found;
}

bool is_about_region(const Command& command) { return names_region(to_text(command.heap(), command.argument(0))); }

std::optional<Regions> chosen_regions(Command& command) {
  if (is_about_region(command)) return find_regions(command, {command.string(0)});
  const auto* list = command.regions(command.table());
  return list == nullptr ? std::nullopt : std::optional(list->regions);
}

Regions open_regions(Command& command) {
  Regions regions = chosen_regions(command).value_or(Regions{});
  std::erase_if(regions, [](const MetaEntry& entry) {
    return entry.state == RegionState::closed || entry.state == RegionState::offline;
  });
  return regions;
}

}  // namespace regionlab::shell
