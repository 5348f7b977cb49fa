#include "base/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <random>
#include <vector>

#include "base/errors.h"
#include "base/units.h"
#include "platform/platform.h"

namespace regionlab {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kDraftEnding = ".regionlab-draft";

// The system words its errors in English.
Text cause_of(const std::error_code& error) {
  constexpr std::pair<std::errc, std::string_view> kInChinese[] = {
      {std::errc::no_such_file_or_directory, "文件或目录不存在"},
      {std::errc::permission_denied, "没有权限"},
      {std::errc::not_a_directory, "路径中有一级不是目录"},
      {std::errc::filename_too_long, "文件名过长"},
      {std::errc::no_space_on_device, "磁盘空间不足"},
      {std::errc::file_too_large, "文件过大"},
      {std::errc::read_only_file_system, "文件系统是只读的"},
  };
  for (const auto& [known, words] : kInChinese) {
    if (error == known) return {error.message(), std::string(words)};
  }
  return Text::verbatim(error.message());
}

// The first few thousand, sorted. None if the folder cannot be read.
std::vector<std::string> names_beside(const fs::path& path) {
  constexpr std::size_t kMostNames = 5000;
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(path.has_parent_path() ? path.parent_path() : ".", error), end;
       !error && entry != end && names.size() < kMostNames; entry.increment(error)) {
    names.push_back(entry->path().filename().string());
  }
  std::ranges::sort(names);
  return names;
}

// A program that is killed outright cannot remove its draft. A young one may be that of a program that is still
// writing.
void remove_abandoned_drafts(const fs::path& target) {
  constexpr std::chrono::minutes kLongestWriting{10};
  std::error_code ignored;
  for (const std::string& name : names_beside(target)) {
    if (!name.starts_with(target.filename().string() + '.') || !name.ends_with(kDraftEnding)) continue;
    const fs::path draft = target.parent_path() / name;
    if (fs::last_write_time(draft, ignored) < fs::file_time_type::clock::now() - kLongestWriting) {
      fs::remove(draft, ignored);
    }
  }
}

// A file beside the one that it is to replace. It is gone when this is, and Ctrl-C waits for that.
class Draft {
 public:
  // A symbolic link stays one, and its target is replaced.
  explicit Draft(const std::string& target)
      : target_(fs::weakly_canonical(fs::absolute(target))),
        path_(fmt::format("{}.{:08x}{}", target_.string(), std::random_device{}(), kDraftEnding)) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    std::error_code renamed;
    fs::remove(path_, renamed);
  }

  const std::string& path() const { return path_; }

  // Without the sync, a power cut could leave the new name on a file whose bytes never reached the disk.
  void publish() const {
    platform::sync_to_disk(path_);
    std::error_code ignored;
    if (const fs::file_status old = fs::status(target_, ignored); exists(old)) {
      fs::permissions(path_, old.permissions(), ignored);
    }
    fs::rename(path_, target_);
    remove_abandoned_drafts(target_);
  }

 private:
  platform::HeldSignals held_;
  fs::path target_;
  std::string path_;
};

void write_file(const std::string& path, std::string_view contents) {
  std::ofstream file(path, std::ios::binary);
  file << contents;
  file.close();
  if (!file) throw std::system_error(errno, std::generic_category());
}

void with_draft(const std::string& path, const std::function<void(const Draft&)>& use) {
  std::error_code absent;
  if (const fs::file_status old = fs::status(path, absent); exists(old) && !is_regular_file(old)) {
    throw InputError(text("Cannot write '{}': it is not a regular file.", "无法写入 '{}'：它不是普通文件。", path));
  }
  Text cause;
  try {
    return use(Draft(path));
  } catch (const std::system_error& error) {
    cause = cause_of(error.code());
  } catch (const std::runtime_error& error) {
    cause = Text::verbatim(error.what());
  }
  // Windows does not replace a file that is open, as in a spreadsheet.
  throw InputError(text(
      "Cannot write '{}': {}. Check that its folder exists, can be written and has room, and that the file is not "
      "open.",
      "无法写入 '{}'：{}。请检查所在目录是否存在、可写且有剩余空间，以及文件是否已在其他程序中打开。", path, cause));
}

}  // namespace

std::string read_file(const std::string& path, std::int64_t most_bytes) {
  const auto refusal = [&](const Text& cause) {
    return text("Cannot read '{}': {}.", "无法读取 '{}'：{}。", path, cause);
  };
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (is_directory(status)) throw InputError(refusal({"it is a folder", "它是一个目录"}));
  // A pipe or a device may never end.
  if (is_other(status)) throw InputError(refusal({"it is not a regular file", "它不是普通文件"}));
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) throw InputError(refusal(cause_of(error)) + did_you_mean_file(path));
  if (std::cmp_greater(size, most_bytes)) {
    throw InputError(text("'{}' is larger than {}.", "'{}' 超过了 {}。", path, format_size(most_bytes)));
  }
  std::string contents(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(contents.data(), std::ssize(contents))) {
    throw InputError(text("Cannot read '{}'. Check its permissions, and close any program that has it open.",
                          "无法读取 '{}'。请检查文件权限，并关闭正在使用它的程序。", path));
  }
  return contents;
}

Text did_you_mean_file(const std::string& path) {
  const std::string name = fs::path(path).filename().string();
  std::vector<std::string> names = names_beside(path);
  std::erase(names, name);
  // Notepad adds ".txt", and Explorer hides it.
  const auto longer =
      std::ranges::find_if(names, [&](const std::string& other) { return other.starts_with(name + '.'); });
  if (name.empty() || longer == names.end()) return did_you_mean(name, names);
  return text(" Did you mean '{}'?", "是不是想写 '{}'？", *longer);
}

void replace_file(const std::string& path, std::string_view contents) {
  replace_file_by(path, [&](const std::string& draft) { write_file(draft, contents); });
}

void replace_file_by(const std::string& path, const std::function<void(const std::string& draft)>& write) {
  with_draft(path, [&](const Draft& draft) {
    write(draft.path());
    draft.publish();
  });
}

void require_writable(const std::string& path) {
  with_draft(path, [](const Draft& draft) { write_file(draft.path(), {}); });
}

bool is_same_file(const std::string& first, const std::string& second) {
  std::error_code absent;
  return fs::equivalent(first, second, absent);
}

}  // namespace regionlab
