#include "base/files.h"

#include <fmt/format.h>

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <random>

#include "base/errors.h"
#include "base/units.h"

namespace regionlab {
namespace {

void write_file(const std::string& path, std::string_view contents) {
  std::ofstream file(path, std::ios::binary);
  file << contents;
  file.close();
  if (!file) throw std::system_error(errno, std::generic_category());
}

void make_draft(const std::string& path, const std::function<void(const std::string& draft)>& write, bool replaces) {
  std::error_code ignored;
  const std::filesystem::file_status old = std::filesystem::status(path, ignored);
  if (exists(old) && !is_regular_file(old)) {
    throw InputError(text("Cannot write '{}': it is not a regular file.", "无法写入 '{}'：它不是普通文件。", path));
  }
  std::string draft;
  try {
    // A symbolic link stays one, and its target is replaced.
    const std::string target = std::filesystem::weakly_canonical(std::filesystem::absolute(path)).string();
    draft = fmt::format("{}.{:08x}.part", target, std::random_device{}());
    write(draft);
    if (exists(old)) std::filesystem::permissions(draft, old.permissions(), ignored);
    if (replaces) return std::filesystem::rename(draft, target);
    std::filesystem::remove(draft);
  } catch (const std::runtime_error& error) {
    std::filesystem::remove(draft, ignored);
    throw InputError(text("Cannot write '{}': {}. Check that its folder exists, can be written and has room.",
                          "无法写入 '{}'：{}。请检查所在目录是否存在、可写且有剩余空间。", path, error.what()));
  }
}

}  // namespace

std::string read_file(const std::string& path, std::int64_t most_bytes) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) throw InputError(text("Cannot read '{}': {}.", "无法读取 '{}'：{}。", path, error.message()));
  if (std::cmp_greater(size, most_bytes)) {
    throw InputError(text("'{}' is larger than {}.", "'{}' 超过了 {}。", path, format_size(most_bytes)));
  }
  std::string contents(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(contents.data(), std::ssize(contents))) {
    throw InputError(text("Cannot read '{}'. Check its permissions.", "无法读取 '{}'，请检查文件权限。", path));
  }
  return contents;
}

void replace_file(const std::string& path, std::string_view contents) {
  replace_file_by(path, [&](const std::string& draft) { write_file(draft, contents); });
}

void replace_file_by(const std::string& path, const std::function<void(const std::string& draft)>& write) {
  make_draft(path, write, true);
}

void require_writable(const std::string& path) {
  make_draft(path, [](const std::string& draft) { write_file(draft, {}); }, false);
}

bool is_same_file(const std::string& first, const std::string& second) {
  std::error_code absent;
  return std::filesystem::equivalent(first, second, absent);
}

}  // namespace regionlab
