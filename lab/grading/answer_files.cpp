#include "lab/grading/answer_files.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <set>

#include "base/errors.h"
#include "base/files.h"
#include "base/strings.h"
#include "lab/scenario/document.h"

namespace regionlab::grading {
namespace {

namespace fs = std::filesystem;

// Notepad adds ".txt" unless it is told not to.
constexpr std::array<std::string_view, 4> kEndings{".yaml", ".yml", ".yaml.txt", ".yml.txt"};

std::size_t length_of_ending(const std::string& path) {
  const std::string lower = to_lower(path);
  const auto found = std::ranges::find_if(kEndings, [&](std::string_view ending) { return lower.ends_with(ending); });
  return found != kEndings.end() ? found->size() : 0;
}

std::string name_of(const fs::path& path) {
  const std::string name = path.generic_string();
  return name.substr(0, name.size() - length_of_ending(name));
}

// What editors, version control and macOS's archives leave behind.
bool is_litter(const fs::path& path) {
  const std::string name = path.filename().string();
  return name.starts_with('.') || name == "__MACOSX";
}

std::vector<fs::path> files_below(const std::string& folder) {
  std::vector<fs::path> files;
  try {
    for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
      if (is_litter(entry->path())) {
        entry.disable_recursion_pending();
      } else if (!is_directory(entry->symlink_status())) {
        files.push_back(entry->path());
      }
    }
  } catch (const fs::filesystem_error& error) {
    throw InputError(
        text("Cannot read all of the folder '{}': {}.", "无法完整读取目录 '{}'：{}。", folder, error.code().message()));
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

AnswerFiles find_answers(std::span<const std::string> paths, const std::string& challenge_path) {
  AnswerFiles files;
  std::set<fs::path> seen;
  std::error_code ignored;
  const auto add = [&](const fs::path& path, const fs::path& name) {
    if (seen.insert(fs::weakly_canonical(path, ignored)).second) files.found.push_back({path.string(), name_of(name)});
  };
  for (const std::string& path : paths) {
    if (!fs::exists(path, ignored)) {
      throw InputError(text("There is no answer or folder '{}'.", "没有名为 '{}' 的答案文件或目录。", path));
    }
    if (!fs::is_directory(path, ignored)) {
      add(path, fs::path(path).filename());
      continue;
    }
    for (const fs::path& file : files_below(path)) {
      if (!is_regular_file(fs::symlink_status(file, ignored)) || length_of_ending(file.string()) == 0) {
        files.skipped.push_back(file.string());
      } else if (!is_same_file(file.string(), challenge_path)) {
        add(file, file.lexically_relative(path));
      }
    }
  }
  if (files.found.empty()) {
    throw InputError(text("There is no answer in '{}'. An answer is a file whose name ends in .yaml or .yml.",
                          "'{}' 中没有答案。答案文件的扩展名应为 .yaml 或 .yml。", paths.front()));
  }
  return files;
}

Answer read_answer(const std::string& path) { return {path, read_file(path, kMaxDocumentSize)}; }

}  // namespace regionlab::grading
