#include "gui/model/file_watch.h"

#include <re2/re2.h>

#include <utility>

#include "base/files.h"
#include "base/strings.h"
#include "gui/model/trouble.h"
#include "lab/scenario/document.h"
#include "lab/shell/line_ends.h"

namespace regionlab::gui {

void FileWatch::watch(std::vector<std::string> paths) {
  paths_ = std::move(paths);
  reported_ = seen_ = stamps();
}

std::vector<FileWatch::Stamp> FileWatch::stamps() const {
  std::vector<Stamp> all;
  all.reserve(paths_.size());
  std::error_code gone;  // which is a state like any other
  for (const std::string& path : paths_)
    all.emplace_back(std::filesystem::last_write_time(path, gone), std::filesystem::file_size(path, gone));
  return all;
}

bool FileWatch::has_changed() {
  const std::vector<Stamp> now = stamps();
  return std::exchange(seen_, now) == now && std::exchange(reported_, now) != now;
}

Excerpt excerpt_for(const Text& message) {
  static const RE2 kPlace(R"(^([^\n]+?):(\d{1,7}):)");
  std::string path;
  std::string contents;
  Excerpt excerpt;
  if (!RE2::PartialMatch(message.en, kPlace, &path, &excerpt.faulty_line)) return {};
  if (trouble_in([&] { contents = shell::with_line_feeds(read_file(path, kMaxDocumentSize)); })) return {};
  const std::vector<std::string_view> lines = split(contents, '\n');
  excerpt.first_line = std::max<std::size_t>(excerpt.faulty_line, 2) - 1;
  for (std::size_t line = excerpt.first_line; line <= std::min(excerpt.faulty_line + 1, lines.size()); ++line)
    excerpt.lines.emplace_back(lines[line - 1]);
  return excerpt;
}

}  // namespace regionlab::gui
