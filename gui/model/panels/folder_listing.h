// What the sheet that asks for a file shows of a folder.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace regionlab::gui {

struct FolderEntry {
  std::string name;
  bool is_folder = false;
};

// "..", the folders, and then the files with one of these endings, each by name. Hidden ones are left out.
std::vector<FolderEntry> list_folder(const std::filesystem::path& folder, std::span<const std::string_view> endings);

// What a user means by a path that was typed or pasted while that folder was on show: it may have quotes or a "~".
// It is relative if it lies below the working directory.
std::filesystem::path typed_path(const std::filesystem::path& folder, std::string_view typed);

}  // namespace regionlab::gui
