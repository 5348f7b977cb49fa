#include "gui/model/panels/folder_listing.h"

#include <algorithm>

#include "base/strings.h"
#include "platform/platform.h"

namespace regionlab::gui {

namespace fs = std::filesystem;

std::vector<FolderEntry> list_folder(const fs::path& folder, std::span<const std::string_view> endings) {
  std::vector<FolderEntry> entries;
  std::error_code unreadable;
  for (fs::directory_iterator next(folder, unreadable); next != fs::directory_iterator(); next.increment(unreadable)) {
    FolderEntry entry{next->path().filename().string(), next->is_directory(unreadable)};
    const bool fits = entry.is_folder || std::ranges::contains(endings, to_lower(next->path().extension().string()));
    if (fits && !entry.name.starts_with('.')) entries.push_back(std::move(entry));
  }
  std::ranges::sort(entries, {},
                    [](const FolderEntry& entry) { return std::pair(!entry.is_folder, to_lower(entry.name)); });
  if (fs::absolute(folder, unreadable).has_relative_path()) entries.insert(entries.begin(), {"..", true});
  return entries;
}

fs::path typed_path(const fs::path& folder, std::string_view typed) {
  typed = trim(typed);
  if (typed.size() > 1 && typed.front() == typed.back() && (typed.front() == '"' || typed.front() == '\''))
    typed = typed.substr(1, typed.size() - 2);
  const std::string home = platform::home_folder();
  const bool is_at_home = !home.empty() && !typed.empty() && *fs::path(typed).begin() == "~";
  std::error_code none;
  const fs::path whole = fs::absolute(is_at_home ? fs::path(home + std::string(typed.substr(1))) : folder / typed, none)
                             .lexically_normal();
  const fs::path near = whole.lexically_relative(fs::current_path(none));
  return near.empty() || *near.begin() == ".." ? whole : near;
}

}  // namespace regionlab::gui
